"""Splits a sentence that the grammar cannot read whole into clues, a question and framing."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from vfr_fast.reading.ordering.entities.mentions import Hit
from vfr_fast.reading.ordering.meanings import Meaning
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.vocabulary import ARTICLES, LEXICON

MARKS = frozenset({",", ";", ":", "-", "--", "—", "(", ")", ".", "…"})

_MOST_CUTS = 14
_INTERJECTIONS, _FILLERS = patterns.word_set("interjection"), patterns.word_set("filler")
_SUPERLATIVES = LEXICON.words("SUPERLATIVE")
_JOINTS = patterns.word_set("joint")
_PREPOSITIONS = frozenset({"in", "on", "at", "for", "during"})
_OCCASIONS = frozenset({"this", "today", "tonight", "last", "yesterday"})
_OPENS_A_SCOPE = frozenset({"if", "unless", "either", "or", "whenever", "false", "true"})

# The meanings of some words, if any, and the entity for each key of a name in them.
Parse: TypeAlias = tuple[list[Meaning], list[str]]


class Part(NamedTuple):
    """`masked` has a placeholder for each name. `mark` is the token before it, if that is a mark.
    A part without `meanings` is to be set aside."""

    words: list[str]
    masked: list[str]
    mark: str
    meanings: Sequence[Meaning] = ()
    names: Sequence[str] = ()

    def asks(self) -> bool:
        return bool(self.meanings) and self.meanings[0][0] == "ask"


def masked(words: list[str], hits: Sequence[Hit], first: int, stop: int) -> list[str]:
    result: list[str] = []
    for start, end, *_ in hits:
        if first <= start < stop:
            result += [*words[first:start], patterns.SOMEONE]
            first = end
    return result + words[first:stop]


def trimmed(words: list[str]) -> list[str]:
    """Without marks at either end."""
    inner = [at for at, word in enumerate(words) if word not in MARKS]
    return words[inner[0] : inner[-1] + 1] if inner else []


def is_remark(part: list[str]) -> bool:
    """Whether masked words only bring an entity in, as "Yann has the remaining seat" does."""
    while (
        part
        and (part[0] in _INTERJECTIONS or part[0] in MARKS)
        and not patterns.fits("remark", part)
    ):
        part = part[1:]
    return patterns.fits("remark", part)


def round_a_list(words: list[str], hits: Sequence[Hit]) -> tuple[list[str], list[str]] | None:
    """The words before and after the names, if these stand together as "A, B and C"."""
    between = {word for one, other in pairwise(hits) for word in words[one[1] : other[0]]}
    if not between or not between <= ARTICLES | {",", "and", "&", "/"}:
        return None
    first = hits[0][0] - (hits[0][0] > 0 and words[hits[0][0] - 1] in ARTICLES)
    return words[:first], words[hits[-1][1] :]


class Splitter:
    def __init__(
        self, words: list[str], hits: Sequence[Hit], parse: Callable[[list[str]], Parse]
    ) -> None:
        self._words, self._hits, self._parse = words, hits, parse

    def split(self, must_ask: bool = False) -> list[Part]:
        """The parts that leave the fewest words aside; none if a name would be left unread."""
        cuts = sorted({0, *self._cuts(), len(self._words)})
        if len(cuts) > _MOST_CUTS + 2:
            return []
        best: dict[int, tuple[tuple[int, int], list[Part]]] = {0: ((0, 0), [])}
        for number, stop in enumerate(cuts[1:], 1):
            for first in cuts[:number]:
                if first not in best or (first, stop) == (0, cuts[-1]):
                    continue
                (aside, count), earlier = best[first]
                part = self._part(first, stop, earlier)
                if part is not None and must_ask and stop == cuts[-1]:
                    part = part if any(each.asks() for each in (*earlier, part)) else None
                if part is not None:
                    cost = aside + (0 if part.meanings else len(part.words)), count + 1
                    if stop not in best or cost < best[stop][0]:
                        best[stop] = cost, [*earlier, part]
        parts = best[cuts[-1]][1] if cuts[-1] in best else []
        return [part for part in parts if part.words] or (
            [] if must_ask else self._round_an_aside()
        )

    def _cuts(self) -> Iterator[int]:
        words, hits = self._words, self._hits
        inside = {at for first, stop, *_ in hits for at in range(first, stop)}
        lead = 0
        while lead < len(words) - 1 and lead not in inside:
            if not (step := patterns.prefix_length("source", words[lead:])):
                step = words[lead] in _INTERJECTIONS or words[lead] in MARKS
            if not step:
                break
            lead += step
        yield lead
        if hits and lead < hits[0][0] - 1 and words[lead] in _PREPOSITIONS | _OCCASIONS:
            yield hits[0][0] - (words[hits[0][0] - 1] in ARTICLES)
        end = len(words)
        while end > 1 and words[end - 1] in _FILLERS and end - 1 not in inside:
            end -= 1
        yield end
        for at, word in enumerate(words):
            is_numeric = 0 < at < len(words) - 1 and (words[at - 1] + words[at + 1]).isdecimal()
            is_joint = (word in MARKS or word in _JOINTS) and words[at - 1] not in MARKS
            if is_joint and at not in inside and not is_numeric:
                yield at

    def _part(self, first: int, stop: int, earlier: list[Part]) -> Part | None:
        words = self._words
        mark = words[first] if words[first] in MARKS else ""
        while first < stop and words[first] in MARKS:
            first += 1
        own = trimmed(words[first:stop])
        part = Part(own, masked(words, self._hits, first, first + len(own)), mark)
        if not own:
            return part
        read = [each for each in earlier if each.meanings]
        in_scope = read and mark != ";" and not _OPENS_A_SCOPE.isdisjoint(read[-1].words)
        is_relative = read and own[0] in ("who", "which") and patterns.SOMEONE in part.masked
        if not (in_scope or is_relative or (read and read[-1].asks())):
            meanings, names = self._parse(own)
            if meanings:
                return part._replace(meanings=meanings, names=names)
        is_reason = read and patterns.prefix_length("reason", own)
        if patterns.SOMEONE not in part.masked or is_reason or is_remark(part.masked):
            return part
        is_idle = patterns.fits("greeting", part.masked) or patterns.fits("concession", part.masked)
        return part if is_idle else None

    def _round_an_aside(self) -> list[Part]:
        """As in "Kim, our captain, came first"."""
        words = self._words
        marks = [at for at, word in enumerate(words) if word in MARKS]
        for first, stop in pairwise(marks):
            aside = masked(words, self._hits, first + 1, stop)
            is_pair = words[first] + words[stop] in ("()", ",,", "--", "——")
            if aside and is_pair and patterns.SOMEONE not in aside:
                rest = words[:first] + words[stop + 1 :]
                meanings, names = self._parse(rest)
                if meanings:
                    clue = Part(rest, [], "", meanings, names)
                    return [clue, self._apposition(first, aside)]
        return []

    def _apposition(self, mark: int, aside: list[str]) -> Part:
        """In "Kim, the youngest, won", the aside is a clue too, perhaps on another scale."""
        start = next((first for first, stop, *_ in self._hits if stop == mark), None)
        if start is not None and aside[0] == "the" and not _SUPERLATIVES.isdisjoint(aside):
            words = [*self._words[start:mark], "is", *aside]
            meanings, names = self._parse(words)
            if meanings:
                return Part(words, [], "()", meanings, names)
        return Part(aside, aside, "()")
