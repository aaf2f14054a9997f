"""Exact substitution of irrational solutions, and a count of the solutions in one unknown."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from math import gcd, lcm
from typing import Any

from vfr_fast.certifying.maths.evaluator import Symbolic, UnsupportedError, value_of
from vfr_fast.certifying.maths.sturm import (
    Polynomial,
    common_factor,
    plus,
    remainder,
    sign_at,
    signs_at_roots,
    times,
    trimmed,
)
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import Equations
from vfr_fast.program.solutions import Coefficients, Extension, Number, Point, Root


class _Line:
    """Quotients of polynomials in a free variable. It notes everything that is divided by."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.divisors: list[Polynomial] = []

    def element(self, coefficients: Coefficients) -> _Quotient:
        scale = lcm(*(each.denominator for each in coefficients))
        return self.quotient(trimmed(int(each * scale) for each in coefficients), [scale])

    def quotient(self, top: Polynomial, bottom: Polynomial) -> _Quotient:
        common = gcd(*top, *bottom) or 1
        return _Quotient(self, [x // common for x in top], [x // common for x in bottom])

    def divide_by(self, divisor: Polynomial) -> None:
        self.divisors.append(divisor)

    def sign(self, polynomial: Polynomial) -> int:
        raise UnsupportedError("a free variable has no sign")

    def root(self, radicand: _Quotient, order: int) -> _Quotient:
        raise UnsupportedError("a root of a free variable is not a quotient")


class _Field(_Line):
    """The same, with the variable at one real root. Its polynomial need not be irreducible."""

    def __init__(self, extension: Extension, deadline: Deadline) -> None:
        super().__init__(deadline)
        _check_isolated(extension.generator, deadline)
        self._modulus = list(extension.generator.polynomial)
        self._between = extension.generator.low, extension.generator.high
        self._radicals = [self.element(each) for each in extension.radicals]

    def quotient(self, top: Polynomial, bottom: Polynomial) -> _Quotient:
        top, top_scale = remainder(top, self._modulus, self.deadline)
        bottom, bottom_scale = remainder(bottom, self._modulus, self.deadline)
        return super().quotient(times(top, [bottom_scale]), times(bottom, [top_scale]))

    def divide_by(self, divisor: Polynomial) -> None:
        if not self.sign(divisor):
            raise VerificationError("a solution makes a denominator zero")

    def sign(self, polynomial: Polynomial) -> int:
        if len(polynomial) < 2:
            return sign_at(polynomial, 0)
        return signs_at_roots(self._modulus, polynomial, self.deadline, self._between)

    def root(self, radicand: _Quotient, order: int) -> _Quotient:
        for radical in self._radicals:
            power = reduce(lambda a, b: a * b, [radical] * order)
            if not (power - radicand).sign() and (order % 2 or radical.sign() >= 0):
                return radical
        raise VerificationError("a root has no confirmed value at a solution")


class _Quotient(Symbolic):
    def __init__(self, field: _Line, top: Polynomial, bottom: Polynomial) -> None:
        self.field, self.top, self.bottom = field, top, bottom

    def _like(self, other: Any) -> _Quotient:
        return other if isinstance(other, _Quotient) else self.field.element((other,))

    def __add__(self, other: Any) -> _Quotient:
        that = self._like(other)
        if self.bottom == that.bottom:
            return self.field.quotient(plus(self.top, that.top), self.bottom)
        top = plus(times(self.top, that.bottom), times(that.top, self.bottom))
        return self.field.quotient(top, times(self.bottom, that.bottom))

    def __mul__(self, other: Any) -> _Quotient:
        that = self._like(other)
        return self.field.quotient(times(self.top, that.top), times(self.bottom, that.bottom))

    def __neg__(self) -> _Quotient:
        return _Quotient(self.field, [-x for x in self.top], self.bottom)

    def __sub__(self, other: Any) -> _Quotient:
        return self + -self._like(other)

    def __rsub__(self, other: Any) -> _Quotient:
        return -self + self._like(other)

    __radd__ = __add__
    __rmul__ = __mul__

    def reciprocal(self) -> _Quotient:
        self.field.divide_by(self.top)
        return _Quotient(self.field, self.bottom, self.top)

    def root(self, order: int) -> _Quotient:
        return self.field.root(self, order)

    def magnitude(self) -> _Quotient:
        return -self if self.sign() < 0 else self

    def sign(self) -> int:
        return self.field.sign(self.top) * self.field.sign(self.bottom)


def check_extension(
    problem: Equations, point: Point, extension: Extension, deadline: Deadline
) -> None:
    field = _Field(extension, deadline)
    one = field.element((1,))
    values: dict[str, Any] = dict(point.values)
    for name, number in point.values.items():
        if isinstance(number, Root):
            values[name] = field.element(extension.unknowns.get(name, ()))
            _check_equal(values[name], number)
    for left, right, _ in problem.equations:
        _check_equal(one * value_of((*left, *right, "-"), values, deadline, one), 0)
    for expression, number in zip(problem.wanted, point.wanted, strict=True):
        _check_equal(one * value_of(expression, values, deadline), number)


def _check_equal(value: _Quotient, number: Number) -> None:
    if isinstance(number, Root):
        _check_isolated(number, value.field.deadline)
        image = value * 0
        for coefficient in reversed(number.polynomial):
            image = image * value + coefficient
        equal = not image.sign() and (value - number.low).sign() > 0 > (value - number.high).sign()
    else:
        equal = not (value - number).sign()
    if not equal:
        raise VerificationError("a solution does not give the values that it should")


def _check_isolated(root: Root, deadline: Deadline) -> None:
    polynomial, ends = list(root.polynomial), (root.low, root.high)
    if not (
        polynomial == trimmed(polynomial)
        and sign_at(polynomial, root.low) * sign_at(polynomial, root.high) < 0
        and signs_at_roots(polynomial, [1], deadline, ends) == 1
    ):
        raise VerificationError("an interval does not hold exactly one root")


def check_count(
    problem: Equations, unknown: str, points: Iterable[Point], deadline: Deadline
) -> bool:
    """That no solution is missing. False if roots or absolute values rule out counting them."""
    line = _Line(deadline)
    one, values = line.element((1,)), {unknown: line.element((0, 1))}
    common: Polynomial = []
    try:
        for left, right, _ in problem.equations:
            zero = one * value_of((*left, *right, "-"), values, deadline, one)
            common = common_factor(common, zero.top, deadline)
    except UnsupportedError:
        return False
    found = {point.values[unknown]: point.wanted for point in points}
    if common:
        # The square of the divisors is positive at just those roots that no divisor rules out.
        allowed = [1]
        for divisor in line.divisors:
            allowed = remainder(times(allowed, times(divisor, divisor)), common, deadline)[0]
        complete = signs_at_roots(common, allowed, deadline) == len(found)
    else:
        complete = bool(found) and not any(
            isinstance(number, Root) or (one * value_of(each, values, deadline) - number).top
            for wanted in found.values()
            for each, number in zip(problem.wanted, wanted, strict=True)
        )
    if not complete:
        raise VerificationError("the equations have solutions that the solver did not give")
    return True
