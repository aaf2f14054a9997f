"""vfr ask"""

import os.path
from typing import Any

import click

import vfr_fast as vfr
from vfr_fast.cli import options
from vfr_fast.cli.inputs import read_text, require_utf8
from vfr_fast.cli.verdict import finish, refused
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS


@click.command()
@click.argument("text", required=False)
@click.option("-f", "--file", type=options.INPUT_FILE, help="Read the problem from a file.")
@options.engine
@options.world
@options.as_json
def ask(text: str | None, file: str | None, world: Any, as_json: bool, **settings: Any) -> None:
    """Answer a problem written in English.

    The problem is TEXT, or --file, or else standard input.
    """
    if text is not None and file is not None:
        raise click.UsageError("Give TEXT or --file, not both.")
    if text and os.path.isfile(text):  # noqa: PTH113 - Path would raise for a long text
        raise click.UsageError(f"TEXT is the problem itself. To read {text!r}, put -f before it.")
    engine = vfr.Engine(**settings)
    try:
        if text is None or text == "-":
            problem = read_text(file or "-", "the problem", MAX_PROBLEM_CHARACTERS)
        else:
            problem = require_utf8(text, "the problem")
    except (InvalidError, LimitError) as error:
        finish(refused(error), as_json)
    finish(engine.ask(problem, world=world), as_json)
