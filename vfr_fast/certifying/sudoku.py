"""Checks a Sudoku grid, whoever filled it, and names the cells at fault."""

from functools import partial
from typing import Literal, NamedTuple

from vfr_fast._core.sudoku import verify
from vfr_fast.certifying.evidence import Evidence
from vfr_fast.certifying.verdict import Verdict
from vfr_fast.errors import VerificationError
from vfr_fast.program.sudoku import BoardQuestion, Sudoku, SudokuFindings


class Fault(NamedTuple):
    """`cells` are (row, column), counting from 1: two that clash in a unit, or else one."""

    kind: Literal["blank", "range", "changed", "row", "column", "box"]
    message: str
    cells: tuple[tuple[int, int], ...]


def faults(sudoku: Sudoku, grid: bytes) -> list[Fault]:
    """Empty if the grid, which has a byte for each cell, is a solution."""
    found = verify(sudoku.box, sudoku.givens, grid)
    if found == []:
        raise VerificationError("the verifier rejected a grid and named no fault")
    listed = []
    for kind, cell, other in found or ():
        name, digit, given = sudoku.name(cell), grid[cell], sudoku.givens[cell]
        if kind == "blank":
            message = f"{name} is blank" + (f", but is given as {given}" if given else "")
        elif kind == "range":
            message = f"{name} is not from 1 to {sudoku.side}"
        elif kind == "changed":
            message = f"{name} holds {digit}, but is given as {given}"
        else:
            message = f"{sudoku.name(other)} and {name} both hold {digit}"
        cells = (cell,) if other < 0 else (other, cell)
        listed.append(Fault(kind, message, tuple(map(sudoku.place, cells))))
    return listed


def judge_sudoku(
    sudoku: Sudoku, findings: SudokuFindings, question: BoardQuestion | None = None
) -> Verdict:
    """Raises VerificationError if the solver was wrong."""
    grids = findings.solutions
    if len(set(grids)) < len(grids) or any(faults(sudoku, grid) for grid in grids):
        raise VerificationError("the Sudoku solver gave a grid that is not valid")
    if not grids:
        return Verdict("unsat", partial(_of_conflict, sudoku, findings))
    evidence = partial(_of_grids, sudoku, grids[:2])
    if question == "unique":
        return Verdict("answered", evidence, "no" if grids[1:] else "yes", "entailed")
    answers = [sudoku.text(grid) if question is None else str(grid[question]) for grid in grids]
    if len(answers) == 1:
        return Verdict("answered", evidence, answers[0], "entailed")
    possible = {"possible_answers": answers, "possible_answers_complete": question is not None}
    return Verdict("ambiguous", lambda: evidence() | possible)


def judge_witness(sudoku: Sudoku, grid: bytes) -> Verdict:
    if faults(sudoku, grid):
        raise VerificationError("a grid that is not valid was about to be released")
    return Verdict("answered", partial(_of_grids, sudoku, (grid,)), sudoku.text(grid), "witness")


def _of_grids(sudoku: Sudoku, grids: tuple[bytes, ...]) -> Evidence:
    board = {"box": list(sudoku.box), "givens": sudoku.rows(sudoku.givens)}
    evidence: Evidence = {"engine": "sudoku", "board": board}
    if grids:
        board["solutions"] = [*map(sudoku.rows, grids)]
    return evidence


def _of_conflict(sudoku: Sudoku, findings: SudokuFindings) -> Evidence:
    evidence = _of_grids(sudoku, ())
    if clashes := [fault for fault in faults(sudoku, sudoku.givens) if len(fault.cells) == 2]:
        evidence["board"]["clashes"] = [fault.message for fault in clashes]
        cells = [(row - 1) * sudoku.side + column - 1 for row, column in clashes[0].cells]
        minimal = True
    else:
        cells, minimal = findings.conflict()
    items = [
        {
            "statement": f"{sudoku.name(cell)} = {sudoku.givens[cell]}",
            "text": None,
            "line": None,
            "derived_from": [],
            "cell": list(sudoku.place(cell)),
        }
        for cell in cells
    ]
    return evidence | {"conflict": items, "conflict_minimal": minimal}
