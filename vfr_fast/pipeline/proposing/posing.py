"""Takes a problem in any of its forms: a program, English, or a Sudoku's array."""

from __future__ import annotations

import re
from dataclasses import replace
from math import isqrt
from typing import TYPE_CHECKING, Any

from vfr_fast.certifying import Case
from vfr_fast.certifying.evidence import gaps_of
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS, Deadline
from vfr_fast.pipeline.proposing.arrangements import Grid, Order
from vfr_fast.pipeline.proposing.snapshot import Cells, UnusableError, snapshot
from vfr_fast.pipeline.proposing.subject import Subject
from vfr_fast.program import Program, Question
from vfr_fast.program.sudoku import MAX_SIDE, Sudoku, usual_box

if TYPE_CHECKING:
    from vfr_fast.pipeline.chain import World
    from vfr_fast.program.reading import Reading

_STATEMENT = r"(?:^|\.)[ \t]*"
# No English problem has these.
_SURELY_A_PROGRAM = re.compile(
    rf"\A\W?\s*\{{\s*\"|{_STATEMENT}(?:(?:entities|group|fixed_group)\(|\?-\s*\w)|\w\)\s*:-",
    re.MULTILINE | re.IGNORECASE,
)
# A sum or an equation may have these.
_PERHAPS_A_PROGRAM = re.compile(
    rf"\A\W?\s*\{{|^[ \t]*%|{_STATEMENT}\w{{3,}}\((?!e?s\))"
    r"|\A\W?\s*\w+ ?\([^()\n]*,[^()\n]*\)\s*(?:\.|$)",
    re.MULTILINE,
)


def pose(case: Case, problem: object, deadline: Deadline, world: World | None = None) -> Any:
    """The formal problem. English is read by the rules alone, and leaves `case.reading`.

    Text that is meant as a program and is not one raises the program's InvalidError.
    """
    if isinstance(problem, Program):
        return problem
    if not isinstance(problem, str):
        return _board(problem)
    if not problem or problem.isspace():
        raise InvalidError("the problem is empty")
    try:
        return deadline.read(Program.parse, problem)
    except (InvalidError, LimitError) as error:
        is_long = len(problem) > MAX_PROBLEM_CHARACTERS
        if _SURELY_A_PROGRAM.search(problem) or (is_long and _PERHAPS_A_PROGRAM.search(problem)):
            raise
        as_a_program = error
    try:
        reading = _read(case, problem, world, deadline)
    except (InvalidError, LimitError):
        if not _PERHAPS_A_PROGRAM.search(problem):
            raise
        raise as_a_program from None
    if gaps_of(reading) and _PERHAPS_A_PROGRAM.search(problem):
        raise as_a_program
    case.reading, case.category = reading, reading.category
    return reading.program or reading.problem


def subject_of(case: Case, posed: Any, deadline: Deadline) -> Subject | None:
    """None for a problem whose answer is not a solution: logic, arithmetic or algebra."""
    if isinstance(posed, Program):
        case.program = posed
        if not posed.is_logic:
            case.category = "grid" if posed.groups else "ordering"
            return (Grid if posed.groups else Order)(case, posed, deadline)
        case.category = "logic"
    elif isinstance(posed, Sudoku):
        from vfr_fast.pipeline.proposing.boards import Board

        case.category = "sudoku"
        return Board(case, posed)
    return None


def _board(problem: object) -> Sudoku:
    wanted = "a problem is a Program, text, or a Sudoku as a square or flat array of integers"
    try:
        copied = snapshot(problem, MAX_SIDE * MAX_SIDE)
    except (UnusableError, ValueError):
        raise InvalidError(f"{wanted}; this {type(problem).__name__} is none of them") from None
    assert isinstance(copied, Cells)
    cells = [cell for row in copied.rows for cell in row if isinstance(cell, int)]
    side = isqrt(len(cells))
    box, shape = usual_box(side), [len(row) for row in copied.rows]
    if box is None or len(cells) != sum(shape) or shape not in ([side * side], [side] * side):
        raise InvalidError(f"{wanted}, from 4x4 to {MAX_SIDE}x{MAX_SIDE}")
    if not all(0 <= cell <= side for cell in cells):
        raise InvalidError(f"the cells of this Sudoku must be 1 to {side}, or 0 for a blank")
    return Sudoku(box, bytes(cells))


def _read(case: Case, text: str, world: World | None, deadline: Deadline) -> Reading:
    from vfr_fast.pipeline.engine import read_without_model

    reading = read_without_model(case, text, world, deadline)
    program = reading.program
    if program is None or program.question is not None or reading.category == "logic":
        return reading
    if any(sentence.role == "unread" for sentence in reading.sentences):
        return reading
    # Clues alone are enough to check a solution against.
    return replace(reading, program=program.model_copy(update={"question": Question(kind="order")}))
