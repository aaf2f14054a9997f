"""Turns whatever stops a command into one line and an exit status."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import click

from vfr_fast.cli.output import abandon, warn
from vfr_fast.errors import VfrError

ERROR = 2
# What a shell reports for a process that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


class PlainErrorGroup(click.Group):
    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with _plain_errors():  # --help and --version print while the context is made.
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with _plain_errors():
            return super().invoke(ctx)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (click.ClickException, click.exceptions.Exit, click.Abort):
        raise
    except KeyboardInterrupt:
        _stop("interrupted", INTERRUPTED)
    except BrokenPipeError:
        _stop(None, PIPE_CLOSED)
    except VfrError as error:
        _stop(str(error), ERROR)
    except OSError as error:
        cause = error.strerror or str(error)
        _stop(f"{error.filename}: {cause}" if error.filename else cause, ERROR)
    except MemoryError:
        _stop("out of memory", ERROR)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        _stop(f"internal error: {error!r}; PYTHONDEVMODE=1 shows where", ERROR)


def _stop(message: str | None, status: int) -> NoReturn:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        abandon(sys.stdout)
    if message:
        warn(message)
    sys.exit(status)
