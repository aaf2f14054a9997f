import numpy as np
import oracle
import pytest
from random_orders import draw_program, pigeonhole

import vfr_fast as vfr


@pytest.mark.parametrize("threads", [1, 3])
def test_counts_and_orders_equal_brute_force(threads):
    programs = [draw_program(seed) for seed in range(600)]
    orders, counts = vfr.solve_many(programs, threads=threads)
    assert set(counts) == {0, 1, 2}
    for program, row, count in zip(programs, orders, counts, strict=True):
        valid = oracle.valid_orders(program)
        order = tuple(program.name(index) for index in row if index != -1)
        assert count == min(len(valid), 2)
        assert order in valid if valid else order == ()


def test_arrays_equal_the_programs_one_by_one():
    rng = np.random.default_rng(0)
    for n in (1, 2, 5, 7, 8, 9, 17):
        planted = rng.permuted(np.tile(np.arange(n), (1500, 1)), axis=1)
        places = np.sort(rng.integers(n, size=(1500, 3 * n, 2)), axis=2)
        before = np.take_along_axis(planted[:, :, None], places, axis=1)
        useless = (places[..., 0] == places[..., 1]) & (rng.random(places.shape[:2]) < 0.99)
        before[useless] = -1
        pinned = rng.integers(n, size=(1500, n))
        slips = rng.integers(-1, 2, size=pinned.shape) * (rng.random(pinned.shape) < 0.1)
        position = np.stack([np.take_along_axis(planted, pinned, 1), (pinned + slips) % n + 1], 2)
        position[rng.random(pinned.shape) < 0.5] = -1

        orders, counts = vfr.solve_many(vfr.Batch.from_arrays(n, before, position))
        for pairs, pins, order, count in zip(before, position, orders, counts, strict=True):
            program = vfr.Program.from_arrays(n, pairs[pairs[:, 0] >= 0], pins[pins[:, 0] >= 0])
            asked = program.model_copy(update={"question": vfr.Question(kind="order")})
            assert vfr.solve(asked).status == ("unsat", "answered", "ambiguous")[count]
            assert not count or not vfr.verify(program, order)


def test_rules_are_grounded():
    source = "entities(a, b). p(b, a). before(X, Y) :- p(X, Y)."
    orders, counts = vfr.solve_many([source, source + " -p(b, a).", "entities(a)."])
    assert (orders.tolist(), counts.tolist()) == ([[1, 0], [-1, -1], [0, -1]], [1, 0, 1])


@pytest.mark.parametrize("threads", [1, 2])
def test_an_empty_batch(threads):
    assert [len(part) for part in vfr.solve_many([], threads=threads)] == [0, 0]


@pytest.mark.parametrize("threads", [1, 2])
def test_the_time_limit_raises(threads):
    with pytest.raises(vfr.LimitError, match="time limit"):
        vfr.solve_many([pigeonhole(30)] * 4, threads=threads, timeout=0.1)


@pytest.mark.parametrize(
    "arrays",
    [
        {},
        {"before": [[0, 1]]},
        {"before": [[[0, 3]]]},
        {"before": [[[0, -1]]]},
        {"before": [[[0.0, 1.0]]]},
        {"before": [[[0, 1]], []]},
        {"before": [[[0, 1]]], "position": [[[0, 1]], [[0, 1]]]},
    ],
)
def test_bad_arrays_are_refused(arrays):
    with pytest.raises(vfr.InvalidError):
        vfr.Batch.from_arrays(3, **arrays)
