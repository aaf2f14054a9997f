"""Polynomials in one variable, as whole coefficients with the constant first, and their roots."""

from collections.abc import Iterable
from itertools import pairwise, zip_longest
from math import gcd
from typing import TypeAlias

from vfr_fast.certifying.maths.evaluator import check_size
from vfr_fast.limits import Deadline
from vfr_fast.program.solutions import Rational

Polynomial: TypeAlias = list[int]  # with no zero at its end


def trimmed(coefficients: Iterable[int]) -> Polynomial:
    result = list(coefficients)
    while result and not result[-1]:
        result.pop()
    return result


def plus(a: Polynomial, b: Polynomial) -> Polynomial:
    return trimmed(x + y for x, y in zip_longest(a, b, fillvalue=0))


def times(a: Polynomial, b: Polynomial) -> Polynomial:
    result = [0] * (len(a) + len(b))
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            result[i + j] += x * y
    return trimmed(result)


def remainder(a: Polynomial, b: Polynomial, deadline: Deadline) -> tuple[Polynomial, int]:
    """The remainder of `scale` times a, and that scale, which is positive."""
    scale, lead = 1, abs(b[-1])
    while len(a) >= len(b):
        deadline.remaining()
        check_size(a[-1].bit_length())
        factor = -a[-1] if b[-1] > 0 else a[-1]
        a = plus([lead * x for x in a], [0] * (len(a) - len(b)) + [factor * y for y in b])
        scale *= lead
    return a, scale


def sign_at(polynomial: Polynomial, place: Rational) -> int:
    degree = len(polynomial) - 1
    top, bottom = place.as_integer_ratio()
    total = sum(c * top**i * bottom ** (degree - i) for i, c in enumerate(polynomial) if c)
    return int(total > 0) - int(total < 0)


def common_factor(a: Polynomial, b: Polynomial, deadline: Deadline) -> Polynomial:
    return _chain(a, b, deadline)[-1]


def signs_at_roots(
    polynomial: Polynomial,
    of: Polynomial,
    deadline: Deadline,
    between: tuple[Rational, Rational] | None = None,
) -> int:
    """The sum of the signs of `of` at the distinct real roots of `polynomial` (Sturm and Tarski).

    So with `of` as [1] it counts them. Neither end of `between` may be a root.
    """
    slope = [i * c for i, c in enumerate(polynomial)][1:]
    chain = _chain(polynomial, remainder(times(slope, of), polynomial, deadline)[0], deadline)
    if between is None:
        left = [each[-1] if len(each) % 2 else -each[-1] for each in chain]
        right = [each[-1] for each in chain]
    else:
        left, right = ([sign_at(each, end) for each in chain] for end in between)
    return _changes(left) - _changes(right)


def _chain(a: Polynomial, b: Polynomial, deadline: Deadline) -> list[Polynomial]:
    chain = [a]
    while b:
        common = gcd(*b)
        chain.append([x // common for x in b])
        b = [-x for x in remainder(chain[-2], chain[-1], deadline)[0]]
    return chain


def _changes(values: list[int]) -> int:
    return sum(a != b for a, b in pairwise(value > 0 for value in values if value))
