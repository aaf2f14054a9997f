"""The loop with the pulled smollm2-135m. It reads badly, which is what the check is for."""

import pytest
from real_model import small_model
from scripted_loop import OAK, YEW, c, rules_reading

import vfr_fast as vfr
from vfr_fast.limits import Deadline
from vfr_fast.program.reading import Direction
from vfr_fast.reading.formalizing import read_with_model
from vfr_fast.reading.formalizing.formalize import formalize
from vfr_fast.reading.formalizing.task import Scene, make_task

pytestmark = pytest.mark.model

PROBLEMS = {
    "There are two bags: a sack and a case. The sack is lighter than the case. "
    "Which is the heaviest?": "case",
    "Ana, Bob and Cy ran a race. Bob came second. Cy came last. Who came first?": "Ana",
    "There are three trees: an oak, an elm and a fir. The elm is the oldest. "
    "The fir is older than the oak. Which is the youngest?": "oak",
}


def read(rules, **options):
    return read_with_model(rules, small_model(), Deadline(600), **options)


def test_problems_are_answered_rightly_or_left_unread():
    engine = vfr.Engine(small_model(), reader="model")
    results = [engine.ask(text) for text in PROBLEMS]
    for result, answer in zip(results, PROBLEMS.values(), strict=True):
        verdict = result.status, result.answer, result.trust
        assert verdict in [("answered", answer, "certified"), ("unread", None, None)]
        assert 1 <= result.usage.model_calls <= 3 and result.usage.completion_tokens > 0
        clues = [one for one in result.evidence["sentences"] if one["role"] == "clue"]
        assert all(clue["origin"] == "confirmed" for clue in clues)
    assert any(result.status == "answered" for result in results)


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
