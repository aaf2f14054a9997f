"""Compiles a user's predicate into a callback for the C search. Only this module needs numba."""

import inspect
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from vfr_fast.errors import InvalidError


class Predicate(NamedTuple):
    function: Callable[[Any], object]
    compiled: Any  # numba's, for Python to call
    entry: Any  # the same, for C to call

    def callback(self, size: int) -> "Callback":
        return Callback(self, size)


class Callback:
    """A predicate at work on one problem. If it fails, it leaves the prefix at `context`."""

    def __init__(self, predicate: Predicate, size: int) -> None:
        self._predicate = predicate
        self._failed_on = np.full(size, -1, np.int32)
        self.address: int = predicate.entry.address
        self.context: int = self._failed_on.ctypes.data

    def error(self) -> InvalidError:
        """An exception cannot pass through C, so the failing call is made again from here."""
        prefix, cause = self._failed_on[self._failed_on >= 0], "an exception"
        try:
            self._predicate.compiled(prefix)
        except Exception as error:
            cause = repr(error)
        return InvalidError(f"the predicate raised {cause} on the prefix {prefix.tolist()}")


def compiled(function: object) -> Predicate:
    """Raises InvalidError."""
    function = getattr(function, "py_func", function)  # One that numba has wrapped already.
    if not inspect.isfunction(function):
        message = f"a predicate is a plain function, not a {type(function).__name__}"
        raise InvalidError(message, suggestion="write it with def or lambda")
    return _compile(function, _captured(function))


def _captured(function: Any) -> tuple[bytes, ...]:
    """numba freezes the outside values that a function reads, so new ones need compiling anew."""
    names, codes = set[str](), [function.__code__]
    for code in codes:
        names.update(code.co_names)
        codes += filter(inspect.iscode, code.co_consts)
    values = [function.__globals__.get(name) for name in sorted(names)]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The cell is empty.
            values.append(cell.cell_contents)
    return tuple(map(_fingerprint, values))


def _fingerprint(value: object) -> bytes:
    if not callable(value):
        with suppress(Exception):
            return pickle.dumps(value)
    return str(id(value)).encode()


@lru_cache(maxsize=64)
def _compile(function: Any, _captured: tuple[bytes, ...]) -> Predicate:
    try:
        import numba
    except ImportError as error:
        hint = "install it with: pip install '.[jit]'"
        raise InvalidError("a predicate needs numba", suggestion=hint) from error

    types = numba.types
    prefix = types.Array(types.int32, 1, "C", readonly=True)
    try:
        own = numba.njit(boundscheck=True)(function)
        # Through a call, so that further parameters take their defaults.
        accepts = numba.njit((prefix,))(lambda cells: own(cells))
        returned = accepts.nopython_signatures[0].return_type
    except Exception as error:  # numba raises many kinds, not all of them its own.
        message = f"numba cannot compile the predicate: {_gist(error)}"
        hint = "it takes one read-only array, and may use numbers, tuples and NumPy arrays"
        raise InvalidError(message, suggestion=hint) from error
    if not isinstance(returned, types.Boolean):
        message = f"the predicate must return a bool, not {returned}"
        raise InvalidError(message, suggestion="return True or False on every path")

    def entry(cells: Any, length: int, failed_on: Any) -> int:
        try:
            return 1 if accepts(numba.carray(cells, length)) else 0
        except Exception:
            for index in range(length):
                failed_on[index] = cells[index]
            return -1

    pointer = types.CPointer(types.int32)
    signature = types.int32(pointer, types.int32, pointer)
    return Predicate(function, accepts, numba.cfunc(signature)(entry))


def _gist(error: Exception) -> str:
    lines = [line.strip() for line in str(error).split("\n\n")[0].splitlines()]
    return " ".join(line for line in lines if not line.startswith(("Failed in", "During:")))[:300]
