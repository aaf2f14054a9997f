"""vfr batch"""

import json
import os
import stat
import sys
from collections import Counter
from itertools import chain, islice
from typing import IO, Any

import click

import vfr_fast as vfr
from vfr_fast.cli import options
from vfr_fast.cli.inputs import open_text
from vfr_fast.cli.output import counted
from vfr_fast.cli.verdict import refused
from vfr_fast.errors import InvalidError
from vfr_fast.inputs.records import Record, read_records


@click.command()
@click.argument("file", type=options.INPUT_FILE)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    default="-",
    help="Write the results to a file.",
)
@options.engine
@options.world
def batch(file: str, output: str, world: Any, **settings: Any) -> None:
    """Answer a JSON Lines file of problems, one result a line.

    Each record has "text", and may have "id" and "world". FILE may be - for standard input.
    """
    engine = vfr.Engine(**settings)

    def answer(record: Record) -> tuple[Record, "vfr.Result"]:
        if record.error:
            return record, refused(record.error)
        return record, engine.ask(record.text, world=record.world or world)

    statuses: Counter[str] = Counter()
    with open_text(file) as source:
        source_file = _regular_file(source)
        sink_file = _regular_file(sys.stdout if output == "-" else output)
        if source_file and sink_file and os.path.samestat(source_file, sink_file):
            raise InvalidError("the output is the input file", suggestion="write to another file")
        # Results that scroll past on the terminal are their own progress, and would tear the bar.
        watched = _is_terminal(sys.stderr) and not (output == "-" and _is_terminal(sys.stdout))
        size = source_file.st_size if source_file else 0
        answers = map(answer, read_records(source))
        # Before the output is opened, so that a model that will not load leaves old results whole.
        first = list(islice(answers, 1))
        with (
            click.open_file(output, "w", encoding="utf-8") as sink,
            click.progressbar(length=size, file=sys.stderr, hidden=not (watched and size)) as bar,
        ):
            for record, result in chain(first, answers):
                click.echo(json.dumps({"id": record.id, **result.to_dict()}), file=sink)
                statuses[result.status] += 1
                bar.update(record.characters)
            bar.update(size)  # The size is in bytes, which outnumber characters.
    if watched:
        tally = "".join(f", {number:,} {status}" for status, number in statuses.most_common())
        click.echo(counted(statuses.total(), "problem") + tally, err=True)


def _regular_file(target: IO[str] | str | None) -> os.stat_result | None:
    """The file behind a stream or a path, through any links; None for a pipe or a terminal."""
    if target is None:
        return None
    try:
        status = os.stat(target if isinstance(target, str) else target.fileno())  # noqa: PTH116
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _is_terminal(stream: IO[str] | None) -> bool:
    return stream is not None and stream.isatty()
