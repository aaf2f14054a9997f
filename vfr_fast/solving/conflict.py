"""Narrows an unsatisfiable problem down to constraints of which none can be spared."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import chain

from vfr_fast._core import order
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.findings import Conflict
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.packing import Packed
from vfr_fast.solving.nodes import NODE, split
from vfr_fast.solving.solver import Solver

# Past this, the constraints are still minimal, but no one will read the sentences.
_MOST_STATEMENTS = 1_000


def minimal_conflict(
    problem: Grounded,
    resume: Callable[[], Deadline],
    solver: Callable[[Grounded, Deadline], Solver] = Solver,
) -> Conflict:
    narrowing = _Narrowing(solver(problem, resume()))
    # A user's predicate may fail on a prefix that only a looser problem reaches.
    with suppress(LimitError, InvalidError):
        narrowing.run()
    return narrowing.conflict()


class _Narrowing:
    """Wherever it is cut short, the constraints in `parts` clash."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._problem = solver.problem
        self._parts: list[list[int]] | None = None
        self._minimal = False
        # A fixed group is what the positions mean, so its pins stay in force and are never blamed.
        pinned = NODE.size * len(self._problem.program.pins)
        nodes = self._problem.packed.nodes
        self._stated, self._pins = nodes[: len(nodes) - pinned], nodes[len(nodes) - pinned :]

    def conflict(self) -> Conflict:
        if self._parts is None:
            return Conflict(list(range(len(self._nodes))), False)
        return Conflict(sorted(chain(*self._parts)), self._minimal)

    def run(self) -> None:
        self._explain(self._problem.packed, None)
        kept = self.conflict().constraints
        # One sentence may state several constraints, and the sentences must be minimal too.
        statements = self._statements(kept)
        if len(statements) <= _MOST_STATEMENTS and any(len(each) > 1 for each in statements):
            self._parts, self._minimal = statements, False
            self._shrink(statements)
            self._explain(self._only(statements), list(chain(*statements)))
        if not self._minimal:
            self._parts = [[index] for index in self.conflict().constraints]
            self._shrink(self._parts)
            alone = self._solver.prunes and len(self._parts) == 1
            if alone and not self._solver.orders(self._only([])):
                self._parts = []
            self._minimal = True

    def _explain(self, packed: Packed, numbers: list[int] | None) -> None:
        """Without search, the C core finds a cycle or an overfull window directly."""
        if self._pins or self._solver.prunes:
            return
        if found := order.conflict(packed, self._solver.deadline):
            blamed, self._minimal = found
            self._parts = [blamed if numbers is None else [numbers[index] for index in blamed]]

    def _statements(self, kept: list[int]) -> list[list[int]]:
        """All the constraints of each statement that gave one of these."""
        if self._problem.program.arrays is not None:
            return []
        grounding = self._problem.grounding
        constraints = (grounding or self._problem.program).constraints
        parts: dict[object, list[int]] = {constraints[index].span or index: [] for index in kept}
        for index, constraint in enumerate(constraints):
            parts.get(constraint.span or index, []).append(index)
        return list(parts.values())

    @cached_property
    def _nodes(self) -> list[bytes]:
        return split(self._stated)

    def _only(self, parts: list[list[int]]) -> Packed:
        nodes = b"".join(map(self._nodes.__getitem__, chain(*parts)))
        return self._problem.packed._replace(nodes=nodes + self._pins)

    def _shrink(self, parts: list[list[int]]) -> None:
        """Drops ever shorter runs of parts, in place."""
        run = len(parts)
        while run > 1 and parts:
            run = (min(run, len(parts)) + 1) // 2
            for start in reversed(range(0, len(parts), run)):
                if not self._solver.orders(self._only(parts[:start] + parts[start + run :])):
                    del parts[start : start + run]
