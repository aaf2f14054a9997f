"""The workload "small": find the order of seven entities and prove that it is the only one.

Our clock starts at a built program, at its text, or at the English, and stops once the verified
answer is a string. A peer's starts at `peers.problem.Problem`, which has integers for names.
"""

import pytest
from english import in_english
from peers import backtracker, clingo_asp, cpsat, minisat, permutations, permutations_tuned
from peers.problem import flatten

import vfr_fast as vfr
from vfr_fast import workloads

INSTANCES = 550

PEERS = {
    "tuned CP-SAT": cpsat,
    "clingo": clingo_asp,
    "MiniSat": minisat,
    "itertools": permutations,
    "tuned itertools": permutations_tuned,
    "numba backtracker": backtracker,
}

pytestmark = pytest.mark.benchmark(group="small")


@pytest.fixture(scope="module")
def instances():
    drawn = [workloads.small(seed) for seed in range(INSTANCES)]
    assert len({frozenset(instance.program.constraints) for instance in drawn}) == INSTANCES
    return drawn


def verdict(result):
    return result.answer, result.claim, result.trust


def proved(answers):
    return [(answer, "entailed", "certified") for answer in answers]


def test_solve(instances, measure):
    programs = [instance.program for instance in instances]
    found = measure("solve", lambda program: verdict(vfr.solve(program)), programs)
    assert found == proved(" > ".join(instance.planted) for instance in instances)


def test_solve_from_text(instances, measure):
    sources = [instance.program.to_text() for instance in instances]
    found = measure("solve, from text", lambda source: verdict(vfr.solve(source)), sources)
    assert found == proved(" > ".join(instance.planted) for instance in instances)


def test_ask(instances, measure):
    problems = [in_english(instance, seed) for seed, instance in enumerate(instances)]
    texts = [problem.text for problem in problems]
    found = measure("ask", lambda text: verdict(vfr.ask(text)), texts)
    assert found == proved(problem.answer for problem in problems)


@pytest.mark.parametrize("stage", ["build", "solve"])
@pytest.mark.parametrize("name", PEERS)
def test_peer(instances, measure, name, stage):
    peer = PEERS[name]
    problems = [flatten(instance.program) for instance in instances]

    def solve(model):
        return peer.solve(model, True)

    if stage == "build":
        found = measure(name, peer.build, problems, stage=stage, finish=solve)
    else:
        found = measure(name, solve, problems, stage=stage, prepare=peer.build)
    for orders, (program, planted) in zip(found, instances, strict=True):
        assert [tuple(map(program.name, order)) for order in orders] == [planted]
