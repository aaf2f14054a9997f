"""The flags that several commands share."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from vfr_fast.limits import DEFAULT_MAX_TOKENS, DEFAULT_TIMEOUT, Deadline

Command = TypeVar("Command", bound=Callable[..., Any])

WORLDS = ("open", "closed")
INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)


# No flag looks like "-4^2", "-(1+2)", "-x + 3 = 5" or "- Ana is first.".
_TEXT_AFTER_A_DASH = re.compile(r"-(?:[^A-Za-z-]|[A-Za-z][^=]*=|[A-Za-z]\s)")


class TextCommand(click.Command):
    """A command whose TEXT may start with a minus sign or a bullet."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [each for each in self.params if isinstance(each, click.Option)]
        valued = {flag for option in options if not option.is_flag for flag in option.opts}
        for at, argument in enumerate(() if "--" in args else args):
            if _TEXT_AFTER_A_DASH.match(argument) and not (at and args[at - 1] in valued):
                return super().parse_args(ctx, [*args[:at], *args[at + 1 :], "--", argument])
        return super().parse_args(ctx, args)


def _checked_timeout(context: click.Context, option: click.Parameter, seconds: float) -> float:
    return Deadline(seconds).timeout


problem_file = click.option("-f", "--file", type=INPUT_FILE, help="Read the problem from a file.")

as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")

timeout = click.option(
    "--timeout",
    metavar="SECONDS",
    default=DEFAULT_TIMEOUT,
    show_default=True,
    callback=_checked_timeout,
    help="The time allowed for one problem.",
)

world = click.option(
    "--world",
    type=click.Choice(WORLDS),
    help="In rule logic, whether an underived fact is unknown (open, the default) or false.",
)

model = click.option("--model", metavar="REF", help="A GGUF file, hub repository, alias or URL.")

_ENGINE_OPTIONS = (
    click.option(
        "--reader",
        type=click.Choice(["auto", "rules", "model"]),
        default="auto",
        show_default=True,
        help="What reads the English. auto is the rules, then a model for what they leave.",
    ),
    model,
    click.option(
        "--min-trust",
        type=click.Choice(["certified", "conditional", "unverified"]),
        help="Withhold an answer of lower trust, as unread.",
    ),
    click.option(
        "--router",
        type=click.Path(exists=True, dir_okay=False),
        help="A router made by vfr learn, in place of the shipped one.",
    ),
    click.option(
        "--max-tokens",
        metavar="N",
        type=click.IntRange(min=1),
        default=DEFAULT_MAX_TOKENS,
        show_default=True,
        help="The longest that a model may reason about a word problem.",
    ),
    timeout,
)


def engine(command: Command) -> Command:
    """Adds a flag for each keyword argument of `Engine`."""
    for option in reversed(_ENGINE_OPTIONS):
        command = option(command)
    return command


def parallel(command: Command) -> Command:
    workers = click.option(
        "--workers",
        metavar="N",
        type=click.IntRange(1, 512),
        default=1,
        help="Work in N processes, each with its own copy of the model.",
    )
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster.")
    return workers(scheduler(command))
