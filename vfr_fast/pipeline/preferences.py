"""Solves with preferences, a hint or a predicate."""

from typing import TYPE_CHECKING

from vfr_fast.certifying import Case, Result
from vfr_fast.certifying.release import release_guided
from vfr_fast.limits import Deadline
from vfr_fast.program.grounded import Grounded
from vfr_fast.solving.optimising import optimise
from vfr_fast.solving.pruning import GuidedSolver

if TYPE_CHECKING:
    from vfr_fast.solving.predicates import Predicate


def decide_guided(
    case: Case,
    problem: Grounded,
    deadline: Deadline,
    hint: bytes | None,
    predicate: "Predicate | None",
) -> Result:
    callback = predicate and predicate.callback(problem.packed.size)
    solver = GuidedSolver(problem, deadline, hint, callback)
    # The best order so far must still be checked when the search has used up the time.
    for_checking = deadline.pause()
    findings, optimum = (
        optimise(solver) if problem.program.preferences else (solver.findings(), None)
    )
    function = predicate and predicate.function
    return release_guided(case, problem, findings, optimum, function, for_checking())
