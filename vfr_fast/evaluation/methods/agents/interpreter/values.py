"""A program's values: their limits, and their spelling."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from vfr_fast.certifying.maths.numerals import rational_text
from vfr_fast.evaluation.methods.agents.failures import StepError

# None, a bool, an int, a Fraction, a str, or a list or tuple of these.
Value: TypeAlias = Any

MAX_DIGITS = 1000
MAX_BITS = (10**MAX_DIGITS).bit_length()
MAX_SIZE = 10_000
MAX_NESTING = 16

_BYTES_PER_ITEM = 32
_NUMBER = re.compile(r"[-+]?(?:\d+/\d+|\d+(?:\.\d*)?|\.\d+)")


def require(fits: bool) -> None:
    if not fits:
        raise StepError("limit", "a value is too large")


def size_of(value: Value, depth: int = 0) -> int:
    """In items. Raises StepError past a limit.

    A list counts in full wherever it appears, since that is the cost of comparing or printing it.
    """
    size = 1
    if isinstance(value, int | Fraction):
        require(bits_of(value) <= MAX_BITS)
        size += bits_of(value) // (8 * _BYTES_PER_ITEM)
    elif isinstance(value, str):
        size += len(value) // _BYTES_PER_ITEM
    elif value is not None:
        require(depth < MAX_NESTING)
        for item in value:
            size += size_of(item, depth + 1)
            require(size <= MAX_SIZE + 1)
    require(size <= MAX_SIZE + 1)
    return size


def bits_of(number: int | Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def simplest(value: Value) -> Value:
    """A whole number is an int, however it was reached."""
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value


def exact_decimal(written: str) -> Value:
    number = Decimal(written)
    require(number.is_finite() and abs(number.adjusted()) <= MAX_DIGITS)
    return simplest(Fraction(number))


def number_in(text: str) -> Value:
    """None unless the text is just a number."""
    if not _NUMBER.fullmatch(text.strip()):
        return None
    require(len(text) <= 2 * MAX_DIGITS)
    return simplest(Fraction(text))


def text_of(value: Value = "") -> str:
    if isinstance(value, Fraction):
        return rational_text(value, True)
    if not isinstance(value, list | tuple):
        return str(value)
    items = ", ".join(repr(item) if isinstance(item, str) else text_of(item) for item in value)
    return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
