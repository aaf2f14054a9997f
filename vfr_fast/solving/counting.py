"""Counts the orders of one problem, and draws them uniformly."""

from collections.abc import Iterable, Iterator
from itertools import compress
from math import isqrt, prod
from random import Random

import numpy as np
from numpy.typing import NDArray

from vfr_fast._core import counting, order
from vfr_fast._core.enumerating import Enumerator
from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.packing import OPCODES, Packed
from vfr_fast.solving.decomposition import Core, Merge, Plan, plan
from vfr_fast.solving.nodes import NODE
from vfr_fast.solving.solver import grid_too_large

Orders = NDArray[np.int32]

MAX_COUNTED_ENTITIES = 1_000_000

_PLAIN = {OPCODES[op] for op in ("before", "after", "position", "within", "type_before")}
_BLOCK_CELLS = 1 << 16
# Listing one order by search takes about as long as filling this much of a table.
_BYTES_AN_ORDER = 512


def count(packed: Packed, memory: int, deadline: Deadline) -> int:
    if packed.groups > 1:
        return _numbered_grids(packed, memory, deadline).total
    steps = _plan(packed, deadline)
    if steps is None:
        return 0
    totals = []
    for core in (choice for choice in steps.choices if isinstance(choice, Core)):
        totals.append(_numbered(core, memory, deadline).total)
        if not totals[-1]:
            return 0
    merges = [choice for choice in steps.choices if isinstance(choice, Merge)]
    return _product([*totals, *_prime_powers(merges)], deadline)


def sample(packed: Packed, k: int, random: Random, memory: int, deadline: Deadline) -> Orders:
    """Draws k orders independently, or none if there are none."""
    if packed.groups > 1:
        table = _numbered_grids(packed, memory, deadline)
        drawn = np.empty((k if table.total else 0, packed.size), np.int32)
        if len(drawn):
            table.write_orders(map(random.randrange, [table.total] * k), drawn, deadline)
        return drawn
    steps = _plan(packed, deadline)
    if steps is None:
        return np.empty((0, packed.size), np.int32)
    shuffler = np.random.default_rng(random.getrandbits(128))
    positions = np.empty((k, packed.size), np.int32)
    for rows in _row_blocks(positions, deadline):
        positions[rows] = np.arange(packed.size)
    for choice in steps.choices:
        if isinstance(choice, Merge):
            parts = np.repeat(np.arange(len(choice.sizes), dtype=np.int32), choice.sizes)
            drawn = np.tile(parts, (k, 1))
            for rows in _row_blocks(drawn, deadline):
                drawn[rows] = shuffler.permuted(drawn[rows], axis=1)
        else:
            table = _numbered(choice, memory, deadline)
            if not (total := table.total):
                return np.empty((0, packed.size), np.int32)
            drawn = np.empty((k, choice.packed.size), np.int32)
            table.write_orders(map(random.randrange, [total] * k), drawn, deadline)
            del table  # The next one needs the memory.
        run = positions[:, choice.start : choice.start + drawn.shape[1]]
        for rows in _row_blocks(drawn, deadline):
            ranks = drawn[rows].argsort(axis=1, kind="stable")
            run[rows] = np.take_along_axis(run[rows], ranks, axis=1)
    orders, columns = np.empty_like(positions), np.array([steps.columns], np.int32)
    for rows in _row_blocks(orders, deadline):
        np.put_along_axis(orders[rows], positions[rows], columns, axis=1)
    return orders


def _row_blocks(array: Orders, deadline: Deadline) -> Iterator[slice]:
    """Neither the deadline nor Ctrl-C can stop one call of NumPy, so each is kept short."""
    rows = _BLOCK_CELLS // array.shape[1] + 1
    for start in range(0, len(array), rows):
        deadline.remaining()
        yield slice(start, start + rows)


def over_budget(what: str, memory: int) -> LimitError:
    message = f"{what} needs more than the memory limit of {memory:,} bytes"
    return LimitError("memory", message, "raise it with --memory or memory=")


def _operations(packed: Packed) -> set[int]:
    return set(memoryview(packed.nodes).cast("i")[::4])


