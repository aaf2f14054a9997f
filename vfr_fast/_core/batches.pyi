from typing import Any, Literal

from numpy.typing import NDArray

from vfr_fast.limits import Deadline

def solve_many(
    sizes: NDArray[Any],
    starts: NDArray[Any],
    nodes: bytes,
    orders: NDArray[Any],
    counts: NDArray[Any],
    deadline: Deadline,
    stop: bytearray | None,
) -> Literal["complete", "size", "stopped"]:
    """Fills `orders` and `counts`. Setting `stop[0]` ends it; without `stop`, Ctrl-C does."""
