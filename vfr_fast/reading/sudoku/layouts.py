"""Cuts a block of text into a square of cells, each as it was written."""

import re
from collections import Counter
from collections.abc import Callable
from math import isqrt
from string import ascii_uppercase
from typing import NamedTuple

from vfr_fast.errors import InvalidError
from vfr_fast.program.sudoku import usual_box
from vfr_fast.reading.sudoku.blocks import HEAVY_BAR, ROW_LABEL, is_rule

Row = list[str]

_BAR = re.compile(f"[|{HEAVY_BAR}]")
_GAPS = re.compile(rf"[\s,;/|{HEAVY_BAR}'\"]+")
_CELL = re.compile(r"(?:\d\d?(?:\.0)?|[-A-Z._*?]|[RC]\d\d?)?", re.I)
_EMPTY_FIELD = re.compile(r"[,;\t][ \"']*[,;\t]")
_BRACKETS = re.compile(r"[\[\]{}]")
_INNER_LIST = re.compile(r"[\[{]([^\[\]{}]*)[\]}]")
# A bullet has become a dot. It is no cell, since the gap after it is the only one of its kind.
_LIST_ITEM = re.compile(r" *+([-.*]|\d\d?\.)(?:\t([^\t]++)| (\S++) *+)")
ONE_AT_A_TIME = "give one board at a time; vfr batch takes many"
_SIZES = "a Sudoku has 16, 36, 81, 256 or 625 cells, or another square whose side is not prime"


class Layout(NamedTuple):
    """`box_rows` and `box_columns` are as rules and bars show them, or 0."""

    rows: list[Row]
    flat: bool = False
    box_rows: int = 0
    box_columns: int = 0
    labelled: bool = False


def lay_out(block: str) -> Layout:
    """Raises InvalidError, with the complaint of the way of cutting that came nearest."""
    lines = _lines(block.replace("…", "..."))
    if len(lines) == 1:
        return _flat(lines[0])
    dashes = any("-" in line and not is_rule(line) for line in lines)
    nearest: list[Row] = []
    for cut in _CUTS:
        rows = _rows(lines, cut, dashes)
        if not all(_CELL.fullmatch(cell) for row in rows.values() for cell in row):
            continue
        rows, labelled = _without_labels(_without_spacers(_without_margin(rows)))
        cells = [*rows.values()]
        if usual_box(len(cells)) and all(len(row) == len(cells) for row in cells):
            width = _box_columns([lines[at] for at in rows], cut, len(cells))
            width = width if width and len(cells) % width == 0 and width < len(cells) else 0
            return Layout(cells, False, _box_rows([*rows]), width, labelled)
        nearest = max(nearest, cells, key=_squareness)
    raise _complaint(nearest)


def _lines(block: str) -> list[str]:
    lists = _INNER_LIST.findall(block)
    if lists and not _GAPS.sub("", _BRACKETS.sub("", _INNER_LIST.sub("", block))):
        return [" ".join(each.split()).removesuffix(",") for each in lists]
    lines = block.strip("\r\n").splitlines()
    if len(lines) == 1:
        for mark in "/;":
            parts = lines[0].strip(f" {mark}\"'").split(mark)
            if len(parts[0].strip()) >= len(parts) >= 4:
                return parts
    lines = _without_list_marks(lines)
    labels = [ROW_LABEL.match(line) for line in lines]
    numbers = [int(label[label.lastindex or 0]) for label in labels if label]
    for expected, number in enumerate(numbers, 1):
        if number != expected:
            raise InvalidError(f"row {expected} is labelled {number}")
    return [line[label.end() if label else 0 :] for line, label in zip(lines, labels, strict=True)]


def _without_list_marks(lines: list[str]) -> list[str]:
    items = [item for line in lines if (item := _LIST_ITEM.fullmatch(line))]
    marks, rows = [item[1] for item in items], [item[2] or item[3] for item in items]
    are_marks = len({*marks}) == 1 or marks == [f"{at + 1}." for at in range(len(marks))]
    is_square = all(len(_characters(row)) == len(lines) for row in rows)
    return rows if len(rows) == len(lines) > 1 and are_marks and is_square else lines


def _fields(line: str) -> Row:
    """As in CSV or a Markdown table, where an empty field is a blank."""
    if _BAR.search(line):
        line = re.sub(r"\A\s*\||\|\s*\Z", "", line.replace(HEAVY_BAR, "|"))
    return [field.strip(" \"'") for field in re.split("[,;\t|]", line)]


def _words(line: str) -> Row:
    return _GAPS.sub(" ", line).split()


def _characters(line: str) -> Row:
    return list(_GAPS.sub("", line))


def _aligned(line: str) -> Row:
    """Between bars, every second character is a cell, and a space there is a blank."""
    parts = _BAR.split(line.strip())[1:-1]
    if not parts or any(len(part) % 2 == 0 or part[::2].strip() for part in parts):
        return [line]
    return [cell.strip() for part in parts for cell in part[1::2]]


_CUTS: tuple[Callable[[str], Row], ...] = (_fields, _words, _characters, _aligned)


def _flat(line: str) -> Layout:
    cells = _fields(line) if _EMPTY_FIELD.search(line) else _words(line)
    if not all(map(_CELL.fullmatch, cells)):
        cells = _characters(line)
    side = isqrt(len(cells))
    if side * side != len(cells) or not usual_box(side):
        raise InvalidError(f"the board has {len(cells)} cells", suggestion=_SIZES)
    return Layout([cells[at : at + side] for at in range(0, len(cells), side)], flat=True)


