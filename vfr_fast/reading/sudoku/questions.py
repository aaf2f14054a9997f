"""The questions about a board that ask for less than its solution."""

import re

from vfr_fast.errors import InvalidError
from vfr_fast.program.sudoku import BoardQuestion

_IT = r"(?:it|this|(?:this|the|that|my|the following) (?:sudoku|puzzle|grid|board|one)(?: below)?)"
_ONE = r"(?:a unique|a single|(?:exactly|only|just) one) (?:solution|answer)"
_UNIQUE = (
    rf"does {_IT} have {_ONE}|is there {_ONE}(?: (?:to|for) {_IT})?|is {_IT} uniquely solvable"
    rf"|is (?:the|its) (?:solution|answer)(?: (?:to|of|for) {_IT})? unique"
)
_CELL = (
    r"(?:what|which)(?: (?:digit|number|value))?"
    r"(?:'s| is| goes| belongs| (?:must|should) (?:go|be))"
    r"(?: the (?:digit|number|value))?(?: (?:in|into|at|of))?"
    r"(?: the)?(?: cell| square)?(?: at| in)?"
    r" r(?:ow)? ?(?P<row>\d\d?)(?:,? ?| and )c(?:ol(?:umn)?)? ?(?P<column>\d\d?)"
    rf"(?: (?:of|in) {_IT})?"
)
_QUESTION = re.compile(rf"(?:\A|(?<=[,:;.!] )|(?<=\band ))(?:{_UNIQUE}|{_CELL}) ?[?.:]*\Z")


def split_question(words: str, side: int) -> tuple[str, BoardQuestion | None]:
    """The words that come before a closing question, and that question."""
    found = _QUESTION.search(words)
    if found is None:
        return words, None
    if found["row"] is None:
        return words[: found.start()], "unique"
    row, column = int(found["row"]), int(found["column"])
    if not (1 <= row <= side and 1 <= column <= side):
        message = f"a {side}x{side} board has no r{row}c{column}"
        raise InvalidError(message, suggestion="rows and columns count from 1")
    return words[: found.start()], (row - 1) * side + column - 1
