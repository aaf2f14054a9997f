"""The text of a candidate, given on the command line or in a file."""

import os.path
import re

from vfr_fast.cli.inputs import read_text
from vfr_fast.errors import InvalidError
from vfr_fast.inputs import require_utf8
from vfr_fast.inputs.characters import require_visible_signs
from vfr_fast.inputs.tidying import tidy
from vfr_fast.inputs.titles import title_end
from vfr_fast.limits import MAX_PROGRAM_CHARACTERS

_LIKE_A_FILE = re.compile(r"[^\s,>|]+\.[a-z]{2,5}")
_ONLY_ITEM = re.compile(r"\s*+(?:1\.|•)\t(.*+)\s*+")
_BULLET_OR_MINUS = re.compile(r"\s*+[-–][ \t]++\d[\d.,/]*+\s*+")


def read_candidate(argument: str, problem: str) -> str:
    require_visible_signs(typed := _text(argument, problem))
    text = _without_title(tidy(typed, unwrap=False).text, problem)
    if _BULLET_OR_MINUS.fullmatch(text):
        hint = "remove it, or the space after it"
        raise InvalidError("the candidate's dash may be a bullet or a minus", suggestion=hint)
    return item[1] if (item := _ONLY_ITEM.fullmatch(text)) else text


def _text(argument: str, problem: str) -> str:
    # Unlike Path.exists, this is simply false for an order too long to be a file name.
    if argument == "-" or os.path.exists(argument):  # noqa: PTH110
        return read_text(argument, "the candidate", MAX_PROGRAM_CHARACTERS)
    if _LIKE_A_FILE.fullmatch(argument) and argument not in problem:
        raise InvalidError(f"{argument!r} is neither a file nor an answer")
    return require_utf8(argument, "the candidate")


def _without_title(text: str, problem: str) -> str:
    """Where the problem speaks of days, "Day 1" may be the first name of an order."""
    end = title_end(text)
    word = re.search("[a-z]+", text[:end].lower())
    if not word or word[0] in problem[title_end(problem) :].lower() or not text[end:].strip():
        return text
    return "\n" * text.count("\n", 0, end) + text[end:]
