import json
import pickle
import runpy
import time
from pathlib import Path

import numpy as np
import pytest
from oracle import expected, valid_orders
from random_orders import draw_program
from real_model import small_model

import vfr_fast as vfr

CLUES = (
    "In a race, there were four runners: Ana, Ben, Cleo, and Dev. Cleo finished before Ana. "
    "Ben finished last. Dev finished before Cleo. "
)
RIGHT = ["Dev", "Cleo", "Ana", "Ben"]
BOARD = [[1, 0, 0, 4], [0, 4, 1, 0], [2, 0, 0, 3], [0, 3, 0, 0]]
SOLVED = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]


def scripted(*proposals):
    def propose(attempt):
        propose.attempts.append(attempt)
        return proposals[attempt.round - 1]

    propose.attempts = []
    return propose


def test_feedback_quotes_the_sentence_and_the_mask_marks_its_entities():
    proposer = scripted("Dev, Ana, Cleo, Ben", None, RIGHT)
    result = vfr.certify(CLUES, proposer)
    first, second, third = proposer.attempts
    assert (first.text, first.candidate, first.mask) == (CLUES, None, None)
    assert "breaks: Cleo finished before Ana." in second.feedback
    assert second.mask.tolist() == [False, True, True, False]
    assert third.candidate == second.candidate == ("Dev", "Ana", "Cleo", "Ben")
    assert "NoneType" in third.error
    assert (result.order, result.claim, result.trust) == (RIGHT, "witness", "certified")
    evidence = json.loads(pickle.loads(pickle.dumps(result)).to_json())["evidence"]
    assert [each["valid"] for each in evidence["rounds"]] == [False, False, True]
    assert evidence["answered_by"] == "proposer"


def test_trust_follows_the_reading():
    result = vfr.certify(CLUES + "Dev wobbled more than Ana did on Tuesdays.", scripted(RIGHT))
    assert (result.claim, result.trust) == ("witness", "conditional")


def test_a_sudoku_names_its_cells():
    proposer = scripted([[1, 2, 2, 4], *SOLVED[1:]], "1234 3412 2143 4321")
    result = vfr.certify(np.array(BOARD), proposer)
    second = proposer.attempts[1]
    assert "r1c2 and r1c3 both hold 2" in second.feedback
    assert np.argwhere(second.mask).tolist() == [[0, 1], [0, 2], [1, 3], [3, 2]]
    assert (result.answer, result.claim, result.category) == (
        "1234341221434321",
        "witness",
        "sudoku",
    )
    assert vfr.certify(second.text, scripted(SOLVED)).evidence["answered_by"] == "proposer"


def test_a_grid_marks_its_cells():
    program = "group(pet, cat, dog). group(hue, red, blue). same(cat, red). position(dog, 1)."
    proposer = scripted([["cat", "red"], ["dog", "blue"]], "dog, blue\ncat, red")
    result = vfr.certify(program, proposer)
    assert proposer.attempts[1].mask.tolist() == [[False, False], [True, False]]
    assert (result.answer, result.category) == ("dog | blue\ncat | red", "grid")


def test_one_valid_order_never_passes_for_the_answer_to_a_question():
    for seed in range(200):
        program = draw_program(seed, sizes=(3, 4))
        orders = valid_orders(program)
        proposal = orders[seed % len(orders)] if orders else program.entities
        result = vfr.certify(program, lambda attempt, p=proposal: p)
        if orders and (program.question is None or program.question.kind == "order"):
            assert (result.claim, tuple(result.order)) == ("witness", proposal)
        else:
            assert (result.status, result.answer) == expected(program, orders)
            assert result.evidence["answered_by"] == ("both" if orders else "solver")


def test_a_valid_order_never_passes_for_the_optimum():
    program = "entities(a, b, c). before(a, b). prefer(before(c, a), 2)."
    result = vfr.certify(program, scripted("a > b > c"))
    assert (result.answer, result.claim) == ("c > a > b", "optimal")


def test_text_runs_as_asked_and_a_list_from_first_to_last():
    program = "entities(a, b, c). before(a, b). before(b, c). ?- order(reverse)."
    for proposal in ("c > b > a", ["a", "b", "c"]):
        result = vfr.certify(program, scripted(proposal), rounds=1)
        assert (result.answer, result.evidence["answered_by"]) == ("c > b > a", "proposer")


def test_the_last_candidate_guides_the_solver():
    program = "entities(a, b, c, d, e, f). adjacent(a, b)."
    for near in (["f", "d", "b", "a", "e", "nobody"], ["c", "a", "b", "f", "e", "nobody"]):
        assert vfr.certify(program, scripted(near, None), rounds=2).order[:5] == near[:5]


def test_a_program_of_arrays_takes_indices():
    proposer = scripted(np.array([0, 1, 2]), [2, 0, 1])
    result = vfr.certify(vfr.Program.from_arrays(3, before=[[2, 0]]), proposer)
    assert proposer.attempts[1].candidate == (0, 1, 2)
    assert proposer.attempts[1].mask.tolist() == [True, False, True]
    assert result.order.tolist() == [2, 0, 1]


@pytest.mark.parametrize(
    ("problem", "rounds", "status"),
    [
        (CLUES + "Ana did not wobble unless Dev sneezed.", 3, "unread"),
        (CLUES + "Who finished second?", 0, "answered"),
        ("entities(a, b). befor(a, b).", 3, "invalid"),
        ("What is 2 + 2?", 3, "invalid"),
        ([[1, 2], [3]], 3, "invalid"),
        (np.full((4, 4), 5), 3, "invalid"),
        (None, 3, "invalid"),
    ],
)
def test_the_proposer_is_not_called(problem, rounds, status):
    proposer = scripted()
    assert vfr.certify(problem, proposer, rounds=rounds).status == status
    assert not proposer.attempts


def test_ctrl_c_stops_the_loop():
    def interrupted(attempt):
        yield "Ana"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        vfr.certify(CLUES, interrupted)


def test_the_proposers_time_is_its_own(monkeypatch):
    lost = []
    monkeypatch.setattr("vfr_fast.limits.monotonic", lambda: time.monotonic() + sum(lost))
    assert vfr.certify(CLUES, lambda attempt: lost.append(1000)).order == RIGHT


@pytest.mark.parametrize("arguments", [{"rounds": -1}, {"rounds": 1.0}, {"proposer": "model"}])
def test_a_mistaken_call_raises(arguments):
    with pytest.raises(vfr.InvalidError):
        vfr.certify(CLUES, **{"proposer": scripted(), **arguments})


@pytest.mark.model
def test_the_example_with_a_real_model(capsys):
    example = runpy.run_path(Path(__file__).parents[3] / "examples" / "proposer.py")
    example["main"](vfr.Engine(small_model(), max_tokens=24))
    printed = capsys.readouterr().out
    assert "Round 1\nGive the whole order" in printed
    assert "Model: " in printed
    assert printed.splitlines()[-1].startswith("Dev > Cleo > Ana > Ben (")
