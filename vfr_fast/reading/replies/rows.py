"""A whole grid in a text: rows with bars, CSV, a Markdown table or JSON."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from vfr_fast.errors import InvalidError
from vfr_fast.limits import in_time
from vfr_fast.reading.replies.marks import Speller, marked

FORMS = "write a row a line, with | or commas between the cells"

_RULE = re.compile(r"[-+|:=\s─│┼]*|```.*")
_ROW_MARK = re.compile(r"^(?:[-*•]|(?:\w+ )?\d+[.):])\s+")
_POSITION = re.compile(r"(?:\w+ |#)?(\d{1,6})(?:st|nd|rd|th|\.)?")

Table = list[list[str]]


def read_rows(text: str, groups: Sequence[Speller], width: int) -> Table:
    """A row for each position, and a column for each group in the groups' order."""
    for parts in (marked(text), [text]):
        tables = [
            table
            for part in parts
            for block in _blocks(part, groups)
            if (table := _arranged(block, groups, width))
        ]
        whole = [table for table in tables if len(table) == width] or tables
        if any(table != whole[0] for table in whole):
            hint = "give just one, or put 'The answer is' before it"
            raise InvalidError("the candidate holds more than one grid", suggestion=hint)
        if whole:
            return whole[0]
    raise InvalidError("the candidate holds no grid", suggestion=FORMS)


def _blocks(text: str, groups: Sequence[Speller]) -> Iterator[Table]:
    """Runs of lines that name members. A heading or a line of prose names none."""
    if rows := _json_rows(text):
        yield rows
        return
    lines = text.splitlines() if "\n" in text.strip() else re.split(r";| / | > ", text)
    cells = (_cells(line.strip(), groups) for line in in_time(lines) if not _RULE.fullmatch(line))
    heading: list[str] = []
    for named, block in groupby(cells, lambda row: len(row) > 1 and _known(row, groups) > 0):
        rows = list(block)
        if named:
            yield _by_heading(_without_margins(rows), _without_margins([heading])[0])
        heading = rows[-1]


def _without_margins(table: Table) -> Table:
    """A spreadsheet saves the empty columns beside a table."""
    filled = [at for row in table for at, cell in enumerate(row) if cell]
    first, last = min(filled, default=0), max(filled, default=0)
    return [row[first : last + 1] for row in table]


def _by_heading(table: Table, heading: list[str]) -> Table:
    """Puts the columns in order, where the line above them numbers them."""
    places = [int(found[1]) for found in map(_POSITION.fullmatch, heading) if found]
    count = len(places)
    if count < 2 or sorted(places) != list(range(1, count + 1)):
        return table
    if any(len(row) - count not in (0, 1) for row in table):
        return table
    order = sorted(range(-count, 0), key=places.__getitem__)
    return [row[:-count] + [row[at] for at in order] for row in table]


def _json_rows(text: str) -> Table | None:
    try:
        rows = json.loads(text.strip().strip("`").removeprefix("json"))
    except (ValueError, RecursionError):
        return None
    if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        return [[str(cell) for cell in row] for row in rows]
    if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
        if len(rows) * len(rows[0]) > len(text):  # Most rows lack most keys, so it is no table.
            return None
        return [[str(row.get(key, "")) for key in rows[0] | row] for row in rows]
    return None


def _cells(line: str, groups: Sequence[Speller]) -> list[str]:
    if separator := next((mark for mark in "|│\t;" if mark in line), None):
        cells = line.strip(separator).split(separator)
    elif "," not in line and _known(parts := re.split(r" [-–—] |: ", line), groups) > 1:
        cells = parts
    else:
        try:
            cells = next(csv.reader([line], skipinitialspace=True))
        except csv.Error:
            return []
    first, *rest = map(str.strip, cells)
    mark = _ROW_MARK.match(first)
    if mark is None or _known([first], groups):
        return [first, *rest]
    label = mark[0].strip(".): ")
    return [*([label] if _POSITION.fullmatch(label) else []), first[mark.end() :], *rest]


def _known(cells: Sequence[str], groups: Sequence[Speller]) -> int:
    return sum(any(group.knows(cell) for group in groups) for cell in cells)


def _fit(lines: Sequence[Sequence[str]], groups: Sequence[Speller]) -> int:
    """How many cells are members, if each line is one group."""
    return sum(max(sum(map(group.knows, line)) for group in groups) for line in lines)


def _arranged(table: Table, groups: Sequence[Speller], width: int) -> Table:
    if len({len(row) for row in table}) > 1:
        return _spelled(table, groups)
    columns = [list(column) for column in zip(*table, strict=True)]
    if len(table) > 1 and _fit(table, groups) > _fit(columns, groups):  # A group a row.
        labelled = len(columns) == width + 1
        columns = [row[1:] if labelled else row for row in table]
    if len(columns) == len(groups) + 1:  # The positions need not come first.
        columns.sort(key=lambda column: _known(column, groups) > 0)
    places = [_POSITION.fullmatch(cell) for cell in columns[0]] if columns else []
    if len(columns) == len(groups) + 1 and all(places):
        numbers = [int(place[1]) for place in places if place]
        if sorted(numbers) != list(range(1, len(numbers) + 1)):
            raise InvalidError(f"the rows of the grid are not numbered from 1 to {len(numbers)}")
        columns = [[cell for _, cell in sorted(zip(numbers, c, strict=True))] for c in columns[1:]]
    if len(columns) == len(groups):
        columns = _by_group(columns, groups)
    return _spelled([list(row) for row in zip(*columns, strict=True)], groups)


def _by_group(columns: Table, groups: Sequence[Speller]) -> Table:
    """Groups with the same members keep their columns in the order given."""
    left, chosen = list(columns), []
    for group in groups:
        fits = [sum(map(group.knows, column)) for column in left]
        if not max(fits):
            return columns
        chosen.append(left.pop(fits.index(max(fits))))
    return chosen


def _spelled(rows: Table, groups: Sequence[Speller]) -> Table:
    return [
        [spell(cell) for spell, cell in zip(groups, row, strict=True)]
        if len(row) == len(groups)
        else row
        for row in rows
    ]
