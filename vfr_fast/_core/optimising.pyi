from typing import Literal, Protocol

from vfr_fast.limits import Deadline
from vfr_fast.program.packing import Packed

class _Callback(Protocol):
    """The addresses that go into vfr_guide, and what to raise for VFR_BAD_PREDICATE."""

    address: int
    context: int

    def error(self) -> Exception: ...

def solve(
    packed: Packed,
    second: bool,
    deadline: Deadline,
    failures: int,
    hint: bytes | None,
    predicate: _Callback | None,
) -> tuple[Literal["complete", "size", "memory", "failures"], list[bytes], int | None]:
    """As `order.solve`. A hint has the form of an order, but a cell may hold any number."""

def optimise(
    packed: Packed,
    weights: bytes,
    tie: int | None,
    deadline: Deadline,
    failures: int,
    hint: bytes | None,
    predicate: _Callback | None,
) -> tuple[Literal["complete", "time", "size", "memory", "failures"], list[bytes], int, int]:
    """How it ended, the best order if any was found, its penalty, and a lower bound.

    The last constraints are the preferences, one for each weight. With `tie`, any order with at
    most that penalty will do, and no other.
    """
