"""Search that follows a hint."""

from vfr_fast._core import optimising
from vfr_fast.limits import Deadline
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.packing import Packed
from vfr_fast.solving.solver import Attempt, Solver


class GuidedSolver(Solver):
    def __init__(self, problem: Grounded, deadline: Deadline, hint: bytes | None) -> None:
        super().__init__(problem, deadline)
        self.hint = hint

    def attempt(self, packed: Packed, second: bool, failures: int) -> Attempt:
        return optimising.solve(packed, second, self.deadline, failures, self.hint, None)
