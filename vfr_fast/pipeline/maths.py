"""From a calculation or equations, as read, to a checked result."""

from vfr_fast.certifying.release import release_calculation, release_solutions
from vfr_fast.certifying.result import Case, Result
from vfr_fast.errors import InvalidError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import Calculation, Equations
from vfr_fast.program.reading import Reading
from vfr_fast.solving.maths import evaluate, solve_equations

_REAL = "unknowns are real numbers at which every expression is defined"


def decide_maths(case: Case, reading: Reading, deadline: Deadline) -> Result:
    """Raises InvalidError and LimitError."""
    problem = reading.problem
    if isinstance(problem, Calculation):
        return release_calculation(case, problem, evaluate(problem.expression, deadline), deadline)
    if not isinstance(problem, Equations) or not problem.wanted:
        raise InvalidError("there is nothing to calculate or solve for")
    if _REAL not in reading.assumptions:
        reading.assumptions += (_REAL,)
    solutions = solve_equations(problem, deadline)
    return release_solutions(case, problem, solutions, reading.text, deadline)
