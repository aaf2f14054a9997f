"""A Sudoku as stated, and what a search found for it."""

from collections.abc import Callable
from math import isqrt
from typing import Literal, NamedTuple, TypeAlias

MAX_SIDE = 25

# Whether there is just one solution, or the digit of the cell with this index.
BoardQuestion: TypeAlias = Literal["unique"] | int


class Box(NamedTuple):
    rows: int
    columns: int


class Sudoku(NamedTuple):
    """`givens` run row by row, with 0 for a blank, and so does every other grid."""

    box: Box
    givens: bytes

    @property
    def side(self) -> int:
        return self.box.rows * self.box.columns

    def place(self, cell: int) -> tuple[int, int]:
        """The row and the column, counting from 1."""
        return cell // self.side + 1, cell % self.side + 1

    def name(self, cell: int) -> str:
        return "r{}c{}".format(*self.place(cell))

    def rows(self, grid: bytes) -> list[list[int]]:
        return [list(grid[start : start + self.side]) for start in range(0, len(grid), self.side)]

    def text(self, grid: bytes) -> str:
        """The form of an answer: digits run together up to 9x9, and numbers with spaces above."""
        return ("" if self.side <= 9 else " ").join(map(str, grid))


class SudokuFindings(NamedTuple):
    """No solution, the only one, or two of several; or one for each digit that a cell may hold.

    `conflict` works out the cells of givens that cannot all hold, and whether each is needed.
    """

    solutions: tuple[bytes, ...]
    conflict: Callable[[], tuple[list[int], bool]]


def usual_box(side: int) -> Box | None:
    """The squarest box, lying on its long side. None if no Sudoku has that many cells a side."""
    heights = [rows for rows in range(2, isqrt(side) + 1) if side % rows == 0]
    return Box(heights[-1], side // heights[-1]) if heights and side <= MAX_SIDE else None
