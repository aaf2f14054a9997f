"""Many problems in one call, with no Python object for any of them."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vfr_fast._core import batches
from vfr_fast._core.order import MAX_SEARCH_ENTITIES
from vfr_fast.arguments import whole_number
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import DEFAULT_TIMEOUT, Deadline
from vfr_fast.pipeline.programs import checked
from vfr_fast.program import Program
from vfr_fast.program.packing import OPCODES
from vfr_fast.solving.nodes import NODE, without_types

_MOST_CELLS = 500_000_000

# Problems differ in difficulty, so a thread that is done early should find more to take.
_SHARES_FOR_EACH_THREAD = 32

_CONTRADICTION = NODE.pack(OPCODES["before"], 0, 0, 0)


class Batch:
    """Programs packed end to end, for `solve_many`. Their questions are ignored."""

    def __init__(self, programs: Iterable[Program | str]) -> None:
        sizes: list[int] = []
        nodes = []
        for program in programs:
            problem = checked(program, Deadline())
            if problem.packed.groups > 1:
                message = f"problem {len(sizes)} is a grid, and a batch holds only orders"
                raise InvalidError(message, suggestion="give it to solve()")
            if problem.program.preferences:
                message = f"problem {len(sizes)} has preferences, which a batch does not weigh"
                raise InvalidError(message, suggestion="give it to solve()")
            sizes.append(problem.packed.size)
            nodes.append(_CONTRADICTION if problem.contradiction else without_types(problem.packed))
        self._sizes = np.array(sizes, np.int32)
        self._starts = np.cumsum([0, *map(len, nodes)], dtype=np.int64) // NODE.size
        self._nodes = b"".join(nodes)

    @classmethod
    def from_arrays(
        cls, n: int, before: ArrayLike | None = None, position: ArrayLike | None = None
    ) -> Self:
        """As `Program.from_arrays`, from (m, k, 2) arrays for m problems. Pad with rows of -1."""
        given = {"before": before, "position": position}
        stacks = {op: _stack(op, rows) for op, rows in given.items() if rows is not None}
        if len({len(stack) for stack in stacks.values()}) != 1:
            raise InvalidError("give before or position, or both for the same number of problems")
        used = {op: (stack != -1).any(axis=2) for op, stack in stacks.items()}
        flat = Program.from_arrays(n, **{op: stacks[op][used[op]] for op in stacks})

        # `flat` has every problem's `before` ahead of the first `position`.
        owners = np.concatenate([rows.nonzero()[0] for rows in used.values()])
        counts = sum(rows.sum(axis=1) for rows in used.values())
        nodes = np.frombuffer(flat.packed.nodes, f"V{NODE.size}")
        batch = cls(())
        batch._starts = np.cumsum(np.append(0, counts), dtype=np.int64)
        batch._sizes = np.full(len(batch._starts) - 1, flat.size, np.int32)
        batch._nodes = nodes[owners.argsort(kind="stable")].tobytes()
        return batch

    def __len__(self) -> int:
        return len(self._sizes)


def _stack(op: str, rows: ArrayLike) -> NDArray[Any]:
    hint = "give an (m, k, 2) array of integers, padded with rows of -1"
    try:
        stack = np.asarray(rows)
    except ValueError:
        raise InvalidError(f"the rows of {op} differ in length", suggestion=hint) from None
    if stack.ndim != 3 or stack.shape[2] != 2:
        raise InvalidError(f"{op} has the shape {stack.shape}", suggestion=hint)
    return stack


def solve_many(
    problems: Batch | Iterable[Program | str],
    *,
    threads: int = 1,
    timeout: float = DEFAULT_TIMEOUT,
) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """A verified order of each problem, as a row of indices, and its count: 0, 1, or 2 for several.

    Cells with no entity hold -1. The timeout covers the whole call, which raises LimitError.
    """
    threads = whole_number("threads", threads, 1)
    batch = problems if isinstance(problems, Batch) else Batch(problems)
    deadline, width = Deadline(timeout), int(batch._sizes.max(initial=0))
    if len(batch) * width > _MOST_CELLS:
        message = f"the orders would have more than {_MOST_CELLS:,} cells"
        raise LimitError("size", message, "split the batch, keeping like sizes together")
    orders, counts = np.empty((len(batch), width), np.int32), np.empty(len(batch), np.uint8)
    stop = None if threads == 1 else bytearray(1)

    def solve_share(bounds: tuple[int, int]) -> None:
        start, end = bounds
        inputs = batch._sizes[start:end], batch._starts[start : end + 1], batch._nodes
        outputs = orders[start:end], counts[start:end]
        if batches.solve_many(*inputs, *outputs, deadline, stop) == "size":
            message = f"the general search is limited to {MAX_SEARCH_ENTITIES:,} entities"
            raise LimitError("size", message, "solve() names the constraint that needs it")

    if stop is None:
        solve_share((0, len(batch)))
        return orders, counts
    shares = max(min(threads * _SHARES_FOR_EACH_THREAD, len(batch)), 1)
    cuts = (len(batch) * share // shares for share in range(shares + 1))
    with ThreadPoolExecutor(threads) as pool:
        try:
            list(pool.map(solve_share, pairwise(cuts)))
        finally:
            stop[0] = 1  # Only the main thread sees Ctrl-C.
    return orders, counts
