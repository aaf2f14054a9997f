"""Copies what a proposer returned into plain values, once.

The proposer's objects may run its code whenever they are touched, and may change afterwards. So
each is touched here only, and nothing of theirs is kept.
"""

import operator
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from vfr_fast.limits import MAX_PROBLEM_CHARACTERS

Cell: TypeAlias = str | int

_LARGEST = 1 << 62
_LONGEST_ERROR = 500
_CHARACTERS_FOR_A_CELL = 100


class UnusableError(Exception):
    """What was returned is no candidate."""


class Cells(NamedTuple):
    """A flat sequence is one row that is not `nested`. An array's integers are never names."""

    rows: tuple[tuple[Cell, ...], ...]
    nested: bool
    from_array: bool


def snapshot(proposal: object, size: int) -> str | Cells:
    """For a solution of `size` cells. Raises UnusableError, or whatever the proposal raises."""
    # A few too many are still a candidate, whose faults the verifier can name.
    most = 2 * size + 2
    if issubclass(type(proposal), str):
        return _text(proposal, MAX_PROBLEM_CHARACTERS + _CHARACTERS_FOR_A_CELL * size)
    if hasattr(proposal, "__array__"):
        return _of_array(proposal, most)
    items = _items(proposal, most)
    if not items or not _is_row(items[0]):
        return Cells((tuple(map(_cell, items)),), False, False)
    rows = []
    for item in items:
        rows.append(tuple(map(_cell, _items(item, most))))
        most -= len(rows[-1])
    return Cells(tuple(rows), True, False)


def described(error: BaseException) -> str:
    """An exception's name and message, even if asking for them raises another."""
    try:
        name = "" if type(error) is UnusableError else f"{type(error).__name__}: "
        return _text(f"{name}{error}"[:_LONGEST_ERROR], _LONGEST_ERROR).removesuffix(": ")
    except KeyboardInterrupt:
        raise
    except BaseException:
        return "an exception that cannot be printed"


def _is_row(item: object) -> bool:
    is_scalar = issubclass(type(item), str) or getattr(item, "ndim", 1) == 0
    return isinstance(item, Iterable) and not is_scalar


def _items(sequence: object, most: int) -> list[object]:
    unordered = isinstance(sequence, Set | Mapping | str | bytes | bytearray)
    if unordered or not isinstance(sequence, Iterable):
        raise UnusableError(
            f"a candidate is text, a list or an array, not {type(sequence).__name__}"
        )
    items = list(islice(sequence, most + 1))
    if len(items) > most:
        raise UnusableError("the candidate has far too many items")
    return items


def _cell(item: Any) -> Cell:
    if issubclass(type(item), str):
        return _text(item, MAX_PROBLEM_CHARACTERS)
    is_truth = isinstance(item, bool) or "bool" in str(getattr(item, "dtype", ""))
    if is_truth or not hasattr(item, "__index__"):
        raise UnusableError(f"a candidate holds names or whole numbers, not {type(item).__name__}")
    number = int.__int__(operator.index(item))
    if abs(number) > _LARGEST:
        raise UnusableError("the candidate holds a number far too large")
    return number


def _text(text: Any, most: int) -> str:
    if str.__len__(text) > most:
        raise UnusableError(f"the candidate is longer than {most:,} characters")
    return str.__str__(text).encode(errors="replace").decode()


def _of_array(proposal: object, most: int) -> Cells:
    import numpy as np

    array = np.asarray(proposal)
    if array.ndim not in (1, 2) or not 0 < array.size <= most:
        raise UnusableError(f"an array of shape {array.shape} cannot be a candidate")
    if array.dtype.kind not in "iuUO":
        raise UnusableError(f"a candidate holds names or whole numbers, not {array.dtype}")
    rows = np.atleast_2d(array).tolist()
    if array.dtype.kind == "O":
        rows = [map(_cell, row) for row in rows]
    return Cells(tuple(map(tuple, rows)), array.ndim == 2, True)
