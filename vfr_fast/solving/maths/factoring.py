"""Solves a school polynomial, whose roots are all rational but at most two, without SymPy.

Starting SymPy takes longer, and more memory, than all the rest of a first call.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import gcd, isqrt, lcm

from vfr_fast.program.solutions import Extension, Point, Root, Solutions
from vfr_fast.solving.maths.expansion import Terms

_LARGEST_COEFFICIENT = 1 << 64
_LARGEST_TO_FACTOR = 10**8
_MOST_CANDIDATES = 5_000
# With such coefficients, this keeps a surd's interval short and clear of the other roots.
_SURD_BITS = 400


def solve_polynomial(terms: Terms, unknown: str) -> Solutions | None:
    """The real roots of a polynomial in one unknown, or None if it is too hard for this method."""
    polynomial = _whole_coefficients(terms)
    if max(map(abs, polynomial)) > _LARGEST_COEFFICIENT:
        return None
    roots: set[Fraction | Root] = set()
    while len(polynomial) > 3:
        if (root := _rational_root(polynomial)) is None:
            return None
        roots.add(root)
        polynomial = _divided(polynomial, root)
    roots.update(_quadratic_roots(*polynomial))
    return Solutions("factoring", tuple(_point(unknown, root) for root in roots))


def _whole_coefficients(terms: Terms) -> list[int]:
    """The constant comes first, the last is positive, and they have no common factor."""
    by_degree = {len(term): coefficient for term, coefficient in terms.items()}
    scale = lcm(*(each.denominator for each in by_degree.values()))
    whole = [int(by_degree.get(degree, 0) * scale) for degree in range(max(by_degree) + 1)]
    common = gcd(*whole) if whole[-1] > 0 else -gcd(*whole)
    return [each // common for each in whole]


def _rational_root(polynomial: list[int]) -> Fraction | None:
    """Its numerator divides the constant, and its denominator the leading coefficient."""
    constant, leading = abs(polynomial[0]), polynomial[-1]
    if not constant:
        return Fraction(0)
    if max(constant, leading) > _LARGEST_TO_FACTOR:
        return None
    tops, bottoms = _divisors(constant), _divisors(leading)
    if len(tops) * len(bottoms) > _MOST_CANDIDATES:
        return None
    for bottom, top, sign in product(bottoms, tops, (1, -1)):
        if not scaled_value(polynomial, sign * top, bottom):
            return Fraction(sign * top, bottom)
    return None


def _divisors(number: int) -> list[int]:
    small = [each for each in range(1, isqrt(number) + 1) if not number % each]
    return sorted({*small, *(number // each for each in small)})


def scaled_value(polynomial: Sequence[int], top: int, bottom: int) -> int:
    """The value at top / bottom, times the power of `bottom` that makes it whole."""
    total, scale = 0, 1
    for coefficient in reversed(polynomial):
        total = total * top + coefficient * scale
        scale *= bottom
    return total


def _divided(polynomial: list[int], root: Fraction) -> list[int]:
    """By the root's factor in whole numbers, which leaves whole numbers (Gauss's lemma)."""
    quotient = [0]
    for coefficient in reversed(polynomial[1:]):
        quotient.append((coefficient + root.numerator * quotient[-1]) // root.denominator)
    return quotient[:0:-1]


def _quadratic_roots(c: int, b: int, a: int) -> list[Fraction | Root]:
    discriminant = b * b - 4 * a * c
    if discriminant < 0:
        return []
    if isqrt(discriminant) ** 2 == discriminant:
        return [Fraction(-b + sign * isqrt(discriminant), 2 * a) for sign in (-1, 1)]
    below = isqrt(discriminant << 2 * _SURD_BITS)
    bounds = [Fraction(each, 1 << _SURD_BITS) for each in (below, below + 1)]
    return [
        Root((c, b, a), *sorted((-b + sign * bound) / (2 * a) for bound in bounds))
        for sign in (-1, 1)
    ]


def _point(unknown: str, root: Fraction | Root) -> Point:
    extension = Extension(root, {unknown: (0, 1)}, ()) if isinstance(root, Root) else None
    return Point({unknown: root}, (root,), extension)
