from itertools import permutations

import pytest

from vfr_fast import workloads


def valid_orders(names, clues):
    orders = permutations(names)
    for clue in clues:
        orders = list(filter(meets(clue), orders))
    return orders


def meets(clue):
    a, b = clue.args
    return {
        "before": lambda order: order.index(a) < order.index(b),
        "position": lambda order: order[b - 1] == a,
    }[clue.op]


@pytest.mark.parametrize("seed", range(15))
def test_small_has_one_order_and_no_spare_clue(seed):
    program, planted = workloads.small(seed)
    clues = program.constraints
    assert (program.size, program.question.kind) == (7, "order")
    assert valid_orders(program.entities, clues) == [planted]
    for index in range(len(clues)):
        assert len(valid_orders(program.entities, clues[:index] + clues[index + 1 :])) > 1


def test_a_seed_fixes_the_instance():
    assert workloads.small(1) == workloads.small(1) != workloads.small(2)
