"""Every valid order of a program."""

from collections.abc import Callable, Iterator
from time import monotonic

from vfr_fast._core.enumerating import all_valid
from vfr_fast.errors import VerificationError
from vfr_fast.limits import DEFAULT_TIMEOUT, Deadline
from vfr_fast.pipeline.programs import checked
from vfr_fast.program import Program
from vfr_fast.program.packing import Packed
from vfr_fast.solving.enumeration import Block, Enumeration

# Blocks grow while they take less than this, so that a slow search still streams.
_SECONDS_A_BLOCK = 0.02


def orders(
    program: Program | str, *, verify: bool = False, timeout: float = DEFAULT_TIMEOUT
) -> Iterator[Block]:
    """Each valid order once, in (k, n) arrays: a row of entity indices, first to last.

    For a grid, a row holds the order of each group in turn.

    Every array is new, and of the narrowest unsigned type. With `verify`, each order passes the
    verifier first. Time spent between arrays does not count towards `timeout`. The call raises
    InvalidError or LimitError, and iterating raises LimitError when the time is up.
    """
    deadline = Deadline(timeout)
    problem = checked(program, deadline)
    if problem.contradiction:
        return iter(())
    enumeration = Enumeration(problem, deadline)
    return _blocks(enumeration, problem.packed if verify else None, deadline.pause())


def _blocks(
    enumeration: Enumeration, to_meet: Packed | None, resume: Callable[[], Deadline]
) -> Iterator[Block]:
    rows = 1
    while True:
        started, deadline = monotonic(), resume()
        block = enumeration.take(rows, deadline)
        if not len(block):
            return
        if to_meet is not None and not all_valid(to_meet, block.astype("int32")):
            raise VerificationError("the enumerator gave an order that is not valid")
        quick = monotonic() - started < _SECONDS_A_BLOCK
        rows = min(4 * rows, enumeration.most_rows) if quick else max(rows // 2, 1)
        resume = deadline.pause()
        yield block
