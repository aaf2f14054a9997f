"""Sums and equations, in symbols or in words."""

from vfr_fast.program.maths import Expression
from vfr_fast.program.reading import Reading
from vfr_fast.reading.maths.plain import plain_algebra, plain_arithmetic

__all__ = ["parse_expression", "read_algebra", "read_arithmetic"]


def read_arithmetic(text: str) -> Reading | None:
    """The reading of a calculation, or None if the text is plainly not one."""
    return plain_arithmetic(text) or _read(text, algebra=False)


def read_algebra(text: str) -> Reading | None:
    """The reading of one or more equations, or None if the text plainly has none."""
    return plain_algebra(text) or _read(text, algebra=True)


def parse_expression(text: str) -> Expression:
    """One expression, perhaps with unknowns. Raises InvalidError if ill-formed or ambiguous."""
    from vfr_fast.reading.maths import reader

    return reader.expression(text)


def _read(text: str, algebra: bool) -> Reading | None:
    import vfr_fast.reading.maths.reader as reader  # a plain problem never loads the grammar

    return reader.read(text, algebra)
