"""The workload "large": find an order from arrays of `before` and `position`."""

from functools import partial

import apart
import pytest
from checks import check_indices
from peers import cpsat, sorting
from peers.problem import from_arrays
from results import figure

import vfr_fast as vfr
from vfr_fast import workloads

INSTANCES = {100: 21, 1_000: 5, 10_000: 5, 100_000: 3, 1_000_000: 1}
CAP = 10
MOST_FOR_CPSAT = 10_000


def solve(drawn):
    return vfr.solve(vfr.Program.from_arrays(drawn.n, drawn.before, drawn.position)).order


@pytest.mark.parametrize("n", INSTANCES)
def test_large(race, n):
    count, size = race.size((INSTANCES[n], n), (1, min(n // 5, 20_000)))
    race.describe("large", n, f"instances: {count}")
    drawn = [workloads.large(size, seed) for seed in range(count)]
    inputs = [workloads.large(min(size, 1_000), count), *drawn]

    def check(orders, pins):
        for each, order in zip(drawn, orders, strict=True):
            check_indices(each, order, pins)

    check(race.ours("solve from arrays", solve, inputs), pins=True)
    check(race.peer("graphlib", sorting.graphlib_build, sorting.graphlib_solve, inputs), pins=False)
    check(race.peer("numba topological sort", None, sorting.compiled, inputs), pins=False)

    if n <= race.size(MOST_FOR_CPSAT, 1_000):
        # At the largest size it only runs into the cap, and once is enough for that.
        given = drawn[:1] if n == MOST_FOR_CPSAT else drawn
        problems = [from_arrays(*each[:3]) for each in (workloads.large(20, 0), *given)]
        solve_peer = partial(cpsat.solve, unique=False, seconds=CAP)
        found = race.peer("tuned CP-SAT", cpsat.build, solve_peer, problems)
        for each, orders in zip(given, found, strict=True):
            if orders is not None:
                check_indices(each, orders[0])

    if n == 1_000:
        race.target_ratio(5_000, "solve from arrays", "tuned CP-SAT")
    if n == 1_000_000:
        race.target_ratio(15, "solve from arrays", "graphlib")
        run = apart.ours(f"print(len(vfr.solve(workloads.large({size}, 0).to_program()).order))")
        assert int(run.output) == size
        race.series["solve from arrays"].megabytes = run.megabytes
        race.target("under 400 MB", f"{figure(run.megabytes)} MB", run.megabytes < 400)
