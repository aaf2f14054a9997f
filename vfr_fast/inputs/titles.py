"""Titles that can only number a problem, as "Puzzle 3" does, and those that may change it."""

import re

# "Round 2", "Base 8" and "Set 3" could be instructions, so their words are not here.
_LABEL = (
    r"(?:puzzle|problem|question|exercise|homework|assignment|worksheet|sheet|quiz"
    r"|chapter|lesson|section|page|week|day)"
)
_NUMBER = r" ?(?:#|no\.? ?)?\d{1,4}"
# "Exercise 3b" is a part, but "Problem 2x" may start an equation and "Sudoku 3D" is a variant.
_PART = rf"(?:{_LABEL}(?:{_NUMBER}[a-h]?)?|sudoku(?:{_NUMBER})?)"
_TITLE = re.compile(
    rf"\s*+(?:#{{1,6}} )?(?:\*\*)?{_PART}(?:(?: ?[-–—,:] ?| ){_PART}){{0,3}}[.:]?(?:\*\*)?"
    r"[ \t]*+(?=\n|\Z)",
    re.IGNORECASE,
)
_TWIST = re.compile(
    r"(?<!no )\b(?:opposites?|revers(?:ed?|al)|backwards?|inver(?:ted|se)|upside|liars?|lies|lying"
    r"|ties|tied|repeats|duplicates|exceptions?|wrong|untrue|myths?|rumou?rs?)\b",
    re.IGNORECASE,
)
_LONGEST_TITLE = 60
_FREE_TITLE = re.compile(
    rf"\s*+(?=[#* ]{{0,9}}[^\W\d_]{{2}})([^\n=?+*/^]{{2,{_LONGEST_TITLE}}})(?<![.,; ]) *+\n\s*+\S"
)


def is_twist(sentence: str) -> bool:
    """Whether it is a title, such as "Opposite day", that may change the rules of what follows."""
    is_title = len(sentence) <= _LONGEST_TITLE and not sentence.rstrip().endswith((".", "?"))
    return is_title and _TWIST.search(sentence) is not None


def possible_title(text: str) -> tuple[int, int] | None:
    """The span of the first line, if it is short, opens with a word and is no sentence or sum."""
    found = _FREE_TITLE.match(text)
    return found.span(1) if found else None


def title_end(text: str) -> int:
    """Where a title that can only number a problem ends if it is the first line, or else 0."""
    found = _TITLE.match(text)
    return found.end() if found else 0
