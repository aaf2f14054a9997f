"""Checks on the arguments of public calls."""

import reprlib
from numbers import Integral

from vfr_fast.errors import InvalidError


def whole_number(what: str, value: object, least: int) -> int:
    """NumPy's integers are whole numbers, and True and False are not."""
    if type(value) is int and value >= least:  # Asking Integral is slow, and `ask` comes this way.
        return value
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InvalidError(f"{what} must be a whole number from {least}, not {reprlib.repr(value)}")
    return int(value)


def check_choice(name: str, value: object, choices: tuple[str | None, ...]) -> None:
    if value not in choices:
        hint = f"use {' or '.join(filter(None, choices))}"
        raise InvalidError(f"{name} cannot be {value!r}", suggestion=hint)
