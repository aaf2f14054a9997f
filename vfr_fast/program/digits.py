"""Writing out an integer of any length."""

import decimal
from functools import cache

# Fewer digits than the lowest limit that can be set on `str`.
_DIRECT_BITS = 2048


def digits(number: int) -> str:
    """`str` refuses a long integer, and takes quadratic time. `decimal` multiplies faster."""
    return str(number) if number.bit_length() <= _DIRECT_BITS else _by_halves(number)


def _by_halves(number: int) -> str:
    @cache
    def power_of_two(bits: int) -> decimal.Decimal:
        return decimal.Decimal(2) ** bits

    def converted(value: int, bits: int) -> decimal.Decimal:
        if bits <= _DIRECT_BITS:
            return decimal.Decimal(value)
        half = bits // 2
        high, low = value >> half, value & ((1 << half) - 1)
        return converted(high, bits - half) * power_of_two(half) + converted(low, half)

    with decimal.localcontext(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX):
        return str(converted(number, number.bit_length()))
