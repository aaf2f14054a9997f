"""Chooses between the wide and the narrow reading of a grid puzzle."""

from copy import copy

from vfr_fast.certifying import Case, Result
from vfr_fast.certifying.evidence import gaps_of
from vfr_fast.limits import Deadline
from vfr_fast.pipeline.programs import decide
from vfr_fast.program.reading import Reading
from vfr_fast.reading.grid import read_grid


def read_grid_puzzle(text: str) -> Reading | None:
    """The wide reading."""
    wide = read_grid(text)
    if wide is None or gaps_of(wide):
        return wide
    if not any(sentence.role in ("clue", "question") for sentence in wide.sentences):
        return None  # Lists alone are a table, such as a mistyped Sudoku, and not a puzzle.
    return wide


def settle_grid(case: Case, wide: Reading, deadline: Deadline) -> tuple[Reading, Result]:
    """What follows from the wide reading follows from the narrow one too, so that comes first.

    The narrow one, which has doubts, is used only if it settles what the wide one leaves open.
    `wide` has no gaps. Raises LimitError.
    """
    result = _decided(case, wide, deadline)
    if result.status == "ambiguous" or result.claim == "witness":
        narrow = read_grid(wide.text, narrow=True)
        if narrow is not None and narrow.program != wide.program:
            settled = _decided(copy(case), narrow, deadline)
            if settled.status == "answered":
                return narrow, settled
    return wide, result


def _decided(case: Case, reading: Reading, deadline: Deadline) -> Result:
    assert reading.program is not None
    case.reading = reading
    return decide(case, reading.program, deadline)
