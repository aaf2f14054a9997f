import random

import pytest
from scripted_loop import FIR, OAK, SCENE, c, drafted

from vfr_fast.reading.formalizing.check import check
from vfr_fast.reading.formalizing.meaning import entities_of
from vfr_fast.reading.formalizing.repair import normalise, repair

INTRODUCTION = ("We planted an oak, a red elm, a fir and a yew.", "unread")


@pytest.mark.parametrize(
    ("sentence", "written", "edits"),
    [
        (OAK, "oak, red elm: nearer tallest", []),
        (OAK, "oak > red elm", ["syntax"]),
        (OAK, "Oak,the red elm: closer to tallest", ["syntax"]),
        (OAK, "after(Red Elm, 'oak').", ["syntax"]),
        (OAK, "the oak is closer to tallest than the red elm", ["syntax"]),
        (OAK, "oak, red elm: nearer shortest", ["swap"]),
        (OAK, "red elm > oak", ["syntax", "swap"]),
        (FIR, "fir: #2 from tallest", ["wrong_end"]),
        (FIR, "fir is 2nd from tallest", ["syntax", "wrong_end"]),
        (INTRODUCTION, "oak, fir: nearer tallest; fir, yew: adjacent", ["drop", "drop"]),
    ],
)
def test_each_edit_mends_its_fault_and_is_logged(sentence, written, edits):
    task, draft = drafted((sentence, written))
    mended = repair(task, draft)
    assert not check(task, mended)
    assert list(mended.lines[0].constraints) == list(sentence[2:])
    assert [edit.kind for edit in mended.lines[0].repairs] == edits
    assert all(edit.span == (0, len(sentence[0])) for edit in mended.lines[0].repairs)


def test_the_log_shows_both_sides():
    (edit,) = repair(*drafted((FIR, "fir: #2 from tallest"))).lines[0].repairs
    assert (edit.before, edit.after) == ("position(fir, 2)", "position(fir, 3)")


def test_a_claim_is_turned_inside_a_connective():
    sentence = ("The fir is not the tallest.", "clue", c("not", c("position", "fir", 1)))
    line = repair(*drafted((sentence, "not fir: #1 from shortest"))).lines[0]
    assert (line.constraints, line.repairs[0].kind) == (sentence[2:], "wrong_end")


@pytest.mark.parametrize(
    ("sentence", "written"),
    [
        (OAK, "none"),
        (OAK, "oak, yew: nearer tallest"),
        (OAK, "oak, red elm: adjacent"),
        (FIR, "fir: #1 from shortest"),
        (FIR, "yew: #2 from shortest"),
        (("The oak dwarfs the fir.", "unread"), "fir, oak: nearer tallest"),
        (("In order they are oak, red elm, fir and yew.", "unread"), "oak: #1 from tallest"),
    ],
)
def test_what_the_sentence_does_not_license_is_left_alone(sentence, written):
    task, draft = drafted((sentence, written))
    assert repair(task, draft) == draft


def test_normalising_does_not_consult_the_sentence():
    line = normalise(*drafted((OAK, "red elm > oak"))).lines[0]
    assert line.constraints == (c("before", "red elm", "oak"),)


def test_repair_adds_nothing_and_is_idempotent():
    rng = random.Random(0)

    def claim():
        (a, b), end = rng.sample(SCENE.entities, 2), rng.choice(SCENE.direction)
        return rng.choice([f"{a}, {b}: nearer {end}", f"{a}: #{rng.randint(1, 4)} from {end}"])

    def outlines(draft):
        return {(one.op, *sorted(entities_of([one]))) for one in draft.lines[0].constraints}

    for _ in range(300):
        task, draft = drafted((rng.choice([OAK, FIR]), f"{claim()}; {claim()}"))
        mended = repair(task, draft)
        assert outlines(mended) == outlines(draft)
        assert len(mended.lines[0].constraints) <= len(draft.lines[0].constraints)
        assert repair(task, mended) == mended
