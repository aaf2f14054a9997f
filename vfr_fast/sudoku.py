"""Sudoku on arrays. A grid is its cells row by row, flat or square, with 0 for a blank.

`box` is the rows and columns of a box. Without it the squarest is taken: (2, 3) for a 6x6 grid.
"""

from math import isqrt, prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vfr_fast._core import sudoku as core
from vfr_fast.certifying.sudoku import Fault, faults
from vfr_fast.errors import InvalidError
from vfr_fast.limits import DEFAULT_TIMEOUT, Deadline
from vfr_fast.program.sudoku import MAX_SIDE, Box, Sudoku, usual_box

__all__ = ["Fault", "solve_many", "verify", "verify_many"]

_MANY = "give a (k, 81) or (k, 9, 9) array, or the like for another size; wrap one grid in a list"
_ONE = "give 81 cells or 9 rows of 9, or the like for another size"


def solve_many(
    grids: ArrayLike, *, box: tuple[int, int] | None = None, timeout: float = DEFAULT_TIMEOUT
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """A verified solution of each grid, or zeros, and its count: 0, 1, or 2 for several.

    The timeout covers the whole call, which raises LimitError.
    """
    deadline, array = Deadline(timeout), _integers("grids", grids)
    givens, shape = _givens(_flat("grids", array, many=True), box)
    solved, counts = np.empty(givens.shape, np.uint8), np.empty(len(givens), np.uint8)
    core.solve_many(shape, givens, solved, counts, deadline)
    return solved.reshape(array.shape) if array.ndim == 3 else solved, counts


def verify_many(
    grids: ArrayLike, candidates: ArrayLike, *, box: tuple[int, int] | None = None
) -> NDArray[np.bool_]:
    """Whether each candidate is a solution of its grid."""
    givens, shape = _givens(_flat("grids", _integers("grids", grids), many=True), box)
    filled = _candidates(
        _flat("candidates", _integers("candidates", candidates), many=True), givens
    )
    valid = np.empty(len(givens), np.uint8)
    core.verify_many(shape, givens, filled, valid)
    return valid.view(np.bool_)


def verify(
    grid: ArrayLike, candidate: ArrayLike, *, box: tuple[int, int] | None = None
) -> list[Fault]:
    """What is wrong with a candidate; empty if it is a solution."""
    givens, shape = _givens(_flat("grid", _integers("grid", grid), many=False), box)
    filled = _candidates(_flat("candidate", _integers("candidate", candidate), many=False), givens)
    return faults(Sudoku(shape, givens.tobytes()), filled.tobytes())


def _integers(name: str, grids: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(grids)
    except ValueError:
        raise InvalidError(f"the rows of {name} differ in length") from None
    if array.size and array.dtype.kind not in "iu":
        hint = "vfr.ask reads a Sudoku from text" if array.dtype.kind in "SU" else None
        raise InvalidError(f"{name} must hold integers, not {array.dtype}", suggestion=hint)
    return array


def _flat(name: str, array: NDArray[Any], many: bool) -> NDArray[Any]:
    """One row for each grid."""
    if many and array.shape == (0,):
        return array.reshape(0, 81)
    each = array.shape[1:] if many else array.shape
    cells = prod(each)
    side = isqrt(cells)
    if each not in ((side * side,), (side, side)) or usual_box(side) is None:
        message = f"{name} has the shape {array.shape}, which is no Sudoku from 4x4 to 25x25"
        raise InvalidError(message, suggestion=_MANY if many else _ONE)
    return array.reshape(len(array) if many else 1, cells)


def _givens(rows: NDArray[Any], box: tuple[int, int] | None) -> tuple[NDArray[np.uint8], Box]:
    side = isqrt(rows.shape[1])
    if rows.size and (rows.max() > side or (rows.dtype.kind == "i" and rows.min() < 0)):
        grid, cell = np.argwhere((rows < 0) | (rows > side))[0]
        place = f"r{cell // side + 1}c{cell % side + 1} of grid {grid}"
        hint = f"use 1 to {side}, and 0 for a blank"
        raise InvalidError(f"{place} holds {rows[grid, cell]}", suggestion=hint)
    return np.ascontiguousarray(rows, np.uint8), _box(side, box)


def _box(side: int, box: tuple[int, int] | None) -> Box:
    usual = usual_box(side)
    if box is None and usual:
        return usual
    allowed = [Box(rows, side // rows) for rows in range(2, side) if side % rows == 0]
    if isinstance(box, tuple | list) and tuple(box) in allowed:
        return allowed[allowed.index(Box(*box))]
    hint = "use " + " or ".join(str(tuple(each)) for each in allowed)
    raise InvalidError(f"box cannot be {box!r} for a {side}x{side} grid", suggestion=hint)


def _candidates(rows: NDArray[Any], givens: NDArray[np.uint8]) -> NDArray[np.uint8]:
    if rows.shape != givens.shape:
        shapes = "{} of {} cells, against {} of {}".format(*givens.shape, *rows.shape)
        raise InvalidError(f"the grids and the candidates do not match: {shapes}")
    if rows.dtype != np.uint8:  # 257 must not wrap round to 1.
        rows = np.where((rows < 0) | (rows > MAX_SIDE), MAX_SIDE + 1, rows)
    return np.ascontiguousarray(rows, np.uint8)
