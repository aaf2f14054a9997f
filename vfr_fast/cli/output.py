"""Writing for a terminal."""

import os
import sys
from collections.abc import Iterable
from typing import IO

import click

# Some scripts need the zero-width joiners to spell a name.
_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """The text on one line, with control characters spelled out so that no terminal obeys them."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or c in _JOINERS else " " if c.isspace() else ascii(c)[1:-1]
        for c in text
    )


def print_lines(lines: Iterable[str]) -> None:
    text = "\n".join(printable(line).rstrip() for line in lines)
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def warn(message: str) -> None:
    """On a full disk it is dropped, so that the exit status still says what happened."""
    try:
        click.echo(f"vfr: {printable(message)}", err=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: IO[str]) -> None:
    """Python would try a failed write again at exit, and change the exit status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def is_terminal(stream: IO[str] | None) -> bool:
    return stream is not None and stream.isatty()
