"""Sudoku boards as people type, draw or export them."""

import re

from vfr_fast.program.reading import Reading

__all__ = ["read_sudoku"]

# Prose never runs this far without a letter from the later alphabet, but for "Row 4" and "None".
_MAY_HOLD_A_BOARD = re.compile(r"[^h-wyz]{16}|ow ?4|one, ?N|ull, ?n")


def read_sudoku(text: str) -> Reading | None:
    """The reading of a board and the words round it, or None if the text plainly has none."""
    if not _MAY_HOLD_A_BOARD.search(text):
        return None
    from vfr_fast.reading.sudoku import reader

    return reader.read(text)