def _plan(packed: Packed, deadline: Deadline) -> Plan | None:
    if _operations(packed) <= _PLAIN:
        found = order.solve(packed, True, deadline, 0)[1]
        if len(found) < 2:
            return Plan(memoryview(found[0]).cast("i").tolist(), []) if found else None
    if packed.size > MAX_COUNTED_ENTITIES:
        message = f"orders are counted or drawn for at most {MAX_COUNTED_ENTITIES:,} entities"
        raise LimitError("size", message, "split the program into independent parts")
    return plan(packed, deadline)


class _Listing:
    """Stands in for a table, by searching through the orders one by one."""

    def __init__(self, core: Core) -> None:
        unnamed = range(core.named, core.packed.size - 1)
        ascending = b"".join(NODE.pack(OPCODES["before"], e, e + 1, 0) for e in unnamed)
        self._packed = core.packed._replace(nodes=core.packed.nodes + ascending)
        self.total = 0

    def count_up_to(self, most: float, deadline: Deadline) -> bool:
        """Whether `total` is now complete."""
        enumerator, self.total = Enumerator(self._packed, deadline), 0
        if enumerator.too_large:
            return False
        for block in self._blocks(enumerator, deadline):
            self.total += len(block)
            if self.total > most:
                return False
        return True

    def write_orders(self, ranks: Iterable[int], rows: Orders, deadline: Deadline) -> None:
        wanted = np.fromiter(ranks, np.int64)
        by_rank = wanted.argsort()
        wanted, passed = wanted[by_rank], 0
        for block in self._blocks(Enumerator(self._packed, deadline), deadline):
            here = slice(*wanted.searchsorted([passed, passed + len(block)]))
            rows[by_rank[here]] = block[wanted[here] - passed]
            passed += len(block)

    def _blocks(self, enumerator: Enumerator, deadline: Deadline) -> Iterator[NDArray[np.uint32]]:
        block = np.empty((_BLOCK_CELLS // self._packed.size + 1, self._packed.size), np.uint32)
        while written := enumerator.fill(block, deadline):
            yield block[:written]


def _numbered(core: Core, memory: int, deadline: Deadline) -> counting.Table | _Listing:
    """A table suits loose constraints and search suits tight ones, so the two take turns."""
    operations = _operations(core.packed)
    budgets = [memory] if operations == {OPCODES["before"]} else [memory >> 10, memory >> 5, memory]
    for budget in filter(None, budgets):
        table = counting.table(core.packed, core.named, budget, deadline)
        if not isinstance(table, str):
            return table
        if table == "size":
            raise LimitError("size", "a distance is too long to count", "the most is 65,533")
        to_the_end = budget == memory and not operations <= _PLAIN
        listing = _Listing(core)
        if listing.count_up_to(np.inf if to_the_end else budget // _BYTES_AN_ORDER, deadline):
            return listing
    raise over_budget("counting", memory)


def _numbered_grids(packed: Packed, memory: int, deadline: Deadline) -> counting.Table | _Listing:
    """A grid is not one order, so `plan` cannot split it; the table does that itself."""
    if packed.size > order.MAX_SEARCH_ENTITIES:
        raise grid_too_large()
    return _numbered(Core(0, packed, packed.size), memory, deadline)


def _prime_powers(merges: list[Merge]) -> Iterator[int]:
    """The factors of the product of the multinomials, which spares dividing long numbers."""
    largest = max((sum(merge.sizes) for merge in merges), default=1)
    factorials = np.zeros(largest + 1, np.int64)
    for merge in merges:
        factorials[sum(merge.sizes)] += 1
        np.subtract.at(factorials, merge.sizes, 1)
    exponents = factorials[::-1].cumsum()[::-1]
    is_prime = np.arange(largest + 1) > 1
    for number in range(2, isqrt(largest) + 1):
        is_prime[number * number :: number] = False
    for prime in compress(range(largest + 1), is_prime.tolist()):
        power, exponent = prime, 0
        while power <= largest:
            exponent += int(exponents[power::power].sum())
            power *= prime
        # In pieces, so that no single step outlasts the deadline.
        pieces, rest = divmod(exponent, 64)
        yield from [prime**64] * pieces + [prime**rest]


def _product(factors: list[int], deadline: Deadline) -> int:
    """Multiplies in pairs, as numbers of like length multiply fastest."""
    while len(factors) > 1:
        pairs, factors = [factors[i : i + 2] for i in range(0, len(factors), 2)], []
        for pair in pairs:
            deadline.remaining()
            factors.append(prod(pair))
    return prod(factors)
