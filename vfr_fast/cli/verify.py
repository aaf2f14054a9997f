"""vfr verify"""

import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import click

import vfr_fast as vfr
from vfr_fast.cli import options
from vfr_fast.cli.candidate import read_candidate
from vfr_fast.cli.inputs import read_text
from vfr_fast.cli.output import counted, print_lines
from vfr_fast.cli.rendering import section
from vfr_fast.cli.verdict import finish, refused
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROGRAM_CHARACTERS

_FORMAT_VERSION = 1


@click.command()
@click.argument("file", type=options.INPUT_FILE)
@click.argument("candidate")
@options.timeout
@options.as_json
def verify(file: str, candidate: str, timeout: float, as_json: bool) -> None:
    """Check an order against a program, and name what it breaks.

    CANDIDATE is an order, or a file that holds one: 'a > b > c', names with commas, one name a
    line, or a JSON list. It runs from the first position to the last, unless the program asks for
    the order in reverse.
    """
    if file == candidate == "-":
        raise click.UsageError("Only one of FILE and CANDIDATE can be standard input.")
    try:
        program = vfr.Program.parse(read_text(file, "the program", MAX_PROGRAM_CHARACTERS))
        order = read_candidate(candidate, program.entities)
        if program.question and program.question.kind == "order" and program.question.reverse:
            order.reverse()
        violations = [v._asdict() for v in vfr.verify(program, order, timeout=timeout)]
    except (InvalidError, LimitError) as error:
        finish(refused(error), as_json)
    if as_json:
        report = {"version": _FORMAT_VERSION, "valid": not violations, "violations": violations}
        click.echo(json.dumps(report))
    else:
        print_lines(_render(violations))
    sys.exit(1 if violations else 0)


def _render(violations: Sequence[dict[str, Any]]) -> Iterator[str]:
    if not violations:
        yield "Valid: the order meets every constraint."
        return
    yield f"Not valid: {counted(len(violations), 'violation')}."
    yield from section("Violations", [_describe(violation) for violation in violations])


def _describe(violation: dict[str, Any]) -> str:
    message: str = violation["message"]
    source = violation["source"]
    return f"{message}  <- {source}" if source and source.rstrip(".") not in message else message
