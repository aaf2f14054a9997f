"""The check's own evaluator: over rationals, and over whatever is put in for the unknowns."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, gcd, isqrt, log2, prod
from typing import Any

from vfr_fast.errors import LimitError, VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import MAX_DIGITS, Expression
from vfr_fast.program.solutions import Rational

# Several times what a solver allows itself: substituting can take longer numbers than solving.
_MOST_BITS = 16 * MAX_DIGITS
_SHORT = 1 << 256
_HALF = Fraction(1, 2)


class UnsupportedError(VerificationError):
    """A kind of symbolic value does not have the operation."""


class Symbolic:
    """A value that is not a plain rational. It has +, -, * and negation, and perhaps these."""

    __slots__ = ()

    def reciprocal(self) -> Any:
        raise UnsupportedError("a division by an unknown was not expected here")

    def root(self, order: int) -> Any:
        raise UnsupportedError("a root of an unknown was not expected here")

    def magnitude(self) -> Any:
        raise UnsupportedError("the absolute value of an unknown was not expected here")


@dataclass
class _Irrational:
    """A number whose power `order` has the magnitude `raised`."""

    raised: Fraction
    order: int
    negative: bool


def value_of(
    expression: Expression, values: Mapping[str, Any], deadline: Deadline, one: Any = None
) -> Any:
    """`one` is a symbolic 1 that can take irrational roots, if there is such a thing."""
    stack: list[Any] = []
    try:
        for item in expression:
            if type(item) is not str:
                stack.append(item)
                continue
            if item in values:
                stack.append(values[item])
                continue
            last = stack.pop()
            if item == "*":
                value = stack.pop() * last
            elif item == "+":
                value = stack.pop() + last
            elif item == "-":
                value = stack.pop() - last
            elif item == "~":
                value = -last
            elif item == "^":
                value = _power(stack.pop(), last, deadline, one)
            else:
                value = _other(item, last, stack)
            if type(value) is not int or not -_SHORT < value < _SHORT:
                deadline.remaining()
                if type(value) is int or type(value) is Fraction:
                    check_size(_bits(value))
            stack.append(value)
        (value,) = stack
    except (ZeroDivisionError, IndexError, TypeError, AttributeError) as error:
        raise VerificationError(
            "an expression has no value where the solver gave it one"
        ) from error
    if type(value) is _Irrational:
        raise VerificationError("a value that the solver gave as rational is not")
    return value


def check_size(bits: Rational) -> None:
    if bits > _MOST_BITS:
        raise LimitError("size", "the numbers are too long to check", "use smaller numbers")


def _bits(value: Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _other(symbol: str, last: Any, stack: list[Any]) -> Any:
    match symbol:
        case "/":
            return stack.pop() * _reciprocal(last)
        case "|":
            return last.magnitude() if isinstance(last, Symbolic) else abs(last)
        case "!" if last.denominator == 1 and 0 <= last <= MAX_DIGITS:
            factors = range(1, int(last) + 1)
            return prod(prod(factors[start::64]) for start in range(64))
        case "#mod":
            first = stack.pop()
            return first - last * floor(Fraction(first, last))
        case "#gcd" | "#lcm" if stack[-1].denominator == last.denominator == 1:
            first, second = int(stack.pop()), int(last)
            common = gcd(first, second)
            return common if symbol == "#gcd" else common and abs(first * second) // common
        case "#min" | "#max":
            return sorted((stack.pop(), last))[symbol == "#max"]
        case "#round":
            return _nearest(stack.pop(), abs(last))
    raise VerificationError(f"{symbol} has no value where the solver gave it one")


def _reciprocal(value: Any) -> Any:
    return value.reciprocal() if isinstance(value, Symbolic) else Fraction(1, value)


def _power(base: Any, exponent: Rational, deadline: Deadline, one: Any) -> Any:
    times, order = exponent.numerator, exponent.denominator
    if order > 1 and isinstance(base, Symbolic):
        base = base.root(order)
    elif order > 1:
        if base < 0 and order % 2 == 0:
            raise VerificationError("an even root of a negative number")
        root = Fraction(_root(abs(base.numerator), order), _root(base.denominator, order))
        if root**order == abs(base):
            base = root if base > 0 else -root
        elif one is not None:
            base = (one * base).root(order)
        else:
            raised = _power(abs(base), times, deadline, None)
            return _Irrational(Fraction(raised), order, base < 0 and times % 2 == 1)
    if times <= 0:
        inverse = _reciprocal(base)  # Also for a power of zero, since 0^0 has no value.
        base, times = inverse, -times
    if not isinstance(base, Symbolic):
        check_size((_bits(base) - 1) * times)
        return base**times
    value: Any = 1
    for _ in range(times):
        deadline.remaining()
        value = base * value
    return value


def _root(n: int, order: int) -> int:
    """The largest whole number whose power `order` is at most n."""
    if order == 2:
        return isqrt(n)
    if order >= n.bit_length():
        return int(n > 0)
    length = log2(n) / order
    shift = max(0, int(length) - 40)
    guess: int = ceil(2 ** (length - shift) * (1 + 1e-8)) << shift
    while (power := guess**order) > n:
        guess += (n - power) * guess // (order * power)
    if (guess + 1) ** order <= n:
        raise VerificationError("a root could not be confirmed")
    return guess


def _nearest(value: Any, step: Rational) -> Rational:
    if type(value) is not _Irrational:
        steps = Fraction(value, step)
        return step * (floor(steps + _HALF) if steps > 0 else ceil(steps - _HALF))
    check_size(_bits(step) * value.order)
    raised = value.raised / step**value.order
    below = _root(floor(raised), value.order)
    count = below + ((below + _HALF) ** value.order <= raised)
    return step * (-count if value.negative else count)
