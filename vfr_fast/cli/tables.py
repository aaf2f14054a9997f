"""A grid as aligned columns under headings."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from vfr_fast.cli.output import printable

if TYPE_CHECKING:
    from vfr_fast.program import Program

_WIDTH = 98
_NARROWEST = 12  # A table of many columns overflows before it is squeezed any further.
_BAR = " | "


def grid_table(program: Program, rows: Sequence[Sequence[str]], reverse: bool = False) -> list[str]:
    """The positions are numbered, unless a fixed group names them."""
    headings = [group.name for group in program.groups]
    if not any(group.fixed for group in program.groups):
        headings, rows = ["#", *headings], [[str(at), *row] for at, row in enumerate(rows, 1)]
    return table(headings, rows[::-1] if reverse else rows)


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """A value that is too long for its column is wrapped, and never cut."""
    cells = [[*map(printable, row)] for row in (headings, *rows)]
    widths = _fitted([max(map(_width, column)) for column in zip(*cells, strict=True)])
    rule = "-+-".join("-" * width for width in widths)
    return [*_lines(cells[0], widths), rule, *(s for row in cells[1:] for s in _lines(row, widths))]


def _width(text: str) -> int:
    """How many cells of a terminal the text takes."""
    if text.isascii():
        return len(text)
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)


def _fitted(widths: list[int]) -> list[int]:
    room = _WIDTH - len(_BAR) * (len(widths) - 1)
    caps = range(_WIDTH, _NARROWEST, -1)
    cap = next((cap for cap in caps if sum(min(w, cap) for w in widths) <= room), _NARROWEST)
    return [min(width, cap) for width in widths]


def _lines(row: Sequence[str], widths: Sequence[int]) -> Iterator[str]:
    for parts in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
        padded = (p + " " * (width - _width(p)) for p, width in zip(parts, widths, strict=True))
        yield _BAR.join(padded).rstrip()


def _wrapped(text: str, width: int) -> Iterator[str]:
    """As `textwrap` would, if it knew of wide characters."""
    line = ""
    for char in text:
        if _width(line + char) <= width:
            line += char
        elif char == " ":
            yield line
            line = ""
        else:
            head, _, word = line.rpartition(" ")
            yield head or word
            line = word + char if head else char
    if line or not text:
        yield line
