"""How a text says that its places are numbered: "left to right", "1 is the lowest"."""

from collections.abc import Iterator

from vfr_fast.reading.ordering.framing.counting import number_of
from vfr_fast.reading.ordering.grammar.syntax import GRAMMAR
from vfr_fast.reading.ordering.meanings import RuledOutError
from vfr_fast.reading.ordering.words.patterns import word_set
from vfr_fast.reading.ordering.words.vocabulary import FIRST, Pole

_LONGEST_END = 4
_BOTTOM = Pole("vertical", True)
_PLACES = word_set("place") | {"number", "level"}
_LINKS = frozenset({"(", "is", "being", "=", "means", "at", "on", "the", "far", "very", "as"})
_AFTER_AN_END = _PLACES | {"end", "hand", "side", "one", ")"}
_NUMBERING = frozenset({"numbered", "numbering", "numbers", "counting", "counted", "count"})
_VERTICAL = {
    **dict.fromkeys(("up", "upward", "upwards"), _BOTTOM),
    **dict.fromkeys(("down", "downward", "downwards"), _BOTTOM.opposite()),
}
_CUES = _NUMBERING | {"1", "to", "from", "first", "one"}


def take_numbering(words: list[str], size: int) -> tuple[Pole | None, list[str]]:
    """The end at which place 1 is, and the other words."""
    if _CUES.isdisjoint(words):
        return None, words
    pole, words = take_direction(words)
    poles = {pole} if pole else set()
    taken: set[int] = set()
    for pole, stretch in (*_ends_with_numbers(words, size), *_starts(words)):
        if taken.isdisjoint(stretch):
            poles.add(pole)
            taken.update(stretch)
    if len(poles) > 1:
        poles -= {FIRST, Pole("queue", True), Pole("contest", True)}
    if len(poles) > 1:
        raise RuledOutError("it gives two directions")
    return next(iter(poles), None), [word for at, word in enumerate(words) if at not in taken]


def is_about_numbers(words: list[str]) -> bool:
    return "1" in words or not _NUMBERING.isdisjoint(words)


def _ends_with_numbers(words: list[str], size: int) -> Iterator[tuple[Pole, range]]:
    """As in "1 (lowest)", "5 at the top" and "the leftmost seat is number 1"."""
    for at, word in enumerate(words):
        number = number_of(word)
        if number not in (1, size) or (word == "one" and words[at - 1] not in _PLACES):
            continue
        start = at + 1
        while start < min(len(words), at + 6) and words[start] in _LINKS:
            start += 1
        is_linked = start > at + 1 or words[at - 1] in _PLACES
        pole, stop = _end_from(words, start) if is_linked else (None, 0)
        in_range = words[at - 1] == "to" or words[stop : stop + 1] == ["to"]
        first = at + 1 if in_range else at - (words[at - 1] in _PLACES and at > 0)
        if pole and (number == 1 or word.isdecimal()):
            yield pole if number == 1 else pole.opposite(), range(first, stop)
        elif number == 1 and first > 1 and words[first - 1] in ("is", "being", "=", "as"):
            for start in range(max(first - 5, 0), first - 1):
                pole, stop = _end_from(words, start)
                if pole and stop == first - 1:
                    yield pole, range(start, at + 1)


def _starts(words: list[str]) -> Iterator[tuple[Pole, range]]:
    """As in "counting upward", "numbered from the left" and "tallest first"."""
    is_numbered = is_about_numbers(words)
    for at, word in enumerate(words):
        if word in _VERTICAL and at and (words[at - 1] in _NUMBERING or words[at - 1] == "going"):
            yield _VERTICAL[word], range(at - 1, at + 1)
        elif word == "from" and words[at + 1 : at + 2] == ["the"]:
            pole, stop = _end_from(words, at + 2)
            goes_on = stop < len(words) and words[stop] in _VERTICAL
            if pole and (is_numbered or goes_on or at == 0):
                yield pole, range(at, stop + goes_on)
        elif word == "first" and at > 1 and words[at - 2] in (",", "("):
            pole = end_named(words[at - 1 : at])
            if pole and not pole.scale.startswith("?"):
                yield pole, range(at - 1, at + 1)


def _end_from(words: list[str], start: int) -> tuple[Pole | None, int]:
    """The end that is named from `start` on, and where its words stop."""
    for stop in range(min(start + 3, len(words)), start, -1):
        is_ground = words[start:stop] in (["ground"], ["street"])
        if pole := _BOTTOM if is_ground else end_named(words[start:stop]):
            while stop < len(words) and words[stop] in _AFTER_AN_END:
                stop += 1
            return pole, stop
    return None, start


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
