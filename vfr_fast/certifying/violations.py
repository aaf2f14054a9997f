"""Checks someone else's order or grid, and names what it breaks."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from vfr_fast._core.order import verify
from vfr_fast.certifying.grids import Rows, solution_of, spellings
from vfr_fast.errors import InvalidError
from vfr_fast.program import Group, Program
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.packing import int32s
from vfr_fast.program.printer import constraint_text
from vfr_fast.program.spelling import shortened


class Violation(NamedTuple):
    """`constraint` is program text, and `source` the words that it came from, if known."""

    kind: Literal["constraint", "unknown", "repeated", "missing", "shape", "answer"]
    message: str
    constraint: str | None = None
    source: str | None = None


def violations(problem: Grounded, order: Iterable[Any]) -> list[Violation]:
    """Constraints are checked only if the order names every entity once."""
    return judged(problem, order)[1]


def judged(problem: Grounded, order: Iterable[Any]) -> tuple[bytes | None, list[Violation]]:
    """A candidate in the core's form, if it names every entity once, and its violations."""
    program = problem.program
    if program.groups:
        rows = _rows(program, order)
        if faults := [*_wrong_shape(program, rows)] or [*_wrong_cells(program, rows)]:
            return None, faults
        solution = solution_of(program, rows)
        broken = verify(problem.packed, solution)
        assert broken is not None
        return solution, _of_constraints(problem, broken)
    if not _is_list(order):
        raise InvalidError(f"an order is a list of entities, not a {type(order).__name__}")
    packed, names = _packed_indices(program, order), None
    if packed is None:
        names = _names(program, order)
        numbers = {program.name(index): index for index in range(program.size)}
        packed = int32s(numbers.get(name, -1) for name in names)
    broken = verify(problem.packed, packed)
    if broken is None:
        names = _names(program, order) if names is None else names
        return None, _not_a_permutation(program, names)
    return packed, _of_constraints(problem, broken)


def _of_constraints(problem: Grounded, broken: list[int]) -> list[Violation]:
    program, found = problem.program, []
    if problem.contradiction:
        found.append(Violation("constraint", "the program's facts contradict each other"))
    for constraint in map(problem.constraint_at, broken):
        text = constraint_text(constraint)
        found.append(
            Violation("constraint", f"breaks {text}", text, program.quote(constraint.span))
        )
    return found


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | set | dict)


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


def _rows(program: Program, grid: Any) -> Rows:
    if _is_index_array(grid):  # As `orders` and `sample` give it: each group's order in turn.
        names, width = _names(program, grid), program.width
        return [names[place::width] for place in range(width)]
    rows = [*grid] if _is_list(grid) else [grid]
    for row in rows:
        if not _is_list(row):
            message = f"a grid is a list of rows, each a list, but this has a {type(row).__name__}"
            raise InvalidError(message, suggestion=f"give each row its {_headings(program)}")
    return [_names(program, row) for row in rows]


def _headings(program: Program) -> str:
    return shortened(", ".join(group.name for group in program.groups))


def _wrong_shape(program: Program, rows: Rows) -> Iterator[Violation]:
    if len(rows) != program.width:
        yield Violation("shape", f"the grid has {len(rows)} row(s), and needs {program.width}")
    for number, row in enumerate(rows, 1):
        if len(row) != len(program.groups):
            needed = f"{len(program.groups)}: {_headings(program)}"
            yield Violation("shape", f"row {number} has {len(row)} cell(s), and needs {needed}")


def _wrong_cells(program: Program, rows: Rows) -> Iterator[Violation]:
    known = spellings(program)
    for index, (group, numbers) in enumerate(zip(program.groups, known, strict=True)):
        places: dict[int, list[str]] = {number: [] for number in numbers.values()}
        for place, row in enumerate(rows, 1):
            if row[index] in numbers:
                places[numbers[row[index]]].append(str(place))
            else:
                homes = [
                    g for g, own in zip(program.groups, known, strict=True) if row[index] in own
                ]
                yield _stranger(row[index], place, group, homes)
        for number, found in places.items():
            label = repr(program.labels[number])
            if not found:
                yield Violation("missing", f"{label} is missing from {group.name}")
            elif len(found) > 1:
                both = f"{', '.join(found[:-1])} and {found[-1]}"
                yield Violation("repeated", f"{label} is under {group.name} in rows {both}")


def _stranger(cell: str, place: int, group: Group, homes: list[Group]) -> Violation:
    fault = f"belongs under {homes[0].name}" if homes else "is not one of its values"
    return Violation("unknown", f"row {place}, {group.name}: {shortened(cell)!r} {fault}")
