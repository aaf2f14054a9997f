"""The workload "small": find the order of seven entities and prove that it is the only one."""

import time
from functools import partial

import numpy as np
import pytest
from english import in_english
from peers import (
    backtracker,
    backtracker_many,
    clingo_asp,
    cpsat,
    minisat,
    permutations,
    permutations_tuned,
)
from peers.problem import flatten, from_arrays, precedences_and_pins
from results import Series

import vfr_fast as vfr
from vfr_fast import workloads

ROUNDS = 10
BATCHES = 7

PEERS = {
    "tuned CP-SAT": cpsat,
    "clingo": clingo_asp,
    "MiniSat": minisat,
    "itertools": permutations,
    "tuned itertools": permutations_tuned,
    "numba backtracker": backtracker,
}


@pytest.fixture(scope="module")
def instances(pytestconfig):
    count = 1 + ROUNDS * (5 if pytestconfig.getoption("benchmark_disable") else 50)
    drawn = [workloads.small(seed) for seed in range(count)]
    assert len({frozenset(instance.program.constraints) for instance in drawn}) == count
    return drawn


def verdict(result):
    return result.answer, result.claim, result.trust


def proved(answers):
    return [(answer, "entailed", "certified") for answer in answers]


def indices(instance):
    return [instance.program.entities.index(name) for name in instance.planted]


def test_small_singly(race, instances):
    race.describe("small", 7, f"instances: {len(instances) - 1}")
    together = len(instances) // ROUNDS
    ours = partial(race.ours, together=together)
    programs = [instance.program for instance in instances]
    answers = proved(" > ".join(instance.planted) for instance in instances[1:])
    assert ours("solve", lambda program: verdict(vfr.solve(program)), programs) == answers
    sources = [program.to_text() for program in programs]
    assert ours("solve from text", lambda source: verdict(vfr.solve(source)), sources) == answers
    worded = [in_english(instance, seed) for seed, instance in enumerate(instances)]
    found = ours("ask", lambda text: verdict(vfr.ask(text)), [each.text for each in worded])
    assert found == proved(each.answer for each in worded[1:])

    problems = list(map(flatten, programs))
    for name, peer in PEERS.items():
        solve = partial(peer.solve, unique=True)
        found = race.peer(name, peer.build, solve, problems, together=together)
        assert found == [[indices(instance)] for instance in instances[1:]], name
    race.target_ratio(50, "solve", "tuned CP-SAT")
    race.target_ratio(3, "ask", "itertools")


def draw_batches(instances, size):
    """The arguments of `Batch.from_arrays` for each batch and a warm-up, and then their answers.

    Drawing a million puzzles would take an hour, so these are renamings of the `instances`.
    """
    clues = [precedences_and_pins(flatten(instance.program)) for instance in instances]
    pairs = padded([precedences for precedences, _ in clues])
    pins = padded([[(entity, place + 1) for entity, place in pinned] for _, pinned in clues])
    planted = np.array(list(map(indices, instances)))
    rng, batches, answers = np.random.RandomState(0), [], []
    for _ in range(1 + BATCHES):
        chosen, rows = rng.randint(len(instances), size=size), np.arange(size)[:, None]
        renamed = np.full((size, 8), -1, np.int32)  # The last column keeps padding as it is.
        renamed[:, :7] = rng.random_sample((size, 7)).argsort(axis=1)
        position = pins[chosen]
        position[:, :, 0] = renamed[rows, position[:, :, 0]]
        batches.append((7, renamed[rows[:, None], pairs[chosen]], position))
        answers.append(renamed[rows, planted[chosen]])
    return batches, answers[1:]


def padded(lists):
    longest = max(map(len, lists))
    return np.array([rows + [(-1, -1)] * (longest - len(rows)) for rows in lists], np.int32)


def check_batches(found, answers):
    for (orders, counts), answer in zip(found, answers, strict=True):
        assert np.array_equal(orders, answer) and (counts == 1).all()


def test_small_in_one_call(race, instances):
    size = race.size(50_000, 1_000)
    race.describe("small, in one call", 7, f"a problem, in {BATCHES} batches of {size:,}")
    arrays, answers = draw_batches(instances, size)
    packed = [vfr.Batch.from_arrays(*each) for each in arrays]

    def from_unpacked(each):
        return vfr.solve_many(vfr.Batch.from_arrays(*each))

    check_batches(race.ours("solve_many", vfr.solve_many, packed, per=size), answers)
    check_batches(race.ours("solve_many from arrays", from_unpacked, arrays, per=size), answers)
    build, solve = backtracker_many.build, backtracker_many.solve
    check_batches(race.peer("numba backtracker", build, solve, arrays, per=size), answers)

    n, before, position = arrays[1]
    problems = [from_arrays(n, before[row], position[row]) for row in range(len(instances))]
    solve, together = partial(minisat.solve, unique=True), len(problems) // ROUNDS
    found = race.peer("MiniSat", minisat.build, solve, problems, together=together)
    assert found == answers[0][1 : len(problems), None].tolist()
    race.target_ratio(500, "solve_many", "MiniSat")
    race.target_ratio(1, "solve_many", "numba backtracker")


def test_small_on_threads(race, instances):
    size = race.size(1_000_000, 1_000)
    race.describe("small, on threads", 7, f"a problem's wall time, in batches of {size:,}")
    arrays, answers = draw_batches(instances, size)
    packed = [vfr.Batch.from_arrays(*each) for each in arrays]
    check_batches(race_threads(race, packed), answers)


def test_mix_on_threads(race):
    size = race.size(3_000, 20)
    race.describe("mix, on threads", 32, f"a problem's wall time, in batches of {size:,}")
    programs = [workloads.mix(32, seed).program for seed in range(size)]
    found = race_threads(race, [vfr.Batch(programs)] * (1 + BATCHES))
    assert all(counts.all() for _, counts in found)


def race_threads(race, batches):
    """The two take turns, since a shared machine's speed drifts from one second to the next."""
    seconds, found = {2: [], 1: []}, []
    for batch in batches:
        for threads, laps in seconds.items():
            start = time.perf_counter()
            found.append(vfr.solve_many(batch, threads=threads))
            laps.append((time.perf_counter() - start) / len(batch))
        assert all(map(np.array_equal, found[-2], found.pop()))
    for name, laps in zip(("two threads", "one thread"), seconds.values(), strict=True):
        race.series[name] = Series(name, True, [], laps[1:], [False] * BATCHES)
    race.target_ratio(1.8, "two threads", "one thread")
    return found[1:]
