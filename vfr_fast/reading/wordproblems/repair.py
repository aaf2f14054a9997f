"""Finds the answer in a model's reasoning. Only a numeric answer is repaired."""

import re
from fractions import Fraction

from vfr_fast.reading.english.tokens import plain
from vfr_fast.reading.wordproblems.answers import bare_number, signed_numbers
from vfr_fast.reading.wordproblems.question import Option, Problem

_STATED = re.compile(r"(?:\banswer is\b[*: ]*|\banswer[* ]*:[* ]*|#### )\s*(.*)", re.I)
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_MARKUP = re.compile(r"\\(?:boxed|text|[()\[\]])|\*\*|[\\{}`]")
_YES_OR_NO = re.compile(r"(yes|no)\s*(?:[,.;:!]|\Z)", re.I)
_LABEL = re.compile(r"(?:option )?\(?(\w)(?:[).:]|\Z)", re.I)
_NO_ANSWER = re.compile(
    r"\b(?:cannot|can't|not possible|impossible|not enough|unknown|unable|don't know|sorry)\b", re.I
)
_NOTHING_TO_REPAIR = re.compile(r"\b(?:no one|\d(?:st|nd|rd|th))\b", re.I)


def stated_answer(reply: str) -> str:
    """What follows the last "The answer is", or nothing."""
    statements = _STATED.findall(_without_markup(reply))
    return statements[-1].strip(" \t\r.*\"'") if statements else ""


def answer_in(reply: str, problem: Problem) -> Fraction | str | None:
    stated = stated_answer(reply)
    if problem.options:
        return _label(stated, problem.options)
    if verdict := _YES_OR_NO.match(stated or reply.strip()):
        return verdict[1].lower()
    if _NO_ANSWER.search(stated or plain(reply).strip().rpartition("\n")[2]):
        return None
    if stated:
        value = _number(stated, problem.wants_number)
        return stated if value is None else value
    numbers = signed_numbers(_without_markup(reply)) if problem.wants_number else []
    return numbers[-1] if numbers else None


def _without_markup(reply: str) -> str:
    return _MARKUP.sub("", _LATEX_FRACTION.sub(r"\1/\2", plain(reply)))


def _number(stated: str, wanted: bool) -> Fraction | None:
    if not wanted:
        # "Room 12", "third" and "3 pm" are answers as they stand.
        return bare_number(stated) if re.fullmatch(r"[-$€£\d,./]+", stated) else None
    numbers = signed_numbers(stated.rpartition("=")[2])
    return numbers[0] if len(numbers) == 1 and not _NOTHING_TO_REPAIR.search(stated) else None


def _label(stated: str, options: tuple[Option, ...]) -> str | None:
    value, letter = bare_number(stated), _LABEL.match(stated)
    by_content = [
        option.label
        for option in options
        if option.text.casefold() == stated.casefold()
        or (value is not None and option.value == value)
    ]
    by_label = [option.label for option in options if letter and option.label == letter[1].upper()]
    named = by_content or by_label
    return named[0] if len(named) == 1 else None
