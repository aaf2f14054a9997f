"""The workload "preferences": find the least penalty, and prove that none is lower."""

import random
from itertools import combinations

import pytest
from peers import cpsat_preferences as peer

import vfr_fast as vfr


def ranking(rng, names):
    """Every pair has a winner by a toss."""
    return ["before({}, {})".format(*rng.sample(pair, 2)) for pair in combinations(names, 2)]


def mixed(rng, names):
    forms = ["before({}, {})"] * 2 + ["next({}, {})", "adjacent({}, {})", "distance({}, {}, 2)"]
    return [
        rng.choice([*forms, "position({0}, {2})"]).format(
            *rng.sample(names, 2), rng.randint(1, len(names))
        )
        for _ in range(3 * len(names))
    ]


def draw(kind, size, seed):
    rng, names = random.Random(seed), [f"e{index}" for index in range(size)]
    wishes = "".join(f"prefer({each}, {rng.randint(1, 9)})." for each in kind(rng, names))
    return vfr.Program.parse(f"entities({', '.join(names)}). {wishes}")


def least(program):
    result = vfr.solve(program)
    assert result.claim == "optimal"
    return result.evidence["penalty"]


@pytest.mark.parametrize(
    "kind, size", [(ranking, 10), (ranking, 20), (mixed, 8), (mixed, 12), (mixed, 16)]
)
def test_preferences(race, kind, size):
    programs = [draw(kind, race.size(size, 8), seed) for seed in range(race.size(8, 3))]
    race.describe(f"preferences, {kind.__name__}", size, f"proven optima: {len(programs) - 1}")
    ours = race.ours("solve", least, programs)
    build = peer.build_ranking if kind is ranking else peer.build_mixed
    theirs = race.peer("tuned CP-SAT", build, peer.solve, programs)
    assert all(found in (penalty, None) for penalty, found in zip(ours, theirs, strict=True))
