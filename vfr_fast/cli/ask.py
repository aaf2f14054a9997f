"""vfr ask"""

from typing import Any

import click

import vfr_fast as vfr
from vfr_fast.cli import options
from vfr_fast.cli.inputs import check_source, read_problem
from vfr_fast.cli.verdict import finish, refused
from vfr_fast.errors import InvalidError, LimitError


@click.command(cls=options.TextCommand)
@click.argument("text", required=False)
@options.problem_file
@options.engine
@options.world
@options.as_json
def ask(text: str | None, file: str | None, world: Any, as_json: bool, **settings: Any) -> None:
    """Answer a problem written in English.

    The problem is TEXT, or --file, or else standard input.
    """
    check_source(text, file)
    engine = vfr.Engine(**settings)
    try:
        problem = read_problem(text, file)
    except (InvalidError, LimitError) as error:
        finish(refused(error), as_json)
    finish(engine.ask(problem, world=world), as_json)
