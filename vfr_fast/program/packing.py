"""A program with numbers in place of names, as the C library takes it.

Packing is one node for each constraint as stated, so the verifier sees what the user wrote.
Looking the names up is also what finds an unknown name or a position out of range.
"""

import re
import struct
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_ENTITIES, MAX_NESTING
from vfr_fast.program.spelling import (
    LONGEST_SHOWN,
    check_digits,
    closest,
    is_digits,
    is_word,
    quoted,
    shortened,
)
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES, Constraint, Group, Membership, Span, Var

# The values of vfr_op in vfr.h.
OPCODES = {
    "before": 0, "after": 1, "position": 2, "type_before": 3, "next": 4, "adjacent": 5,
    "distance": 6, "between": 7, "within": 8, "same": 9, "offset": 10, "not": 11, "and": 12,
    "or": 13, "xor": 14, "implies": 15,
}  # fmt: skip

_OVER_TWO_ENTITIES = frozenset(op for op in SIGNATURES if SIGNATURES[op] == ("entity", "entity"))

# What follows any argument, and what follows a position or a distance.
_ARGUMENT = r'["”“]?\s*[,)]'
_NUMBER = r'["”“]?\s*(?:\)|,\s*(?i:reverse))'


class Packed(NamedTuple):
    """The fields of vfr_problem in vfr.h, each array as native 32-bit integers."""

    size: int
    nodes: bytes
    type_starts: bytes = b""
    type_members: bytes = b""
    groups: int = 1

    @property
    def width(self) -> int:
        """The number of positions."""
        return self.size // self.groups


def int32s(values: Iterable[int]) -> bytes:
    return array("i", values).tobytes()


def too_deep() -> LimitError:
    message = f"constraints are nested more than {MAX_NESTING} deep"
    return LimitError("size", message, "state them as separate constraints")


def too_many_entities() -> LimitError:
    message = f"the program has more than {MAX_ENTITIES:,} entities"
    return LimitError("size", message, "split it into independent parts")


class _Indices(Mapping[str, int]):
    """The names "0", "1", ... of entities that are only numbered."""

    def __init__(self, size: int) -> None:
        self._size = size

    def __getitem__(self, name: object) -> int:
        if isinstance(name, str) and is_digits(name) and len(name) <= len(str(self._size)):
            index = int(name)
            if index < self._size and str(index) == name:
                return index
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return map(str, range(self._size))

    def __len__(self) -> int:
        return self._size


