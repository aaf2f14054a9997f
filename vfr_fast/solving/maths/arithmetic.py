"""Works out an expression in exact rationals. A result that would be too long is never started."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import MAX_DIGITS, MAX_STEPS, OPERATORS, Expression
from vfr_fast.program.solutions import Rational

MAX_BITS = math.ceil(MAX_DIGITS * math.log2(10))


class Surd(NamedTuple):
    """An irrational root. Rounding is all that can be done with one."""

    sign: int
    radicand: Fraction
    order: int


def evaluate(expression: Expression, deadline: Deadline) -> Fraction:
    """Raises InvalidError if there is no rational value, and LimitError if it is out of reach."""
    check_steps(len(expression))
    stack: list[Any] = []
    for item in expression:
        if not isinstance(item, str):
            stack.append(sized(item))
        elif arity := OPERATORS.get(item):
            deadline.remaining()
            stack[-arity:] = [apply(item, *stack[-arity:])]
        else:
            raise InvalidError(f"{item} has no value")
    (value,) = stack
    if isinstance(value, Surd):
        raise _irrational()
    return Fraction(value)


def evaluate_at(
    expression: Expression, values: Mapping[Any, Rational], deadline: Deadline
) -> Rational:
    if len(expression) == 1 and expression[0] in values:
        return values[expression[0]]
    return sized(evaluate(tuple(values.get(item, item) for item in expression), deadline))


def unknowns_in(items: Iterable[Rational | str]) -> list[str]:
    return list({item: 0 for item in items if type(item) is str and item not in OPERATORS})


def apply(symbol: str, *operands: Any) -> Rational | Surd:
    if type(operands[0]) is Surd or type(operands[-1]) is Surd:
        if symbol != "#round" or type(operands[-1]) is Surd:
            raise _irrational()
        return sized(_round_surd(*operands))
    value = _OPERATIONS[symbol](*operands)
    return value if isinstance(value, Surd) else sized(value)


def sized(value: Rational) -> Rational:
    """The value, as an int if it is whole, provided that it is not too long."""
    numerator, denominator = value.as_integer_ratio()
    if numerator.bit_length() > MAX_BITS or denominator.bit_length() > MAX_BITS:
        raise too_long()
    return numerator if denominator == 1 else value


def check_steps(count: int) -> None:
    if count > MAX_STEPS:
        message = f"the problem has more than {MAX_STEPS:,} numbers and operators"
        raise LimitError("size", message, "split it into smaller ones")


def too_long() -> LimitError:
    message = f"a number would have more than {MAX_DIGITS:,} digits"
    return LimitError("size", message, "use smaller numbers")


def _irrational() -> InvalidError:
    return InvalidError(
        "a root here is irrational, so it has no exact value as a fraction",
        suggestion="ask for that root alone, rounded to some number of decimal places",
    )


def _divide(dividend: Rational, divisor: Rational) -> Rational:
    if not divisor:
        raise InvalidError("division by zero")
    return Fraction(dividend) / divisor


def _remainder(dividend: Rational, divisor: Rational) -> Rational:
    if not divisor:
        raise InvalidError("division by zero")
    return dividend % divisor


def _whole(value: Rational, use: str) -> int:
    if value.denominator != 1:
        raise InvalidError(f"only whole numbers have {use}")
    return value.numerator


def _factorial(value: Rational) -> int:
    n = _whole(value, "a factorial")
    if n < 0:
        raise InvalidError("a negative number has no factorial")
    if n > MAX_DIGITS or math.lgamma(n + 1) / math.log(10) > MAX_DIGITS:
        raise too_long()
    return math.factorial(n)


def _power(base: Rational, exponent: Rational) -> Rational | Surd:
    if not base:
        if exponent <= 0:
            raise InvalidError("division by zero" if exponent else "0^0 is undefined")
        return 0
    times, order = exponent.as_integer_ratio()
    if base < 0 and order % 2 == 0:
        raise InvalidError("an even root of a negative number is not real")
    sign = -1 if base < 0 and times % 2 else 1
    parts = abs(Fraction(base)).as_integer_ratio()
    top, bottom = (_floor_root(part, order) for part in parts)
    if (top**order, bottom**order) == parts:
        return sign * _raised(Fraction(top, bottom), times)
    return Surd(sign, _raised(Fraction(*parts), times), order)


def _raised(base: Fraction, times: int) -> Fraction:
    """`base` is positive."""
    if base == 1:
        return base
    if abs(times) > MAX_BITS / math.log2(max(base.as_integer_ratio())):
        raise too_long()
    return base**times


def _floor_root(n: int, order: int) -> int:
    if n.bit_length() <= order or order == 1:
        return n if order == 1 else min(n, 1)
    # The root of the leading bits is a close bound from above, where Newton's method is quick.
    half = max(1, n.bit_length() // order // 2)
    root = (_floor_root(n >> half * order, order) + 1) << half
    if half <= order.bit_length():
        low = root - (1 << half)
        for bit in reversed(range(half)):
            if (low | 1 << bit) ** order <= n:
                low |= 1 << bit
        return low
    while (better := ((order - 1) * root + n // root ** (order - 1)) // order) < root:
        root = better
    return root


def _step(step: Rational) -> Fraction:
    if not step:
        raise InvalidError("nothing can be rounded to a multiple of zero")
    return abs(Fraction(step))


def _round(value: Rational, step: Rational) -> Rational:
    size = _step(step)
    return (abs(Fraction(value)) * 2 // size + 1) // 2 * (size if value > 0 else -size)


def _round_surd(surd: Surd, step: Rational) -> Rational:
    size = _step(step)
    halves = _floor_root(math.floor(surd.radicand * _raised(2 / size, surd.order)), surd.order)
    return (halves + 1) // 2 * size * surd.sign


_OPERATIONS: dict[str, Callable[..., Rational | Surd]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "^": _power,
    "~": operator.neg,
    "|": abs,
    "!": _factorial,
    "#mod": _remainder,
    "#gcd": lambda *pair: math.gcd(*(_whole(n, "a greatest common divisor") for n in pair)),
    "#lcm": lambda *pair: math.lcm(*(_whole(n, "a least common multiple") for n in pair)),
    "#min": min,
    "#max": max,
    "#round": _round,
}
