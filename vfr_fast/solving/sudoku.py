"""Searches a Sudoku for two solutions, and finds the givens to blame if it has none."""

from vfr_fast._core.sudoku import solve
from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.sudoku import Sudoku, SudokuFindings


def explore_sudoku(sudoku: Sudoku, deadline: Deadline, hint: bytes | None = None) -> SudokuFindings:
    """The digits of `hint`, a grid of any values, are tried first. Raises LimitError."""
    solutions = solve(sudoku.box, sudoku.givens, hint, True, deadline)
    resume = deadline.pause()
    return SudokuFindings(solutions, lambda: _conflict(sudoku, resume()))


def explore_cell(sudoku: Sudoku, cell: int, deadline: Deadline) -> SudokuFindings:
    """A solution for each digit that the cell can hold. Raises LimitError."""
    findings = explore_sudoku(sudoku, deadline)
    if len(findings.solutions) < 2:
        return findings
    by_digit = {grid[cell]: grid for grid in findings.solutions}
    if not sudoku.givens[cell]:
        for digit in set(range(1, sudoku.side + 1)) - by_digit.keys():
            givens = sudoku.givens[:cell] + bytes([digit]) + sudoku.givens[cell + 1 :]
            for grid in solve(sudoku.box, givens, None, False, deadline):
                by_digit[digit] = grid
    return findings._replace(solutions=tuple(grid for _, grid in sorted(by_digit.items())))


def _conflict(sudoku: Sudoku, deadline: Deadline) -> tuple[list[int], bool]:
    """Drops each given that the contradiction survives without, until time runs out."""
    kept, minimal = bytearray(sudoku.givens), True
    try:
        for cell, digit in enumerate(sudoku.givens):
            if digit:
                fewer = kept[:cell] + b"\0" + kept[cell + 1 :]
                if not solve(sudoku.box, bytes(fewer), None, False, deadline):
                    kept = fewer
    except LimitError:
        minimal = False
    return [cell for cell, digit in enumerate(kept) if digit], minimal
