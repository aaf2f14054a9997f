"""A problem as a precedence graph, and the constraints that are not edges of it.

Vertices below `size` are the entities. A type in a rule adds a gate before or after its members,
which takes up no position, so that the rule is one edge.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain

from vfr_fast.limits import Deadline
from vfr_fast.program.packing import OPCODES, Packed, int32s
from vfr_fast.solving.nodes import NODE, members, split

Node = tuple[int, ...]

_BEFORE, _AFTER, _TYPE_BEFORE = OPCODES["before"], OPCODES["after"], OPCODES["type_before"]
_NOT, _AND = OPCODES["not"], OPCODES["and"]
_ENTITY_COUNTS = {
    OPCODES[op]: count
    for count, ops in enumerate(
        ["position within", "before after next adjacent distance same offset", "between"], 1
    )
    for op in ops.split()
}
# These depend on how many positions other entities take up.
_COUNTING_POSITIONS = {
    OPCODES[op] for op in ("position", "within", "next", "adjacent", "distance", "offset")
}


class Relations:
    """`others` lists each remaining constraint under one of its entities, `ties` links the
    entities that share one, and `anchored` has an entity of each that counts positions."""

    def __init__(self, packed: Packed, deadline: Deadline) -> None:
        self.size = packed.size
        self.earlier: list[list[int]] = [[] for _ in range(self.size)]
        self.later: list[list[int]] = [[] for _ in range(self.size)]
        self.others: dict[int, list[Node]] = {}
        self.ties: dict[int, list[int]] = {}
        self.anchored: set[int] = set()
        self._members_of = partial(members, packed)
        self._gates: dict[tuple[int, bool], int] = {}
        pending = split(packed.nodes)
        while pending:
            deadline.remaining()
            constraint = pending.pop()
            if NODE.unpack_from(constraint)[0] == _AND:
                pending += split(constraint[NODE.size :])
            else:
                self._add(list(NODE.iter_unpack(constraint)))

    def _add(self, nodes: list[Node]) -> None:
        op, a, b, _ = nodes[-1]
        negated = len(nodes) == 2 and nodes[0][0] == _NOT and a != b
        if op in (_BEFORE, _AFTER) and (len(nodes) == 1 or negated):
            self._link(*((a, b) if (op == _BEFORE) != negated else (b, a)))
        elif op == _TYPE_BEFORE and len(nodes) == 1:
            self._link(self._gate(a, after=True), self._gate(b, after=False))
        else:
            first, *rest = chain.from_iterable(map(self._entities_of, nodes))
            self.others.setdefault(first, []).extend(nodes)
            self.ties.setdefault(first, []).extend(rest)
            for entity in rest:
                self.ties.setdefault(entity, []).append(first)
            if any(node[0] in _COUNTING_POSITIONS for node in nodes):
                self.anchored.add(first)

    def _link(self, first: int, second: int) -> None:
        self.later[first].append(second)
        self.earlier[second].append(first)

    def _gate(self, kind: int, after: bool) -> int:
        if (kind, after) not in self._gates:
            gate = self._gates[kind, after] = len(self.later)
            self.earlier.append([])
            self.later.append([])
            for member in self._members_of(kind):
                self._link(*((member, gate) if after else (gate, member)))
        return self._gates[kind, after]

    def _entities_of(self, node: Node) -> Sequence[int]:
        if node[0] == _TYPE_BEFORE:
            return [*self._members_of(node[1]), *self._members_of(node[2])]
        return node[1 : 1 + _ENTITY_COUNTS.get(node[0], 0)]

    def sorted_vertices(self) -> list[int] | None:
        """A topological order, or None if there is a cycle."""
        waiting = list(map(len, self.earlier))
        vertices = [vertex for vertex, count in enumerate(waiting) if not count]
        for vertex in vertices:
            for successor in self.later[vertex]:
                waiting[successor] -= 1
                if not waiting[successor]:
                    vertices.append(successor)
        return vertices if len(vertices) == len(waiting) else None

    def twins(self, vertices: list[int]) -> list[list[int]]:
        """The entities, in groups whose members can trade places in any order."""
        inside = frozenset(vertices)
        groups: dict[object, list[int]] = {}
        for entity in sorted(vertex for vertex in vertices if vertex < self.size):
            key = inside.intersection(self.earlier[entity]), inside.intersection(self.later[entity])
            groups.setdefault(entity if entity in self.ties else key, []).append(entity)
        return list(groups.values())

    def packed(self, vertices: list[int], groups: list[list[int]], size: int) -> Packed:
        """The constraints on some vertices, with each group of twins kept in its listed order."""
        numbers = {entity: number for number, entity in enumerate(chain.from_iterable(groups))}
        inside, firsts = set(vertices), {group[0] for group in groups}
        nodes: list[Node] = []
        types: dict[int, int] = {}
        for group in groups:
            last = numbers[group[-1]]
            nodes += [(_BEFORE, twin, twin + 1, 0) for twin in range(numbers[group[0]], last)]
            successors = firsts.intersection(self._entities_after(group[0], inside))
            nodes += [(_BEFORE, last, numbers[successor], 0) for successor in sorted(successors)]
            for op, *args in self.others.get(group[0], ()):
                if op == _TYPE_BEFORE:
                    args[:2] = [types.setdefault(kind, len(types)) for kind in args[:2]]
                count = _ENTITY_COUNTS.get(op, 0)
                nodes.append((op, *(numbers[entity] for entity in args[:count]), *args[count:]))
        by_type = [[numbers[member] for member in self._members_of(kind)] for kind in types]
        return Packed(
            size,
            int32s(chain.from_iterable(nodes)),
            int32s(accumulate(map(len, by_type), initial=0)),
            int32s(chain.from_iterable(by_type)),
        )

    def _entities_after(self, vertex: int, inside: set[int]) -> Iterator[int]:
        """Looks through gates, of which at most two come in a row."""
        for successor in inside.intersection(self.later[vertex]):
            if successor < self.size:
                yield successor
            else:
                yield from self._entities_after(successor, inside)
