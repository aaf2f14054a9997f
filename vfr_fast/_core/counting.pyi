from collections.abc import Iterable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from vfr_fast.limits import Deadline
from vfr_fast.program.packing import Packed

class Table:
    """For one thread at a time."""

    @property
    def total(self) -> int: ...
    def write_orders(
        self, ranks: Iterable[int], rows: NDArray[np.int32], deadline: Deadline
    ) -> None:
        """Fills a row for each rank. Each rank below `total` gives a different order."""

def table(
    packed: Packed, named: int, memory: int, deadline: Deadline
) -> Table | Literal["size", "memory"]:
    """The orders in which the entities from `named` on ascend, or the limit that was met.

    For a grid, `named` must be its size.
    """

def positions(packed: Packed, deadline: Deadline) -> bytearray:
    """A little-endian row of bits for each entity, for a problem that needs no search."""
