"""Titles that can only number a problem, such as "Puzzle 3" or "Homework - week 2"."""

import re

# "Round 2", "Base 8" and "Set 3" could be instructions, so their words are not here.
_LABEL = (
    r"(?:puzzle|problem|question|exercise|homework|assignment|worksheet|sheet|quiz|sudoku"
    r"|chapter|lesson|section|page|week|day)"
)
_PART = rf"{_LABEL}(?: ?(?:#|no\.? ?)?\d{{1,4}}[a-z]?)?"
_TITLE = re.compile(
    rf"\s*+(?:#{{1,6}} )?(?:\*\*)?{_PART}(?:(?: ?[-–—,:] ?| ){_PART}){{0,3}}[.:]?(?:\*\*)?"
    r"[ \t]*+(?=\n|\Z)",
    re.IGNORECASE,
)


def title_end(text: str) -> int:
    """Where such a title ends if it is the first line, or else 0."""
    found = _TITLE.match(text)
    return found.end() if found else 0
