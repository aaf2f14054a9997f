"""The problems of wordings.txt, and what a reading records."""

from pathlib import Path

import pytest

import vfr_fast as vfr
from vfr_fast.reading.logic import read_logic

LINES = Path(__file__).with_name("wordings.txt").read_text("utf-8").splitlines()
CASES = [line.split(" | ", 1) for line in LINES if line and not line.startswith("#")]


def unescaped(text):
    return text.replace("\\n", "\n").replace("\\r", "\r")


@pytest.mark.parametrize(("outcome", "text"), [case for case in CASES if case[0] != "refused"])
def test_a_wording_is_answered(outcome, text):
    world = "closed" if text.startswith("closed ") else None
    result = vfr.ask(unescaped(text.removeprefix("closed ")), reader="rules", world=world)
    trust = "conditional" if outcome.startswith("~") else "certified"
    assert (result.answer or result.status, result.trust) == (outcome.lstrip("~"), trust)


@pytest.mark.parametrize("text", [text for outcome, text in CASES if outcome == "refused"])
def test_an_unsafe_wording_has_no_complete_reading(text):
    reading = read_logic(unescaped(text))
    assert reading is None or reading.doubts or "unread" in {it.role for it in reading.sentences}


def test_facts_and_rules_carry_their_sentences():
    program = read_logic("Rex is a dog.\r\n- All dogs bark.\r\nDoes Rex bark?").program
    assert program.quote(program.facts[0].span) == "Rex is a dog."
    assert program.quote(program.rules[0].span) == "- All dogs bark."
    assert program.quote(program.question.span) == "Does Rex bark?"


def test_a_negated_condition_depends_on_the_world():
    text = "Whatever is red and not wet is dusty. The mat is red. Is the mat dusty?"
    (closed,), (opened,) = (read_logic(text, world).program.rules for world in ("closed", "open"))
    assert [(atom.predicate, atom.negated) for atom in closed.unless] == [("wet", False)]
    assert [atom.negated for atom in opened.body] == [False, True]
    assert not opened.unless


def test_a_world_that_the_text_disputes_is_a_doubt():
    reading = read_logic("Assume a closed world. Bob is red. Is Bob big?", "open")
    assert reading.program.question.world == "open"
    assert reading.doubts


def test_a_long_chain_is_followed_to_its_end():
    rules = " ".join(f"Every k{n} is a k{n + 1}." for n in range(500))
    result = vfr.ask(f"Bob is a k0. {rules} Is Bob a k500?", reader="rules")
    assert (result.answer, result.trust) == ("yes", "certified")


def test_chatty_prose_is_guessed_at():
    result = vfr.ask(
        "That fellow Ned sure is cold. Count on anybody you meet who is cold to be quiet. "
        "Quiet folks, as you will find, turn out wise in the end. Is Ned wise?",
        reader="rules",
    )
    assert (result.answer, result.trust) == ("yes", "conditional")


@pytest.mark.parametrize(
    "text", ["", "?", "2 + 2", "Solve x = 3.", "a " * 5000, ". : ( ) ?\n" * 50]
)
def test_other_text_is_not_logic(text):
    assert read_logic(text) is None