def _rows(lines: list[str], cut: Callable[[str], Row], dashes: bool) -> dict[int, Row]:
    """The cells of each line that is not a rule, by its index."""
    rows = {at: cut(line) for at, line in enumerate(lines) if not is_rule(line)}
    width = _commonest_width([*rows.values()])
    stars = any("*" in row for row in rows.values())
    blanks = {"", "-" if dashes else "", "*" if stars else ""}
    for at, line in enumerate(lines):
        if at not in rows and len(row := cut(line)) == width and set(row) <= blanks:
            rows[at] = row
    return {at: row for at, row in sorted(rows.items()) if row}


def _commonest_width(rows: list[Row]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def _without_margin(rows: dict[int, Row]) -> dict[int, Row]:
    """Drops the empty column that a separator at the end or start of every line makes."""
    width = _commonest_width([*rows.values()])
    filled = [row for row in rows.values() if any(row)]
    # With an empty row too, a 9x9 board would pass for a 10x10 one.
    is_nine = width == 10 and len(filled) <= 9 and not any("10" in row for row in filled)
    if filled and (width == len(rows) + 1 or is_nine):
        left, right = (not any(row[edge] for row in filled) for edge in (0, -1))
        if left and right:
            message = "the first and last columns are both empty, and one is too many"
            raise InvalidError(message, suggestion="write 0 for each blank")
        if left or right:
            return {at: row[1:] if left else row[:-1] for at, row in rows.items()}
    return rows


def _without_spacers(rows: dict[int, Row]) -> dict[int, Row]:
    """A spreadsheet adds empty rows, and Markdown an empty header. Only a surplus is dropped."""
    width = _commonest_width([*rows.values()])
    order, filled = [*rows], [at for at, row in rows.items() if any(row)]
    if len(rows) <= width or not filled:
        return rows
    if len(filled) == width:
        kept = filled
    elif order[0] == filled[0] and filled[-1] in order[:width]:
        kept = order[:width]
    elif not any(rows[order[0]]) and order[1] > order[0] + 1:
        kept = order[1:]
    else:
        kept = order
    return {at: rows[at] for at in kept}


def _are_labels(cells: Row, prefix: str) -> bool:
    written, numbers = [cell.upper() for cell in cells], range(len(cells))
    return len(cells) >= 4 and written in (
        [str(number) for number in numbers],
        [str(number + 1) for number in numbers],
        [f"{prefix}{number + 1}" for number in numbers],
        list(ascii_uppercase[: len(cells)]),
        list(ascii_uppercase.replace("I", "")[: len(cells)]),
    )


def _without_labels(rows: dict[int, Row]) -> tuple[dict[int, Row], bool]:
    """A first row or column that counts up is taken for labels if the rest is then square."""
    if len(rows) < 4:
        return rows, False
    top, *_ = rows
    header = rows[top] if rows[top][0] else rows[top][1:]
    below = {at: row for at, row in rows.items() if at != top}
    has_header = len(header) == len(below) and _are_labels(header, "C")
    for body in (below, rows) if has_header else (rows,):
        width = _commonest_width([*body.values()])
        if width == len(body) + 1 and _are_labels([row[0] for row in body.values()], "R"):
            return {at: row[1:] for at, row in body.items()}, True
        if width == len(body):
            return body, body is below
    return rows, False


def _even_part(sizes: list[int]) -> int:
    return sizes[0] if len(set(sizes)) == 1 and len(sizes) > 1 and sizes[0] > 1 else 0


def _box_rows(indices: list[int]) -> int:
    """The rows between two rules share the difference of their index and their number."""
    return _even_part([*Counter(at - number for number, at in enumerate(indices)).values()])


def _box_columns(lines: list[str], cut: Callable[[str], Row], side: int) -> int:
    bars = re.compile(HEAVY_BAR) if HEAVY_BAR in lines[0].strip()[1:-1] else _BAR
    if side < 9 and not _BAR.search(lines[0]):  # Wider gaps may do the work of bars.
        gap = re.compile(" +" if cut is _characters else "  +")
        groups = {tuple(len(cut(part)) for part in gap.split(line.strip())) for line in lines}
        return _even_part([*groups.pop()]) if len(groups) == 1 else 0
    patterns = []
    for line in lines:
        parts = [part for part in bars.split(line.strip()) if part]
        sizes = [len(cut(f"|{part}|")) for part in parts]
        patterns.append(sizes[1:] if sum(sizes) > side else sizes)  # A label may come first.
    for number, sizes in enumerate(patterns, 1):
        if sizes != patterns[0] and len(sizes) > 1 and len(patterns[0]) > 1:
            message = f"the bars of row {number} are not where those of row 1 are"
            raise InvalidError(message, suggestion="only rectangular boxes are supported")
    return _even_part(patterns[0])


def _squareness(rows: list[Row]) -> float:
    width = _commonest_width(rows)
    return sum(len(row) == width for row in rows) / (1 + abs(width - len(rows))) if width > 1 else 0


def _complaint(rows: list[Row]) -> InvalidError:
    width = _commonest_width(rows)
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            return InvalidError(f"row {number} has {len(row)} cells, where others have {width}")
    if not rows:
        return InvalidError("the board cannot be cut into cells")
    hint = _SIZES
    if width > 25 or (width > 3 and len(rows) % width == 0 and len(rows) > width):
        hint = ONE_AT_A_TIME
    elif width > len(rows) and usual_box(len(rows)):
        hint = "remove any numbering, bullets or empty columns beside the board"
    return InvalidError(f"the board has {len(rows)} rows of {width} cells", suggestion=hint)
