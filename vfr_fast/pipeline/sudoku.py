"""From a Sudoku to a checked result."""

from vfr_fast.certifying.release import release_sudoku
from vfr_fast.certifying.result import Case, Result
from vfr_fast.limits import Deadline
from vfr_fast.program.sudoku import Sudoku


def decide_sudoku(
    case: Case, sudoku: Sudoku, deadline: Deadline, hint: bytes | None = None
) -> Result:
    """Raises LimitError."""
    from vfr_fast.solving.sudoku import explore_cell, explore_sudoku

    case.category = "sudoku"
    question = case.reading.board_question if case.reading else None
    if isinstance(question, int):
        return release_sudoku(case, sudoku, explore_cell(sudoku, question, deadline))
    return release_sudoku(case, sudoku, explore_sudoku(sudoku, deadline, hint))
