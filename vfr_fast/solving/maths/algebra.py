"""Sends linear equations to elimination, easy polynomials to factoring, and the rest to SymPy."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from vfr_fast._core.linear import solve_small
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import Equations, Expression
from vfr_fast.program.solutions import Solutions
from vfr_fast.solving.maths.arithmetic import check_steps, unknowns_in
from vfr_fast.solving.maths.expansion import is_linear, multiplied_out
from vfr_fast.solving.maths.factoring import solve_polynomial
from vfr_fast.solving.maths.linear import solve_linear


def solve_equations(problem: Equations, deadline: Deadline) -> Solutions:
    """Raises InvalidError if something is undefined, and LimitError if it cannot be solved."""
    if solutions := solve_small(problem.equations, problem.wanted):
        return solutions
    zeros = [(*left, *right, "-") for left, right, _ in problem.equations]
    return _solve(zeros, problem.wanted, deadline)


def _solve(
    zeros: list[Expression], wanted: tuple[Expression, ...], deadline: Deadline
) -> Solutions:
    items = [*chain(*zeros, *wanted)]
    check_steps(len(items))
    unknowns = sorted(unknowns_in(items))
    system = []
    for zero in zeros:
        if (terms := multiplied_out(zero, deadline)) is None:
            break
        if not is_linear(terms):
            alone = len(zeros) == len(unknowns) == 1 and wanted == (tuple(unknowns),)
            if alone and (solutions := solve_polynomial(terms, *unknowns)):
                return solutions._replace(conflict=lambda: ([0], True))
            break
        system.append(terms)
    else:
        if solutions := solve_linear(system, unknowns, wanted, deadline):
            return solutions

    from vfr_fast.solving.maths.workers import solve_apart

    solutions = solve_apart((zeros, unknowns, wanted), deadline)
    if solutions.points:
        return solutions
    return solutions._replace(conflict=partial(_narrowed, zeros, deadline.pause()))


def _narrowed(zeros: list[Expression], resume: Callable[[], Deadline]) -> tuple[list[int], bool]:
    deadline = resume()
    kept, minimal = list(range(len(zeros))), True
    for index in reversed(range(len(zeros))):
        rest = [each for each in kept if each != index]
        try:
            if rest and not _solve([zeros[each] for each in rest], (), deadline).points:
                kept = rest
        except (InvalidError, LimitError):
            minimal = False
    return kept, minimal
