"""Sums and equations, in symbols or in words."""

from vfr_fast._core.symbols import plain_equations
from vfr_fast.errors import InvalidError
from vfr_fast.program.maths import Expression
from vfr_fast.reading.maths.plain import plain_algebra as read_algebra
from vfr_fast.reading.maths.plain import plain_arithmetic as read_arithmetic

__all__ = ["parse_expression", "read_algebra", "read_arithmetic"]


def parse_expression(text: str) -> Expression:
    if not (found := plain_equations(text + "=0", 0, len(text) + 2)):
        raise InvalidError("this is not an expression")
    return found[0][0].left
