"""Rational numbers as text."""

from decimal import Decimal
from math import log

from vfr_fast.program.maths import MAX_DIGITS
from vfr_fast.program.solutions import Rational


def rational_text(value: Rational, decimal: bool = False) -> str:
    """With `decimal`, a value that has a finite decimal form is written in it."""
    numerator, denominator = value.as_integer_ratio()
    if denominator == 1:
        return _digits(numerator)
    places = _decimal_places(denominator) if decimal else None
    if places is None:
        return f"{_digits(numerator)}/{_digits(denominator)}"
    digits = _digits(abs(numerator) * (10**places // denominator)).zfill(places + 1)
    return f"{'-' if numerator < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def _digits(n: int) -> str:
    # str() refuses long integers, unless a limit is lifted for the whole process.
    return str(n if n.bit_length() < 2000 else Decimal(n))


def _decimal_places(denominator: int) -> int | None:
    twos = (denominator & -denominator).bit_length() - 1
    fives = round(log(denominator >> twos, 5))
    places = max(twos, fives)
    return places if 5**fives << twos == denominator and places <= MAX_DIGITS else None
