"""A filled Sudoku board in a text, where its size is known."""

import re
from collections.abc import Iterator
from itertools import groupby

from vfr_fast.errors import InvalidError
from vfr_fast.limits import in_time
from vfr_fast.reading.replies.marks import marked

_GAP = r"\s,;|│║/\[\]*`\"'"
_RULE = re.compile(r"[-+=:|\s─-╿]*|```.*")
_ROW_LABEL = re.compile(r"^\W*(?:r(?:ow)? ?\d+\W*:|\d+[.):] (?=\d))", re.IGNORECASE)
_ONLY_CELLS = re.compile(rf"[\d._{_GAP}]+")
_CELLS_IN_PROSE = re.compile(rf"\d[\d{_GAP}]+")
_DECIMAL = re.compile(r"(?<=\d)\.0\b")
_HEADING = re.compile(r"\A.*")


def read_board(text: str, side: int) -> list[int]:
    """The cells row by row, with 0 for a blank. The fullest board wins over a quoted puzzle."""
    for parts in (marked(text), [text]):
        boards = {tuple(b) for part in parts for b in _runs(part, side) if len(b) == side * side}
        fewest = min((board.count(0) for board in boards), default=0)
        fullest = [board for board in boards if board.count(0) == fewest]
        if len(fullest) > 1:
            hint = "give just one, or put 'The answer is' before it"
            raise InvalidError("the candidate holds more than one board", suggestion=hint)
        if fullest:
            return list(fullest[0])
    most = max(map(len, _runs(text, side)), default=0)
    message = f"the candidate has {most} cells together, and the board has {side * side}"
    raise InvalidError(message, suggestion=f"write {side} rows of {side} numbers")


def _runs(text: str, side: int) -> Iterator[list[int]]:
    text = _HEADING.sub("", text) if _has_heading(text, side) else text
    text = _DECIMAL.sub("", text) if len(_DECIMAL.findall(text)) >= side * side else text
    lines = (
        _ROW_LABEL.sub("", line) for line in in_time(text.splitlines()) if not _RULE.fullmatch(line)
    )
    for are_cells, block in groupby(lines, lambda line: bool(_ONLY_CELLS.fullmatch(line))):
        joined = "\n".join(block)
        if not are_cells:
            yield from (_cells(run, side) for run in _CELLS_IN_PROSE.findall(joined))
            continue
        cells = _cells(joined, side)
        has_full_stop = len(cells) == side * side + 1 and joined.rstrip().endswith(".")
        yield cells[:-1] if has_full_stop else cells


def _has_heading(text: str, side: int) -> bool:
    """Whether a first line numbers the columns, above a full count of rows."""
    first, *rows = [line for line in text.splitlines() if not _RULE.fullmatch(line)] or [""]
    counts_up = _cells(first, side) in ([*range(side)], [*range(1, side + 1)])
    return counts_up and len(rows) == side and all(map(_ONLY_CELLS.fullmatch, rows))


def _cells(text: str, side: int) -> list[int]:
    cells = re.findall(r"[\d._]" if side <= 9 else r"\d+|[._]", text)
    return [0 if cell in "._" else int(cell[:9]) for cell in cells]
