"""Solves with a hint."""

from vfr_fast.certifying import Case, Result, release
from vfr_fast.limits import Deadline
from vfr_fast.program.grounded import Grounded
from vfr_fast.solving import explore
from vfr_fast.solving.pruning import GuidedSolver


def decide_guided(case: Case, problem: Grounded, deadline: Deadline, hint: bytes | None) -> Result:
    solver = GuidedSolver(problem, deadline, hint)
    return release(case, problem, explore(problem, deadline, solver), deadline)
