"""A user's predicate in the search. Compiling is slow, so the tests share few functions."""

import pickle
import sys

import oracle
import pytest
from random_orders import pigeonhole
from random_preferences import check, draw

import vfr_fast as vfr
from vfr_fast.solving import predicates, solver

pytest.importorskip("numba")


def arbitrary(prefix):
    """Looks only at the newest entity, so it relies on being shown every prefix."""
    return (prefix[-1] * 3 + prefix[0] + len(prefix) * 5) % 7 != 0 and len(prefix) != 9


def accepted(program, constraints=None):
    return [
        order
        for order in oracle.valid_orders(program, constraints)
        for cells in [[*map(program.entities.index, order)]]
        if all(arbitrary(cells[: length + 1]) for length in range(len(cells)))
    ]


@pytest.mark.parametrize("grid", [False, True])
def test_verdicts_equal_brute_force(grid):
    seen = set()
    for seed in range(120):
        program = draw(seed, grid)
        if seed % 2:
            program = program.model_copy(update={"preferences": ()})
        result = vfr.solve(program, predicate=arbitrary)
        check(program, accepted(program), result, seed)
        assert result.trust == "conditional"
        assert "predicate" in result.evidence["doubts"][0]
        seen.add(result.status)
        if result.status == "unsat":
            check_conflict(program, result.evidence)
    assert seen == {"answered", "ambiguous", "unsat"}


def check_conflict(program, evidence):
    by_text = {vfr.program.printer.constraint_text(each): each for each in program.constraints}
    blamed = [by_text[item["statement"]] for item in evidence["conflict"]]
    assert evidence["conflict_minimal"] and not accepted(program, blamed)
    assert all(accepted(program, blamed[:i] + blamed[i + 1 :]) for i in range(len(blamed)))


def test_it_is_compiled_once_and_never_stored():
    result = vfr.solve("entities(a, b, c). ?- order.", predicate=arbitrary)
    assert predicates.compiled(arbitrary) is predicates.compiled(arbitrary)
    assert b"arbitrary" not in pickle.dumps(result) + result.to_json().encode()
    assert pickle.loads(pickle.dumps(result)).trust == "conditional"


def test_it_is_never_handed_to_cp_sat(monkeypatch):
    monkeypatch.setattr(solver, "FAILURE_BUDGET", 1)
    result = vfr.solve(pigeonhole(3), predicate=arbitrary)
    assert (result.status, result.evidence["engine"]) == ("unsat", "search")


def test_a_captured_value_is_read_afresh():
    first = 0

    def starts(prefix, place=0):
        return prefix[place] == first

    assert vfr.solve("entities(a, b).", predicate=starts).answer == "a > b"
    first = 1
    assert vfr.solve("entities(a, b).", predicate=starts).answer == "b > a"


def test_the_verifier_runs_it_again(monkeypatch):
    lying = predicates.compiled(arbitrary)._replace(function=lambda prefix: len(prefix) != 2)
    monkeypatch.setattr(predicates, "compiled", lambda function: lying)
    result = vfr.solve("entities(a, b, c).", predicate=arbitrary)
    assert result.status == "invalid"
    assert "run as Python" in result.evidence["error"]["message"]


def raises(prefix):
    if len(prefix) == 3:
        raise ValueError("too long")
    return True


def writes(prefix):
    prefix[0] = 0
    return True


@pytest.mark.parametrize(
    "predicate, message",
    [
        (raises, "ValueError('too long') on the prefix [0, 1, 2]"),
        (lambda prefix: prefix[-2] != 1, "IndexError"),
        (lambda prefix: len(prefix), "must return a bool"),
        (lambda prefix: True if len(prefix) else None, "must return a bool"),
        (lambda prefix: open("nothing") is None, "cannot compile"),  # noqa: PTH123, SIM115
        (lambda: True, "cannot compile"),
        (writes, "cannot compile"),
        ("text", "a plain function"),
    ],
)
@pytest.mark.parametrize("preference", ["", "prefer(before(c, a))."])
def test_a_faulty_predicate_gives_no_answer(predicate, message, preference):
    result = vfr.solve(f"entities(a, b, c). {preference}", predicate=predicate)
    assert (result.status, result.answer, result.trust) == ("invalid", None, None)
    assert message in result.evidence["error"]["message"]


def test_without_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    result = vfr.solve("entities(a, b).", predicate=lambda prefix: True)
    assert ".[jit]" in result.evidence["error"]["suggestion"]
