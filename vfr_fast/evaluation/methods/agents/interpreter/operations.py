"""The operators and built-in functions. One that could make a huge value checks beforehand."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from math import isqrt

from vfr_fast.evaluation.methods.agents.interpreter.values import (
    MAX_BITS,
    MAX_DIGITS,
    MAX_SIZE,
    Value,
    bits_of,
    number_in,
    require,
    simplest,
    size_of,
    text_of,
)


def _number(value: Value) -> Fraction:
    if not isinstance(value, int | Fraction):
        raise TypeError(f"a {type(value).__name__} is not a number")
    return Fraction(value)


def _multiply(left: Value, right: Value) -> Value:
    for sequence, times in ((left, right), (right, left)):
        if isinstance(sequence, str | list | tuple) and isinstance(times, int):
            require(len(sequence) * times <= MAX_SIZE)
    return left * right


def _power(left: Value, right: Value) -> Fraction:
    base, exponent = _number(left), _number(right)
    if exponent.denominator == 2:
        root = Fraction(isqrt(base.numerator), isqrt(base.denominator))
        if root * root == base:
            base, exponent = root, 2 * exponent
    if exponent.denominator != 1:
        raise ValueError("only whole powers and exact square roots are worked out")
    require((bits_of(base) - 1) * abs(exponent) <= MAX_BITS)
    return base**exponent.numerator


def _range(*bounds: int) -> list[int]:
    numbers = range(*bounds)
    require(not numbers[MAX_SIZE:])
    return list(numbers)


def _round(value: Value, places: int = 0) -> Fraction:
    require(abs(operator.index(places)) <= MAX_DIGITS)
    return round(_number(value), places)


def _sum(items: Value, total: Value = 0) -> Value:
    for item in items:
        total = simplest(_number(total) + item)
        size_of(total)
    return total


def _to_number(value: Value) -> Fraction:
    return _number(number_in(value) if isinstance(value, str) else value)


def formatted(value: Value, specification: str) -> str:
    """A field of an f-string."""
    if not specification:
        return text_of(value)
    if not (found := re.fullmatch(r"\.(\d)f", specification)):
        raise ValueError("the only format is one such as .2f")
    places = int(found[1])
    whole, _, decimals = text_of(_round(value, places)).partition(".")
    return f"{whole}.{decimals.ljust(places, '0')}" if places else whole


BINARY: dict[type, Callable[[Value, Value], Value]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: _multiply,
    ast.Div: lambda left, right: _number(left) / right,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: lambda left, right: _number(left) % right,
    ast.Pow: _power,
}
UNARY: dict[type, Callable[[Value], Value]] = {
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
}
COMPARISONS: dict[type, Callable[[Value, Value], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "abs": abs,
    "all": all,
    "any": any,
    "bool": bool,
    "float": _to_number,
    "int": lambda value: int(_to_number(value)),
    "len": len,
    "list": list,
    "max": max,
    "min": min,
    "range": _range,
    "round": _round,
    "sorted": sorted,
    "str": text_of,
    "sum": _sum,
}
