"""Reads a power meter's log: a CSV file of times and watts."""

import csv
import re
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from vfr_fast.errors import InvalidError
from vfr_fast.inputs import require_plain_text
from vfr_fast.inputs.characters import plain_characters

_FORMAT = "each row needs a time (ISO 8601, or seconds since the epoch) and watts"
# The bounds keep every number, and any sum of them, finite.
_NUMBER = r"[-+]?(?:\d{1,30}(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d{1,2})?"
_WATTS = re.compile(rf"({_NUMBER})\s*([mk]?)(?:w|watts?)?", re.IGNORECASE)
_TIME_HEADING = re.compile(r"time|date|epoch|unix|^(?:t|ts|seconds)\b")
_POWER_HEADING = re.compile(r"\b(m|k|milli|kilo)?(?:w|watts?)\b(?! ?hour)|power\b(?! ?factor)")
_THOUSANDS = re.compile(r"(?<!:\d\d),(?=\d{3}(?!\d))")
_SCALES = {"": 1.0, "m": 1e-3, "k": 1e3}
# An epoch time this large is in milliseconds: in seconds it would be past the year 5000.
_MILLISECONDS_FROM = 1e11
_OPENING_CHARACTERS = 1000
_CLOSING_ROWS = 50


class _Layout(NamedTuple):
    """`times` has two columns where the date stands apart from the time of day."""

    times: tuple[int, ...] = (0,)
    power: int = 1
    scale: float = 1.0
    width: int = 2


def read_power_log(path: Path) -> list[tuple[float, float]]:
    """(epoch seconds, watts) in order of time. Readings that share a time are averaged."""
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        require_plain_text(text[:_OPENING_CHARACTERS], "this", "save it as CSV UTF-8")
        readings = _readings(plain_characters(text).splitlines())
    except (InvalidError, csv.Error) as error:
        raise InvalidError(f"{path}: {error}") from error
    except OSError as error:
        raise InvalidError(f"{path}: {error.strerror}") from error
    return sorted((time, fmean(watts)) for time, watts in readings.items())


def _readings(lines: list[str]) -> dict[float, list[float]]:
    delimiter = _delimiter(lines)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    layout = None
    readings: dict[float, list[float]] = defaultdict(list)
    for row in rows:
        cells = [cell.strip() for cell in row]
        if delimiter == ",":  # A quoted "1,250" beside commas has a thousands mark.
            cells = [_THOUSANDS.sub("", cell) if cell[:1] != "0" else cell for cell in cells]
        if not any(cells) or cells[0].startswith("#"):
            continue
        if not any(map(_is_value, cells)):
            layout = _layout(cells) or layout
        elif readings or layout or _is_value(cells[0]):  # Otherwise a title, such as "Meter,2".
            try:
                reading = _reading(cells, layout or _Layout())
            except ValueError as error:
                raise InvalidError(str(error), rows.line_num, suggestion=_FORMAT) from error
            if reading:
                readings[reading[0]].append(reading[1])
    if len(readings) < 2:
        raise InvalidError("there are fewer than two readings", suggestion=_FORMAT)
    return readings


def _delimiter(lines: list[str]) -> str:
    """A comma comes last, since beside the others it is a decimal mark."""
    closing = [line for line in lines[-_CLOSING_ROWS:] if line.strip()][-3:]
    return next((mark for mark in "\t;" if sum(mark in line for line in closing) >= 2), ",")


def _is_value(cell: str) -> bool:
    return re.match(r"[-+.]?\d", cell) is not None


def _layout(cells: list[str]) -> _Layout | None:
    headings = [cell.casefold().replace("_", " ") for cell in cells]
    powers = {at: name for at, name in enumerate(headings) if _POWER_HEADING.search(name)}
    times = [at for at, name in enumerate(headings) if _TIME_HEADING.search(name)]
    times = [at for at in times if at not in powers]
    if not powers or not times:
        return None
    if len(powers) > 1:
        names = ", ".join(cells[at] for at in powers)
        raise InvalidError(f"several columns hold power ({names})", suggestion="keep one of them")
    ((power, heading),) = powers.items()
    prefix = "".join(_POWER_HEADING.findall(heading))[:1]
    if "date" in headings and any("time" in headings[at] for at in times):
        clock = next(at for at in times if "time" in headings[at])
        return _Layout((headings.index("date"), clock), power, _SCALES[prefix], len(cells))
    return _Layout((times[0],), power, _SCALES[prefix], len(cells))


def _reading(cells: list[str], layout: _Layout) -> tuple[float, float] | None:
    """None where the meter missed a reading."""
    if any(cells[layout.width :]):
        raise ValueError(f"there are more than {layout.width} columns, and no heading names them")
    cells = cells + [""] * (layout.width - len(cells))
    if cells[layout.power].casefold() in ("", "-", "nan", "na", "n/a", "#n/a"):
        return None
    time = _time(" ".join(cells[at] for at in layout.times))
    match = _WATTS.fullmatch(cells[layout.power])
    if match is None or _number(match[1]) < 0:
        raise ValueError(f"{cells[layout.power][:40]!r} is not a number of watts")
    return time, _number(match[1]) * (_SCALES[match[2].lower()] if match[2] else layout.scale)


def _time(cell: str) -> float:
    """A time without a zone is local."""
    if re.fullmatch(_NUMBER, cell, re.IGNORECASE):
        epoch = _number(cell)
        return epoch / 1000 if epoch >= _MILLISECONDS_FROM else epoch
    # Spreadsheets drop the hour's leading zero, and some write the date with slashes.
    iso = re.sub(r"(?<=[ T])(\d:)", r"0\1", cell.upper()).replace("/", "-")
    try:
        return datetime.fromisoformat(re.sub(r" ?UTC$", "Z", iso)).timestamp()
    except (ValueError, OverflowError):
        raise ValueError(f"{cell[:40]!r} is not a date and time with the year first") from None


def _number(text: str) -> float:
    return float(text.replace(",", "."))
