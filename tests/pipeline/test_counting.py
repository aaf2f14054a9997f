"""Counts, samples and possible positions, against brute force and closed forms."""

import os
import random
import signal
import threading
from collections import Counter
from functools import cache
from itertools import combinations, pairwise
from math import comb, factorial
from pathlib import Path

import numpy as np
import pytest
from oracle import meets, valid_orders
from random_orders import draw_program

import vfr_fast as vfr

POSETS = Path(__file__).parents[3] / "shared" / "data" / "posets"


def numbered(size, constraints=""):
    return f"entities({', '.join(f'e{i}' for i in range(size))}). {constraints}"


def loosened(seed):
    """Few enough constraints that the program often splits into parts."""
    program = draw_program(seed, sizes=(1, 3, 4, 5, 6, 6))
    constraints = program.constraints[: random.Random(seed).choice([1, 2, 3, 4, 6, 99])]
    return vfr.Program(entities=program.entities, types=program.types, constraints=constraints)


def random_edges(seed, size, chance):
    rng = random.Random(seed)
    return [pair for pair in combinations(range(size), 2) if rng.random() < chance]


def poset(size, edges, pins=()):
    before, position = (np.array(rows, int).reshape(-1, 2) for rows in (edges, pins))
    return vfr.Program.from_arrays(size, before=before, position=position)


def by_subsets(size, edges, pins=()):
    """The count and the possible positions, by plain recursion over the placed sets."""
    needs = [sum({1 << a for a, b in edges if b == entity}) for entity in range(size)]
    pinned, places = dict(pins), {entity: set() for entity in range(size)}

    @cache
    def ways(placed):
        position, total = placed.bit_count() + 1, 0
        for entity in range(size):
            ready = not placed >> entity & 1 and not needs[entity] & ~placed
            if ready and pinned.get(entity, position) == position:
                total += (more := ways(placed | 1 << entity))
                places[entity].update([position] if more else [])
        return total if position <= size else 1

    return ways(0), {entity: sorted(found) for entity, found in places.items()}


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_all_three_equal_brute_force(first):
    for seed in range(first, first + 100):
        program = loosened(seed)
        orders = valid_orders(program)
        assert vfr.count(program) == len(orders), seed
        places = {name: sorted({o.index(name) + 1 for o in orders}) for name in program.entities}
        assert vfr.positions(program) == places, seed
        drawn = np.array(program.entities)[vfr.sample(program, 20 * len(orders) + 1, seed=seed)]
        assert set(map(tuple, drawn.tolist())) == set(orders), seed


@pytest.mark.parametrize("seed", range(150))
def test_precedences_and_pins_equal_plain_recursion(seed):
    rng = random.Random(seed)
    size = rng.randint(7, 14)
    edges = random_edges(seed, size, rng.choice([0.1, 0.2, 0.4]))
    planted = vfr.sample(poset(size, edges), 1, seed=seed)[0].tolist()
    pins = [(planted[i], i + 1) for i in rng.sample(range(size), rng.choice([0, 1, 2, 3, 5]))]
    program = poset(size, edges, pins)
    assert (vfr.count(program), vfr.positions(program)) == by_subsets(size, edges, pins)


@pytest.mark.parametrize("pins", [[], [(70, 71)]])
@pytest.mark.parametrize("seed", range(3))
def test_sets_and_counts_of_several_words(seed, pins):
    edges = random_edges(seed, 150, 0.3) + [(i, i + 7) for i in range(143)]
    edges = [(a, b) for a, b in edges if b > a + 3]
    program = poset(150, edges, pins)
    total, places = by_subsets(150, edges, pins)
    assert total > 2**64
    assert (vfr.count(program), vfr.positions(program)) == (total, places)
    assert vfr.sample(program, 20).shape == (20, 150)


def test_a_fence_has_the_zigzag_number_of_orders():
    row = [1]
    for _ in range(140):
        row = [0, *np.cumsum(np.array(row[::-1], object))]
    fence = poset(140, [(i, i + 1)[:: 1 if i % 2 else -1] for i in range(139)])
    assert vfr.count(fence) == row[-1]
    assert len(np.unique(vfr.sample(fence, 10), axis=0)) == 10


