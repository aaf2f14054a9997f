"""The text of a candidate, given on the command line or in a file."""

import os.path
import re

from vfr_fast.cli.inputs import read_text
from vfr_fast.errors import InvalidError
from vfr_fast.inputs import require_utf8
from vfr_fast.limits import MAX_PROGRAM_CHARACTERS

_LIKE_A_FILE = re.compile(r"[^\s,>|]+\.[a-z]{2,5}")


def read_candidate(argument: str, problem: str) -> str:
    # Unlike Path.exists, this is simply false for an order too long to be a file name.
    if argument == "-" or os.path.exists(argument):  # noqa: PTH110
        return read_text(argument, "the candidate", MAX_PROGRAM_CHARACTERS)
    if _LIKE_A_FILE.fullmatch(argument) and argument not in problem:
        raise InvalidError(f"{argument!r} is neither a file nor an answer")
    return require_utf8(argument, "the candidate")