class Packer:
    """Packs constraints over one program's entities and types.

    A number where an entity or a type is expected is that name.
    """

    def __init__(
        self,
        entities: Sequence[str],
        types: Iterable[Membership],
        source: str | None,
        groups: Sequence[Group] = (),
    ) -> None:
        if len(entities) > MAX_ENTITIES:
            raise too_many_entities()
        self._source = source
        self._groups = groups
        self._width = len(groups[0].members if groups else entities)
        self._entities: Mapping[Any, int] = {name: i for i, name in enumerate(entities)}
        if len(self._entities) < len(entities):
            twice = next(name for i, name in enumerate(entities) if self._entities[name] != i)
            raise InvalidError(f"the entity {twice!r} is listed twice", suggestion="list it once")
        self._members: dict[str, list[int]] = {}
        for membership in types:
            member = self.entity(membership.entity, membership.span)
            self._members.setdefault(membership.type, []).append(member)
        self._types = {name: number for number, name in enumerate(self._members)}

    @classmethod
    def over_indices(cls, size: int, source: str | None) -> "Packer":
        packer = cls((), (), source)
        packer._entities = _Indices(size)
        packer._width = size
        return packer

    def problem(self, constraints: Iterable[Constraint]) -> Packed:
        size, nodes, groups = len(self._entities), self.nodes(constraints), len(self._groups) or 1
        if not self._members:
            return Packed(size, nodes, groups=groups)
        starts = accumulate(map(len, self._members.values()), initial=0)
        members = chain.from_iterable(self._members.values())
        return Packed(size, nodes, int32s(starts), int32s(members), groups)

    def nodes(self, constraints: Iterable[Constraint]) -> bytes:
        cells: list[int] = []
        self._append(constraints, cells, None, 0)
        return struct.pack(f"{len(cells)}i", *cells)

    def check(self, constraint: Constraint, span: Span | None) -> None:
        """Raises what packing would, placed at `span` if the constraint has none of its own."""
        self._append((constraint,), [], span, 0)

    def argument(self, kind: str, arg: object, span: Span | None) -> int:
        """The number for one argument of a constraint; `kind` is a word of SIGNATURES."""
        if type(arg) is Var:
            raise self.misplaced_variable(arg.var, span)
        if type(arg) is Constraint:
            hint = "only not, and, or, xor and implies take constraints"
            raise self.invalid(span, arg.op, f"a constraint stands in place of the {kind}", hint)
        if type(arg) is int:
            check_digits(arg)
        return _NUMBER_OF[kind](self, arg, span)

    def entity(self, name: object, span: Span | None) -> int:
        number = self._entities.get(str(name))
        if number is not None:
            return number
        if isinstance(self._entities, _Indices):
            hint = f"use a number from 0 to {len(self._entities) - 1}"
        else:
            home = "a group" if self._groups else "entities(...)"
            hint = closest(str(name), self._entities) or f"add it to {home}"
        message = f"unknown entity {shortened(str(name))!r}"
        raise self.invalid(span, name, message, hint, _ARGUMENT)

    def position(self, place: object, span: Span | None) -> int:
        size = self._width
        if isinstance(place, int) and 1 <= place <= size:
            return place
        message = f"position {_fault(place)}"
        raise self.invalid(span, place, message, f"use a number from 1 to {size}", _NUMBER)

    def group(self, name: str | None, span: Span | None) -> None:
        """Checks the group that a question names, or that it need name none."""
        names = [group.name for group in self._groups]
        if name is None and len(names) > 1:
            hint = f"write at(POSITION, GROUP), with one of {shortened(', '.join(names))}"
            raise self.invalid(span, "at", "each position holds a member of every group", hint)
        if name is not None and name not in names:
            hint = closest(name, names) or "declare it with group(NAME, MEMBER, MEMBER, ...)"
            raise self.invalid(span, name, f"unknown group {shortened(name)!r}", hint, _ARGUMENT)

    def _type(self, name: object, span: Span | None) -> int:
        name = str(name)
        if name in self._types:
            return self._types[name]
        shown = shortened(name)
        spelled = shown if is_word(shown) else quoted(shown)
        hint = closest(name, self._types) or f"give it one with type(ENTITY, {spelled})"
        raise self.invalid(span, name, f"the type {shown!r} has no members", hint, _ARGUMENT)

    def _distance(self, gap: object, span: Span | None) -> int:
        if isinstance(gap, int) and gap >= 1:
            return min(gap, self._width)  # Any longer gap is just as impossible.
        hint = "use a whole number; neighbours are at distance 1"
        raise self.invalid(span, gap, f"distance {_fault(gap)}", hint, _NUMBER)

    def _offset(self, gap: object, span: Span | None) -> int:
        if isinstance(gap, int):
            return max(-self._width, min(gap, self._width))
        raise self.invalid(span, gap, f"offset {_fault(gap)}", "count it in positions", _NUMBER)

    def _append(
        self, nodes: Iterable[Constraint], cells: list[int], span: Span | None, depth: int
    ) -> None:
        numbers = self._entities
        for node in nodes:
            op, args = node.op, node.args
            try:
                if op in _OVER_TWO_ENTITIES:
                    first, second = args
                    cells += (OPCODES[op], numbers[first], numbers[second], 0)
                    continue
                if op == "between":
                    first, second, third = args
                    cells += (OPCODES[op], numbers[first], numbers[second], numbers[third])
                    continue
                if op == "distance":
                    first, second, gap = args
                    if type(gap) is int and 0 < gap < self._width:
                        cells += (OPCODES[op], numbers[first], numbers[second], gap)
                        continue
            except (KeyError, ValueError):
                pass  # The general case below says what is wrong.
            place = node.span or span
            if op in CONNECTIVES:
                if depth == MAX_NESTING:
                    raise too_deep()
                cells += (OPCODES[op], len(args), 0, 0)
                self._append(self._operands(op, args, place), cells, place, depth + 1)
            else:
                cells += self._leaf(op, args, place)

    def _operands(self, op: str, args: tuple[Any, ...], span: Span | None) -> Iterable[Constraint]:
        count = CONNECTIVES[op]
        if not args or (count and count != len(args)):
            message = f"{op} takes {count or 'one or more'} constraint(s)"
            raise self.invalid(span, op, message, f"write {op}({'C' if count == 1 else 'C, D'})")
        for arg in args:
            if type(arg) is not Constraint:
                raise self.invalid(span, arg, f"{op} takes constraints, not {arg!r}")
        return args

    def _leaf(self, op: str, args: tuple[Any, ...], span: Span | None) -> list[int]:
        signature = SIGNATURES[op]
        if len(args) != len(signature):
            raise self.wrong_arity(op, signature, span)
        cells = [OPCODES[op], 0, 0, 0]
        for index, arg in enumerate(args):
            cells[index + 1] = self.argument(signature[index], arg, span)
        return cells

    def wrong_arity(self, name: str, signature: Sequence[str], span: Span | None) -> InvalidError:
        usage = f"write {name}({', '.join(signature).upper()})"
        return self.invalid(span, name, f"{name} takes {len(signature)} argument(s)", usage)

    def misplaced_variable(self, name: str, span: Span | None) -> InvalidError:
        return self.invalid(span, name, f"the variable {name} is outside a rule", "use a name")

    def invalid(
        self,
        span: Span | None,
        culprit: object,
        message: str,
        hint: str | None = None,
        then: str = "",
    ) -> InvalidError:
        """An error placed at the culprit, if the span spells it, and otherwise at the span.

        `then` is a pattern for what follows the culprit, which tells it from a namesake.
        """
        if span is None or self._source is None:
            return InvalidError(message, suggestion=hint)
        spelled = re.escape(str(culprit)[:LONGEST_SHOWN])
        word = re.compile(rf"(?<!\w){spelled}(?!\w){then}").search(self._source, *span)
        return InvalidError.at(self._source, word.start() if word else span.start, message, hint)


def _fault(number: object) -> str:
    if isinstance(number, int):
        check_digits(number)
        return f"{number} is out of range"
    return f"{shortened(str(number))!r} is not a whole number"


_NUMBER_OF = {
    "entity": Packer.entity,
    "position": Packer.position,
    "type": Packer._type,
    "distance": Packer._distance,
    "offset": Packer._offset,
}
