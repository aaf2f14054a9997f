"""Constraints under construction, as tuples: an operator, then its arguments.

Two operators are the reader's own. `("doubt", why, f)` is `f`, held to conditional.
`("convention", why, wide, narrow)` is a wording that puzzle books often mean narrowly.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from vfr_fast.program.terms import CONNECTIVES, Constraint, Span
from vfr_fast.reading.grid.puzzle import Term, UnreadError, Value

Formula: TypeAlias = tuple[Any, ...]


def any_of(formulas: Iterable[Formula]) -> Formula:
    parts = tuple(formulas)
    if not parts:
        raise UnreadError("no values fit it")
    return parts[0] if len(parts) == 1 else ("or", *parts)


def all_of(formulas: Iterable[Formula]) -> Formula:
    parts = tuple(formulas)
    if not parts:
        raise UnreadError("it says nothing new")
    return parts[0] if len(parts) == 1 else ("and", *parts)


def same(a: Term, b: Term) -> Formula:
    if isinstance(a, Value) and isinstance(b, Value):
        if a is b:
            raise UnreadError(f"it names {a.label} twice")
        return "same", a, b
    value, positions = (a, b) if isinstance(a, Value) else (b, a)
    if not isinstance(value, Value) or isinstance(positions, Value):
        raise UnreadError("it relates two positions")
    return any_of(("position", value, position) for position in sorted(positions))


def may_coincide(a: Term, b: Term) -> bool:
    if isinstance(a, Value) and isinstance(b, Value):
        return a.category is not b.category
    return isinstance(a, Value) or isinstance(b, Value)


class Builder:
    """Turns formulas into constraints, and collects the doubts that they raise."""

    def __init__(self, narrow: bool) -> None:
        self.narrow = narrow
        self.doubts: list[str] = []

    def constraints(self, formula: Formula, span: Span) -> tuple[Constraint, ...]:
        whole = self.constraint(formula, span)
        if whole.op != "and":
            return (whole,)
        parts = (part for part in whole.args if isinstance(part, Constraint))
        return tuple(Constraint(op=part.op, args=part.args, span=span) for part in parts)

    def constraint(self, formula: Formula, span: Span | None, asserted: bool = True) -> Constraint:
        """Only where it is `asserted` is the wide reading of a convention the safer one."""
        op, *args = formula
        if op == "doubt":
            self.doubts.append(args[0])
            return self.constraint(args[1], span, asserted)
        if op == "convention":
            why, wide, narrow = args
            if self.narrow and asserted:
                self.doubts.append(why)
                return self.constraint(narrow, span, asserted)
            return self.constraint(wide, span, asserted)
        if op in CONNECTIVES:
            keeps = asserted and op in ("and", "or")
            parts = tuple(self.constraint(part, None, keeps) for part in args)
            return Constraint(op=op, args=parts, span=span)
        names = tuple(arg.name if isinstance(arg, Value) else arg for arg in args)
        return Constraint(op=op, args=names, span=span)
