"""Real algebraic numbers, each an irreducible polynomial and an interval that can be narrowed."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from sympy import QQ, ZZ
from sympy.polys.matrices import DomainMatrix
from sympy.polys.rings import ring
from sympy.polys.rootisolation import dup_isolate_real_roots_sqf

from vfr_fast.program.solutions import Number, Root
from vfr_fast.solving.maths.factoring import scaled_value

LINE, T = ring("t", QQ)
_PRECISION = 1 << 64


def fraction(value: Any) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))


def coefficients(polynomial: Any) -> tuple[Fraction, ...]:
    return tuple(map(fraction, reversed(polynomial.to_dense())))


def dependence(element: Any, others: list[Any], basis: list[Any], most: int) -> list[Any]:
    """Modulo a Gröbner basis that leaves `most` monomials: the minimal polynomial of `element`,
    then each of `others` as a polynomial in it, which is right if that has degree `most`."""
    columns = [element.ring.one]
    for _ in range(most):
        columns.append((columns[-1] * element).rem(basis))
    columns += [other.rem(basis) for other in others]
    rows = [[each.get(term, QQ.zero) for each in columns] for term in set().union(*columns)]
    reduced, pivots = DomainMatrix(rows, (len(rows), len(columns)), QQ).rref()
    degree = sum(pivot <= most for pivot in pivots)
    table = reduced.transpose().to_list()
    highest, *rest = (
        LINE.from_list(each[:degree][::-1]) for each in [table[degree], *table[most + 1 :]]
    )
    return [T**degree - highest, *rest]


@dataclass(eq=False)
class Real:
    """The root of a monic irreducible `polynomial` from `low` to `high`: one point if rational."""

    polynomial: Any
    low: Fraction
    high: Fraction

    def __post_init__(self) -> None:
        self.whole = tuple(map(int, coefficients(self.polynomial.clear_denoms()[1])))

    def halve(self) -> None:
        middle = (self.low + self.high) / 2
        if self._is_positive_at(middle) == self._is_positive_at(self.low):
            self.low = middle
        else:
            self.high = middle

    def _is_positive_at(self, place: Fraction) -> bool:
        return scaled_value(self.whole, place.numerator, place.denominator) > 0

    def enclosure(self, element: Any) -> tuple[Fraction, Fraction]:
        """Bounds on a polynomial's value at this number."""
        low = high = Fraction(0)
        for coefficient in reversed(coefficients(element)):
            corners = [a * b for a in (low, high) for b in (self.low, self.high)]
            low, high = min(corners) + coefficient, max(corners) + coefficient
        return low, high

    def is_negative(self, element: Any) -> bool:
        element %= self.polynomial
        while (bounds := self.enclosure(element))[0] < 0 <= bounds[1]:
            self.halve()
        return bounds[1] < 0

    def record(self) -> Number:
        return self.low if self.low == self.high else Root(self.whole, self.low, self.high)


class Reals:
    """Keeps one object for each number, so that equal numbers are the same object."""

    def __init__(self) -> None:
        self._roots: dict[Any, list[Real]] = {}

    def roots(self, irreducible: Any) -> list[Real]:
        monic = irreducible.monic()
        if monic not in self._roots:
            if monic.degree() == 1:
                intervals = [(-monic.coeff(1),) * 2]
            else:
                whole = [ZZ(each.numerator) for each in monic.clear_denoms()[1].to_dense()]
                intervals = dup_isolate_real_roots_sqf(whole, ZZ, fast=True)
            self._roots[monic] = [Real(monic, *map(fraction, ends)) for ends in intervals]
        return self._roots[monic]

    def rational(self, value: Any) -> Real:
        return self.roots(T - QQ(value.numerator, value.denominator))[0]

    def value(self, element: Any, at: Real) -> Real:
        element %= at.polynomial
        if element.is_ground:
            return self.rational(element.coeff(1))
        if element == T:
            return at
        (minimal,) = dependence(element, [], [at.polynomial], at.polynomial.degree())
        while True:
            low, high = at.enclosure(element)
            near = [root for root in self.roots(minimal) if root.low <= high and low <= root.high]
            if len(near) == 1:
                return near[0]
            at.halve()


def separate(numbers: Iterable[Real]) -> None:
    """Narrows the intervals until they are short and apart."""
    distinct = set(numbers)
    for number in distinct:
        while (number.high - number.low) * _PRECISION > abs(number.low):
            number.halve()
    while touching := [
        pair
        for pair in pairwise(sorted(distinct, key=lambda number: number.low))
        if pair[0].high >= pair[1].low
    ]:
        for first, second in touching:
            first.halve()
            second.halve()
