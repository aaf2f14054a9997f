"""Chooses between the wide and the narrow reading of a grid puzzle."""

from vfr_fast.certifying import Case
from vfr_fast.certifying.evidence import gaps_of
from vfr_fast.errors import LimitError
from vfr_fast.pipeline.programs import answer
from vfr_fast.program.reading import Reading
from vfr_fast.reading.grid import read_grid

_TRIAL_SECONDS = 1.0


def read_grid_puzzle(text: str) -> Reading | None:
    """What follows from the wide reading follows from the narrow one too, so that comes first.

    The narrow one, which has doubts, is used only if it settles what the wide one leaves open.
    """
    wide = read_grid(text)
    if wide is None or gaps_of(wide):
        return wide
    if not any(sentence.role in ("clue", "question") for sentence in wide.sentences):
        return None  # Lists alone are a table, such as a mistyped Sudoku, and not a puzzle.
    try:
        result = answer(Case(), wide, _TRIAL_SECONDS)
        if result.status != "ambiguous" and result.claim != "witness":
            return wide
        narrow = read_grid(text, narrow=True)
        if narrow is not None and answer(Case(), narrow, _TRIAL_SECONDS).status == "answered":
            return narrow
    except LimitError:
        pass
    return wide
