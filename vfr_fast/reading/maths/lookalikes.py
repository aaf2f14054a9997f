"""Digits and dashes that parse as a sum and may be something else."""

import re

DATE = re.compile(
    r"(?<![\d./-])(?:(?:19|20)\d\d([-/])[01]?\d\1[0-3]?\d|[0-3]?\d([-/])[0-3]?\d\2(?:19|20)\d\d)"
    r"(?![\d/-])"
)
# A short date or a telephone number, when it is all the maths there is.
CODE = re.compile(r"[0-3]?\d([-/])[0-3]?\d\1\d\d|(?:(?:1-)?\d{3}-|\(\d{3}\) ?)?\d{3}-\d{4}")
_DASHED_GRID = re.compile(r"\s*+(?:[-1-9][\s|+]*+){81}")


def is_grid(text: str) -> bool:
    """A Sudoku with dashes for blanks."""
    return "--" in text.replace(" ", "") and _DASHED_GRID.fullmatch(text) is not None
