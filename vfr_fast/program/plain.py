"""A short cut through the statements that make up most of any large program.

It reads constraints, types and facts with no escape or comment inside. It reports no error: it
stops at the first statement that it does not know, and the parser, which defines the language,
reads that one.
"""

import re
from collections import deque
from functools import lru_cache
from itertools import repeat
from typing import Any

from pydantic import BaseModel

from vfr_fast.limits import MAX_NESTING
from vfr_fast.program.spelling import CONSTRAINT_WORDS, RESERVED_WORDS, number_or_name
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES, Atom, Constraint, Membership, Span

_NAME = r'(?:\w++|"[^"\\\n\u00a0\u2007\u202f]++")'
_GAP = r"\s*+(?:%[^\n]*+\s*+)*+"
_LIST = rf"\(\s*+({_NAME}(?:,\s*+{_NAME})*+)\s*+\)"
_NAMES = re.compile(_LIST)
_spellings = re.compile(_NAME).findall
_FACT = re.compile(rf"{_GAP}(\w++){_LIST}\.")
# An innermost constraint with the brackets that open before it and close after it, or nothing.
_PIECE = re.compile(
    rf"{_GAP}((?:\w++\( *+){{1,{MAX_NESTING + 1}}}+)"
    rf"({_NAME}), *+({_NAME})(?:, *+({_NAME}))?+ *+\)(\)*+[,.])|"
)
_WITH_NUMBER = {"position": 2, "distance": 3}  # The number is the last of so many arguments.
_KEYWORDS = frozenset((*CONSTRAINT_WORDS, *RESERVED_WORDS, "entities", "entity", "type"))

_set_dict = vars(BaseModel)["__dict__"].__set__
_OTHER_SLOTS = [
    (vars(BaseModel)["__pydantic_fields_set__"].__set__, set(Constraint.model_fields)),
    (vars(BaseModel)["__pydantic_extra__"].__set__, None),
    (vars(BaseModel)["__pydantic_private__"].__set__, None),
]


def read_plain_names(source: str, offset: int) -> tuple[list[str], int] | None:
    """The names of a list such as `(a, b, c)` at `offset`, and the offset after it."""
    found = _NAMES.match(source, offset)
    return None if found is None else (_names(found[1]), found.end())


def read_plain_statements(
    source: str,
    offset: int,
    constraints: list[Constraint],
    types: list[Membership],
    facts: list[Atom],
) -> int:
    """Appends a run of plain statements from `offset` on, and returns the offset after it."""
    offset = _read_constraints(source, offset, constraints)
    while found := _FACT.match(source, offset):
        predicate, span = found[1], Span(found.start(1), found.end())
        keyword = predicate.lower()
        if keyword not in _KEYWORDS:
            args = tuple(map(_constant, _spellings(found[2])))
            facts.append(Atom(predicate=predicate, args=args, span=span))
        elif keyword == "type" and len(names := _names(found[2])) == 2:
            types.append(Membership(entity=names[0], type=names[1], span=span))
        else:
            break
        offset = span.end
    return offset


def _names(text: str) -> list[str]:
    if '"' in text:
        return [name.strip('"') for name in _spellings(text)]
    return text.replace(",", " ").split()


def _constant(spelling: str) -> str | int:
    return spelling[1:-1] if spelling[0] == '"' else number_or_name(spelling)


@lru_cache(maxsize=256)
def _opening(text: str) -> tuple[tuple[str, ...], str] | None:
    """The connectives and the constraint that a text such as `or(not(before(` opens."""
    *connectives, op = text.lower().replace("(", " ").split()
    known = op in SIGNATURES and all(word in CONNECTIVES for word in connectives)
    return (tuple(connectives), op) if known else None


def _read_constraints(source: str, offset: int, constraints: list[Constraint]) -> int:
    nodes: list[Constraint] = []
    fields: list[dict[str, Any]] = []
    unclosed: list[tuple[str, list[Constraint]]] = []
    new, new_tuple = object.__new__, tuple.__new__
    start = offset
    for found in _PIECE.finditer(source, offset):
        head, first, second, third, tail = found.groups()
        opening = head and _opening(head)
        if not opening:
            break
        connectives, op = opening
        args: tuple[Any, ...]
        if third is None:
            args = (first.strip('"'), second.strip('"'))
        else:
            args = (first.strip('"'), second.strip('"'), third.strip('"'))
        if op in _WITH_NUMBER:
            number = number_or_name(third or second)
            if type(number) is str or len(args) != _WITH_NUMBER[op]:
                break
            args = (*args[:-1], number)
        if not unclosed:
            start = found.start(1)
        if connectives:
            for connective in connectives:
                unclosed.append((connective, []))
            if len(unclosed) > MAX_NESTING:
                break
        node = new(Constraint)
        nodes.append(node)
        if len(tail) > 1:
            if len(tail) > len(unclosed) + 1:
                break
            for _ in tail[1:]:
                fields.append({"op": op, "args": args, "span": None})
                op, operands = unclosed.pop()
                operands.append(node)
                args, node = tuple(operands), new(Constraint)
                nodes.append(node)
            tail = tail[-1]
        if unclosed and tail == ",":
            fields.append({"op": op, "args": args, "span": None})
            unclosed[-1][1].append(node)
        elif not unclosed and tail == ".":
            offset = found.end()
            fields.append({"op": op, "args": args, "span": new_tuple(Span, (start, offset))})
            constraints.append(node)
        else:
            break
    if fields:
        _fill(nodes, fields)
    return offset


def _fill(nodes: list[Constraint], fields: list[dict[str, Any]]) -> None:
    """What `model_construct` does to each node, in a fraction of the time of validating it."""
    deque(map(_set_dict, nodes, fields), maxlen=0)
    for set_slot, value in _OTHER_SLOTS:
        deque(map(set_slot, nodes, repeat(value)), maxlen=0)
