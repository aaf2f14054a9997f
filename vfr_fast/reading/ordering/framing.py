"""What words that the grammar did not read might say: a restriction, a count or a direction."""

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
_TEXT = LEXICON.words("TEXT", "CLAIM")
_DENIABLE = LEXICON.words("DENIABLE")
_POINTERS = LEXICON.words("POINTER")
_RESTRICTING = ORDER_WORDS | UNSAFE_WORDS | NEGATIONS | _DENIABLE | set("<>=≠≤≥¬→←~")
_VOUCHING = LEXICON.words("VOUCHING")
_PARTIAL = LEXICON.words("PARTIAL")
_ANSWERS = LEXICON.words("ANSWER")
_PLAIN = (
    FUNCTION_WORDS
    | LEXICON.words(
        "PLAIN", "TEXT", "CLAIM", "THING", "SLOT", "FLOOR", "SETTING", "VERB", "POSTURE"
    )
    | LEXICON.words("VAGUE_COUNT")
    | _DENIABLE
    | _POINTERS
    | _VOUCHING
    | set(",;:.!?()[]-—/#&_")
    | {"--"}
).difference(_NUMBERS)
_BEFORE_A_COUNT = FUNCTION_WORDS | LEXICON.words("SLOT", "FLOOR", "VERB", "ROUGHLY") | {"total"}
_OF_THE = ["of", "the"]
_POINTING = (["below", "is"], ["below", "are"])
_BREAKS = frozenset({",", ";", ":", "and", "but", "although", "though", "so"})

# A larger number is a year or the like, unless a plural follows it.
_LARGEST_COUNT = 999
_LONGEST_END = 4


class Framing(NamedTuple):
    """`counts` are the numbers that it states; `unfamiliar` is a word of no known kind, or ""."""

    counts: tuple[int, ...]
    unfamiliar: str


def check_framing(words: list[str]) -> Framing:
    """Raises NotUnderstoodError if the words might restrict the order or change a clue."""
    if harmless := LEXICON.find("HARMLESS", words):
        covered = {at for first, stop in harmless for at in range(first, stop)}
        words = [word for at, word in enumerate(words) if at not in covered]
    for first, stop in LEXICON.find("ALARM", words):
        raise might_matter(" ".join(words[first:stop]))
    if not _RESTRICTING.isdisjoint(words):
        _check_restricting(words)
    if not _VOUCHING.isdisjoint(words):
        _check_vouching(words)
    counts = []
    unfamiliar = ""
    for at, word in enumerate(words):
        if word in _PLAIN:
            continue
        shape, value = (DIGITS, _NUMBERS[word]) if word in _NUMBERS else shape_of(word)
        if shape == DIGITS_TH:
            raise might_matter(word)
        if shape != DIGITS:
            unfamiliar = unfamiliar or word
        elif _counts_entities(value, words[at - 1] if at else "", words[at + 1 : at + 3]):
            counts.append(value)
    return Framing(tuple(counts), unfamiliar)


def might_matter(word: str) -> NotUnderstoodError:
    return NotUnderstoodError(f'"{word}" might change the answer, and was not understood here')


def _counts_entities(number: int, previous: str, following: list[str]) -> bool:
    """Not so in "one at a time", "no two", "four clues" and a title such as "Day 4"."""
    if number == 1 or previous == "no":
        return False
    if number > _LARGEST_COUNT and not (following and following[0].endswith(("s", "people"))):
        return False
    if previous in _TEXT or previous == "#" or not _TEXT.isdisjoint(following[:1]):
        return False
    is_label = previous.isalpha() and previous not in _BEFORE_A_COUNT and previous[-1] != "s"
    if is_label and following[:1] in ([], [":"], ["-"]):
        return False
    if previous in LEXICON.values("ROUGHLY") or following[:1] == ["or"] or following == _OF_THE:
        raise NotUnderstoodError("the number of entities may not be exact")
    return True


def _check_restricting(words: list[str]) -> None:
    """A negation is safe only if it denies something DENIABLE, and that only if it is denied."""
    negation, denied = "", False
    about_text = not _TEXT.isdisjoint(words)
    for at, word in enumerate([*words, ","]):
        if word in _BREAKS:
            if negation and not denied:
                raise might_matter(negation)
            negation, denied = "", False
        elif word in NEGATIONS and not negation:
            negation = word
        elif word in _DENIABLE and negation:
            denied = True
        elif word in _POINTERS and (about_text or (at == 0 and words[:2] in _POINTING)):
            continue
        elif word in _RESTRICTING or (negation and word in _VOUCHING):
            raise might_matter(word)


def _check_vouching(words: list[str]) -> None:
    """To say that one clue is true suggests that the others are not."""
    for word in words:
        if word in _VOUCHING or word in _ANSWERS:
            return
        if word in _PARTIAL and _ANSWERS.isdisjoint(words):
            raise might_matter(word)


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
    poles = GRAMMAR.parse("end_named", words[: _LONGEST_END + 2], {})
    return poles[0] if len(poles) == 1 and len(words) <= _LONGEST_END + 2 else None


def _are_opposite(first: Pole, last: Pole) -> bool:
    in_time = {first.scale, last.scale} <= {FIRST.scale, "contest"}
    return first.first != last.first and (first.scale == last.scale or in_time)
