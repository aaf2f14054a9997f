"""The values of a multiple-choice option."""

from fractions import Fraction

from vfr_fast.reading.maths.cursor import Cursor, NotReadError
from vfr_fast.reading.maths.tokens import Token


def option_values(tokens: list[Token], names: list[str], in_percent: bool) -> tuple[Fraction, ...]:
    """Reads "3/4", "-2 or 5", "x = 1, y = 2". `names` are the unknowns that the question wants."""
    cursor = Cursor(tokens, True, [])
    labels: list[str] = []
    values: list[Fraction] = []
    while True:
        while cursor.accept("(", ")", ",", ";", "and", ".", "\n") or _accept_or(cursor):
            pass
        if not cursor.key and values:
            break
        if cursor.key in ("name", "word") and cursor.peek(1).key == "=":
            labels.append(cursor.take().text)
            cursor.take()
        both = cursor.accept("±")
        values.append(_number(cursor, in_percent))
        if both:
            values.append(-values[-1])
        if cursor.key in ("#", "-", "(", "tight comma"):
            raise NotReadError("an option must be a number, or a list of them")
    if len(names) > 1 and sorted(labels) == sorted(names) and len(labels) == len(values):
        return tuple(values[labels.index(name)] for name in names)
    if labels and (len(names) != 1 or set(labels) != set(names)):
        raise NotReadError("the option names other unknowns than the question does")
    return tuple(values)


def _accept_or(cursor: Cursor) -> bool:
    return cursor.peek().text.lower() == "or" and bool(cursor.take())


def _number(cursor: Cursor, in_percent: bool) -> Fraction:
    sign = -1 if cursor.accept("-", "negative", "minus") else 1
    value = Fraction(sign * cursor.expect("#").value)
    if cursor.accept("/"):
        if not (denominator := cursor.expect("#").value):
            raise NotReadError("the option divides by zero")
        value /= denominator
    return value / 100 if cursor.accept("%") and not in_percent else value
