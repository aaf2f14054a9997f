from typing import Any, Literal

from vfr_fast.limits import Deadline
from vfr_fast.program.packing import Packed

MAX_SEARCH_ENTITIES: int

def kernels() -> tuple[str, tuple[str, ...]]:
    """The form of the kernels in use, and all that this CPU runs."""

def solve(
    packed: Packed, second: bool, deadline: Deadline, failures: int
) -> tuple[Literal["complete", "size", "memory", "failures"], list[bytes], int | None]:
    """How it ended, the orders found, and the first constraint that needed search, if any.

    `failures` is a budget of dead ends, or 0 for none. Raises LimitError at the deadline.
    """

def listed(order: bytes, names: tuple[str, ...], reverse: bool) -> list[Any]:
    """An order by its entities' names or, if there are none, their indices."""

def conflict(packed: Packed, deadline: Deadline) -> tuple[list[int], bool] | None:
    """The numbers of constraints that clash, and whether each is known to be needed.

    None if the problem needs search, or has a valid order.
    """

def verify(packed: Packed, order: bytes) -> list[int] | None:
    """The numbers of the broken constraints; None if `order` is no permutation."""
