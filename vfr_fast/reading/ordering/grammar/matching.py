"""Parses the sentences of one problem, given its entities."""

from collections.abc import Callable
from typing import Any, TypeAlias

from vfr_fast.reading.english.grammar import Names, TooComplexError
from vfr_fast.reading.ordering.entities.inferring import lead_in_marks
from vfr_fast.reading.ordering.entities.mentions import Cast, is_article
from vfr_fast.reading.ordering.grammar.syntax import GRAMMAR
from vfr_fast.reading.ordering.loose import parse_loosely
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, RuledOutError
from vfr_fast.reading.ordering.words.vocabulary import ARTICLES, LEXICON, UNSAFE_WORDS

_Parser: TypeAlias = Callable[[str, list[str], Names], list[Meaning]]

# Stands for a name; no token can look like it.
_BLANK = "<name>"
_NOT_UNDERSTOOD = (UNSAFE_WORDS | LEXICON.words("DENIABLE")) - {"if", "unless"}


class Matcher:
    """Sentences of the problem that differ only in their names are parsed once."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._parsed: dict[tuple[Any, ...], list[Meaning]] = {}

    def parse(self, part: str, words: list[str]) -> tuple[list[Meaning], list[str]]:
        """The meanings of the words, and the entity for each key of a name in those meanings."""
        if self._cast.groups and (noun := self._cast.part_asked_of(words)):
            raise RuledOutError(f'"{noun}" describes only some of the entities')
        meanings, entities = self._parse_with(GRAMMAR.parse, part, words)
        if meanings:
            return meanings, entities
        spelled, doubts = self._cast.spelled_out(words)
        parsed = self._parse_with(GRAMMAR.parse, part, spelled) if doubts else ([], entities)
        if not parsed[0] and not self._parses_after_lead_in(part, words):
            parsed = self._parse_with(parse_loosely, part, spelled)
        if not parsed[0]:
            return [], entities
        self._cast.doubts += doubts
        return parsed

    def _parses_after_lead_in(self, part: str, words: list[str]) -> bool:
        """Then the reader can do without a loose reading, and its doubt."""
        return part == "sentence" and any(
            not self._cast.hits(words[:mark])
            and not self._cast.spelled_out(words[:mark])[1]
            and self._parse_with(GRAMMAR.parse, part, words[mark + 1 :])[0]
            for mark in lead_in_marks(words)
        )

    def _parse_with(
        self, parser: _Parser, part: str, words: list[str]
    ) -> tuple[list[Meaning], list[str]]:
        blanked, spans, entities = self._blank_names(words)
        is_loose = parser is parse_loosely
        key = (is_loose, part, *blanked, *spans)
        meanings = self._parsed.get(key)
        if meanings is None:
            names: dict[int, list[tuple[int, Meaning]]] = {}
            for number, (first, stop) in enumerate(spans):
                if not (is_loose and is_article(blanked, first, stop)):
                    names.setdefault(first, []).append((stop, ("name", number, 1)))
            try:
                meanings = self._parsed[key] = parser(part, blanked, names)
            except TooComplexError:
                raise NotUnderstoodError("it is too long or too involved") from None
        return meanings, entities

    def explain(self, words: list[str]) -> str:
        """Why words that have no parse have none."""
        for word in self._blank_names(words)[0]:
            if word != _BLANK and (word not in GRAMMAR.known or word in _NOT_UNDERSTOOD):
                return f'"{word}" was not understood'
        return "its words were not understood in this arrangement"

    def _blank_names(self, words: list[str]) -> tuple[list[str], list[tuple[int, int]], list[str]]:
        """A name that could also be ordinary words keeps them, and the grammar decides."""
        blanked: list[str] = []
        spans: list[tuple[int, int]] = []
        entities = []
        copied = 0
        hits = self._cast.hits(words)
        for number, (first, stop, entity, certain) in enumerate(hits):
            at = len(blanked) + first - copied
            if certain:
                if (
                    first > copied
                    and words[first - 1] in ARTICLES
                    and not (spans and spans[-1][1] >= at)
                ):
                    first, at = first - 1, at - 1
                blanked += words[copied:first]
                blanked.append(_BLANK)
                copied = stop
            elif any(sure and start < stop for start, _, _, sure in hits[number + 1 : number + 9]):
                continue
            spans.append((at, at + (1 if certain else stop - first)))
            entities.append(entity)
        return blanked + words[copied:], spans, entities
