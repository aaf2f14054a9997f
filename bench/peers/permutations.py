"""Every order from itertools, tested with all(). `before` and `position` only."""

from itertools import permutations

from peers.problem import order_of, precedences_and_pins


def build(problem):
    return problem.size, *precedences_and_pins(problem)


def solve(built, unique):
    size, precedences, pins = built
    orders = []
    for places in permutations(range(size)):
        if all(places[a] < places[b] for a, b in precedences) and all(
            places[entity] == place for entity, place in pins
        ):
            orders.append(order_of(places))
            if len(orders) > unique:
                break
    return orders
