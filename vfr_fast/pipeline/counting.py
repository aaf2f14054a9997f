"""How many valid orders a program has, random ones, and where each entity can be."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

import numpy as np

from vfr_fast._core.enumerating import all_valid
from vfr_fast.arguments import whole_number
from vfr_fast.errors import VerificationError
from vfr_fast.limits import DEFAULT_TIMEOUT, Deadline, out_of_memory
from vfr_fast.pipeline.programs import checked
from vfr_fast.program import Program
from vfr_fast.solving import counting
from vfr_fast.solving.positions import possible_positions

DEFAULT_MEMORY = 1 << 30
# What drawing needs at its peak, for each entity of each order.
_BYTES_A_CELL = 24


def count(
    program: Program | str, *, timeout: float = DEFAULT_TIMEOUT, memory: int = DEFAULT_MEMORY
) -> int:
    """The exact number of valid orders, using tables of at most `memory` bytes.

    Raises InvalidError or LimitError.
    """
    deadline, memory = Deadline(timeout), min(whole_number("memory", memory, 1), sys.maxsize)
    problem = checked(program, deadline)
    with _memory_as_limit():
        return 0 if problem.contradiction else counting.count(problem.packed, memory, deadline)


def sample(
    program: Program | str,
    k: int,
    *,
    seed: int = 0,
    timeout: float = DEFAULT_TIMEOUT,
    memory: int = DEFAULT_MEMORY,
) -> counting.Orders:
    """A (k, n) array of verified orders, drawn uniformly and independently; (0, n) if none exists.

    A row holds entity indices, first to last; for a grid, those of each group in turn.
    Raises InvalidError or LimitError.
    """
    deadline, memory = Deadline(timeout), min(whole_number("memory", memory, 1), sys.maxsize)
    k = whole_number("the number of samples", k, 0)
    random = Random(whole_number("the seed", seed, 0))
    problem = checked(program, deadline)
    if not k or problem.contradiction:
        return np.empty((0, problem.packed.size), np.int32)
    if k * problem.packed.size * _BYTES_A_CELL > memory:
        raise counting.over_budget(f"drawing {k:,} orders", memory)
    with _memory_as_limit():
        orders = counting.sample(problem.packed, k, random, memory, deadline)
    rows = 1 + (1 << 22) // (problem.packed.size + len(problem.packed.nodes))
    for start in range(0, len(orders), rows):
        deadline.remaining()
        if not all_valid(problem.packed, orders[start : start + rows]):
            raise VerificationError("the sampler gave an order that is not valid")
    return orders


def positions(program: Program | str, *, timeout: float = DEFAULT_TIMEOUT) -> dict[Any, list[int]]:
    """For each entity, the positions from 1 that it has in some valid order, ascending.

    The keys are names, or indices for a program of arrays. Raises InvalidError or LimitError.
    """
    deadline = Deadline(timeout)
    problem = checked(program, deadline)
    keys = problem.program.entities or range(problem.packed.size)
    if problem.contradiction:
        return {key: [] for key in keys}
    with _memory_as_limit():
        return dict(zip(keys, possible_positions(problem, deadline), strict=True))


@contextmanager
def _memory_as_limit() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise out_of_memory() from None
