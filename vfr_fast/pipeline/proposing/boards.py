"""A Sudoku, as the loop sees it."""

from typing import Any

from vfr_fast.certifying import Case, Result
from vfr_fast.certifying.evidence import Evidence
from vfr_fast.certifying.release import release_sudoku_witness
from vfr_fast.certifying.sudoku import faults
from vfr_fast.errors import InvalidError, VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.pipeline.proposing.snapshot import Cells
from vfr_fast.pipeline.proposing.subject import Candidate, Checked
from vfr_fast.pipeline.sudoku import decide_sudoku
from vfr_fast.program.sudoku import Sudoku
from vfr_fast.reading.replies.board import read_board
from vfr_fast.solving.sudoku import explore_sudoku


class Board:
    noun = "board"

    def __init__(self, case: Case, sudoku: Sudoku) -> None:
        self._case, self._sudoku = case, sudoku
        self.size = len(sudoku.givens)
        self.asks_more = case.reading is not None and case.reading.board_question is not None

    def text(self) -> str:
        if reading := self._case.reading:
            return reading.text
        rows = self.written(self._rows(self._sudoku.givens))
        return f"Solve this Sudoku. 0 is a blank.\n{rows}"

    def copy(self) -> Any:
        import numpy as np

        return np.array(self._rows(self._sudoku.givens), np.uint8)

    def direction(self) -> None:
        return None

    def form(self) -> str:
        side = self._sudoku.side
        return f"Give the whole board as {side} lines of {side} numbers."

    def written(self, candidate: Candidate) -> str:
        return "\n".join(" ".join(map(str, row)) for row in candidate)

    def check(self, proposal: str | Cells) -> Checked:
        side, numbers = self._sudoku.side, self._numbers(proposal)
        # A number out of range must stay so as a byte.
        cells = bytes(number if 0 <= number <= side else side + 1 for number in numbers)
        found = tuple(faults(self._sudoku, cells))

        def mask() -> list[list[bool]]:
            at_fault, places = {c for fault in found for c in fault.cells}, range(1, side + 1)
            return [[(row, column) in at_fault for column in places] for row in places]

        return Checked(self._rows(numbers), found, cells, mask)

    def penalty(self, solution: bytes) -> Evidence:
        return {}

    def accept(self, solution: bytes, deadline: Deadline) -> Result:
        return release_sudoku_witness(self._case, self._sudoku, solution)

    def solve(self, hint: bytes | None, deadline: Deadline) -> Result:
        return decide_sudoku(self._case, self._sudoku, deadline, hint)

    def another(self, solution: bytes, deadline: Deadline) -> Candidate | None:
        for other in explore_sudoku(self._sudoku, deadline).solutions:
            if faults(self._sudoku, other):
                raise VerificationError("the Sudoku solver gave a grid that is not valid")
            if other != solution:
                return self._rows(other)
        return None

    def _rows(self, cells: bytes | list[int]) -> Candidate:
        side = self._sudoku.side
        return tuple(tuple(cells[start : start + side]) for start in range(0, self.size, side))

    def _numbers(self, proposal: str | Cells) -> list[int]:
        side = self._sudoku.side
        if isinstance(proposal, str):
            return read_board(proposal, side)
        cells = [cell for row in proposal.rows for cell in row]
        numbers = [cell for cell in cells if isinstance(cell, int)]
        if len(numbers) < len(cells):  # Rows or cells as strings.
            return read_board("\n".join(map(str, cells)), side)
        if [len(row) for row in proposal.rows] not in ([self.size], [side] * side):
            raise InvalidError(f"a board is {side} rows of {side} numbers, or {self.size} in one")
        return numbers
