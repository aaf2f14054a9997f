from typing import Any

import numpy as np
from numpy.typing import NDArray

from vfr_fast.limits import Deadline
from vfr_fast.program.packing import Packed

class Enumerator:
    too_large: bool
    """The problem is past a limit of the general search, and `fill` cannot be used."""

    def __init__(self, packed: Packed, deadline: Deadline) -> None: ...
    def fill(self, block: NDArray[np.unsignedinteger[Any]], deadline: Deadline) -> int:
        """Writes further orders to the first rows, and returns how many; 0 is the end."""

def all_valid(packed: Packed, orders: NDArray[np.int32]) -> bool:
    """Whether the verifier passes every row."""

def concatenate(text: bytes, starts: NDArray[np.int64], pieces: NDArray[np.int32]) -> bytes:
    """Joins `text[starts[i] : starts[i + 1]]` for each i in `pieces`."""
