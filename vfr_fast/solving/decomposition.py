"""Splits a problem into independent choices, whose numbers of options multiply.

Picture a column for each entity, holding its position, at first 1 to n from left to right. Each
choice rearranges a run of columns, so making them all in turn gives every valid order once.
"""

from itertools import chain
from typing import NamedTuple

from vfr_fast._core.order import MAX_SEARCH_ENTITIES
from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.packing import Packed
from vfr_fast.solving.relations import Relations


class Merge(NamedTuple):
    """Unrelated parts, side by side, share out their positions in any way."""

    start: int
    sizes: list[int]


class Core(NamedTuple):
    """A problem that does not split. Its entities from `named` on stand for other parts."""

    start: int
    packed: Packed
    named: int


class Plan(NamedTuple):
    columns: list[int]
    choices: list[Merge | Core]


def plan(packed: Packed, deadline: Deadline) -> Plan | None:
    """None if the precedences have a cycle."""
    relations = Relations(packed, deadline)
    vertices = relations.sorted_vertices()
    if vertices is None:
        return None
    result = Plan([], [])
    if relations.anchored:
        parts = _unrelated(relations, vertices)
        anchored = [v for part in parts if not relations.anchored.isdisjoint(part) for v in part]
        _add_core(result, relations, anchored, packed.size)
        vertices = [v for part in parts if relations.anchored.isdisjoint(part) for v in part]
    pending = [vertices]
    while pending:
        deadline.remaining()
        vertices = pending.pop()
        size, tied = _size(relations, vertices), not relations.ties.keys().isdisjoint(vertices)
        if size < 2 and not tied:
            result.columns.extend(vertex for vertex in vertices if vertex < packed.size)
        elif len(parts := _unrelated(relations, vertices)) > 1:
            sizes = [_size(relations, part) for part in parts]
            result.choices.append(Merge(len(result.columns), sizes))
            pending += reversed(parts)
        elif not tied and len(parts := _successive(relations, vertices)) > 1:
            pending += reversed(parts)
        else:
            _add_core(result, relations, vertices, size)
    return result


def _size(relations: Relations, vertices: list[int]) -> int:
    return sum(vertex < relations.size for vertex in vertices)


def _add_core(result: Plan, relations: Relations, vertices: list[int], size: int) -> None:
    named = _size(relations, vertices)
    if named > MAX_SEARCH_ENTITIES:
        message = f"{named:,} entities have to be counted together"
        raise LimitError("size", message, f"the most is {MAX_SEARCH_ENTITIES:,}")
    groups = relations.twins(vertices)
    packed = relations.packed(vertices, groups, size)
    result.choices.append(Core(len(result.columns), packed, named))
    for group in groups:
        if len(group) > 1:
            result.choices.append(Merge(len(result.columns), [1] * len(group)))
        result.columns.extend(group)


def _unrelated(relations: Relations, vertices: list[int]) -> list[list[int]]:
    """The connected components, each in the order given."""
    roots = dict.fromkeys(vertices, -1)
    parts: dict[int, list[int]] = {}
    for root in vertices:
        if roots[root] < 0:
            roots[root], reached = root, [root]
            for v in reached:
                for other in chain(
                    relations.earlier[v], relations.later[v], relations.ties.get(v, ())
                ):
                    if roots.get(other) == -1:
                        roots[other] = root
                        reached.append(other)
        parts.setdefault(roots[root], []).append(root)
    return list(parts.values())


def _successive(relations: Relations, vertices: list[int]) -> list[list[int]]:
    """Cuts a topological order wherever all that is before the cut precedes all that is after.

    That is where each last vertex of one side has an edge to each first vertex of the other.
    """
    inside = set(vertices)
    earlier = {vertex: inside.intersection(relations.earlier[vertex]) for vertex in vertices}
    later = {vertex: inside.intersection(relations.later[vertex]) for vertex in vertices}
    waiting = {vertex: len(earlier[vertex]) for vertex in vertices}
    lasts: set[int] = set()
    firsts = {vertex for vertex in vertices if not waiting[vertex]}
    edges = 0
    parts: list[list[int]] = []
    for vertex in vertices:
        if edges == len(lasts) * len(firsts):
            parts.append([])
        parts[-1].append(vertex)
        for predecessor in earlier[vertex] & lasts:
            edges -= len(later[predecessor] & firsts)
            lasts.remove(predecessor)
        firsts.remove(vertex)
        lasts.add(vertex)
        for successor in later[vertex]:
            waiting[successor] -= 1
            if not waiting[successor]:
                edges += len(earlier[successor] & lasts)
                firsts.add(successor)
    return parts
