"""itertools at its best: pins first, and plain loops in place of generators."""

from itertools import permutations

from peers.permutations import build
from peers.problem import order_of

__all__ = ["build", "solve"]


def solve(built, unique):
    size, precedences, pins = built
    orders = []
    for places in permutations(range(size)):
        for entity, place in pins:
            if places[entity] != place:
                break
        else:
            for a, b in precedences:
                if places[a] >= places[b]:
                    break
            else:
                orders.append(order_of(places))
                if len(orders) > unique:
                    break
    return orders
