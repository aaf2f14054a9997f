"""A backtracker over bitmasks, compiled by numba. `before` and `position` only, to 62 entities."""

import numba
import numpy as np

from peers.problem import precedences_and_pins


def build(problem):
    precedences, pins = precedences_and_pins(problem)
    n = problem.size
    earlier, allowed = [0] * n, [(1 << n) - 1] * n
    for a, b in precedences:
        earlier[b] |= 1 << a
    for entity, place in pins:
        for other in range(n):
            allowed[other] &= 1 << entity if other == place else ~(1 << entity)
    return np.array(earlier), np.array(allowed), np.empty((2, n), np.int64)


def solve(built, unique):
    earlier, allowed, orders = built
    return orders[: _search(earlier, allowed, orders, 1 + unique)].tolist()


@numba.njit
def _search(earlier, allowed, orders, wanted):
    """Fills the places from the first, and returns how many rows of `orders` it wrote."""
    n = len(earlier)
    order = np.empty(n, np.int64)
    found = placed = place = entity = 0
    while True:
        free = allowed[place] & ~placed
        while entity < n and (not free >> entity & 1 or earlier[entity] & ~placed):
            entity += 1
        if entity == n:
            if place == 0:
                return found
            place -= 1
            placed ^= 1 << order[place]
            entity = order[place] + 1
            continue
        order[place] = entity
        if place < n - 1:
            placed |= 1 << entity
            place += 1
            entity = 0
            continue
        for index in range(n):
            orders[found, index] = order[index]
        found += 1
        if found == wanted:
            return found
        entity = n
