"""Finds the orders of least penalty, and settles a question among those."""

from contextlib import suppress

from vfr_fast._core import optimising, order
from vfr_fast.errors import LimitError
from vfr_fast.limits import MAX_PREFERENCES, MAX_WEIGHT
from vfr_fast.program.findings import Findings, Optimum
from vfr_fast.program.packing import OPCODES, Packed, int32s
from vfr_fast.solving import nodes
from vfr_fast.solving.pruning import GuidedSolver, beyond_search
from vfr_fast.solving.questions import explore
from vfr_fast.solving.solver import Attempt, Solver


def optimise(solver: GuidedSolver) -> tuple[Findings, Optimum | None]:
    """There is an optimum if there is an order. Raises LimitError only before one is found."""
    problem = solver.problem
    if problem.contradiction:
        return Findings([], "chaining"), None
    optimiser = _Optimiser(solver)
    valid = solver.orders(problem.packed)
    if not valid:
        return solver.no_orders(), None
    if solver.hint and not solver.prunes and order.verify(problem.packed, solver.hint) == []:
        valid = [solver.hint]  # The polynomial path does not follow one.
    best, optimum = optimiser.improve(valid[0])
    if optimum.complete:
        with suppress(LimitError):
            return explore(problem, solver.deadline, optimiser), optimum
    return Findings([best], optimiser.engine), optimum._replace(complete=False)


class _Optimiser(Solver):
    """After `improve`, a solver to which only optimal orders are valid."""

    def __init__(self, solver: GuidedSolver) -> None:
        super().__init__(solver.problem, solver.deadline)
        preferences = self.problem.program.preferences
        weights = [each.weight for each in preferences]
        if self.problem.packed.size > order.MAX_SEARCH_ENTITIES:
            raise beyond_search("size", "a preference")
        if len(weights) > MAX_PREFERENCES:
            message = f"the program has more than {MAX_PREFERENCES:,} preferences"
            raise LimitError("size", message, "merge equal ones by adding their weights")
        if max(weights) > MAX_WEIGHT:
            raise LimitError("size", f"a weight is above {MAX_WEIGHT:,}", "scale the weights down")
        self.engine = "search"
        self._callback = solver.callback
        self._nodes = self.problem.packer().nodes(each.constraint for each in preferences)
        self._weights = int32s(weights)
        self._least: int | None = None

    def improve(self, valid: bytes) -> tuple[bytes, Optimum]:
        self._best = valid
        outcome, found, penalty, bound = self._run(self.problem.packed, 0)
        if outcome == "memory":
            raise beyond_search(outcome, "a preference")
        if not found:
            return valid, Optimum(None, 0, False)
        self._best, self._least = found[0], penalty
        return self._best, Optimum(penalty, bound, outcome == "complete")

    def orders(self, packed: Packed, second: bool = False) -> list[bytes]:
        found = [self._best] if order.verify(packed, self._best) == [] else self._tie(packed)
        if found and second:
            found += self._tie(
                packed._replace(nodes=packed.nodes + _unlike(found[0], packed.width))
            )
        return found

    def attempt(self, packed: Packed, second: bool, failures: int) -> Attempt:
        outcome, found, _, _ = self._run(packed, failures)
        return outcome, found, 0

    def _tie(self, packed: Packed) -> list[bytes]:
        outcome, found, _ = self.attempt(packed, False, 0)
        if not found and outcome != "complete":
            raise self.deadline.error()
        return found

    def _run(self, packed: Packed, failures: int) -> tuple[str, list[bytes], int, int]:
        packed = packed._replace(nodes=packed.nodes + self._nodes)
        try:
            return optimising.optimise(
                packed,
                self._weights,
                self._least,
                self.deadline,
                failures,
                self._best,
                self._callback,
            )
        except LimitError:
            return "time", [], -1, 0


def _unlike(solution: bytes, width: int) -> bytes:
    """The constraint that some entity stands elsewhere."""
    cells = memoryview(solution).cast("i")
    pins = (nodes.within(e, cell % width + 1, cell % width + 1) for cell, e in enumerate(cells))
    negation = nodes.NODE.pack(OPCODES["not"], 1, 0, 0)
    return negation + nodes.NODE.pack(OPCODES["and"], len(cells), 0, 0) + b"".join(pins)
