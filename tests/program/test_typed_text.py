"""Text as people really type and save it."""

import unicodedata
from pathlib import Path

import pytest
from program.generators import meaning

from vfr_fast.errors import InvalidError
from vfr_fast.program import Program

CLEAN = (Path(__file__).parent / "fixtures" / "everything.vfr").read_text("utf-8")
KEYWORDS = [
    "entities",
    "type",
    "before",
    "after",
    "next",
    "between",
    "not",
    "and",
    "or",
    "xor",
    "position",
    "distance",
    "must",
]


def with_keywords(change):
    text = CLEAN
    for word in KEYWORDS:
        for lead in "\n (":
            text = text.replace(f"{lead}{word}(", f"{lead}{change(word)}(")
    return text


VARIANTS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "joined files": CLEAN.replace("\ntype_before", "\n\ufefftype_before"),
    "no last line end": CLEAN.rstrip(),
    "blank lines": CLEAN.replace("\n", "\n \t\n\n"),
    "comments": CLEAN.replace(", ", ", % why\n").replace(".\n", '. % before(x, "y).\n'),
    "curly quotes": CLEAN.replace('"load test"', "“load test”"),
    "german quotes": CLEAN.replace('"load test"', "„load test“", 1),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "no spaces": CLEAN.replace(", ", ",").replace(". ", ".").replace(" :- ", ":-"),
    "wide": CLEAN.replace("(", " ( ").replace(")", " ) ").replace(",", "\t,\n"),
    "upper case": with_keywords(str.upper),
    "title case": with_keywords(str.title),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_meaning_is_that_of_the_clean_text(variant):
    assert VARIANTS[variant] != CLEAN
    assert meaning(Program.parse(VARIANTS[variant])) == meaning(Program.parse(CLEAN))


def test_a_capitalised_word_is_a_name_outside_a_rule():
    program = Program.parse("entities(Ana, ana, _). before(Ana, ana). before(_, Ana).")
    assert [constraint.args for constraint in program.constraints] == [("Ana", "ana"), ("_", "Ana")]


def test_accents_may_be_stored_apart_from_their_letters():
    program = Program.parse(unicodedata.normalize("NFD", CLEAN))
    assert program.packed == Program.parse(CLEAN).packed


def test_utf_16_read_as_utf_8_names_the_cause():
    with pytest.raises(InvalidError, match="UTF-8"):
        Program.parse(CLEAN.encode("utf-16").decode("utf-8", "replace"))
