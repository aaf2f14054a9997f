"""Chooses among the many parses that fillers allow."""

from typing import Any

from vfr_fast.reading.ordering.loose.ellipsis import without_ellipsis
from vfr_fast.reading.ordering.meanings import (
    Meaning,
    core,
)
from vfr_fast.reading.ordering.words.vocabulary import FLOOR_ONE, Pole


def agreed(meanings: list[Meaning]) -> Meaning | None:
    """The most guarded of the parses, if they all come to the same."""
    whole = [m for m in map(without_ellipsis, meanings) if m]
    least = min(map(_guesswork, whole), default=0)
    whole = [meaning for meaning in whole if _guesswork(meaning) == least]
    if len({_bare(meaning) for meaning in whole}) != 1:
        return None
    return max(whole, key=lambda meaning: len(repr(meaning)))


def _guesswork(meaning: Any) -> int:
    """A named scale beats a bare "more", and a pronoun that can be passed over is the subject."""
    if isinstance(meaning, Pole):
        return (meaning.scale == "amount") - (meaning == FLOOR_ONE)
    if type(meaning) is not tuple:
        return 0
    if meaning[:1] in (("pronoun",), ("aforesaid",), ("those",)):
        return -1 if meaning[0] == "those" else 1
    return sum(map(_guesswork, meaning))


def _bare(meaning: Any) -> Any:
    if type(meaning) is not tuple or not meaning:
        return meaning
    meaning = core(meaning)
    parts = [_bare(part) for part in meaning[1:]]
    if meaning[0] == "and":
        parts = [each for part in parts for each in (part[1:] if part[0] == "and" else [part])]
    if meaning[0] == "is" and parts[1][0] == "not" and parts[0][0] == "name":
        return ("not", ("is", parts[0], parts[1][1]))
    return (meaning[0], *parts)
