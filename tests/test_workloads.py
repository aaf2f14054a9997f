from collections import Counter
from functools import partial
from itertools import permutations, product

import numpy as np
import oracle
import pytest

import vfr_fast as vfr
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


@pytest.mark.parametrize("generator", [workloads.mix, workloads.dis])
@pytest.mark.parametrize("n", [3, 4, 20, 65])
def test_the_planted_order_meets_every_constraint(generator, n):
    for seed in range(10):
        program, planted = generator(n, seed)
        assert sorted(planted) == sorted(program.entities)
        assert oracle.meets(program, program.constraints, planted)
    assert generator(n, 1) == generator(n, 1) != generator(n, 2)


@pytest.mark.parametrize(
    ("generator", "total", "share"), [(workloads.mix, 3000, 1 / 7), (workloads.dis, 5000, 0.4)]
)
def test_the_kinds_have_their_shares(generator, total, share):
    kinds = Counter(constraint.op for constraint in generator(2000, 0).program.constraints)
    assert (kinds.total(), len(kinds)) == (total, 7)
    assert [kinds["or"], kinds["between"]] == pytest.approx([share * total] * 2, rel=0.15)


@pytest.mark.parametrize("base", ["mix", "dis"])
@pytest.mark.parametrize("seed", range(8))
def test_a_near_miss_lies_on_both_sides_of_the_edge(base, seed):
    possible, impossible = workloads.near_miss(6, seed, base)
    assert possible.constraints == impossible.constraints[:-1]
    assert oracle.valid_orders(possible) and not oracle.valid_orders(impossible)
    program, planted = getattr(workloads, base)(6, seed)
    kept = len(program.constraints)
    assert impossible.constraints[:kept] == program.constraints
    assert not any(oracle.meets(program, [c], planted) for c in impossible.constraints[kept:])


def assert_planted(drawn):
    assert sorted(drawn.planted) == list(range(drawn.n))
    positions = np.argsort(drawn.planted) + 1
    assert (positions[drawn.before[:, 0]] < positions[drawn.before[:, 1]]).all()
    assert (positions[drawn.position[:, 0]] == drawn.position[:, 1]).all()
    assert vfr.verify(drawn.to_program(), drawn.planted) == []


@pytest.mark.parametrize("n", [2, 19, 1000])
def test_large(n):
    drawn = workloads.large(n, 0)
    assert_planted(drawn)
    assert (len(drawn.before), len(set(drawn.position[:, 0]))) == (3 * n, n // 20)


@pytest.mark.parametrize(("n", "probability"), [(1, 0.5), (9, 0), (9, 1), (200, 0.2)])
def test_dag(n, probability):
    drawn = workloads.dag(n, probability, 0)
    assert_planted(drawn)
    edges = set(map(tuple, drawn.before))
    assert len(edges) == pytest.approx(probability * n * (n - 1) / 2, rel=0.05)


@pytest.mark.parametrize("draw", [partial(workloads.large, 50), partial(workloads.dag, 50, 0.1)])
def test_a_seed_fixes_the_arrays(draw):
    assert draw(1).to_program() == draw(1).to_program() != draw(2).to_program()


@pytest.mark.parametrize(
    ("generator", "arguments", "error"),
    [
        (workloads.mix, (2, 0), vfr.InvalidError),
        (workloads.near_miss, (9, 0, "large"), vfr.InvalidError),
        (workloads.large, (1, 0), vfr.InvalidError),
        (workloads.large, (10**10, 0), vfr.LimitError),
        (workloads.dag, (9, 3, 0), vfr.InvalidError),
        (workloads.dag, (10**6, 0.5, 0), vfr.LimitError),
    ],
)
def test_impossible_arguments_are_refused(generator, arguments, error):
    with pytest.raises(error):
        generator(*arguments)


def valid_grids(program, clues):
    relations = {
        "same": lambda gap: gap == 0,
        "before": lambda gap: gap > 0,
        "next": lambda gap: gap == 1,
        "adjacent": lambda gap: abs(gap) == 1,
        "distance": lambda gap, k: abs(gap) == k,
    }

    def holds(clue, at):
        if clue.op == "not":
            return not holds(clue.args[0], at)
        a, b, *rest = clue.args
        return at[a] == b if clue.op == "position" else relations[clue.op](at[b] - at[a], *rest)

    grids = []
    for columns in product(*(permutations(group.members) for group in program.groups)):
        at = {name: place for column in columns for place, name in enumerate(column, 1)}
        if all(holds(clue, at) for clue in clues):
            grids.append(tuple(at))
    return grids


@pytest.mark.parametrize(("size", "groups", "seed"), [(3, 3, 0), (3, 3, 1), (3, 4, 2), (4, 2, 3)])
def test_zebra_has_one_grid_and_no_spare_clue(size, groups, seed):
    program, planted = instance = workloads.zebra(size, groups, seed)
    clues = program.constraints
    assert instance == workloads.zebra(size, groups, seed)
    assert valid_grids(program, clues) == [planted]
    for index in range(len(clues)):
        assert len(valid_grids(program, clues[:index] + clues[index + 1 :])) > 1
