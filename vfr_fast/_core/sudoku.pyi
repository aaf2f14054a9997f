from typing import Any, Literal, TypeAlias

from numpy.typing import NDArray

from vfr_fast.limits import Deadline

_Box: TypeAlias = tuple[int, int]
_Kind: TypeAlias = Literal["blank", "range", "changed", "row", "column", "box"]

def solve(
    box: _Box, givens: bytes, hint: bytes | None, second: bool, deadline: Deadline
) -> tuple[bytes, ...]:
    """No solution or one; with `second`, two if there are several."""

def verify(box: _Box, givens: bytes, candidate: bytes) -> list[tuple[_Kind, int, int]] | None:
    """None for a solution. Otherwise each fault: its kind, its cell, and an earlier cell or -1."""

def solve_many(
    box: _Box, givens: NDArray[Any], solved: NDArray[Any], counts: NDArray[Any], deadline: Deadline
) -> None:
    """Fills `solved` and `counts`."""

def verify_many(
    box: _Box, givens: NDArray[Any], candidates: NDArray[Any], valid: NDArray[Any]
) -> None:
    """Fills `valid` with 0 or 1."""
