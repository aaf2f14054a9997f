"""The calls that start from a program."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from vfr_fast.certifying import Case, Result, refusal, release
from vfr_fast.certifying.derivations import check_grounding
from vfr_fast.certifying.evidence import gaps_of
from vfr_fast.certifying.refusals import unread
from vfr_fast.certifying.violations import Violation, judged, violations
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import DEFAULT_TIMEOUT, Deadline, out_of_memory
from vfr_fast.pipeline.logic import decide_logic
from vfr_fast.pipeline.maths import decide_maths
from vfr_fast.pipeline.sudoku import decide_sudoku
from vfr_fast.program import Program
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.reading import Reading
from vfr_fast.program.sudoku import Sudoku
from vfr_fast.solving import explore
from vfr_fast.solving.grounding import ground

if TYPE_CHECKING:
    from vfr_fast.certifying.optima import Penalty
    from vfr_fast.solving.predicates import Predicate


def solve(
    program: Program | str,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    predicate: Callable[[Any], object] | None = None,
) -> Result:
    """Answers a program's question or, if it has none, finds any valid order.

    With preferences, only the orders of least penalty count. With a `predicate`, only those count
    of which it accepts every prefix, given as an array of entity indices; that needs numba.
    Text is parsed first. Ill-formed input gives `invalid` and a limit gives `limit`, not errors.
    """
    case, deadline = Case(), Deadline(timeout)
    try:
        if predicate is None:
            return decide(case, as_program(program, deadline), deadline)
        from vfr_fast.solving.predicates import compiled

        program, pruner = as_program(program, deadline), compiled(predicate)
        if program.is_logic:
            raise InvalidError("a program that asks what follows has no order for a predicate")
        return decide(case, program, Deadline(timeout), predicate=pruner)
    except (InvalidError, LimitError) as error:
        return refusal(error, case)
    except MemoryError:
        pass  # Until this block ends, the error holds on to all that was allocated.
    return refusal(out_of_memory(), case)


def verify(
    program: Program | str, order: Iterable[Any], *, timeout: float = DEFAULT_TIMEOUT
) -> list[Violation]:
    """What an order breaks; empty if it is valid. Raises InvalidError or LimitError.

    The order runs from first to last, and is names or a NumPy array of indices. A grid is a list
    of rows, as in `Result.order`.
    """
    return violations(checked(program, Deadline(timeout)), order)


def penalty(
    program: Program | str, order: Iterable[Any], *, timeout: float = DEFAULT_TIMEOUT
) -> "Penalty":
    """The preferences that an order breaks, and their total weight. It is given as to `verify`.

    It need not be valid, but raises InvalidError unless it names every entity once.
    """
    from vfr_fast.certifying.optima import penalty_of

    problem = checked(program, Deadline(timeout))
    solution, faults = judged(problem, order)
    if solution is None:
        raise InvalidError(f"only a complete order has a penalty: {faults[0].message}")
    return penalty_of(problem, solution)


def answer(case: Case, reading: Reading, deadline: Deadline) -> Result:
    case.reading, case.category = reading, reading.category
    if isinstance(reading.problem, Sudoku) and not gaps_of(reading):
        return decide_sudoku(case, reading.problem, deadline)
    if reading.problem is not None and not gaps_of(reading):
        return decide_maths(case, reading, deadline)
    if reading.program is None or (reading.category == "logic" and not reading.program.is_logic):
        return unread(case)
    try:
        return decide(case, reading.program, deadline)
    except LimitError:
        if gaps_of(reading):  # More time would not have brought an answer.
            return unread(case)
        raise


def decide(
    case: Case,
    program: Program,
    deadline: Deadline,
    hint: bytes | None = None,
    predicate: "Predicate | None" = None,
) -> Result:
    """The search tries the placements of `hint` first. It has a cell for each entity."""
    if program.is_logic:
        return decide_logic(case, program, deadline)
    case.category, case.program = "grid" if program.groups else "ordering", program
    problem = _grounded(program, deadline)
    if program.preferences or hint is not None or predicate is not None:
        from vfr_fast.pipeline.preferences import decide_guided

        return decide_guided(case, problem, deadline, hint, predicate)
    return release(case, problem, explore(problem, deadline), deadline)


def checked(program: Program | str, deadline: Deadline) -> Grounded:
    """The grounded program, for the calls that do not end in `release`."""
    problem = _grounded(as_program(program, deadline), deadline)
    if problem.grounding is not None:
        check_grounding(problem.program, problem.grounding, deadline)
    return problem


def as_program(program: Program | str, deadline: Deadline) -> Program:
    if isinstance(program, Program):
        return program
    if isinstance(program, str):
        return deadline.read(Program.parse, program)
    return Program.parse(program)  # It has the message for a value of any other type.


def _grounded(program: Program, deadline: Deadline) -> Grounded:
    return Grounded(program, ground(program, deadline) if program.rules or program.facts else None)
