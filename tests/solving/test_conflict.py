"""Conflicts on the path without search, at sizes that brute force cannot reach."""

import random

import numpy as np
import pytest

import vfr_fast as vfr
from vfr_fast._core import order
from vfr_fast.limits import Deadline
from vfr_fast.program.grounded import Grounded
from vfr_fast.solving.conflict import minimal_conflict
from vfr_fast.solving.nodes import split


def conflict_of(program):
    return minimal_conflict(Grounded(program), Deadline)


def solvable(program, indices):
    nodes = split(program.packed.nodes)
    packed = program.packed._replace(nodes=b"".join(nodes[index] for index in indices))
    return bool(order.solve(packed, False, Deadline(), 0)[1])


def test_the_core_finds_a_minimal_conflict_by_itself():
    sizes = set()
    for seed in range(6000):
        rng = random.Random(seed)
        n = rng.randint(2, 24)
        planted = rng.sample(range(n), n)
        starts = [rng.randrange(n - 1) for _ in range(rng.randint(0, 2 * n))]
        reach = rng.choice([1, 3, n])
        pairs = [(planted[i], planted[min(i + rng.randint(1, reach), n - 1)]) for i in starts]
        pairs += [rng.choices(range(n), k=2) for _ in range(rng.random() < 0.1)]
        places = rng.choices(range(n), k=rng.randint(1, 5))
        pins = [(planted[i], min(max(i + 1 + rng.randint(-2, 2), 1), n)) for i in places]
        program = vfr.Program.from_arrays(n, before=pairs, position=pins)
        found = order.conflict(program.packed, Deadline())
        assert (found is None) == (vfr.solve(program).status == "answered"), seed
        if found:
            blamed, minimal = found
            assert minimal and not solvable(program, blamed), seed
            assert all(solvable(program, set(blamed) - {spared}) for spared in blamed), seed
            sizes.add(len(blamed))
    assert sizes >= set(range(1, 15))


N = 200_000
CHAIN = np.column_stack([np.arange(N - 1), np.arange(1, N)])
STAR = np.column_stack([np.arange(1, N), np.zeros(N - 1, int)])


@pytest.mark.parametrize(
    ("before", "position", "size"),
    [
        (np.vstack([CHAIN, [[N - 1, 0]]]), None, N),
        (np.vstack([CHAIN, [[502, 500]]]), None, 3),
        (CHAIN, [[N - 1, N // 2]], N // 2 + 1),
        (CHAIN, [[0, N // 2]], N // 2 + 2),
        (STAR, [[0, 1000]], 1001),
        (CHAIN[: N // 4], [[0, N // 2], [N // 4, N // 2 + 10]], N // 4 + 2),
        (CHAIN[:2], [[0, 900], [2, 800]], 4),
        (CHAIN, [[5, 6], [9, 6]], 2),
    ],
    ids=["long-cycle", "short-cycle", "early", "late", "star", "squeezed", "backwards", "shared"],
)
def test_large_conflicts(before, position, size):
    constraints, minimal = conflict_of(vfr.Program.from_arrays(N, before, position))
    assert (len(constraints), minimal) == (size, True)


def test_out_of_time_the_conflict_is_marked_as_not_minimal():
    program = vfr.Program.parse("entities(a, b, c). next(a, b). next(b, a). before(a, c).")
    assert minimal_conflict(Grounded(program), lambda: Deadline(1e-9)) == ([0, 1, 2], False)
