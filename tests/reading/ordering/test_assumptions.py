"""A text that could be taken another way gets its doubt, and its plain twin stays certified."""

import pytest

import vfr_fast as vfr
from vfr_fast.reading.ordering import read_ordering

THREE = "There are three people: Kim, Lee and Max."

# Words of the doubt, a text with {} for the words that decide, those that bring it, and plain ones.
TWINS = [
    ("one order", "Kim spoke before Lee. Lee {} before Max. Who is first?", "sang", "spoke"),
    ("one order", "Kim sits left of Lee. Lee {} left of Max. Who is leftmost?", "lives", "stands"),
    ("about one order", "Kim came before Lee. Lee {} before Max. Who is first?", "went", "came"),
    (
        "same order as the rest",
        "Kim is taller than Lee. Max {}. Who is the tallest?",
        "sits in the middle",
        "is the shortest",
    ),
    (
        "count places",
        "Kim finished just ahead of Lee. Max finished {}. Who finished first?",
        "behind Kim",
        "last",
    ),
    (
        "count places",
        "{} Kim finished just ahead of Lee. Max finished behind Kim. Who finished second?",
        "",
        "There were no ties.",
    ),
    (
        "count places",
        "Kim {0} just before Lee. Max {0} after Kim. Who is second?",
        "arrived",
        "is",
    ),
    (
        "count places",
        "Kim is directly {0} of Lee. Max is {0} of Kim. Who is in the middle?",
        "north",
        "left",
    ),
    (
        "count places",
        "Kim finished one {} ahead of Lee. Max finished behind Kim. Who finished second?",
        "step",
        "place",
    ),
    ("future", "Kim beat Lee. Lee beat Max. Who {}?", "will win", "won"),
    (
        "along the one line",
        "Kim is next to Lee. Lee is {} Max. Kim is first. Who is last?",
        "in front of",
        "before",
    ),
    (
        "each floor",
        "{} Kim lives on floor 2. Lee lives above Kim. Who lives on the top floor?",
        "",
        "They live on three floors.",
    ),
    (
        "each floor",
        "Kim lives {} above Lee. Max lives above Lee. Who lives on the bottom floor?",
        "two floors",
        "one floor",
    ),
    (
        "they move",
        "They are in a queue. Kim is ahead of Lee. Max {} behind Lee. Who is last?",
        "goes",
        "is",
    ),
    (
        "names no event",
        "Kim is ahead of Lee. Lee {0} before Max. Who {0} first?",
        "arrived",
        "is",
    ),
    (
        "a wait",
        "Lee can't {0} until Kim is done. Max can't {0} until Lee is done. Who is first?",
        "leave",
        "start",
    ),
    ("at least one", "Kim is before Lee {} Max. Who is first?", "or", "and"),
    ("each of them", "Kim is taller than Lee {} Max. Who is the tallest?", "or", "and"),
    (
        "two questions",
        "Kim is before Lee. Lee is before Max. Who is first? {}",
        "How many are there?",
        "",
    ),
]
UNLISTED_TWINS = [
    ("separate matches", "Kim beat Lee. Lee beat Max. {}?", "Did Kim beat Max", "Who won"),
    (
        "places between",
        "{} Kim is two places before Lee. Max is after Kim. Who is last?",
        "",
        THREE,
    ),
    (
        "only those in the list",
        "{} Kim, Lee and Max. Kim beat Lee. Lee beat Max. Who won?",
        "Zoe raced",
        "The runners are",
    ),
    (
        "only those in the list",
        "Zoe has two sisters: Kim and Lee. Kim is older than Lee. Who is the oldest{}?",
        " in the family",
        " sister",
    ),
]


@pytest.mark.parametrize(
    ("doubt", "text", "doubtful", "plain"),
    [(doubt, f"{THREE} {text}", *words) for doubt, text, *words in TWINS] + UNLISTED_TWINS,
)
def test_only_the_doubtful_twin_has_a_doubt(doubt, text, doubtful, plain):
    assert doubt in "\n".join(read_ordering(text.format(doubtful)).doubts)
    assert vfr.ask(text.format(plain), reader="rules").trust == "certified"


def test_taller_than_one_or_another_is_taller_than_both():
    result = vfr.ask(f"{THREE} Kim is taller than Lee or Max. Who is the tallest?")
    assert (result.answer, result.trust) == ("Kim", "conditional")


@pytest.mark.parametrize(
    "text",
    [
        "Lee is not taller than Kim. Lee is taller than Max. Who is the tallest?",
        "Kim lives just above Lee. Max lives below Kim. Who lives on the top floor?",
    ],
)
def test_ordinary_puzzle_wording_is_certified(text):
    result = vfr.ask(f"{THREE} {text}")
    assert (result.answer, result.trust) == ("Kim", "certified")


@pytest.mark.parametrize("scene", ["They sit by a campfire.", "They take turns over and over."])
def test_a_scene_that_may_be_a_circle_is_not_certified(scene):
    text = f"{THREE} {scene} Kim is before Lee. Lee is before Max. Is Max next to Kim?"
    assert vfr.ask(text, reader="rules").trust != "certified"