@pytest.mark.parametrize(
    ("size", "constraints", "expected"),
    [
        (25, "", factorial(25)),
        (1000, "", factorial(1000)),
        (20, "position(e3, 7).", factorial(19)),
        (20, "adjacent(e3, e7).", 2 * factorial(19)),
        (3000, "not(adjacent(e3, e7)).", factorial(3000) - 2 * factorial(2999)),
        (500, "distance(e0, e1, 9). between(e2, e3, e4).", 2 * 491 * factorial(498) // 3),
        (
            81,
            "next(e80, e79)." + "".join(f"before(e{i}, e{i + 1})." for i in range(0, 78, 2)),
            factorial(80) >> 39,
        ),
        (
            3000,
            "".join(f"type(e{i}, t{i % 3})." for i in range(3000))
            + "type_before(t0, t1). type_before(t0, t2).",
            factorial(1000) * factorial(2000),
        ),
    ],
    ids=range(8),
)
def test_closed_forms(size, constraints, expected):
    program = vfr.Program.parse(numbered(size, constraints))
    assert vfr.count(program) == expected
    assert vfr.sample(program, 3).shape == (3, size)


def test_long_chains():
    chain = list(pairwise(range(100_000)))
    assert vfr.count(poset(100_000, chain)) == 1
    assert vfr.positions(poset(100_000, chain))[99_999] == [100_000]
    assert vfr.count(poset(20_000, chain[:9_999] + chain[10_000:19_999])) == comb(20_000, 10_000)


def test_positions_of_thousands_of_entities():
    places = vfr.positions(poset(2000, list(pairwise(range(1000))), [(500, 600), (1500, 3)]))
    assert places[0] == [1, 2, *range(4, 101)]
    assert places[999] == list(range(1099, 2001))
    assert places[1999] == [p for p in range(1, 2001) if p not in (3, 600)]


@pytest.mark.parametrize(
    ("constraints", "memory"),
    [
        ("before(e0, e1). before(e0, e2). before(e3, e4).", 2**30),
        ("before(e0, e1). before(e2, e1). before(e2, e3). before(e4, e3). before(e5, e3).", 2**30),
        ("position(e0, 3). before(e1, e0). before(e2, e3).", 2**30),
        ("adjacent(e0, e1). or(before(e2, e3), between(e3, e2, e4)).", 2**30),
        ("adjacent(e0, e1). not(next(e1, e2)). before(e3, e4).", None),
    ],
)
def test_samples_pass_a_chi_squared_test(constraints, memory, monkeypatch):
    if memory is None:
        monkeypatch.setattr("vfr_fast._core.counting.table", lambda *_: "memory")
    program = vfr.Program.parse(numbered(6, constraints))
    cells = len(valid_orders(program))
    seen = Counter(map(bytes, vfr.sample(program, 200 * cells, seed=1)))
    assert len(seen) == cells
    statistic = sum((times - 200) ** 2 / 200 for times in seen.values())
    assert abs(statistic - (cells - 1)) < 4 * (2 * (cells - 1)) ** 0.5


def test_search_counts_when_no_table_fits():
    program = vfr.Program.parse(numbered(7, "distance(e0, e1, 2). not(next(e1, e2))."))
    assert vfr.count(program, memory=1) == len(valid_orders(program))


def test_a_seed_fixes_the_sample():
    program = vfr.Program.parse(numbered(30, "adjacent(e0, e1). before(e2, e3)."))
    drawn = vfr.sample(program, 5, seed=7)
    assert np.array_equal(drawn, vfr.sample(program, 5, seed=7))
    assert not np.array_equal(drawn, vfr.sample(program, 5, seed=8))
    assert meets(program, program.constraints, [program.entities[i] for i in drawn[0]])


def test_rules_are_grounded():
    text = "entities(a, b, c). needs(b, a). before(X, Y) :- needs(Y, X)."
    assert vfr.count(text) == 3
    assert vfr.positions(text) == {"a": [1, 2], "b": [2, 3], "c": [1, 2, 3]}


@pytest.mark.parametrize("wrong", [{"k": -1}, {"k": 1.5}, {"seed": -1}, {"memory": 0}])
def test_bad_arguments_are_invalid(wrong):
    with pytest.raises(vfr.InvalidError):
        vfr.sample("entities(a, b).", **{"k": 1, **wrong})


def hard():
    return poset(150, random_edges(0, 150, 0.03))


@pytest.mark.parametrize(
    ("limit", "call"),
    [
        ("memory", lambda: vfr.count(hard(), memory=1 << 20)),
        ("memory", lambda: vfr.sample("entities(a, b).", 10**12)),
        ("time", lambda: vfr.count(hard(), timeout=0.1)),
        ("size", lambda: vfr.count(poset(3000, [(i | 1, i + 1 & ~1) for i in range(2999)]))),
        ("size", lambda: vfr.positions(poset(40_000, []))),
    ],
)
def test_limits(limit, call):
    with pytest.raises(vfr.LimitError) as caught:
        call()
    assert caught.value.limit == limit


def test_ctrl_c_stops_a_count():
    program = hard()
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        vfr.count(program)


@pytest.mark.skipif(not POSETS.is_dir(), reason="needs the shared posets")
def test_published_posets_are_counted_or_end_in_a_limit():
    totals = {}
    for path in POSETS.glob("*.txt"):
        size, *ends = map(int, path.read_text().split())
        try:
            totals[path.stem] = vfr.count(poset(size, ends), memory=1 << 22)
        except vfr.LimitError as error:
            assert error.limit == "memory"
    assert totals["lecount_bayesiannetwork_andes_008_0"] == 28
    assert totals["lecount_bipartite_0.5_008_0"] == 1504


def test_sparse_posets_are_sampled_through_their_small_components():
    for seed in range(400):
        size = 8 + seed % 20
        edges = random_edges(seed, size, 2.5 / size)
        places = vfr.sample(poset(size, edges), 50, seed=seed).argsort(axis=1)
        assert all((places[:, a] < places[:, b]).all() for a, b in edges), seed
