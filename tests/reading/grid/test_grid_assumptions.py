"""A puzzle that could be taken another way gets its doubt, and its plain twin stays certified."""

import pytest

import vfr_fast as vfr
from vfr_fast.reading.grid import read_grid

LISTS = "Names: Ann, Bob, Cy\nPets: cat, dog, fish\n"
OWNERS = "Ann has the cat. Bob has the dog.\n"
ROW = f"There are 3 houses in a row.\n{LISTS}{OWNERS}"
PLACED = f"{ROW}Ann is in house 1. Bob is in house 2.\n"
RACE = "Three runners finished a race in places 1 to 3, with no ties.\n"


# Words of the doubt, a text with {} for the words that decide, those that bring it, and plain ones.
@pytest.mark.parametrize(
    ("doubt", "text", "doubtful", "plain"),
    [
        (
            "narrowly",
            "{}" + LISTS + OWNERS + "Ann finished just ahead of Bob. Cy finished last.",
            "",
            RACE,
        ),
        (
            "narrowly",
            LISTS + "Ages: 20, 25, 30\n" + OWNERS + "Ann is {} older than Bob. Cy is 20.",
            "just",
            "5 years",
        ),
        ("value of position", ROW + "Ann is left of Bob. Cy is {} Bob.", "behind", "right of"),
        ("value of position", ROW + "Ann is left of Bob. Cy {} after Bob.", "arrived", "is"),
        (
            "value of position",
            RACE + LISTS + OWNERS + "Ann finished before Bob. Cy {} after Bob.",
            "departed",
            "finished",
        ),
        ("restrict nothing", "They sit {} a fire.\n" + PLACED, "around", "by"),
        ("statement is true", PLACED + "{} own the fish?", "Must Cy", "Does Cy"),
        ("one answer", PLACED + "Who lives {} Bob?", "left of", "directly left of"),
        ('"likes"', PLACED + "Who likes {}?", "Bob", "the dog"),
    ],
)
def test_only_the_doubtful_twin_has_a_doubt(doubt, text, doubtful, plain):
    reading = read_grid(text.format(doubtful))
    assert doubt in "\n".join(reading.doubts)
    assert vfr.ask(text.format(plain), reader="rules").trust == "certified"


def test_a_choice_of_two_is_no_yes_or_no_question():
    assert vfr.ask(PLACED + "Does Ann own the cat or the dog?", reader="rules").status == "unread"
    assert vfr.ask(PLACED + "Does Ann own either the cat or the dog?").answer == "yes"
