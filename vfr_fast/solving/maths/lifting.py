"""Turns expressions into SymPy's polynomials, with a further unknown for each root or |...|."""

from fractions import Fraction
from math import comb
from typing import Any

from sympy import QQ, grevlex
from sympy.polys.fields import field

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.program.maths import MAX_DEGREE, OPERATORS, Expression
from vfr_fast.solving.maths.arithmetic import MAX_BITS, Surd, apply, too_long
from vfr_fast.solving.maths.expansion import MAX_TERMS, too_high, too_many_terms

MAX_UNKNOWNS = 8
MAX_RADICALS = 4


def _out_of_reach(what: str) -> LimitError:
    remedy = "only linear, polynomial, rational, root and absolute-value equations are solved"
    return LimitError("size", what, remedy)


class Lifting:
    """Each expression is defined where no `divisor` is zero, and equals its lifted form where
    every `definition` is zero and no `nonnegative` is negative.

    `spare` is one more variable, which nothing here uses.
    """

    def __init__(self, unknowns: list[str]) -> None:
        if len(unknowns) > MAX_UNKNOWNS:
            message = f"equations that are not linear may have at most {MAX_UNKNOWNS} unknowns"
            raise LimitError("size", message, "substitute some of them first")
        # SymPy remembers the rings that it makes, so every problem has the same names.
        symbols = [f"v{number}" for number in range(1 + MAX_RADICALS + len(unknowns))]
        self._field = field(symbols, QQ, grevlex)[0]
        self.ring = self._field.ring
        self.spare, *variables = self.ring.gens
        self._unused = variables[:MAX_RADICALS]
        self.unknowns = dict(zip(unknowns, variables[MAX_RADICALS:], strict=True))
        self.radicals: dict[tuple[Any, int], Any] = {}
        self.definitions: list[Any] = []
        self.nonnegative: list[Any] = []
        self.divisors: list[Any] = []

    def lift(self, expression: Expression, radicals: bool = True) -> Any:
        """A quotient of polynomials."""
        stack: list[Any] = []
        for item in expression:
            if not isinstance(item, str):
                stack.append(item)
            elif arity := OPERATORS.get(item):
                stack[-arity:] = [self._apply(item, stack[-arity:], radicals)]
            else:
                stack.append(self._field(self.unknowns[item]))
        return self._quotient(stack.pop())

    def _quotient(self, value: Any) -> Any:
        if not isinstance(value, int | Fraction):
            return value
        return self._field(value.numerator) / value.denominator

    def _apply(self, symbol: str, operands: list[Any], radicals: bool) -> Any:
        if all(isinstance(operand, int | Fraction) for operand in operands):
            value = apply(symbol, *operands)
            if not isinstance(value, Surd):
                return value
        first, last = self._quotient(operands[0]), self._quotient(operands[-1])
        match symbol:
            case "+":
                return _bounded(first + last)
            case "-":
                return _bounded(first - last)
            case "*":
                return _bounded(first * last)
            case "/":
                return _bounded(first * self._inverse(last))
            case "~":
                return -last
            case "|" if radicals:
                return self._root(last * last, 2)
            case "^" if not isinstance(operands[1], int | Fraction):
                raise _out_of_reach("an exponent has an unknown or an irrational number in it")
            case "^" if radicals or operands[1].denominator == 1:
                times, order = operands[1].as_integer_ratio()
                return self._power(self._root(first, order) if order > 1 else first, times)
            case "|" | "^":
                message = "a root or absolute value is asked for where an unknown is irrational"
                raise LimitError("size", message, "ask for the unknown itself")
        name = "a factorial" if symbol == "!" else symbol.removeprefix("#")
        raise _out_of_reach(f"{name} is taken of an unknown or an irrational number")

    def _inverse(self, value: Any) -> Any:
        if not value:
            raise InvalidError("division by zero")
        if not value.numer.is_ground and value.numer.monic() not in self.divisors:
            self.divisors.append(value.numer.monic())
        return 1 / value

    def _power(self, base: Any, times: int) -> Any:
        if times <= 0:  # 0^0 is undefined too.
            base, times = self._inverse(base), -times
        if times * max(1, _degree(base)) > MAX_DEGREE:
            raise too_high()
        for part in base.numer, base.denom:
            used = sum(degree > 0 for degree in part.degrees())
            bounds = comb(len(part) + times, times), comb(_degree(base) * times + used, used)
            if min(bounds) > MAX_TERMS:
                raise too_many_terms()
        if times * _bits(base) > MAX_BITS:
            raise too_long()
        return base**times

    def _root(self, radicand: Any, order: int) -> Any:
        if order > MAX_DEGREE:
            raise too_high()
        if (radicand, order) not in self.radicals:
            if not self._unused:
                message = f"there are more than {MAX_RADICALS} roots and absolute values"
                raise LimitError("size", message, "simplify the equations first")
            root = self.radicals[radicand, order] = self._unused.pop()
            self.definitions.append(root**order * radicand.denom - radicand.numer)
            if order % 2 == 0:
                self.nonnegative.append(root)
        return self._field(self.radicals[radicand, order])


def _degree(value: Any) -> int:
    return int(max(sum(powers) for powers in (*value.numer, *value.denom)))


def _bits(value: Any) -> int:
    coefficients = *value.numer.values(), *value.denom.values()
    return max(int(each.numerator).bit_length() for each in coefficients)


def _bounded(value: Any) -> Any:
    if _degree(value) > MAX_DEGREE:
        raise too_high()
    if len(value.numer) + len(value.denom) > MAX_TERMS:
        raise too_many_terms()
    if _bits(value) > MAX_BITS:
        raise too_long()
    return value
