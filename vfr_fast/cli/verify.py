"""vfr verify"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from vfr_fast.cli import options
from vfr_fast.cli.candidate import read_candidate
from vfr_fast.cli.inputs import read_text
from vfr_fast.cli.output import counted, print_lines
from vfr_fast.cli.preferences import broken_preferences, penalty_line
from vfr_fast.cli.sections import section
from vfr_fast.cli.verdict import finish, refused
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROGRAM_CHARACTERS

if TYPE_CHECKING:
    from vfr_fast.pipeline.chain import World
    from vfr_fast.pipeline.proposing.checking import Report

_FORMAT_VERSION = 1
_LONGEST_LINE = 400
_UNIQUE = {True: "yes", False: "no", None: "not known; the search for another met a limit"}


@click.command()
@click.argument("file", type=options.INPUT_FILE)
@click.argument("candidate")
@options.world
@options.timeout
@options.as_json
def verify(file: str, candidate: str, world: World | None, timeout: float, as_json: bool) -> None:
    """Check someone else's answer to a problem, and name what it breaks.

    FILE is a program or a problem in English. CANDIDATE, or the file that it names, is a whole
    order ('a > b > c'), grid or board, or just the answer to the question, bare or inside a
    model's reply. Put -- before a negative number.
    """
    from vfr_fast.pipeline.proposing.checking import Report, check

    if file == candidate == "-":
        raise click.UsageError("Only one of FILE and CANDIDATE can be standard input.")
    try:
        problem = read_text(file, "the problem", MAX_PROGRAM_CHARACTERS)
        report = check(problem, read_candidate(candidate, problem), timeout, world)
    except (InvalidError, LimitError) as error:
        finish(refused(error), as_json)
    if not isinstance(report, Report):
        finish(report, as_json)
    if as_json:
        click.echo(json.dumps(_fields(report)))
    else:
        print_lines(_render(report))
    sys.exit(1 if report.violations else 0)


def _fields(report: Report) -> dict[str, Any]:
    return {
        "version": _FORMAT_VERSION,
        "valid": not report.violations,
        "violations": [violation._asdict() for violation in report.violations],
        "candidate": report.candidate,
        "unique": report.unique,
        "another": report.another,
        "trust": report.trust,
        "doubts": report.doubts,
        **(report.penalty or {}),
    }


def _render(report: Report) -> Iterator[str]:
    from vfr_fast.pipeline.proposing.attempt import diagnosis

    if not report.violations:
        yield _valid(report)
        yield f"Unique: {_UNIQUE[report.unique]}"
    elif report.violations[0].kind == "answer":
        yield f"Not valid: {report.violations[0].message}."
    else:
        yield f"Not valid: {counted(len(report.violations), 'violation')}."
    yield from penalty_line(report.penalty or {})
    yield f"Trust:  {report.trust}"
    faults = [diagnosis(each) for each in report.violations if each.kind != "answer"]
    yield from section("Violations", list(dict.fromkeys(faults)))
    yield from section("Preferences given up", broken_preferences(report.penalty or {}))
    way = f", {report.direction}" if report.direction else ""
    yield from section(f"The {report.noun} checked{way}", _lines(report.candidate))
    yield from section(f"Another valid {report.noun}", _lines(report.another or ""))
    yield from section("Doubts", report.doubts)


def _valid(report: Report) -> str:
    if report.noun != "answer":
        return f"Valid: the {report.noun} meets every constraint."
    if report.unique:
        return "Valid: it is the answer."
    return "Valid: it is a possible answer, though the statements do not force it."


def _lines(text: str) -> list[str]:
    return [
        line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]} ..."
        for line in text.splitlines()
    ]
