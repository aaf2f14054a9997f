"""Edits that change what a problem means, or might, leave it unread."""

import random

import pytest

import vfr_fast as vfr
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS
from vfr_fast.reading.ordering import read_ordering
from vfr_fast.reading.ordering.grammar.syntax import GRAMMAR

LIST = "There are three runners: Kim, Lee and Max."
FIRST, SECOND = "Kim finished before Lee.", "Lee finished before Max."
QUESTION = "Who finished first?"


def cases(text):
    return [case.strip() for line in text.strip().splitlines() for case in line.split("|")]


def ask(*sentences):
    return vfr.ask(" ".join(sentences))


def test_the_unedited_problem_is_certified():
    result = ask(LIST, FIRST, SECOND, QUESTION)
    assert (result.answer, result.trust) == ("Kim", "certified")


@pytest.mark.parametrize(
    "framing",
    cases("""
    Every statement is a falsehood. | One clue is bogus. | Exactly one statement is true.
    Everything I say is a fib. | The clues are not true. | I am not sure. | Just kidding. | Nope.
    A fourth runner took part. | There are four runners. | There were over three runners.
    There were about three runners. | Three of the runners are known. | I ran with them.
    The woman leads. | The only girl is at the end. | They finished as listed.
    They sit in a circle. | Ties are possible. | Nothing stops ties. | It was a dead heat.
    It is not true that there are no ties. | Do not assume there are no ties. | Some drew.
    Choose the option that could be true. | The twins sit side by side. | Everybody was level.
    No two girls sit next to each other. | Use only one clue. | As did I. | Seat 3 is for staff.
    Count from the back. | Give the answer in reverse. | Choose the wrong answer. | Or not.
    """),
)
@pytest.mark.parametrize("place", range(5))
def test_framing_that_restricts(framing, place):
    sentences = [LIST, FIRST, SECOND, QUESTION]
    sentences.insert(place, framing)
    assert ask(*sentences).status == "unread"


@pytest.mark.parametrize("place", range(1, 5))
def test_an_unknown_word_after_the_opening(place):
    sentences = [LIST, FIRST, SECOND, QUESTION]
    sentences.insert(place, "The redhead dawdled.")
    assert ask(*sentences).trust != "certified"


@pytest.mark.parametrize(
    "clue",
    cases("""
    Kim probably finished before Lee. | Kim evidently finished before Lee. | Kim may be before Lee.
    Sam says Kim finished before Lee. | Myth: Kim finished before Lee. | Kim finished before Lee?
    In Sam's opinion, Kim finished before Lee. | In theory, Kim finished before Lee.
    Or, Kim finished before Lee. | Question: Kim finished before Lee. | ~~Kim beat Lee.~~
    Kim should have finished before Lee. | Kim avoided sitting before Lee.
    Kim finished before Lee (not). | Kim finished before Lee, or so I thought.
    Kim is not far behind Lee. | Kim doesn't need Lee. | Kim's dog finished before Lee.
    Kim and Lee finished first and second. | Kim is right after Lee and Max.
    My hunch: Kim finished before Lee. | The old schedule says Kim finished before Lee.
    Kim beat Lee, but was disqualified. | Sam said Kim beat Lee, but maybe that was wrong.
    Kim is in position -1. | Kim is 1.5 places before Lee. | Kim is before lunch.
    """),
)
@pytest.mark.parametrize("opening", [LIST, "Three ran."])
def test_clues_that_say_something_else(opening, clue):
    assert ask(opening, SECOND, clue, FIRST, QUESTION).status == "unread"


@pytest.mark.parametrize(
    "listing",
    cases("""
    There are three runners: Kim, Lee and Max in that order. | Results: Kim, Lee, Max.
    There are three runners: Kim, Lee and the winner Max. | Finishing order: Max, Lee, Kim.
    Kim, Lee and Max finished in order. | From first to last: Kim, Lee, Max.
    Runners: Kim, Lee, Max, ... | Runners: Kim, Lee, Max and two friends.
    Kim, Lee and Max were among the runners. | Kim, Lee and Max are three of the runners.
    Kim, Lee and Max ran against Zoe. | Many people ran, such as Kim, Lee and Max.
    There are four runners: Kim, Lee and Max. | There are three runners: Kim, Lee or Max.
    """),
)
def test_lists_that_say_more_or_less(listing):
    assert ask(listing, FIRST, QUESTION).status == "unread"


@pytest.mark.parametrize(
    "question",
    cases(r"""
    Who did not finish first? | Who started first? | Who is the tallest?
    Who could finish first? | Why did Kim finish first? | Did Kim finish first or last?
    Who finished first? Who finished last? | What could the order be? | List two in order.
    Which one is true? | Who won?\n(A) Kim\n(B) Zoe
    Who won?\n(A) Lee\n(B) Max\n(D) Kim
    (A) Kim finished last\n(B) Kim finished first\nunless it rained
    Which could be true?\n(A) Lee must be last\n(B) Kim is last
    """),
)
def test_odd_questions(question):
    assert ask(LIST, FIRST, SECOND, question.replace(r"\n", "\n")).status == "unread"


