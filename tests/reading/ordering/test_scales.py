"""Two scales are kept apart, and two ways to speak of one order are brought together."""

import itertools

import pytest

import vfr_fast as vfr
from vfr_fast.reading.ordering.reader import draft_ordering
from vfr_fast.reading.ordering.scales.aligning import mirrored
from vfr_fast.reading.ordering.scales.likely import likely_scale


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "Kim is older than Lee but shorter than Max. Lee is taller than Max. Who is shortest?",
            "Kim",
        ),
        ("Kim is older than Lee, and Lee is taller than Kim. Who is the tallest?", "Lee"),
        ("Kim is taller than Lee. Lee arrived before Kim. Who arrived first?", "Lee"),
        ("Kim is taller than Lee. Lee arrived before Kim. Who is the tallest?", "Kim"),
        ("Kim sits left of Lee. Lee arrived before Kim. Who arrived first?", "Lee"),
        ("Kim arrived before Lee. Lee left before Kim. Who left first?", "Lee"),
        ("Kim is sweeter than Lee. Lee is taller than Kim. Who is the tallest?", "Lee"),
        ("Kim placed above Lee. Lee placed above Max. Who came last?", "Max"),
        ("Kim placed above Lee. Lee beat Max. Who came last?", "Max"),
        (
            "Kim placed above Lee. Lee placed above Max. List them from first to last.",
            "Kim > Lee > Max",
        ),
        ("Kim placed above Lee. Lee placed above Max. Who won?\n(A) Max\n(B) Kim", "B"),
        ("Kim is quicker than Lee. Lee is quicker than Max. Who came first?", "Kim"),
        ("Kim lives above Lee. Lee lives above Max. Who is number 1?", "Max"),
        ("Kim is left of Lee. Max is last. Who is second from the left?", "Lee"),
        ("Kim is heavier than Lee. Lee is heavier than Max. Who ranks lowest?", "Max"),
        ("Kim is older but shorter than Lee. Max is taller than Lee. Who is shortest?", "Kim"),
        ("Kim is the oldest. Kim is behind Lee. Max is behind Kim. Who is at the front?", "Lee"),
        ("Kim arrived before Lee and left after Lee. Who left first?", "Lee"),
        ("Kim arrived before Lee. Lee spoke before Kim. Who spoke first?", "Lee"),
        ("Kim had a lower time than Lee. Who won?", "Kim"),
        ("Kim is faster than Lee. Who had the lowest time?", "Kim"),
        ("Kim jumped further than Lee. Who won?", "Kim"),
        ("Kim jumped further than Lee. Who had the shortest jump?", "Lee"),
        ("Kim took longer than Lee. Who finished first?", "Lee"),
        ("Kim is sweeter than Max. Max is cheaper than Lee, Lee than Kim. Who is cheapest?", "Max"),
        ("Kim is fresher than Lee. Who is the stalest?", "Lee"),
        ("Kim is softer than Lee. Who is the firmest?", "Lee"),
        ("Kim is milder than Lee. Who is the hottest?", "Lee"),
        ("Kim is roomier than Lee. Who is the smallest?", "Lee"),
        ("Kim is spicier than Lee. Who is the hottest?", "Kim"),
        ("Kim is below Lee. Who scored the fewest points?", "Kim"),
        ("Kim has more caps than Lee. Who has the fewest caps?", "Lee"),
        ("Kim was born before Lee. Who arrived first?", "Kim"),
        (
            "Kim is longer than Lee. Lee is longer than Max. Max is slower than Kim. "
            "Kim is slower than Lee. Who is the quickest?",
            "Lee",
        ),
        ("Kim speaks before Lee. Lee starts before Max. Who finishes last?", "Max"),
    ],
)
def test_the_asked_order_is_found_but_not_certified(text, answer):
    result = vfr.ask(text, reader="rules")
    assert (result.answer, result.trust) == (answer, "conditional")


@pytest.mark.parametrize(
    "text",
    [
        "Kim is taller than Lee or older than Max. Who is the tallest?",
        "Kim finished before Lee. Who is the tallest?",
        "Kim arrived before Lee. Who left first?",
        "Two plates are stacked. Kim is before Lee. Which ends up on top?",
        "Kim is heavier than Lee. Max is next to Lee. Who is the lightest?",
        "Kim is taller than Lee. Who won the race?",
        "Kim is ahead of Lee in the queue. Who is the oldest?",
        "Kim is taller than Lee. Who arrived first?",
    ],
)
def test_scales_that_cannot_be_told_apart_or_joined(text):
    assert vfr.ask(text, reader="rules").status in ("unread", "ambiguous")


def test_a_mirrored_constraint_holds_of_the_reversed_order():
    names = "entities(a, b, c, d)."
    stated = "or(and(next(a, b), position(c, 1)), implies(before(a, d), between(a, c, b)))."
    program = vfr.Program.parse(f"{names} {stated}")
    turned = vfr.Program(
        entities=program.entities, constraints=(mirrored(program.constraints[0], 4),)
    )
    for order in itertools.permutations("abcd"):
        assert bool(vfr.verify(program, order)) == bool(vfr.verify(turned, order[::-1]))


@pytest.mark.parametrize(
    ("sentences", "scale"),
    [
        ("Kim babysat Lee. Max was a toddler when Lee was born. Who is the baby?", "age"),
        (
            "Kim's ceiling is Lee's floor. Max is up the stairs from Lee. Who has the attic?",
            "vertical",
        ),
        ("Kim is a bargain next to Lee. Max would cost a fortune. Which is the highest?", "price"),
        (
            "Kim pipped Lee. Max paid for the drinks and trailed in. Who opened the bottle?",
            "sequence",
        ),
        ("Kim is taller than Lee and Max. Kim is older than Max. Who is the baby by age?", "age"),
    ],
)
def test_the_likely_scale_of_idioms(sentences, scale):
    text = f"There are three: Kim, Lee and Max. {sentences}"
    draft = draft_ordering(text)
    draft.finish(text)
    assert likely_scale(draft)[0] == scale
