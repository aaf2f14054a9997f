"""Checks the sums of equations by which a linear system fixes a value, or refutes itself."""

from collections.abc import Iterable
from typing import Any

from vfr_fast.certifying.maths.evaluator import Symbolic, value_of
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import OPERATORS, Equations, Expression
from vfr_fast.program.solutions import Multipliers, Rational, Solutions


class _Polynomial(Symbolic):
    """Its keys are products of unknowns: "x", "x x y", and "" for the constant term."""

    __slots__ = ("deadline", "terms")

    def __init__(self, terms: dict[str, Rational], deadline: Deadline) -> None:
        self.terms, self.deadline = terms, deadline

    def __add__(self, other: Any, sign: int = 1) -> Any:
        terms = self.terms.copy()
        if type(other) is not _Polynomial:
            terms[""] = terms.get("", 0) + sign * other
            return _Polynomial(terms, self.deadline)
        for key, value in other.terms.items():
            terms[key] = terms.get(key, 0) + sign * value
        return _Polynomial(terms, self.deadline) if all(terms.values()) else self._simplest(terms)

    def __mul__(self, other: Any) -> Any:
        terms: dict[str, Rational] = {}
        if type(other) is not _Polynomial:
            for key, value in self.terms.items():
                terms[key] = value * other
            return _Polynomial(terms, self.deadline) if other else 0
        for left, a in self.terms.items():
            self.deadline.remaining()
            for right, b in other.terms.items():
                key = " ".join(sorted(f"{left} {right}".split()))
                terms[key] = terms.get(key, 0) + a * b
        return self._simplest(terms)

    def __sub__(self, other: Any) -> Any:
        return self.__add__(other, -1)

    def __rsub__(self, other: Any) -> Any:
        return self * -1 + other

    def __neg__(self) -> Any:
        return self * -1

    __radd__ = __add__
    __rmul__ = __mul__

    def _simplest(self, terms: dict[str, Rational]) -> Any:
        terms = {key: value for key, value in terms.items() if value}
        return _Polynomial(terms, self.deadline) if any(terms) else terms.get("", 0)


def check_sums(
    problem: Equations, unknowns: Iterable[str], solutions: Solutions, deadline: Deadline
) -> None:
    """Given one solution, this shows that no other gives another answer."""
    symbols = {name: _Polynomial({name: 1}, deadline) for name in unknowns}

    def expanded(expression: Expression) -> dict[str, Rational]:
        value = value_of(expression, symbols, deadline)
        return value.terms if type(value) is _Polynomial else {"": value}

    zeros = [expanded((*left, *right, "-")) for left, right, _ in problem.equations]

    def summed(multipliers: Multipliers) -> dict[str, Rational]:
        deadline.remaining()
        total: dict[str, Rational] = {}
        for index, multiplier in multipliers.items():
            if not 0 <= index < len(zeros):
                raise VerificationError("a sum names an equation that there is not")
            for key, value in zeros[index].items():
                total[key] = total.get(key, 0) + multiplier * value
        return {key: value for key, value in total.items() if value}

    if not solutions.points:
        if summed(solutions.refuting or {}).keys() != {""}:
            raise VerificationError("the equations were not shown to contradict each other")
        return
    fixing = solutions.fixing or {}
    for expression in problem.wanted:
        parts = {(item,) for item in expression if type(item) is str and item not in OPERATORS}
        for part in [expression] if expression in fixing else parts:
            if not _is_multiple(summed(fixing.get(part, {})), expanded(part)):
                raise VerificationError("the equations were not shown to fix what is asked")


def _is_multiple(zero: dict[str, Rational], asked: dict[str, Rational]) -> bool:
    """Whether, constants apart, `asked` is a multiple of something that is zero."""
    for lead, scale in asked.items():
        if lead and scale:
            factor = zero.get(lead, 0)
            return bool(factor) and all(
                zero.get(key, 0) * scale == asked.get(key, 0) * factor
                for key in zero | asked
                if key
            )
    return True