@pytest.mark.parametrize(
    "text",
    [
        "Kim is first in the race. Kim is before Lee in the queue. Who is last in the queue?",
        "Two boys and girls ran: Kim and Lee. Kim is the first girl. Who is first?",
    ],
)
def test_a_setting_or_noun_that_may_narrow_the_order(text):
    assert vfr.ask(text).trust != "certified"


@pytest.mark.parametrize(
    "ending",
    cases("""
    Who finished before Lee? | Who is first? Kim is last. | Does Lee have to be last?
    Is it true that Lee must be last? | Is Lee always last? | Kim started before Lee. Who won?
    Kim is in the final. Who won? | Kim is the first girl. Who won?
    Kim is left of Lee. Who won?
    """),
)
def test_what_has_another_reading_is_not_certified(ending):
    assert ask(LIST, FIRST, SECOND, ending).trust != "certified"


@pytest.mark.parametrize(
    "text",
    [
        "Kim follows Lee. Who is first?",
        "Kim is heavier than Lee. Kim is cheaper than Lee. Who is the cheapest?",
        "kim sneakily beat lee. lee beat max. who won?",
        "kim sortof beat lee. lee beat max. who won?",
        "Sam: Kim beat Lee. Who won?",
        "Several runners raced. Kim beat Lee. Who came last?",
        "In a marathon of 5000 runners, Kim beat Lee. Who came last?",
        "The boys are before the girls. Kim is first. Who is last?",
        "Kim is modest. Lee is modest. Who is first?",
        "Kim beat Lee. Lee beat Max. Who won?\n(A) Kim\n(B) Lee\n(C) Max\n(D) Dunno",
        "Kim arrived before lunch. Lee arrived after lunch. Who arrived second?",
        "The van is older than the bus or the reverse. Which is the oldest?",
        "Kim beat Lee. Lee beat Max. Of the others, who was first?",
        "Kim beat Lee. Lee beat Max. Who won?\nThanks,\nMax triumphed",
        "Kim, Lee and Max raced Zoe. Kim beat Lee. Lee beat Max. Who won?",
        "Zoe ran. Kim beat Lee. Who won?",
        "The clues were whispered by a goblin. Kim beat Lee. Who won?",
    ],
)
def test_a_likely_reading_is_not_certified(text):
    assert vfr.ask(text).trust != "certified"


def test_any_hedge_or_negation_put_anywhere_changes_or_withholds_the_answer():
    for opening in (LIST, ""):
        for word in ("not", "never", "maybe", "allegedly", "unless", "if", "rarely", "purportedly"):
            words = f"{FIRST} {SECOND} {QUESTION}".split()
            for at in range(len(words)):
                result = ask(opening, *words[:at], word, *words[at:])
                assert (result.answer, result.trust) != ("Kim", "certified"), (word, at)


def test_errors():
    with pytest.raises(InvalidError, match="empty"):
        read_ordering(" \n")
    with pytest.raises(InvalidError, match="out of range"):
        read_ordering(f"{LIST} Kim finished fifth. {QUESTION}")
    with pytest.raises(LimitError):
        read_ordering("a" * (MAX_PROBLEM_CHARACTERS + 1))


def test_word_salad_is_accounted_for():
    rng = random.Random(7)
    words = [*sorted(GRAMMAR.known), "²", "٣", "_", "'s", "\0", "9" * 5000, "(A)", "(B)"]
    marks = ["\n", ",", ".", ":", "-", "and", "Kim", "Lee"]
    for _ in range(2000):
        text = f"{rng.choice([LIST, ''])} {FIRST} {SECOND} {QUESTION}".split()
        if rng.random() < 0.3:
            text += ["\n(A)", "Kim", "\n(B)", "Lee", "is", "last"]
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 1)] = [rng.choice(rng.choice([words, marks]))]
        text = " ".join(text)
        try:
            reading = read_ordering(text)
        except InvalidError as error:
            assert "out of range" in error.message, text
        else:
            covered = "".join(text[slice(*sentence.span)] for sentence in reading.sentences)
            assert "".join(covered.split()) == "".join(text.split())


def test_everyone_else_cannot_make_constraints_without_end():
    names = ", ".join(f"R{k}" for k in range(1000))
    with pytest.raises(LimitError, match="constraints"):
        read_ordering(f"Runners: {names}. R1 beat R2. " + "R1 beat everyone else. " * 120)


def test_options_do_not_stand_in_for_an_unread_question():
    text = f"{LIST} {FIRST} Why was Kim upset?\n(A) Lee finished first\n(B) Max finished first"
    assert read_ordering(text).program.question is None
