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
