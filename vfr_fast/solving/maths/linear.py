"""Solves linear systems by Gauss-Jordan elimination in whole numbers."""

from fractions import Fraction
from math import gcd, lcm
from typing import Any, TypeAlias

from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import Expression
from vfr_fast.program.solutions import Multipliers, Point, Rational, Solutions
from vfr_fast.solving.maths.arithmetic import MAX_BITS, evaluate_at, sized, too_long, unknowns_in
from vfr_fast.solving.maths.expansion import Terms, linear_terms

MAX_UNKNOWNS = 500
ENGINE = "elimination"

# Linear terms that sum to zero. Under its index is how much of each equation went into them.
_Row: TypeAlias = dict[Any, int]
_Term: TypeAlias = tuple[str, ...]


def solve_linear(
    system: list[Terms], unknowns: list[str], wanted: tuple[Expression, ...], deadline: Deadline
) -> Solutions | None:
    """None if something nonlinear is asked about unknowns that the system leaves free."""
    if len(unknowns) > MAX_UNKNOWNS:
        message = f"the system has more than {MAX_UNKNOWNS} unknowns"
        raise LimitError("size", message, "split it into smaller ones")
    pivots: dict[_Term, _Row] = {}
    for index, terms in enumerate(system):
        row = _reduced(_whole(terms, index), pivots, deadline)
        if present := _terms(row):
            term = present[0]
            for other, above in pivots.items():
                if term in above:
                    pivots[other] = _eliminated(above, row, term, deadline)
            pivots[term] = row
        elif () in row:
            # The other equations in this sum are independent, so none of them can be spared.
            return Solutions(ENGINE, (), refuting=_multipliers(row))

    def point(raised: _Term | None = None) -> Point:
        values = _values(pivots, unknowns, raised)
        return Point({**values}, tuple([evaluate_at(each, values, deadline) for each in wanted]))

    fixing: dict[Expression, Multipliers] = {}
    for expression in wanted:
        rows = {(name,): pivots.get((name,), {}) for name in unknowns_in(expression)}
        if len(pivots) < len(unknowns) and any(len(_terms(row)) != 1 for row in rows.values()):
            asked = linear_terms(expression, deadline)
            if asked is None:
                return None
            row = _reduced(_whole(asked, None), pivots, deadline)
            if free := _terms(row):
                if not all(_is_linear(each, deadline) for each in wanted):
                    return None
                return Solutions(ENGINE, (point(), point(free[0])), complete=False)
            fixing[expression] = _multipliers(row)
        else:
            for term, row in rows.items():
                fixing[term] = _multipliers(row)
    return Solutions(ENGINE, (point(),), True, fixing)


def _is_linear(expression: Expression, deadline: Deadline) -> bool:
    return linear_terms(expression, deadline) is not None


def _whole(terms: Terms, index: int | None) -> _Row:
    row: dict[Any, Any] = {**terms, index: 1}
    if Fraction not in map(type, terms.values()):
        return row
    scale = 1
    for coefficient in terms.values():
        scale = int(sized(lcm(scale, coefficient.denominator)))
    return {key: int(value * scale) for key, value in row.items()}


def _terms(row: _Row) -> list[_Term]:
    return [key for key in row if key and type(key) is tuple]


def _multipliers(row: _Row) -> Multipliers:
    return {key: value for key, value in row.items() if type(key) is int}


def _reduced(row: _Row, pivots: dict[_Term, _Row], deadline: Deadline) -> _Row:
    for term, pivot in pivots.items():
        if term in row:
            row = _eliminated(row, pivot, term, deadline)
    return row


def _eliminated(row: _Row, pivot: _Row, term: _Term, deadline: Deadline) -> _Row:
    deadline.remaining()
    keep, take = pivot[term], row[term]
    if keep.bit_length() > MAX_BITS or take.bit_length() > MAX_BITS:
        raise too_long()
    result = {key: keep * value for key, value in row.items()}
    for key, value in pivot.items():
        if total := result.get(key, 0) - take * value:
            result[key] = total
        else:
            del result[key]
    common = gcd(*result.values())
    return result if common == 1 else {key: value // common for key, value in result.items()}


def _values(
    pivots: dict[_Term, _Row], unknowns: list[str], raised: _Term | None
) -> dict[str, Rational]:
    """The solution in which every free unknown is 0, except that `raised` is 1."""
    values: dict[str, Rational] = dict.fromkeys(unknowns, 0)
    if raised:
        values[raised[0]] = 1
    for term, row in pivots.items():
        total = -row.get((), 0) - (row.get(raised, 0) if raised else 0)
        whole, rest = divmod(total, row[term])
        values[term[0]] = sized(Fraction(total, row[term]) if rest else whole)
    return values
