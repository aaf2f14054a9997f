"""How a command that gives one result ends."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, NoReturn

import click

from vfr_fast.cli.output import print_lines
from vfr_fast.cli.rendering import render
from vfr_fast.errors import InvalidError, LimitError

if TYPE_CHECKING:
    from vfr_fast.certifying.result import Result

_EXIT_STATUS = {"answered": 0, "invalid": 2}


def refused(error: InvalidError | LimitError) -> Result:
    from vfr_fast.certifying import refusal  # Here, so that --help does not wait for pydantic.

    return refusal(error)


def finish(result: Result, as_json: bool) -> NoReturn:
    if as_json:
        click.echo(result.to_json())
    else:
        print_lines(render(result))
    sys.exit(_EXIT_STATUS.get(result.status, 1))
