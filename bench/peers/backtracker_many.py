"""The bitmask backtracker, looping inside numba over the arrays of `Batch.from_arrays`."""

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros


@numba.njit
def build(arrays):
    n, before, position = arrays
    earlier = np.zeros((len(before), n), np.int64)
    allowed = np.empty((len(before), n), np.int64)
    for problem in range(len(before)):
        for row in range(before.shape[1]):
            if before[problem, row, 0] >= 0:
                earlier[problem, before[problem, row, 1]] |= 1 << before[problem, row, 0]
        unpinned = (1 << n) - 1
        for row in range(position.shape[1]):
            if position[problem, row, 0] >= 0:
                unpinned &= ~(1 << position[problem, row, 0])
        allowed[problem] = unpinned
        for row in range(position.shape[1]):
            if position[problem, row, 0] >= 0:
                allowed[problem, position[problem, row, 1] - 1] = 1 << position[problem, row, 0]
    return earlier, allowed


@numba.njit
def solve(built):
    """As `solve_many`, but with no verification, and for pins that do not clash."""
    earlier, allowed = built
    problems, n = earlier.shape
    orders, counts = np.empty((problems, n), np.int32), np.zeros(problems, np.uint8)
    order, untried = np.empty(n, np.int64), np.empty(n, np.int64)
    for problem in range(problems):
        placed = place = found = 0
        free = allowed[problem, 0]
        while found < 2 and (free or place):
            if not free:
                place -= 1
                placed ^= 1 << order[place]
                free = untried[place]
                continue
            entity = trailing_zeros(free)
            free &= free - 1
            if earlier[problem, entity] & ~placed:
                continue
            order[place] = entity
            if place == n - 1:
                found += 1
                for index in range(n):
                    orders[problem, index] = order[index]
                continue
            untried[place] = free
            placed |= 1 << entity
            place += 1
            free = allowed[problem, place] & ~placed
        counts[problem] = found
    return orders, counts
