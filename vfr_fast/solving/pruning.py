"""Search that follows a hint, or that a user's predicate prunes."""

from functools import partial
from typing import TYPE_CHECKING

from vfr_fast._core import optimising, order
from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.findings import Findings
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.packing import Packed
from vfr_fast.solving.conflict import minimal_conflict
from vfr_fast.solving.questions import explore
from vfr_fast.solving.solver import Attempt, Solver

if TYPE_CHECKING:
    from vfr_fast.solving.predicates import Callback


class GuidedSolver(Solver):
    def __init__(
        self,
        problem: Grounded,
        deadline: Deadline,
        hint: bytes | None = None,
        callback: "Callback | None" = None,
    ) -> None:
        super().__init__(problem, deadline)
        self.hint = hint
        self.callback = callback

    @property
    def prunes(self) -> bool:
        return self.callback is not None

    def attempt(self, packed: Packed, second: bool, failures: int) -> Attempt:
        return optimising.solve(packed, second, self.deadline, failures, self.hint, self.callback)

    def findings(self) -> Findings:
        findings = explore(self.problem, self.deadline, self)
        return findings if findings.conflict is None else self.no_orders()

    def no_orders(self) -> Findings:
        solver = partial(GuidedSolver, callback=self.callback)
        conflict = partial(minimal_conflict, self.problem, self.deadline.pause(), solver)
        return Findings([], self.engine, conflict=conflict)

    def _hard_orders(self, packed: Packed, second: bool, found: list[bytes]) -> list[bytes]:
        if self.prunes:  # CP-SAT cannot call the predicate.
            return self.attempt(packed, second, 0)[1]
        return super()._hard_orders(packed, second, found)

    def _too_large(self, outcome: str, obstacle: int) -> LimitError:
        if self.prunes:
            return beyond_search(outcome, "a predicate")
        return super()._too_large(outcome, obstacle)


def beyond_search(outcome: str, cause: str) -> LimitError:
    most = f"{order.MAX_SEARCH_ENTITIES:,} entities" if outcome == "size" else "2 GB"
    message = f"{cause} needs the general search, which is limited to {most}"
    return LimitError(outcome, message, "split the problem into independent parts")
