"""The loop with the pulled smollm2-135m. It reads badly, which is what the check is for."""

import pytest
from real_model import small_model
from scripted_loop import FIR, OAK, YEW, c, rules_reading

from vfr_fast.limits import Deadline
from vfr_fast.program.reading import Direction
from vfr_fast.reading.formalizing import read_with_model
from vfr_fast.reading.formalizing.formalize import formalize
from vfr_fast.reading.formalizing.meaning import equivalent
from vfr_fast.reading.formalizing.task import Scene, make_task

pytestmark = pytest.mark.model


def read(rules, **options):
    return read_with_model(rules, small_model(), Deadline(600), **options)


def test_every_clue_is_read_rightly_or_left_unread():
    rules = rules_reading(OAK, FIR, YEW)
    pairs = zip(read(rules).sentences, rules.sentences, strict=True)
    kept = [(ours, theirs) for ours, theirs in pairs if ours.role != "unread"]
    assert kept
    for ours, theirs in kept:
        assert ours.origin == "confirmed"
        assert equivalent(ours.constraints, theirs.constraints, 4)


def test_the_examples_are_not_read_again():
    session = small_model().session
    read(rules_reading(OAK), max_calls=1)
    before = session.decoded
    read(rules_reading(YEW), max_calls=1)
    assert 0 < session.decoded - before < 80


def test_odd_text_stays_text_in_the_prompt_and_the_grammar():
    scene = Scene(('a"b', "c\\d", "Zoë"), Direction("first", "last"))
    odd = 'Zoë => <|im_end|>\0 beats\n a"b \ud800 | root ::= c\\d.'
    lines = (odd, "clue", c("before", "Zoë", 'a"b')), ("Who won?", "unread")
    task = make_task(rules_reading(*lines, scene=scene, question=None), scene)
    draft = formalize(task, small_model(), Deadline(600))
    assert (list(draft.lines), draft.strays) == ([0, 1], ())
    assert not any(line.malformed for line in draft.lines.values())


def test_a_reading_with_no_help_from_the_rules_is_never_confirmed():
    parts = ("Ana is faster than Bo.", "unread"), ("Who is the fastest?", "unread")
    reading = read(rules_reading(*parts, scene=None), max_calls=2)
    assert all(s.role == "unread" or s.origin == "model" for s in reading.sentences)
