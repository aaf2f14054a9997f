import math
import random
import signal
import threading
import time
from itertools import islice

import numpy as np
import pytest
from oracle import valid_orders
from random_orders import draw_program

import vfr_fast as vfr
from vfr_fast.errors import VerificationError
from vfr_fast.solving.enumeration import Enumeration


def listed(program, **options):
    return [tuple(row) for block in vfr.orders(program, **options) for row in block.tolist()]


def free(size, *statements):
    return f"entities({', '.join(f'e{i}' for i in range(size))}). {' '.join(statements)}"


def chain(entities):
    return np.stack([entities[:-1], entities[1:]], axis=1)


def pigeons(holes):
    """One entity too many for the places, in a form that only a long search refutes."""
    size = 2 * holes
    choices = (
        f"or({', '.join(f'position(e{i}, {p})' for p in range(1, size, 2))})."
        for i in range(holes + 1)
    )
    return free(size, *choices)


@pytest.mark.parametrize("precedence_only", [True, False])
def test_the_orders_are_those_of_brute_force(precedence_only):
    for seed in range(250):
        program = draw_program(seed, precedence_only=precedence_only)
        named = [tuple(program.entities[i] for i in row) for row in listed(program, verify=True)]
        assert sorted(named) == sorted(valid_orders(program)), seed


def count_by_sets(size, before, pins):
    earlier = [sum({1 << a for a, b in before if b == v}) for v in range(size)]
    ways = {0: 1}
    for position in range(1, size + 1):
        longer = {}
        for placed, count in ways.items():
            for v in range(size):
                fits = pins.get(v, position) == position and not earlier[v] & ~placed
                if fits and not placed >> v & 1:
                    longer[placed | 1 << v] = longer.get(placed | 1 << v, 0) + count
        ways = longer
    return sum(ways.values())


@pytest.mark.parametrize("seed", range(12))
def test_many_orders_are_distinct_valid_and_complete(seed):
    rng = random.Random(seed)
    size, density = [(11, 0.2), (17, 0.4), (27, 0.6), (60, 0.87)][seed % 4]
    planted = rng.sample(range(size), size)
    pairs = [(a, b) for i, a in enumerate(planted) for b in planted[i + 1 :]]
    before = [pair for pair in pairs if rng.random() < density]
    pins = {planted[i]: i + 1 for i in rng.sample(range(size), seed % 3)}
    position = np.array(list(pins.items()), int).reshape(-1, 2)
    program = vfr.Program.from_arrays(size, before=np.array(before), position=position)
    rows = np.concatenate(list(vfr.orders(program, verify=True)))
    assert len(np.unique(rows.view(f"V{size}"))) == len(rows) == count_by_sets(size, before, pins)


@pytest.mark.parametrize(
    ("size", "cell"), [(256, "uint8"), (257, "uint16"), (4200, "uint16"), (65_537, "uint32")]
)
def test_any_size_in_the_narrowest_cells(size, cell):
    head = np.arange(size - 4)
    before = np.concatenate([chain(head), [(head[-2], last) for last in range(size - 4, size)]])
    rows = np.concatenate(list(vfr.orders(vfr.Program.from_arrays(size, before=before))))
    assert (rows.dtype, rows.shape) == (cell, (120, size))
    assert (rows[:, :-5] == head[:-1]).all()
    assert (np.sort(rows[:, -5:]) == np.arange(size - 5, size)).all()
    assert len(np.unique(rows[:, -5:], axis=0)) == 120


def test_one_entity_passes_along_a_long_chain():
    program = vfr.Program.from_arrays(700, before=chain(np.arange(1, 700)))
    assert sorted(row.index(0) for row in listed(program, verify=True)) == list(range(700))


def test_rules_count_and_a_contradiction_leaves_no_order():
    rules = "entities(a, b, c). needs(a, b). before(Y, X) :- needs(X, Y)."
    assert sorted(listed(rules)) == [(1, 0, 2), (1, 2, 0), (2, 1, 0)]
    assert listed(f"{rules} -needs(a, b).") == []


def test_blocks_are_lazy_small_and_the_users_to_keep():
    blocks = vfr.orders(free(40))
    first = next(blocks)
    kept = first.copy()
    later = list(islice(blocks, 20))
    assert (first == kept).all()
    assert all(block.flags.owndata and 0 < block.nbytes <= 1 << 18 for block in later)


def test_errors_come_from_the_call():
    with pytest.raises(vfr.InvalidError, match="did you mean"):
        vfr.orders("entities(ana, ben). before(ana, benn).")
    with pytest.raises(vfr.LimitError, match=r"adjacent\(e0, e1\) needs the general search"):
        vfr.orders(free(3000, "adjacent(e0, e1)."))


@pytest.mark.parametrize("source", [free(30), free(30, "adjacent(e0, e1)."), pigeons(20)])
def test_the_time_limit_is_an_error_and_not_the_end(source):
    with pytest.raises(vfr.LimitError, match="time limit"):
        sum(map(len, vfr.orders(source, timeout=0.1)))


def test_the_consumers_time_does_not_count(monkeypatch):
    slept = [0]
    monkeypatch.setattr("vfr_fast.limits.monotonic", lambda: time.monotonic() + slept[0])
    total = 0
    for block in vfr.orders(free(7), timeout=30):
        total += len(block)
        slept[0] += 100
    assert total == math.factorial(7)


def test_another_thread_runs_and_can_interrupt_a_search():
    blocks = vfr.orders(pigeons(20))
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            next(blocks)
    finally:
        timer.cancel()


def test_verify_stops_a_wrong_order(monkeypatch):
    take = Enumeration.take
    monkeypatch.setattr(Enumeration, "take", lambda *given: take(*given)[:, ::-1].copy())
    with pytest.raises(VerificationError):
        listed("entities(a, b). before(a, b).", verify=True)
