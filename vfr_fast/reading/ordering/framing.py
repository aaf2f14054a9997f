"""Decides whether words that the grammar did not read can be set aside."""

from typing import NamedTuple

from vfr_fast.reading.english.lexicon import DIGITS, DIGITS_TH, shape_of
from vfr_fast.reading.ordering.meanings import NotUnderstoodError
from vfr_fast.reading.ordering.syntax import GRAMMAR
from vfr_fast.reading.ordering.vocabulary import (
    FIRST,
    FUNCTION_WORDS,
    LEXICON,
    NEGATIONS,
    ORDER_WORDS,
    UNSAFE_WORDS,
    Pole,
)

_NUMBERS = LEXICON.values("NUMBER")
_TEXT = LEXICON.words("TEXT")
_DENIABLE = LEXICON.words("DENIABLE")
_POINTERS = LEXICON.words("POINTER")
_RESTRICTING = ORDER_WORDS | UNSAFE_WORDS | NEGATIONS | _DENIABLE | {"<", ">", "=", "→"}
_ALARM_STARTS = LEXICON.starts("ALARM")
_WATCHED = _RESTRICTING | _ALARM_STARTS
_HARMLESS_STARTS = LEXICON.starts("HARMLESS")
_PLAIN = FUNCTION_WORDS | LEXICON.words(
    "COURTESY", "TEXT", "NUMBER", "THING", "SLOT", "FLOOR", "SETTING", "VERB", "DENIABLE", "POINTER"
)
_POINTING = (["below", "is"], ["below", "are"])
_BREAKS = frozenset({",", ";", ":", "and", "but", "although", "though", "so"})

# A larger number is a year or the like, not a count of entities.
_LARGEST_COUNT = 999
_LONGEST_END = 4


class Framing(NamedTuple):
    """`counts` are the numbers that it states; `unfamiliar` is a word of no known kind, or ""."""

    counts: tuple[int, ...]
    unfamiliar: str


def check_framing(words: list[str]) -> Framing:
    """Raises NotUnderstoodError if the words might restrict the order or change a clue."""
    if not _HARMLESS_STARTS.isdisjoint(words):
        words = _without_harmless_phrases(words)
    if not _WATCHED.isdisjoint(words):
        _check_watched(words)
    counts = []
    unfamiliar = ""
    for at, word in enumerate(words):
        count = _NUMBERS.get(word)
        if word[0].isdecimal():
            shape, value = shape_of(word)
            if shape == DIGITS_TH:
                raise _might_matter(word)
            count = value if shape == DIGITS else None
        elif not unfamiliar and word not in _PLAIN and word.isalpha():
            unfamiliar = word
        if count is not None and count != 1 and count <= _LARGEST_COUNT:
            of_text = not _TEXT.isdisjoint(words[at + 1 : at + 2] + words[max(at - 1, 0) : at])
            if not of_text and words[max(at - 1, 0)] != "no":
                counts.append(count)
    return Framing(tuple(counts), unfamiliar)


def _might_matter(word: str) -> NotUnderstoodError:
    return NotUnderstoodError(f'"{word}" might change the answer, and was not understood here')


def _without_harmless_phrases(words: list[str]) -> list[str]:
    kept = []
    resume = 0
    for at, word in enumerate(words):
        if at >= resume and word in _HARMLESS_STARTS:
            resume = at + LEXICON.match("HARMLESS", words, at)
        if at >= resume:
            kept.append(word)
    return kept


def _check_watched(words: list[str]) -> None:
    """A negation is safe only if it denies something DENIABLE, and that only if it is denied."""
    negation, denied = "", False
    about_text = not _TEXT.isdisjoint(words)
    for at, word in enumerate([*words, ","]):
        if word in _ALARM_STARTS and (length := LEXICON.match("ALARM", words, at)):
            raise _might_matter(" ".join(words[at : at + length]))
        if word in _BREAKS:
            if negation and not denied:
                raise _might_matter(negation)
            negation, denied = "", False
        elif word not in _RESTRICTING:
            continue
        elif word in NEGATIONS and not negation:
            negation = word
        elif word in _DENIABLE and negation:
            denied = True
        elif word not in _POINTERS or not (about_text or words[: at + 2] in _POINTING):
            raise _might_matter(word)


def take_direction(words: list[str]) -> tuple[Pole | None, list[str]]:
    """The end that a phrase such as "from left to right" starts at, and the other words."""
    for at, word in enumerate(words[:-1]):
        if word == "to" and at:
            start, first = _end_among(words, range(max(at - _LONGEST_END, 0), at), at, True)
            stops = range(min(at + 1 + _LONGEST_END, len(words)), at + 1, -1)
            stop, last = _end_among(words, stops, at + 1, False) if first else (0, None)
            if first and last and _are_opposite(first, last):
                return first, words[:start] + words[stop:]
    return None, words


def _end_among(words: list[str], edges: range, fixed: int, left: bool) -> tuple[int, Pole | None]:
    for edge in edges:
        if pole := end_named(words[edge:fixed] if left else words[fixed:edge]):
            return edge, pole
    return fixed, None


def end_named(words: list[str]) -> Pole | None:
    """The end of a scale that the words name, such as "the least expensive" or "1 (top)"."""
    poles = GRAMMAR.parse("end_named", words, {})
    return poles[0] if len(poles) == 1 else None


def _are_opposite(first: Pole, last: Pole) -> bool:
    in_time = {first.scale, last.scale} <= {FIRST.scale, "contest"}
    return first.first != last.first and (first.scale == last.scale or in_time)
