"""Reading users' files: UTF-8, any line ends, and never more than a stated limit."""

import os
import stat
import sys
from typing import IO

import click

from vfr_fast.errors import InvalidError
from vfr_fast.inputs import require_plain_text, require_utf8, too_long
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS

_CHUNK = 1 << 20


def check_source(text: str | None, file: str | None) -> None:
    """For a command whose problem is TEXT, or --file, or else standard input."""
    if text is not None and file is not None:
        raise click.UsageError("Give TEXT or --file, not both.")
    if text and os.path.isfile(text):  # noqa: PTH113 - Path would raise for a long text
        raise click.UsageError(f"TEXT is the problem itself. To read {text!r}, put -f before it.")


def read_problem(text: str | None, file: str | None) -> str:
    if text is None or text == "-":
        return read_text(file or "-", "the problem", MAX_PROBLEM_CHARACTERS)
    if len(text) > MAX_PROBLEM_CHARACTERS:
        raise too_long("the problem", MAX_PROBLEM_CHARACTERS)
    return require_utf8(text, "the problem")


def open_text(path: str) -> IO[str]:
    """A file, or standard input for `-`. Bad bytes are left for `require_utf8` to point at."""
    if path == "-" and sys.stdin is None:
        raise InvalidError("standard input is closed", suggestion="name a file")
    return click.open_file(path, encoding="utf-8-sig", errors="surrogateescape")


def check_distinct(source: IO[str], output: IO[str] | str | None) -> None:
    read, written = regular_file(source), regular_file(output)
    if read and written and os.path.samestat(read, written):
        raise InvalidError("the output is the input file", suggestion="write to another file")


def regular_file(target: IO[str] | str | None) -> os.stat_result | None:
    """The file behind a stream or a path, through any links; None for a pipe or a terminal."""
    if target is None:
        return None
    try:
        status = os.stat(target if isinstance(target, str) else target.fileno())  # noqa: PTH116
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def read_text(path: str, what: str, limit: int) -> str:
    chunks, size = [], 0
    with open_text(path) as stream:
        if stream.isatty():
            click.echo(f"Type {what}, then Ctrl-D on a line of its own.", err=True)
        while True:
            chunks.append(stream.read(_CHUNK))
            if not size:
                require_plain_text(chunks[0], what)
            size += len(chunks[-1])
            if size > limit:
                raise too_long(what, limit)
            if len(chunks[-1]) < _CHUNK:  # Reading again would make a terminal wait for more.
                return require_utf8("".join(chunks), what)
