"""Irrational numbers as text, written from the polynomial and interval that were checked."""

from decimal import Context
from fractions import Fraction
from math import gcd, inf, isqrt

from vfr_fast.certifying.maths.numerals import rational_text
from vfr_fast.certifying.maths.sturm import signs_at_roots
from vfr_fast.limits import Deadline
from vfr_fast.program.solutions import Root

_SQUARES_TRIED = 1000
_DIGITS = 15


def approximation(root: Root) -> str:
    middle = (root.low + root.high) / 2
    return str(Context(prec=_DIGITS, capitals=0).divide(middle.numerator, middle.denominator))


def root_text(root: Root) -> str:
    polynomial = root.polynomial
    if len(polynomial) == 3:
        return _quadratic(root)
    if not any(polynomial[1:-1]):
        power = rational_text(abs(Fraction(polynomial[0], polynomial[-1])))
        base = f"({power})" if "/" in power else power
        return f"{'-' if root.low + root.high < 0 else ''}{base}^(1/{len(polynomial) - 1})"
    if len(polynomial) == 5 and not any(polynomial[1::2]) and root.low * root.high > 0:
        low, high = sorted((root.low**2, root.high**2))
        return f"{'-' if root.low < 0 else ''}sqrt({_quadratic(Root(polynomial[::2], low, high))})"
    return f"root {_rank(root)} of {_polynomial_text(polynomial)} near {approximation(root)}"


def _rank(root: Root) -> int:
    """Among the real roots, from the lowest. Two may agree in every digit that is shown."""
    below_all = -2 - max(map(abs, root.polynomial))
    # This repeats a count that the check has already made within the deadline.
    return signs_at_roots(list(root.polynomial), [1], Deadline(inf), (below_all, root.high))


def _quadratic(root: Root) -> str:
    c, b, a = root.polynomial if root.polynomial[2] > 0 else (-each for each in root.polynomial)
    # The parabola opens upwards, so it is negative just below its larger root.
    larger = (a * root.low + b) * root.low + c < 0
    content = gcd(a, b, c)
    a, b, c = a // content, b // content, c // content
    outside, inside = 1, b * b - 4 * a * c
    for factor in range(2, min(isqrt(inside), _SQUARES_TRIED) + 1):
        while inside % factor**2 == 0:
            outside, inside = outside * factor, inside // factor**2
    common = gcd(b, outside, 2 * a)
    centre, outside, divisor = -b // common, outside // common, 2 * a // common
    text = f"{_factor(outside)}sqrt({rational_text(inside)})"
    if centre:
        text = f"{rational_text(centre)} {'+' if larger else '-'} {text}"
    elif not larger:
        text = f"-{text}"
    if divisor == 1:
        return text
    return f"({text})/{rational_text(divisor)}" if centre else f"{text}/{rational_text(divisor)}"


def _factor(n: int) -> str:
    return "" if n == 1 else f"{rational_text(n)}*"


def _polynomial_text(polynomial: tuple[int, ...]) -> str:
    text = ""
    for power, coefficient in reversed(list(enumerate(polynomial))):
        if coefficient:
            size, unknown = abs(coefficient), "t" if power == 1 else f"t^{power}"
            text += " - " if coefficient < 0 else " + "
            text += _factor(size) + unknown if power else rational_text(size)
    return text.removeprefix(" + ").strip()
