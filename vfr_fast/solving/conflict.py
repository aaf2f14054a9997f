"""Narrows an unsatisfiable problem down to constraints of which none can be spared."""

from collections.abc import Callable

from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.findings import Conflict
from vfr_fast.program.grounded import Grounded
from vfr_fast.solving.nodes import split
from vfr_fast.solving.solver import Solver


def minimal_conflict(problem: Grounded, resume: Callable[[], Deadline]) -> Conflict:
    solver = Solver(problem, resume())
    nodes = split(problem.packed.nodes)

    def clash(parts: list[list[int]]) -> bool:
        kept = b"".join(nodes[index] for part in parts for index in part)
        return not solver.orders(problem.packed._replace(nodes=kept))

    # One sentence may state several constraints, and the quoted sentences must be minimal too.
    parts = _by_statement(problem, len(nodes))
    try:
        _shrink(parts, clash)
        if any(len(part) > 1 for part in parts):
            parts = [[index] for part in parts for index in part]
            _shrink(parts, clash)
        minimal = True
    except LimitError:
        minimal = False
    return Conflict(sorted(index for part in parts for index in part), minimal)


def _by_statement(problem: Grounded, count: int) -> list[list[int]]:
    parts: dict[object, list[int]] = {}
    for index in range(count):
        parts.setdefault(problem.constraint_at(index).span or index, []).append(index)
    return list(parts.values())


def _shrink(parts: list[list[int]], clash: Callable[[list[list[int]]], bool]) -> None:
    """Drops ever shorter runs in place, so that `parts` clash whenever this is cut short."""
    run = len(parts)
    while run > 1:
        run = (min(run, len(parts)) + 1) // 2
        for start in reversed(range(0, len(parts), run)):
            if clash(parts[:start] + parts[start + run :]):
                del parts[start : start + run]
