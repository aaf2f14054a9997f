"""The workloads "enumerate" and "count"."""

import os
from functools import partial
from itertools import islice

import apart
import networkx
import numpy as np
import pytest
from checks import check_indices, count_orders
from results import Series, figure

import vfr_fast as vfr
from vfr_fast import workloads

# The probability of an edge, and the first seed that gives within 10% of ten million orders.
LISTED = {14: (0.2, 17), 20: (0.35, 12), 32: (0.55, 8)}
ROUNDS = 3

COUNTED = 3
CAP = 15


def walk(program):
    return sum(len(block) for block in vfr.orders(program))


def check_listing(program, total):
    """Valid, distinct and as many as there should be. It is too much to keep from the timed run."""
    weights = np.random.RandomState(0).randint(2**63, size=program.size, dtype=np.uint64)
    blocks = vfr.orders(program, verify=True)
    hashes = np.sort(np.concatenate([block.astype(np.uint64) @ weights for block in blocks]))
    assert len(hashes) == total and (hashes[1:] != hashes[:-1]).all()


def graph_of(drawn):
    graph = networkx.empty_graph(drawn.n, networkx.DiGraph)
    graph.add_edges_from(drawn.before.tolist())
    return graph


@pytest.mark.parametrize("n", LISTED)
def test_enumerate(race, n):
    probability, seed = LISTED[n]
    arguments = (n, probability + race.size(0, 0.3), seed)
    drawn, warm_up = workloads.dag(*arguments), workloads.dag(8, 0.2, 0)
    total, inputs = count_orders(drawn), [warm_up, *[drawn] * ROUNDS]
    race.describe("enumerate", n, f"an order, of {total:,}")
    programs = [each.to_program() for each in inputs]
    assert race.ours("orders", walk, programs, per=total) == [total] * ROUNDS
    check_listing(programs[1], total)

    taken = min(total, race.size(10_000, 200))

    def first_sorts(graph):
        return list(islice(networkx.all_topological_sorts(graph), taken))

    listed, *repeats = race.peer("networkx", graph_of, first_sorts, inputs, per=taken)
    assert len(set(map(tuple, listed))) == taken and all(each == listed for each in repeats)
    for order in listed:
        check_indices(drawn, order)
    race.target_ratio(3_000, "orders", "networkx")

    blocks = f"vfr.orders(workloads.dag{arguments}.to_program())"
    first, whole = apart.ours(f"next({blocks})"), apart.ours(f"print(sum(map(len, {blocks})))")
    assert int(whole.output) == total
    race.series["orders"].megabytes = whole.megabytes
    measured = f"{figure(first.megabytes)} MB for one block, {figure(whole.megabytes)} MB for all"
    race.target("constant memory", measured, whole.megabytes < 1.25 * first.megabytes)


@pytest.mark.parametrize("degree", [3, 5])
def test_counts_are_right(degree):
    for seed in range(5):
        drawn = workloads.dag(20, degree / 19, seed)
        assert vfr.count(drawn.to_program()) == count_orders(drawn)


def count(program):
    try:
        return vfr.count(program, timeout=CAP)
    except vfr.LimitError as error:
        raise TimeoutError from error


def lecount(folder, drawn):
    matrix = np.zeros((drawn.n, drawn.n), int)
    matrix[tuple(drawn.before.T)] = 1
    np.savetxt(folder / "matrix.txt", matrix, "%d")
    return apart.run([os.environ["VFR_LECOUNT"], folder / "matrix.txt", "--algorithm=dp"], CAP)


@pytest.mark.skipif(not os.getenv("VFR_LECOUNT"), reason="VFR_LECOUNT does not name lecount")
@pytest.mark.parametrize("n", [40, 50])
@pytest.mark.parametrize("degree", [3, 5])
def test_count(race, tmp_path, degree, n):
    size = race.size(n, n // 2)
    race.describe(f"count, k={degree}", n, f"instances: {COUNTED}")
    arguments = [(size, degree / (size - 1), seed) for seed in range(COUNTED)]
    drawn = [workloads.dag(*each) for each in arguments]
    programs = [each.to_program() for each in (workloads.dag(12, 0.2, 0), *drawn)]
    counts = race.ours("count", count, programs)

    runs = list(map(partial(lecount, tmp_path), drawn))
    for ours, run in zip(counts, runs, strict=True):
        assert ours is None or run.output is None or ours == int(run.output)
    capped, peak = [run.output is None for run in runs], max(run.megabytes for run in runs)
    seconds = [run.seconds for run in runs]
    race.series["lecount"] = Series("lecount", False, [], seconds, capped, peak)

    if n == 50:
        race.target_ratio(5, "count", "lecount")
    if n == 50 and None not in counts:
        script = f"for each in {arguments}: print(vfr.count(workloads.dag(*each).to_program()))"
        run = apart.ours(script)
        assert list(map(int, run.output.split())) == counts
        race.series["count"].megabytes = run.megabytes
        measured = f"{figure(run.megabytes)} MB against {figure(peak)} MB"
        race.target("less memory than lecount", measured, run.megabytes < peak)
