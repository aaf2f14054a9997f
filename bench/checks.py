"""Checks of answers that share no code with the package."""

from collections import Counter

import numpy as np
import oracle


def check_order(program, order):
    """`order` is names, first to last."""
    assert sorted(order) == sorted(program.entities)
    assert oracle.meets(program, program.constraints, order)


def check_indices(drawn, order, pins=True):
    """`drawn` is a `workloads.Precedences`."""
    assert np.array_equal(np.sort(order), np.arange(drawn.n))
    positions = np.argsort(order) + 1
    assert (positions[drawn.before[:, 0]] < positions[drawn.before[:, 1]]).all()
    assert not pins or (positions[drawn.position[:, 0]] == drawn.position[:, 1]).all()


def count_orders(drawn):
    """Counts by the set placed so far, which is quick only where those sets are few."""
    earlier = [0] * drawn.n
    for a, b in drawn.before.tolist():
        earlier[b] |= 1 << a
    ways = Counter([0])
    for _ in range(drawn.n):
        longer = Counter()
        for placed, count in ways.items():
            for entity, needed in enumerate(earlier):
                if not placed >> entity & 1 and not needed & ~placed:
                    longer[placed | 1 << entity] += count
        ways = longer
    return ways.total()
