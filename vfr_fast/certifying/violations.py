"""Checks someone else's order, and names what it breaks."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from vfr_fast._core.order import verify
from vfr_fast.errors import InvalidError
from vfr_fast.program import Program
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.packing import int32s
from vfr_fast.program.printer import constraint_text


class Violation(NamedTuple):
    """`constraint` is program text, and `source` the words that it came from, if known."""

    kind: Literal["constraint", "unknown", "repeated", "missing"]
    message: str
    constraint: str | None = None
    source: str | None = None


def violations(problem: Grounded, order: Iterable[Any]) -> list[Violation]:
    """Constraints are checked only if the order names every entity once."""
    program = problem.program
    if isinstance(order, str | bytes | set | dict) or not isinstance(order, Iterable):
        raise InvalidError(f"an order is a list of entities, not a {type(order).__name__}")
    packed, names = _packed_indices(program, order), None
    if packed is None:
        names = _names(program, order)
        numbers = {program.name(index): index for index in range(program.size)}
        packed = int32s(numbers.get(name, -1) for name in names)
    broken = verify(problem.packed, packed)
    if broken is None:
        return _not_a_permutation(program, _names(program, order) if names is None else names)

    found = []
    if problem.contradiction:
        found.append(Violation("constraint", "the program's facts contradict each other"))
    for constraint in map(problem.constraint_at, broken):
        text = constraint_text(constraint)
        found.append(
            Violation("constraint", f"breaks {text}", text, program.quote(constraint.span))
        )
    return found


def _is_index_array(order: Any) -> bool:
    return hasattr(order, "dtype") and order.dtype.kind in "iu" and order.ndim == 1


def _packed_indices(program: Program, order: Any) -> bytes | None:
    if not _is_index_array(order):
        return None
    # Clipping keeps a huge index from wrapping round to a valid one.
    return bytes(order.astype("int64").clip(-1, program.size).astype("int32").tobytes())


def _names(program: Program, order: Iterable[Any]) -> list[str]:
    def name(index: int) -> str:
        with suppress(IndexError):
            if index >= 0:
                return program.name(index)
        return f"index {index}"

    return [*map(name if _is_index_array(order) else str, order)]


def _not_a_permutation(program: Program, names: list[str]) -> list[Violation]:
    counts, entities = Counter(names), dict.fromkeys(map(program.name, range(program.size)))
    found = []
    for name, count in counts.items():
        if name not in entities:
            found.append(Violation("unknown", f"{name!r} is not an entity"))
        elif count > 1:
            found.append(Violation("repeated", f"{name!r} appears {count} times"))
    missing = [name for name in entities if name not in counts]
    return found + [Violation("missing", f"{name!r} is missing") for name in missing]
