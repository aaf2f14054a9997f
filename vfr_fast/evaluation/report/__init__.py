"""Turns a run's records into summary.json, report.html and a table for the terminal."""

import json
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from vfr_fast.errors import InvalidError
from vfr_fast.evaluation.records import Problem, Record
from vfr_fast.files import write_atomically

_LIBRARIES = ("scipy", "matplotlib", "jinja2")


def require() -> None:
    """Fails now, not after hours of running, if `write` would lack a library."""
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise InvalidError(
            f"the report needs {', '.join(missing)}",
            suggestion="install the extra with: pip install '.[eval]'",
        )


def write(
    directory: Path,
    config: Mapping[str, Any],
    problems: Iterable[Problem],
    records: Iterable[Record],
    power_log: Path | None = None,
) -> list[str]:
    """Writes both files and returns the terminal's lines. Methods keep their records' order.

    A power log that cannot be read is an error, raised once the rest has been written.
    """
    require()
    from vfr_fast.evaluation.report.page import page_of
    from vfr_fast.evaluation.report.power_log import read_power_log
    from vfr_fast.evaluation.report.run import Run
    from vfr_fast.evaluation.report.summary import summarize
    from vfr_fast.evaluation.report.terminal import terminal_lines

    readings = fault = None
    try:
        readings = read_power_log(power_log) if power_log else None
    except InvalidError as error:
        fault = error
    run = Run.of(problems, records)
    summary = summarize(run, config, readings)
    directory.mkdir(parents=True, exist_ok=True)
    _replace(directory / "summary.json", json.dumps(summary, indent=2, allow_nan=False) + "\n")
    _replace(directory / "report.html", page_of(run, summary))
    if fault:
        raise InvalidError(f"{fault}; the report in {directory} was written without energy")
    return terminal_lines(summary)


def _replace(path: Path, text: str) -> None:
    write_atomically(path, text.encode(errors="replace"))
