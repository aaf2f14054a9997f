"""Reading users' files: UTF-8, any line ends, and never more than a stated limit."""

import sys
from typing import IO

import click

from vfr_fast.errors import InvalidError, LimitError

_CHUNK = 1 << 20


def open_text(path: str) -> IO[str]:
    """A file, or standard input for `-`. Bad bytes are left for `require_utf8` to point at."""
    if path == "-" and sys.stdin is None:
        raise InvalidError("standard input is closed", suggestion="name a file")
    return click.open_file(path, encoding="utf-8-sig", errors="surrogateescape")


def read_text(path: str, what: str, limit: int) -> str:
    chunks, size = [], 0
    with open_text(path) as stream:
        if stream.isatty():
            click.echo(f"Type {what}, then Ctrl-D on a line of its own.", err=True)
        while True:
            chunks.append(stream.read(_CHUNK))
            size += len(chunks[-1])
            if size > limit:
                raise too_long(what, limit)
            if len(chunks[-1]) < _CHUNK:  # Reading again would make a terminal wait for more.
                return require_utf8("".join(chunks), what)


def require_utf8(text: str, what: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        message = f"{what} is not UTF-8 text"
        raise InvalidError.at(text, error.start, message, "save it as UTF-8") from None
    return text


def too_long(what: str, limit: int) -> LimitError:
    return LimitError("size", f"{what} is longer than {limit:,} characters", "shorten or split it")
