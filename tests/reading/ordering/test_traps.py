"""Texts that say more than their clues, or say them of more than one time."""

import pytest

import vfr_fast as vfr
from vfr_fast.reading.english.sentences import split_sentences
from vfr_fast.reading.ordering.reader import draft_ordering
from vfr_fast.reading.ordering.scales.likely import likely_scale

LIST = "Kim, Lee and Max raced."
REST = "Kim finished before Max. Who finished first?"


def each(name, text):
    return pytest.mark.parametrize(name, [line.strip() for line in text.strip().splitlines()])


@each(
    "report",
    """
    Everyone expected Kim to finish before Lee, but she actually finished after him.
    Kim likes to say she beat Lee, but the sheet shows the opposite.
    People keep saying Kim finished before Lee, but she didn't.
    We bet that Kim would finish before Lee. We lost the bet.
    Kim wanted to finish before Lee but didn't manage it.
    Kim usually finishes before Lee, but not today.
    Kim was supposed to finish before Lee, but they swapped places.
    It is a myth that Kim finished before Lee.
    Kim nearly beat Lee.
    Kim finished before Lee. Sorry, I mean after.
    Kim finished before Lee (sorry, I meant after).
    """,
)
def test_what_the_text_belies_is_denied(report):
    result = vfr.ask(f"{LIST} {report} {REST}")
    assert (result.answer, result.trust) == ("Lee", "conditional")


@each(
    "report",
    """
    Sam said Kim finished before Lee, but he wasn't watching.
    Sam said Kim finished before Lee, but he wasn't wrong.
    Sam said Kim finished before Lee; nobody says otherwise.
    Kim usually finishes before Lee, but she was tired.
    Kim had hoped to finish before Lee.
    """,
)
def test_what_the_text_leaves_open_is_not_denied(report):
    assert vfr.ask(f"{LIST} {report} {REST}").answer != "Lee"


@each(
    "text",
    """
    Lee looks older than Kim, but he is in fact younger. Max is younger than Lee. Who is oldest?
    Lee, the youngest, arrived after Kim. Max arrived after Lee. Who arrived first?
    Kim, who usually comes last, finished before Lee. Lee finished before Max. Who won?
    Last year Lee beat Kim. This year Kim beat Lee, and Lee beat Max. Who won this year?
    The lowest score wins. Kim scored lower than Lee. Max scored higher than Lee. Who won?
    Hope the knee is better. Kim is before Lee, Lee before Max. One trade at a time. Who is first?
    Despite starting last, Kim finished ahead of Lee. Lee finished ahead of Max. Who won?
    Max lives next door to Kim. Kim finished before Lee. Lee finished before Max. Who won?
    Kim is Lee's sister. Kim is taller than Lee. Lee is taller than Max. Who is tallest?
    Kim had hoped to finish after Max. Kim finished before Lee. Lee beat Max. Who won?
    """,
)
def test_distractions(text):
    result = vfr.ask(text)
    assert (result.answer, result.trust) == ("Kim", "conditional")


@each(
    "text",
    """
    Kim had been ahead of Lee. Lee finished before Max. Who finished first?
    Kim was taller than Lee. Lee is taller than Max. Who is the tallest?
    Kim is taller than Lee. Lee is taller than Max. Who will be the tallest?
    Kim will finish before Lee. Lee finished before Max. Who finished first?
    Kim sits in front of Lee. Lee sits in front of Max. Who finished first?
    Kim, Lee and Max ran in a marathon. Kim finished before Lee. Lee finished before Max. Who won?
    Three people queue by height: Kim, Lee and Max. Kim is ahead of Lee. Who is first?
    Kim relies on Max. Kim arrived before Lee. Lee arrived before Max. Who arrived first?
    Kim, Lee and Max played chess. Kim beat Lee. Lee beat Max. Did Kim beat Max?
    """,
)
def test_what_may_be_of_another_time_or_field_is_not_certified(text):
    assert vfr.ask(text).trust != "certified"


def test_the_question_names_the_scale_where_the_clues_only_count():
    text = "The cedar dwarfs the ash. The ash frumbles the oak. Which tree is second shortest?"
    draft = draft_ordering(text)
    draft.finish(text)
    assert likely_scale(draft)[0] == "extent"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("J. Smith beat K. Smith. L. Jones beat J. Smith. Who won?", 3),
        ("Kim is before B. Lee is before A. Max is last.", 3),
        ("Kim is before A.J. Who is last?", 2),
    ],
)
def test_initials(text, count):
    assert len(split_sentences(text)) == count
