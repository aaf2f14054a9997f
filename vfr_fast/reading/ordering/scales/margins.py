"""Stated differences, such as "two years older", and the further order that they imply together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from vfr_fast.reading.ordering.meanings import RuledOutError
from vfr_fast.reading.ordering.words.vocabulary import LEXICON

# A number of some unit.
Amount: TypeAlias = tuple[int, str]

# Each clue is compared with all those before it.
_MOST_MARGINS = 30
_NUMBERS = {"a": 1, "an": 1, **LEXICON.values("NUMBER")}
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_MULTIPLES = {
    "century": (1200, "month"), "centuries": (1200, "month"), "decade": (120, "month"),
    "year": (12, "month"), "fortnight": (14, "day"), "week": (7, "day"), "hour": (3600, "second"),
    "minute": (60, "second"), "foot": (12, "inch"), "feet": (12, "inch"), "inches": (1, "inch"),
    "metre": (100, "cm"), "meter": (100, "cm"), "centimetre": (1, "cm"), "centimeter": (1, "cm"),
    "kg": (1000, "gram"), "kilo": (1000, "gram"), "g": (1, "gram"), "quid": (1, "pound"),
}  # fmt: skip
_COMPARING = LEXICON.words("RELATION", "COMPARATIVE") | {"more", "less", "ahead", "on", "short"}


class Margin(NamedTuple):
    """`earlier` is nearer position 1 than `later`, by `size` in the unit of `measure`."""

    measure: tuple[str, ...]
    earlier: str
    later: str
    size: int


def amount_of(number: int, unit: str) -> Amount:
    """In the smallest unit of its kind."""
    singular = unit.removesuffix("s")
    factor, base = _MULTIPLES.get(unit) or _MULTIPLES.get(singular, (1, singular))
    return number * factor, base


def amounts_in(words: list[str], units: frozenset[str]) -> Iterator[Amount]:
    """The whole numbers of a unit that say by how much: "$5 more", "by two years"."""
    padded = ["", "", *words, "", ""]
    for at, word in enumerate(words):
        earlier, before, _, after, later = padded[at : at + 5]
        if not (word in _NUMBERS or (word.isdecimal() and len(word) < 10)):
            continue
        if before in _NUMBERS and before != "a" or before in (".", "half") or earlier.isdecimal():
            continue
        number = int(_NUMBERS.get(word, word))
        if before in _CURRENCIES and (after in _COMPARING or earlier == "by"):
            yield number, _CURRENCIES[before]
        elif after in units and (later in _COMPARING or later[:1] == "@" or before == "by"):
            yield amount_of(number, after)
        elif after in ("more", "fewer") and later in units:
            yield amount_of(number, later)


def implied_pairs(known: Sequence[Margin], new: Margin) -> list[tuple[str, str]]:
    """The (earlier, later) pairs that the new margin settles, other than its own."""
    if len(known) >= _MOST_MARGINS:
        raise RuledOutError(f"more than {_MOST_MARGINS} clues state an amount")
    known = [margin for margin in known if margin.measure == new.measure]
    near, far = _offsets(known, new.earlier, 0), _offsets(known, new.later, new.size)
    if new.later in near:
        if near[new.later] != new.size and near[new.later] > 0:
            raise RuledOutError("its amount does not agree with those before it")
        return []
    if not set(near.values()).isdisjoint(far.values()):
        raise RuledOutError("the amounts make a tie")
    pairs = [(a, b) if near[a] < far[b] else (b, a) for a in near for b in far]
    return [pair for pair in pairs if pair != (new.earlier, new.later)]


def _offsets(margins: Sequence[Margin], start: str, offset: int) -> dict[str, int]:
    """Where everyone lies who is linked to `start` by margins."""
    offsets = {start: offset}
    reached = [start]
    for name in reached:
        for _, earlier, later, size in margins:
            for here, there, step in ((earlier, later, size), (later, earlier, -size)):
                if here == name and there not in offsets:
                    offsets[there] = offsets[name] + step
                    reached.append(there)
    return offsets
