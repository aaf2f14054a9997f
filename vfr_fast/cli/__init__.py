"""The `vfr` command. Each subcommand parses, calls the library and prints."""

import click

from vfr_fast.cli import ask, batch, evaluate, info, learn, model, route, solve, verify
from vfr_fast.cli.failures import PlainErrorGroup


@click.group("vfr", cls=PlainErrorGroup, context_settings={"help_option_names": ["-h", "--help"]})
@info.version_option
def main() -> None:
    """Problems in plain English, solved in C and checked by an independent verifier.

    Exit status: 0 answered, 1 any other verdict, 2 invalid input or an error.
    """


for _command in (
    ask.ask,
    solve.solve,
    verify.verify,
    batch.batch,
    evaluate.evaluate,
    route.route,
    learn.learn,
    model.model,
    info.info,
):
    main.add_command(_command)
