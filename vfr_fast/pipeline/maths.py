"""From a calculation or equations, as read, to a checked result."""

from vfr_fast.certifying.release import release_calculation
from vfr_fast.certifying.result import Case, Result
from vfr_fast.errors import InvalidError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import Calculation
from vfr_fast.program.reading import Reading
from vfr_fast.solving.maths import evaluate


def decide_maths(case: Case, reading: Reading, deadline: Deadline) -> Result:
    """Raises InvalidError and LimitError."""
    problem = reading.problem
    if isinstance(problem, Calculation):
        return release_calculation(case, problem, evaluate(problem.expression, deadline), deadline)
    raise InvalidError("there is nothing to calculate")
