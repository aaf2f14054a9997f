"""vfr solve"""

import click

import vfr_fast as vfr
from vfr_fast.cli import options
from vfr_fast.cli.inputs import read_text
from vfr_fast.cli.verdict import finish, refused
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROGRAM_CHARACTERS


@click.command()
@click.argument("file", type=options.INPUT_FILE)
@options.timeout
@options.as_json
def solve(file: str, timeout: float, as_json: bool) -> None:
    """Solve a program, written as text or JSON.

    FILE may be - for standard input.
    """
    try:
        source = read_text(file, "the program", MAX_PROGRAM_CHARACTERS)
    except (InvalidError, LimitError) as error:
        finish(refused(error), as_json)
    finish(vfr.solve(source, timeout=timeout), as_json)
