"""Lists the orders of one problem, a block at a time."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from vfr_fast._core.enumerating import Enumerator
from vfr_fast.limits import Deadline
from vfr_fast.program.grounded import Grounded
from vfr_fast.solving.solver import Solver

Block: TypeAlias = NDArray[np.unsignedinteger[Any]]

# Small enough to stay in the CPU's cache until the caller has read it.
_BLOCK_BYTES = 1 << 18


class Enumeration:
    """Raises LimitError at once for a problem that is too large to search."""

    def __init__(self, problem: Grounded, deadline: Deadline) -> None:
        self._size = problem.packed.size
        self._cell = np.min_scalar_type(self._size - 1)
        self.most_rows = max(1, _BLOCK_BYTES // (self._size * self._cell.itemsize))
        self._enumerator = Enumerator(problem.packed, deadline)
        if self._enumerator.too_large:
            # The solver meets the same limit, and names the constraint to blame.
            Solver(problem, deadline).orders(problem.packed)

    def take(self, rows: int, deadline: Deadline) -> Block:
        """A new array of up to `rows` further orders, which is empty at the end."""
        block: Block = np.empty((rows, self._size), self._cell)
        written = self._enumerator.fill(block, deadline)
        return block if written == rows else block[:written].copy()
