"""How names, variables and labels are spelled in program text."""

import json
import re
from collections.abc import Iterable

from vfr_fast.errors import LimitError, did_you_mean
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES

# Every number then fits in 64 bits.
MAX_DIGITS = 18

# A longer name is cut short in a message, and is not compared with others.
LONGEST_SHOWN = 100

# The range is the combining accents, which some systems store apart from their letters.
WORD = r"[\w\u0300-\u036f]+"

ANONYMOUS = "_"
# Bare in a rule, these may be variables that have lost their capitals.
SMALL_VARIABLES = ("x", "y", "z")
ANSWER_WORDS = ("yes", "no", "unknown")
WORLD_WORDS = ("open", "closed")
CONSTRAINT_WORDS = frozenset(SIGNATURES) | frozenset(CONNECTIVES)
RESERVED_WORDS = {
    "group": "group(colour, red, green, blue).",
    "fixed_group": "fixed_group(day, mon, tue, wed).",
    "prefer": "prefer(before(a, b), 3).",
}

is_word = re.compile(WORD).fullmatch
_is_number = re.compile(rf"0|-?[1-9][0-9]{{0,{MAX_DIGITS - 1}}}").fullmatch


def is_digits(word: str) -> bool:
    return word.isascii() and word.isdigit()


def number_or_name(constant: str) -> int | str:
    """The number that prints as this constant, if there is one."""
    return int(constant) if _is_number(constant) else constant


def is_variable(word: str) -> bool:
    """Whether a bare word is a variable when it stands inside a rule."""
    return word[0].isupper() or word[0] == "_"


def looks_asked(word: str) -> bool:
    """Whether a bare word in a question is its variable, or a letter that may be meant as one."""
    return word.startswith(ANONYMOUS) or (len(word) == 1 and word.isupper())


def too_many_digits() -> LimitError:
    message = f"a number has more than {MAX_DIGITS} digits"
    return LimitError("size", message, "put it in double quotes if it is a name")


def check_digits(number: int) -> None:
    if abs(number) >= 10**MAX_DIGITS:
        raise too_many_digits()


def quoted(name: str) -> str:
    """A name in double quotes, with JSON's escapes for whatever cannot be seen."""
    text = json.dumps(name, ensure_ascii=False)
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_SHOWN else f"{name[:LONGEST_SHOWN]}..."


def closest(name: str, known: Iterable[str]) -> str | None:
    """A suggestion for a mistyped name."""
    return did_you_mean(name, known) if len(name) <= LONGEST_SHOWN else None


def default_label(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    rest, letter = divmod(index, 26)
    return (default_label(rest - 1) if rest else "") + chr(ord("A") + letter)


def reserved(word: str) -> tuple[str, str]:
    """The message and the suggestion for a reserved word."""
    message = f"{word} is reserved for a statement of its own, such as {RESERVED_WORDS[word][:-1]}"
    return message, "give a predicate of your own another name"
