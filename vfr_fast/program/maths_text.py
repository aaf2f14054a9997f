"""An expression as infix text, with only the brackets that it needs."""

from collections import deque
from fractions import Fraction
from typing import NamedTuple

from vfr_fast.program.digits import digits
from vfr_fast.program.maths import OPERATORS, Expression

_SUM, _PRODUCT, _NEGATION, _POWER, _ATOM = range(5)

# An operator's text and binding, then the loosest binding each operand may have unbracketed.
_INFIX = {
    "+": (" + ", _SUM, _SUM, _PRODUCT),
    "-": (" - ", _SUM, _SUM, _PRODUCT),
    "*": (" * ", _PRODUCT, _PRODUCT, _NEGATION),
    "/": (" / ", _PRODUCT, _PRODUCT, _NEGATION),
    "^": ("^", _POWER, _ATOM, _POWER),
}
_MOST_PLACES = 40


class _Text(NamedTuple):
    """Pieces are joined only at the end, so that a long expression is not copied at each step."""

    pieces: deque[str]
    binding: int

    def within(self, loosest: int) -> deque[str]:
        return self.pieces if self.binding >= loosest else _around("(", self.pieces, ")")


def expression_text(expression: Expression) -> str:
    stack: list[_Text] = []
    for step in expression:
        if not isinstance(step, str):
            stack.append(_number(step))
        elif step not in OPERATORS:
            stack.append(_Text(deque([step]), _ATOM))
        elif OPERATORS[step] == 1:
            stack.append(_unary(step, stack.pop()))
        else:
            right = stack.pop()
            stack.append(_binary(step, stack.pop(), right))
    return "".join(stack.pop().pieces)


def _number(value: int | Fraction) -> _Text:
    if 10**_MOST_PLACES % value.denominator:
        return _Text(deque([f"{digits(value.numerator)}/{digits(value.denominator)}"]), _PRODUCT)
    whole, rest = divmod(abs(value.numerator), value.denominator)
    text = digits(whole)
    if rest:
        text += f".{rest * 10**_MOST_PLACES // value.denominator:0{_MOST_PLACES}}".rstrip("0")
    return _Text(deque(["-" + text]), _NEGATION) if value < 0 else _Text(deque([text]), _ATOM)


def _unary(operator: str, operand: _Text) -> _Text:
    if operator == "~":
        return _Text(_around("-", operand.within(_POWER), ""), _NEGATION)
    if operator == "!":
        return _Text(_around("", operand.within(_ATOM), "!"), _POWER)
    return _Text(_around("abs(", operand.pieces, ")"), _ATOM)


def _binary(operator: str, left: _Text, right: _Text) -> _Text:
    if operator not in _INFIX:
        arguments = _joined(left.pieces, ", ", right.pieces)
        return _Text(_around(f"{operator[1:]}(", arguments, ")"), _ATOM)
    mark, binding, loosest_left, loosest_right = _INFIX[operator]
    return _Text(_joined(left.within(loosest_left), mark, right.within(loosest_right)), binding)


def _around(before: str, pieces: deque[str], after: str) -> deque[str]:
    pieces.appendleft(before)
    pieces.append(after)
    return pieces


def _joined(left: deque[str], mark: str, right: deque[str]) -> deque[str]:
    if len(left) >= len(right):
        left.append(mark)
        left.extend(right)
        return left
    right.appendleft(mark)
    right.extendleft(reversed(left))
    return right
