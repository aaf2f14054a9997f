"""A grid as people write it, a row for each position, and as the core holds it, group by group."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeAlias

from vfr_fast._core.order import listed
from vfr_fast.program import Program
from vfr_fast.program.packing import int32s

Rows: TypeAlias = list[list[str]]


def rows_in(program: Program, solution: bytes) -> Rows:
    labels = listed(solution, program.labels, False)
    width = len(labels) // len(program.groups)
    return [labels[place::width] for place in range(width)]


def grid_text(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(map(" | ".join, rows))


def spellings(program: Program) -> list[dict[str, int]]:
    """For each group, the number of the entity that each label or name stands for."""
    return [
        {
            spelling: number
            for names in (group.members, group.labels)
            for number, spelling in enumerate(names, index * program.width)
        }
        for index, group in enumerate(program.groups)
    ]


def solution_of(program: Program, rows: Iterable[Iterable[object]]) -> bytes:
    """The core's form of rows that hold each member once, in its own column.

    Where a fixed group names the positions, the order of the rows says nothing more.
    """
    columns = spellings(program)
    numbered: list[Sequence[int]] = [
        [column[str(cell)] for column, cell in zip(columns, row, strict=True)] for row in rows
    ]
    if fixed := [index for index, group in enumerate(program.groups) if group.fixed]:
        numbered.sort(key=lambda row: row[fixed[0]])
    return int32s(chain.from_iterable(zip(*numbered, strict=True)))
