"""The workloads that need search: find any order, or prove that there is none."""

from functools import partial

import pytest
from checks import check_order
from peers import clingo_acyclic, clingo_asp, cpsat, minisat
from peers.problem import flatten
from results import Ratio

import vfr_fast as vfr
from vfr_fast import workloads

CPSAT = {"tuned CP-SAT": cpsat}
PEERS = {**CPSAT, "clingo": clingo_asp, "MiniSat": minisat}

# The instances at each size, and the seconds after which a solver is stopped.
PLANTED = {
    ("mix", 20): (21, 1),
    ("mix", 64): (21, 1),
    ("mix", 128): (11, 2),
    ("mix", 512): (3, 5),
    ("dis", 20): (21, 1),
    ("dis", 64): (21, 1),
    ("dis", 128): (5, 2),
    ("dis", 512): (1, 5),
}
NEAR_MISSES = {64: (15, 2), 128: (5, 5)}  # Each seed gives four instances.

WARM_UP = vfr.Program.parse("entities(a, b, c, d). between(a, b, c). before(d, b).")


def solve(program, seconds):
    result = vfr.solve(program, timeout=seconds)
    if result.status == "limit":
        raise TimeoutError
    return [] if result.status == "unsat" else [result.order]


def compete(race, programs, possible, peers, cap, from_text=False):
    """`possible` says which of the programs have an order."""

    def check(found, names=lambda program, order: order):
        for program, has_order, orders in zip(programs, possible, found, strict=True):
            if orders is None:
                assert not race.checking_only, "a solver was stopped, so nothing was checked"
                continue
            assert len(orders) == has_order
            for order in orders:
                check_order(program, names(program, order))

    inputs, cap = [WARM_UP, *programs], race.size(cap, 30)
    check(race.ours("solve", partial(solve, seconds=cap), inputs))
    if from_text:
        sources = [program.to_text() for program in inputs]
        check(race.ours("solve from text", partial(solve, seconds=cap), sources))
    problems = list(map(flatten, inputs))
    for name, peer in peers.items():
        solve_peer = partial(peer.solve, unique=False, seconds=cap)
        found = race.peer(name, peer.build, solve_peer, problems)
        check(found, lambda program, order: list(map(program.name, order)))


@pytest.mark.parametrize(("workload", "n"), PLANTED)
def test_planted(race, workload, n):
    count, cap = PLANTED[workload, n]
    count, size = race.size((count, n), (2, min(n // 2, 32)))
    race.describe(workload, n, f"instances: {count}")
    programs = [getattr(workloads, workload)(size, seed).program for seed in range(count)]
    # At 512 the Boolean encodings have millions of clauses, and building one outlasts the cap.
    compete(race, programs, [True] * count, CPSAT if n == 512 else PEERS, cap, from_text=n < 512)

    if n == 64 or (workload, n) == ("mix", 128):
        race.target_ratio(50, "solve", *PEERS)
    if n == 64:
        race.target_ratio(25, "solve from text", *PEERS)
    if (workload, n) == ("mix", 512):
        solved = race.series["solve"].capped.count(False)
        race.target(f"solved, within {cap} s", f"{solved} of {count}", solved == count)


@pytest.mark.parametrize("n", NEAR_MISSES)
def test_near_miss(race, n):
    seeds, cap = NEAR_MISSES[n]
    seeds, size = race.size((seeds, n), (2, n // 4))
    pairs = [
        workloads.near_miss(size, seed, base) for base in ("mix", "dis") for seed in range(seeds)
    ]
    programs = [program for pair in pairs for program in pair]
    race.describe("near-miss", n, f"instances: {len(programs)}")
    compete(race, programs, [True, False] * len(pairs), CPSAT, cap)

    ours, peer = race.series.values()
    laps = zip(ours.totals, ours.capped, peer.totals, strict=True)
    close = sum(not capped and time <= 2 * theirs for time, capped, theirs in laps)
    goal = "95% take at most twice tuned CP-SAT's time"
    race.target(goal, f"{close} of {len(programs)}", close >= 0.95 * len(programs))
    total = Ratio(sum(peer.totals) / sum(ours.totals), any(ours.capped), any(peer.capped))
    race.target("in total, ahead of tuned CP-SAT", str(total), total.at_least(1))


def test_or_and_between(race):
    """Nothing here speaks of positions, so a solver that keeps none has less to do."""
    count, size = race.size((11, 128), (2, 16))
    race.describe("or and between", size, f"instances: {count}")
    programs = []
    for seed in range(count):
        program = workloads.dis(size, seed).program
        kept = tuple(each for each in program.constraints if each.op in ("or", "between"))
        programs.append(vfr.Program(entities=program.entities, constraints=kept))
    compete(race, programs, [True] * count, {**CPSAT, "clingo, acyclicity": clingo_acyclic}, 2)
