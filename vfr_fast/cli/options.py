"""The flags that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from vfr_fast.limits import DEFAULT_MAX_TOKENS, DEFAULT_TIMEOUT, Deadline

Command = TypeVar("Command", bound=Callable[..., Any])

WORLDS = ("open", "closed")
INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)


def _checked_timeout(context: click.Context, option: click.Parameter, seconds: float) -> float:
    return Deadline(seconds).timeout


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
    help="In rule logic, whether what cannot be derived is unknown (open) or false (closed).",
)

_ENGINE_OPTIONS = (
    click.option(
        "--reader",
        type=click.Choice(["auto", "rules", "model"]),
        default="auto",
        show_default=True,
        help="What reads the English. auto is the rules, then a model for what they leave.",
    ),
    click.option("--model", metavar="REF", help="A GGUF file, a hub repository or an alias."),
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
