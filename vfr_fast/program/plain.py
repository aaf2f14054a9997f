"""A short cut through the statements that make up most of any large program.

It reads constraints with lower-case keywords and no escape or comment inside, with one match for
each innermost constraint. It reports no error: it stops at the first statement that it does not
know, and the parser, which defines the language, reads that one.
"""

import re
from typing import Any

from pydantic import BaseModel

from vfr_fast.limits import MAX_NESTING
from vfr_fast.program.spelling import MAX_DIGITS
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES, Constraint, Span

_NAME = r'(?:\w++|"[^"\\\n\u00a0\u2007\u202f]++")'
_PIECE = re.compile(
    rf"\s*+((?:(?:{'|'.join(CONNECTIVES)})\()*+)"
    rf"({'|'.join(SIGNATURES)})\(({_NAME}), ?+({_NAME})(?:, ?+({_NAME}))?+\)(\)*+[,.])"
)
_WITH_NUMBER = {"position": 2, "distance": 3}  # The number is the last of so many arguments.
_NAMES = re.compile(rf"\(({_NAME}(?:,\s*+{_NAME})*+)\)")

_FIELDS = set(Constraint.model_fields)
_SLOTS = ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
_set_dict, _set_fields, _set_extra, _set_private = (vars(BaseModel)[s].__set__ for s in _SLOTS)
_new = object.__new__
_new_tuple = tuple.__new__


def _constraint(op: str, args: tuple[Any, ...], span: Span | None) -> Constraint:
    """What `model_construct` gives, in less than half the time that validating would take."""
    node = _new(Constraint)
    _set_dict(node, {"op": op, "args": args, "span": span})
    _set_fields(node, _FIELDS)
    _set_extra(node, None)
    _set_private(node, None)
    return node


def read_plain_names(source: str, offset: int) -> tuple[list[str], int] | None:
    """The names of a list such as `(a, b, c)` at `offset`, and the offset after it."""
    found = _NAMES.match(source, offset)
    if found is None:
        return None
    if '"' in found[1]:
        return [name.strip('"') for name in re.findall(_NAME, found[1])], found.end()
    return found[1].replace(",", " ").split(), found.end()


def read_plain_constraints(source: str, offset: int, constraints: list[Constraint]) -> int:
    """Appends the plain statements from `offset` on, and returns the offset after the last."""
    open_nodes: list[tuple[str, list[Constraint]]] = []
    start = end = offset
    match = _PIECE.match
    while found := match(source, end):
        connectives, op, first, second, third, tail = found.groups()
        end = found.end()
        first, second = first.strip('"'), second.strip('"')
        args: tuple[Any, ...] = (first, second, third.strip('"')) if third else (first, second)
        if op in _WITH_NUMBER:
            digits = third or found[4]
            plain = digits.isascii() and digits.isdigit() and len(digits) <= MAX_DIGITS
            if not plain or len(args) != _WITH_NUMBER[op]:
                break
            args = (*args[:-1], int(digits))
        if not open_nodes:
            start = found.start(1)
        if connectives:
            for connective in connectives[:-1].split("("):
                open_nodes.append((connective, []))
            if len(open_nodes) > MAX_NESTING:
                break
        if len(tail) > 1:
            if len(tail) > len(open_nodes) + 1:
                break
            for _ in tail[1:]:
                connective, operands = open_nodes.pop()
                op, args = connective, (*operands, _constraint(op, args, None))
        if open_nodes:
            if tail[-1] == ".":
                break
            open_nodes[-1][1].append(_constraint(op, args, None))
        elif tail[-1] == ".":
            constraints.append(_constraint(op, args, _new_tuple(Span, (start, end))))
            offset = end
        else:
            break
    return offset
