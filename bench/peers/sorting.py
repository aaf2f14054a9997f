"""Topological sorts of a `workloads.Precedences`. They ignore `position`, so they do less."""

from graphlib import TopologicalSorter

import numba
import numpy as np


def graphlib_build(drawn):
    sorter = TopologicalSorter()
    for entity in range(drawn.n):
        sorter.add(entity)
    for earlier, later in zip(*drawn.before.T.tolist(), strict=True):
        sorter.add(later, earlier)
    return sorter


def graphlib_solve(sorter):
    return list(sorter.static_order())


def compiled(drawn):
    return _kahn(drawn.n, drawn.before)


@numba.njit
def _kahn(n, before):
    waiting, starts = np.zeros(n, np.int32), np.zeros(n + 1, np.int32)
    for edge in range(len(before)):
        starts[before[edge, 0]] += 1
        waiting[before[edge, 1]] += 1
    for entity in range(n):
        starts[entity + 1] += starts[entity]
    later = np.empty(len(before), np.int32)
    for edge in range(len(before)):
        starts[before[edge, 0]] -= 1
        later[starts[before[edge, 0]]] = before[edge, 1]
    order, placed, done = np.empty(n, np.int32), 0, 0
    for entity in range(n):
        if waiting[entity] == 0:
            order[placed] = entity
            placed += 1
    while done < placed:
        for edge in range(starts[order[done]], starts[order[done] + 1]):
            waiting[later[edge]] -= 1
            if waiting[later[edge]] == 0:
                order[placed] = later[edge]
                placed += 1
        done += 1
    return order[:placed]
