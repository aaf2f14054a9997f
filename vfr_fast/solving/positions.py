"""The positions that each entity has in some valid order."""

from itertools import groupby

import numpy as np

from vfr_fast._core import counting
from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.packing import OPCODES
from vfr_fast.solving.nodes import NODE, within
from vfr_fast.solving.relations import Relations
from vfr_fast.solving.solver import Solver

# A bit for each entity and position, and a list cell for each possible one, stay within 1 GB.
MAX_ENTITIES_WITH_CHOICE = 30_000
MAX_LISTED = 100_000_000


def possible_positions(problem: Grounded, deadline: Deadline) -> list[list[int]]:
    """For each entity, its positions from 1, ascending."""
    size, width, solver = problem.packed.size, problem.packed.width, Solver(problem, deadline)
    found = solver.orders(problem.packed, second=True)
    if not found:
        return [[] for _ in range(size)]
    if len(found) == 1:
        cells = np.frombuffer(found[0], np.int32).argsort().tolist()
        return [[cell % width + 1] for cell in cells]
    if solver.engine != "precedence":
        return _by_search(solver)
    if size > MAX_ENTITIES_WITH_CHOICE:
        raise _too_many(f"{MAX_ENTITIES_WITH_CHOICE:,} entities")
    rows = np.frombuffer(counting.positions(problem.packed, deadline), np.uint8).reshape(size, -1)
    if sum(int.from_bytes(row.tobytes(), "little").bit_count() for row in rows) > MAX_LISTED:
        raise _too_many(f"{MAX_LISTED:,} positions in all")
    numbers = np.arange(1, size + 1).astype(object)  # The lists share these.
    lists = []
    for row in rows:
        deadline.remaining()
        lists.append(numbers[np.unpackbits(row, count=size, bitorder="little").view(bool)].tolist())
    return lists


def _too_many(most: str) -> LimitError:
    message = f"listing possible positions is limited to {most}"
    return LimitError("size", message, "ask where one entity is instead")


def _by_search(solver: Solver) -> list[list[int]]:
    """Asks for an order with an entity somewhere new until there is none. Each order found tells
    of every entity, and entities that can trade places share what is known."""
    packed = solver.problem.packed
    size, groups = packed.size, [[entity] for entity in range(packed.size)]
    if packed.groups == 1:
        relations = Relations(packed, solver.deadline)
        groups = relations.twins(list(range(len(relations.later))))
    group_of = np.empty(size, np.intp)
    for number, group in enumerate(groups):
        group_of[group] = number
    seen = np.zeros((len(groups), packed.width), bool)
    places = np.arange(size) % packed.width
    for group, row in zip(groups, seen, strict=True):
        while not row.all() and (
            found := solver.orders(solver.assuming(_new(group[0], row.tolist())))
        ):
            seen[group_of[np.frombuffer(found[0], np.int32)], places] = True
    lists = [(np.flatnonzero(row) + 1).tolist() for row in seen]
    return [lists[number].copy() for number in group_of]


def _new(entity: int, seen: list[bool]) -> bytes:
    """The constraint that the entity is at a position not yet seen."""
    windows, passed = [], 0
    for is_seen, run in groupby(seen):
        low, passed = passed + 1, passed + len(list(run))
        if not is_seen:
            windows.append(within(entity, low, passed))
    return NODE.pack(OPCODES["or"], len(windows), 0, 0) + b"".join(windows)
