"""Rational numbers as text."""

from math import log

from vfr_fast.program.digits import digits
from vfr_fast.program.maths import MAX_DIGITS
from vfr_fast.program.solutions import Rational


def rational_text(value: Rational, decimal: bool = False) -> str:
    """With `decimal`, a value that has a finite decimal form is written in it."""
    numerator, denominator = value.as_integer_ratio()
    if denominator == 1:
        return digits(numerator)
    places = _decimal_places(denominator) if decimal else None
    if places is None:
        return f"{digits(numerator)}/{digits(denominator)}"
    scaled = digits(abs(numerator) * (10**places // denominator)).zfill(places + 1)
    return f"{'-' if numerator < 0 else ''}{scaled[:-places]}.{scaled[-places:]}"


def _decimal_places(denominator: int) -> int | None:
    twos = (denominator & -denominator).bit_length() - 1
    fives = round(log(denominator >> twos, 5))
    places = max(twos, fives)
    return places if 5**fives << twos == denominator and places <= MAX_DIGITS else None
