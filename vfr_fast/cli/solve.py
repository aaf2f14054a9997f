"""vfr solve"""

import sys
from typing import NoReturn

import click

import vfr_fast as vfr
from vfr_fast.cli import options
from vfr_fast.cli.inputs import read_text
from vfr_fast.cli.output import printable
from vfr_fast.cli.verdict import finish, refused
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROGRAM_CHARACTERS

_MEGABYTE = 1 << 20
_POSITIVE = click.IntRange(min=1)


@click.command()
@click.argument("file", type=options.INPUT_FILE)
@click.option("--all", "every", is_flag=True, help="Print every valid order, one a line.")
@click.option("--count", is_flag=True, help="Print the number of valid orders.")
@click.option("--sample", metavar="K", type=_POSITIVE, help="Print K orders, drawn uniformly.")
@click.option("--seed", metavar="S", type=click.IntRange(min=0), help="For --sample; 0 by default.")
@click.option(
    "--memory",
    metavar="MB",
    type=_POSITIVE,
    help="The budget of --count or --sample; 1024 by default.",
)
@options.timeout
@options.as_json
def solve(
    file: str,
    every: bool,
    count: bool,
    sample: int | None,
    seed: int | None,
    memory: int | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Solve a program, or list, count or sample its orders.

    FILE is the program, as text or JSON, or - for standard input.
    """
    modes = every + count + bool(sample)
    if modes > 1:
        raise click.UsageError("Give only one of --all, --count and --sample.")
    if seed is not None and not sample:
        raise click.UsageError("--seed needs --sample.")
    if memory and not (count or sample):
        raise click.UsageError("--memory needs --count or --sample.")
    budget = {"memory": memory * _MEGABYTE} if memory else {}
    try:
        source = read_text(file, "the program", MAX_PROGRAM_CHARACTERS)
        if not modes:
            finish(vfr.solve(source, timeout=timeout), as_json)
        program = vfr.Program.parse(source)
        if count:
            _finish_count(vfr.count(program, timeout=timeout, **budget))

        from vfr_fast.cli.order_lines import print_orders  # Here, because it loads NumPy.

        if sample:
            drawn = vfr.sample(program, sample, seed=seed or 0, timeout=timeout, **budget)
            printed = print_orders(program, [drawn], as_json)
        else:
            printed = print_orders(program, vfr.orders(program, timeout=timeout), as_json)
        if not printed:
            _fail("there is no valid order; without --all or --sample, solve shows why", 1)
    except (InvalidError, LimitError) as error:
        if as_json or not modes:
            finish(refused(error), as_json)
        # Whatever reads the output takes each line of it for an order or a count.
        _fail(str(error), 2 if isinstance(error, InvalidError) else 1)


def _finish_count(count: int) -> NoReturn:
    from vfr_fast.program.digits import digits

    click.echo(digits(count))
    sys.exit(0 if count else 1)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"vfr: {printable(message)}", err=True)
    sys.exit(status)
