"""vfr batch"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import click

import vfr_fast as vfr
from vfr_fast.cli import options
from vfr_fast.cli.inputs import check_distinct, open_text, regular_file
from vfr_fast.cli.output import counted, is_terminal, warn
from vfr_fast.cli.verdict import refused
from vfr_fast.files import append_line, partial_path, replacing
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
@options.parallel
def batch(
    file: str, output: str, world: Any, workers: int, scheduler: str | None, **settings: Any
) -> None:
    """Answer a JSON Lines file of problems, one result a line.

    Each record has "text", and may have "id" and "world". FILE may be - for standard input.
    """
    from vfr_fast.pipeline.parallel import Call, Workers

    def answer(call: Call, record: Record) -> tuple[int, str, str]:
        return record.characters, *call(_status_and_line, record, world)

    statuses: Counter[str] = Counter()
    with Workers(_setup(settings, scheduler), workers, scheduler) as pool, ExitStack() as opened:
        source = opened.enter_context(open_text(file))
        check_distinct(source, sys.stdout if output == "-" else output)
        if output != "-":
            check_distinct(source, str(partial_path(Path(output))))
        # Results that scroll past on the terminal are their own progress, and would tear the bar.
        watched = is_terminal(sys.stderr) and not (output == "-" and is_terminal(sys.stdout))
        size = on_disk.st_size if (on_disk := regular_file(source)) else 0
        answers = pool.map(answer, _read(source, opened.pop_all(), sys.stdin))
        # Before the output is opened, so that a model that will not load leaves no file.
        first = list(islice(answers, 1))
        with (
            _writer(output) as write,
            click.progressbar(length=size, file=sys.stderr, hidden=not (watched and size)) as bar,
        ):
            for characters, status, line in chain(first, answers):
                write(line)
                statuses[status] += 1
                bar.update(characters)
            bar.update(size)  # The size is in bytes, which outnumber characters.
    if watched:
        tally = "".join(f", {number:,} {status}" for status, number in statuses.most_common())
        click.echo(counted(statuses.total(), "problem") + tally, err=True)


@contextmanager
def _writer(output: str) -> Iterator[Callable[[str], None]]:
    if output == "-":
        yield click.echo
        return
    with replacing(path := Path(output)) as file:
        try:
            yield lambda line: append_line(file, line.encode() + b"\n")
        except BaseException:
            if file.name != str(path):
                warn(f"{path} is unchanged; the results so far are in {file.name}")
            raise


def _read(source: IO[str], opened: ExitStack, stdin: object) -> Iterator[Record]:
    """With workers a thread reads, and a stream cannot be closed while it waits there.

    So the reader closes its own, and holds `stdin` lest Python close that at exit.
    """
    with opened:
        yield from read_records(source)


def _setup(settings: dict[str, Any], scheduler: str | None) -> Callable[[], "vfr.Engine"]:
    if scheduler is None or settings["router"] is None:
        return partial(vfr.Engine, **settings)
    vfr.Engine(router=settings["router"])  # A fault in the file is reported under its own name.
    return partial(_engine_with_router, Path(settings["router"]).read_bytes(), settings)


def _engine_with_router(router: bytes, settings: dict[str, Any]) -> "vfr.Engine":
    """For a worker that cannot see the router's file."""
    from tempfile import NamedTemporaryFile

    with NamedTemporaryFile() as copy:
        Path(copy.name).write_bytes(router)
        return vfr.Engine(**{**settings, "router": copy.name})


def _status_and_line(engine: "vfr.Engine", record: Record, world: Any) -> tuple[str, str]:
    if record.error:
        result = refused(record.error)
    else:
        result = engine.ask(record.text, world=record.world or world)
    return result.status, json.dumps({"id": record.id, **result.to_dict()})
