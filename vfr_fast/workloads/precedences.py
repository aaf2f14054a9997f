"""Problems of `before` and `position`, as arrays.

They use RandomState because NumPy promises its stream, unlike Generator's, for every release.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_ENTITIES
from vfr_fast.program import Program

_MOST_IN_A_DAG = 10_000  # Every pair is drawn.


class Precedences(NamedTuple):
    """The arguments of `Program.from_arrays`, and an order, first to last, that meets them."""

    n: int
    before: NDArray[np.int32]
    position: NDArray[np.int32]
    planted: NDArray[np.int32]

    def to_program(self) -> Program:
        return Program.from_arrays(self.n, self.before, self.position)


def large(n: int, seed: int) -> Precedences:
    """3n random `before` and n/20 `position`, all true of a planted order."""
    _check_size(n, 2, MAX_ENTITIES)
    rng = np.random.RandomState(seed)
    planted = rng.permutation(n).astype(np.int32)
    one = rng.randint(n, size=3 * n, dtype=np.int32)
    other = rng.randint(n - 1, size=3 * n, dtype=np.int32)
    other += other >= one
    before = np.column_stack([planted[np.minimum(one, other)], planted[np.maximum(one, other)]])
    pinned = rng.choice(n, n // 20, replace=False).astype(np.int32)
    return Precedences(n, before, np.column_stack([planted[pinned], pinned + 1]), planted)


def dag(n: int, probability: float, seed: int) -> Precedences:
    """For counting and listing: each pair of a planted order is a `before` by this chance."""
    _check_size(n, 1, _MOST_IN_A_DAG)
    if not 0 <= probability <= 1:
        raise InvalidError(f"a probability is from 0 to 1, not {probability}")
    rng = np.random.RandomState(seed)
    planted = rng.permutation(n).astype(np.int32)
    edges = np.triu([rng.random_sample(n) < probability for _ in range(n)], 1)
    return Precedences(n, planted[np.argwhere(edges)], np.empty((0, 2), np.int32), planted)


def _check_size(n: int, least: int, most: int) -> None:
    if n < least:
        raise InvalidError(f"this workload needs n of {least} or more, not {n}")
    if n > most:
        raise LimitError("size", f"this workload is limited to {most:,} entities", "lower n")
