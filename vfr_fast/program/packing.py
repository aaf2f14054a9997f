"""A program with numbers in place of names, as the C library takes it.

Packing is one node for each constraint as stated, so the verifier sees what the user wrote.
Looking the names up is also what finds an unknown name or a position out of range.
"""

import re
from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from vfr_fast.errors import InvalidError, LimitError, did_you_mean
from vfr_fast.limits import MAX_NESTING
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES, Constraint, Membership, Span

# The values of vfr_op in vfr.h.
OPCODES = {
    "before": 0, "after": 1, "position": 2, "type_before": 3, "next": 4, "adjacent": 5,
    "distance": 6, "between": 7, "within": 8, "not": 9, "and": 10, "or": 11, "xor": 12,
    "implies": 13,
}  # fmt: skip


class Packed(NamedTuple):
    """The fields of vfr_problem in vfr.h, each array as native 32-bit integers."""

    size: int
    nodes: bytes
    type_starts: bytes = b""
    type_members: bytes = b""


def int32s(values: Iterable[int]) -> bytes:
    return array("i", values).tobytes()


class Packer:
    """Packs constraints over one program's entities and types."""

    def __init__(
        self, entities: Sequence[str], types: Iterable[Membership], source: str | None
    ) -> None:
        self._source = source
        self._entities = {name: number for number, name in enumerate(entities)}
        if len(self._entities) < len(entities):
            twice = next(name for i, name in enumerate(entities) if self._entities[name] != i)
            raise InvalidError(f"the entity {twice!r} is listed twice", suggestion="list it once")
        self._members: dict[str, list[int]] = {}
        for membership in types:
            member = self.entity(membership.entity, membership.span)
            self._members.setdefault(membership.type, []).append(member)
        self._types = {name: number for number, name in enumerate(self._members)}

    def problem(self, constraints: Iterable[Constraint]) -> Packed:
        nodes = self.nodes(constraints)
        if not self._members:
            return Packed(len(self._entities), nodes)
        starts = accumulate(map(len, self._members.values()), initial=0)
        members = chain.from_iterable(self._members.values())
        return Packed(len(self._entities), nodes, int32s(starts), int32s(members))

    def nodes(self, constraints: Iterable[Constraint]) -> bytes:
        cells: list[int] = []
        for constraint in constraints:
            self._append(constraint, cells, None, 0)
        return int32s(cells)

    def entity(self, name: object, span: Span | None) -> int:
        if isinstance(name, str) and name in self._entities:
            return self._entities[name]
        hint = did_you_mean(str(name), self._entities) or "add it to entities(...)"
        raise self._invalid(span, name, f"unknown entity {name!r}", hint)

    def position(self, place: object, span: Span | None) -> int:
        size = len(self._entities)
        if isinstance(place, int) and 1 <= place <= size:
            return place
        hint = f"use a number from 1 to {size}"
        raise self._invalid(span, place, f"position {place!r} is out of range", hint)

    def _type(self, name: object, span: Span | None) -> int:
        if isinstance(name, str) and name in self._types:
            return self._types[name]
        hint = did_you_mean(str(name), self._types) or f"give it one with type(ENTITY, {name})"
        raise self._invalid(span, name, f"the type {name!r} has no members", hint)

    def _distance(self, gap: object, span: Span | None) -> int:
        if isinstance(gap, int) and gap >= 1:
            return min(gap, len(self._entities))  # Any longer gap is just as impossible.
        hint = "use a whole number; neighbours are at distance 1"
        raise self._invalid(span, gap, f"distance {gap!r} is out of range", hint)

    def _append(self, node: Constraint, cells: list[int], span: Span | None, depth: int) -> None:
        op, args, span = node.op, node.args, node.span or span
        if op in CONNECTIVES:
            if depth == MAX_NESTING:
                message = f"constraints are nested more than {MAX_NESTING} deep"
                raise LimitError("size", message, "state them as separate constraints")
            count = CONNECTIVES[op]
            if not args or count not in (None, len(args)):
                raise self._invalid(span, op, f"{op} takes {count or 'one or more'} constraint(s)")
            cells += (OPCODES[op], len(args), 0, 0)
            for arg in args:
                if not isinstance(arg, Constraint):
                    raise self._invalid(span, arg, f"{op} takes constraints, not {arg!r}")
                self._append(arg, cells, span, depth + 1)
            return
        signature = SIGNATURES[op]
        if len(args) != len(signature):
            usage = f"write {op}({', '.join(signature).upper()})"
            raise self._invalid(span, op, f"{op} takes {len(signature)} arguments", usage)
        cells.append(OPCODES[op])
        for kind, arg in zip(signature, args, strict=True):
            cells.append(_NUMBER_OF[kind](self, arg, span))
        if len(args) == 2:
            cells.append(0)

    def _invalid(
        self, span: Span | None, culprit: object, message: str, hint: str | None = None
    ) -> InvalidError:
        if span is None or self._source is None:
            return InvalidError(message, suggestion=hint)
        word = re.compile(rf"(?<!\w){re.escape(str(culprit))}(?!\w)").search(self._source, *span)
        return InvalidError.at(self._source, word.start() if word else span.start, message, hint)


_NUMBER_OF = {
    "entity": Packer.entity,
    "position": Packer.position,
    "type": Packer._type,
    "distance": Packer._distance,
}
