"""The workload "zebra": solve a minimal logic grid and prove that its solution is the only one."""

import pytest
from peers import grids

import vfr_fast as vfr
from vfr_fast import workloads

ROUNDS = 10

PEERS = {
    "MiniSat": (grids.build_minisat, grids.solve_minisat),
    "tuned CP-SAT": (grids.build_cpsat, grids.solve_cpsat),
}


def verdict(program):
    result = vfr.solve(program)
    return result.answer, result.claim, result.trust


def table(instance, size):
    return "\n".join(" | ".join(instance.planted[row::size]) for row in range(size))


def places(instance, size):
    return [instance.planted.index(name) % size for name in instance.program.entities]


@pytest.mark.parametrize("size", [5, 6])
def test_zebra(race, size):
    together = race.size(50, 2)
    instances = [workloads.zebra(size, size, seed) for seed in range(1 + ROUNDS * together)]
    race.describe("zebra", size * size, f"{size}x{size} grids: {len(instances) - 1}")
    # The generator has solved its own copies, and may have left something cached in them.
    programs = [vfr.Program.parse(instance.program.to_text()) for instance in instances]
    answers = [(table(instance, size), "entailed", "certified") for instance in instances[1:]]
    assert race.ours("solve", verdict, programs, together=together) == answers

    problems = list(map(grids.flatten, programs))
    for name, (build, solve) in PEERS.items():
        found = race.peer(name, build, solve, problems, together=together)
        assert found == [[places(instance, size)] for instance in instances[1:]], name
    race.target_ratio(25, "solve", "MiniSat")


@pytest.mark.parametrize("peer", PEERS)
def test_no_clue_is_spare_for_a_peer(peer):
    """This holds the generator to its word, and shows that a peer's model is not too tight."""
    build, solve = PEERS[peer]
    for seed in range(3):
        grid = grids.flatten(workloads.zebra(4, 4, seed).program)
        for i in range(len(grid.clues)):
            fewer = grid._replace(clues=grid.clues[:i] + grid.clues[i + 1 :])
            assert len(solve(build(fewer))) == 2
