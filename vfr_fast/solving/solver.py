"""Calls the C core on one problem, hands the hard tail on, and words the limits that it meets."""

from importlib import import_module
from importlib.util import find_spec

from vfr_fast._core import order
from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.packing import Packed
from vfr_fast.program.printer import constraint_text
from vfr_fast.solving.nodes import split

# Past this many dead ends, a solver that learns clauses is usually the faster.
FAILURE_BUDGET = 8_000

# How it ended, the orders found, and the first constraint that needed search, if any.
Attempt = tuple[str, list[bytes], int | None]


def grid_too_large(limit: str = "size") -> LimitError:
    most = f"{order.MAX_SEARCH_ENTITIES:,} members in all" if limit == "size" else "2 GB"
    return LimitError(limit, f"a grid is limited to {most}", "split it into independent parts")


class Solver:
    """`engine` names the most general method that any call so far has needed."""

    __slots__ = ("deadline", "engine", "problem")

    def __init__(self, problem: Grounded, deadline: Deadline) -> None:
        self.problem = problem
        self.deadline = deadline
        self.engine = "precedence"

    @property
    def prunes(self) -> bool:
        """Whether it rejects some orders that meet the constraints."""
        return False

    def orders(self, packed: Packed, second: bool = False) -> list[bytes]:
        """None, one or, with `second`, up to two valid orders. Fewer means there are no more."""
        outcome, found, obstacle = self.attempt(packed, second, FAILURE_BUDGET)
        if obstacle is None:
            return found
        if self.engine == "precedence":
            self.engine = "search"
        if outcome == "failures":
            return self._hard_orders(packed, second, found)
        if outcome != "complete":
            raise self._too_large(outcome, obstacle)
        return found

    def attempt(self, packed: Packed, second: bool, failures: int) -> Attempt:
        """One call of the C core, which gives up after so many dead ends."""
        return order.solve(packed, second, self.deadline, failures)

    def _hard_orders(self, packed: Packed, second: bool, found: list[bytes]) -> list[bytes]:
        if find_spec("ortools") is None:
            return order.solve(packed, second, self.deadline, 0)[1]
        from vfr_fast.solving.waiting import interruptibly

        interruptibly(lambda: import_module("vfr_fast.solving.cpsat"))
        from vfr_fast.solving import cpsat

        self.engine = "cp-sat"
        return cpsat.orders(packed, found, 2 if second else 1, self.deadline)

    def assuming(self, nodes: bytes) -> Packed:
        packed = self.problem.packed
        return packed._replace(nodes=packed.nodes + nodes)

    def _too_large(self, outcome: str, obstacle: int) -> LimitError:
        if self.problem.packed.groups > 1:
            return grid_too_large(outcome)
        culprit = "the question"
        if obstacle < len(split(self.problem.packed.nodes)):
            culprit = constraint_text(self.problem.constraint_at(obstacle))
        most = f"{order.MAX_SEARCH_ENTITIES:,} entities" if outcome == "size" else "2 GB"
        return LimitError(
            outcome,
            f"{culprit} needs the general search, which is limited to {most}",
            "before, after, position and type_before alone have no such limit",
        )
