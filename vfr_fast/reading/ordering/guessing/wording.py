"""One sentence's words, with what the rest of the text says about them."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.entities.mentions import Cast
from vfr_fast.reading.ordering.grammar.matching import Matcher
from vfr_fast.reading.ordering.guessing.keywords import NAME, Key, keys_of
from vfr_fast.reading.ordering.meanings import Meaning
from vfr_fast.reading.ordering.words.vocabulary import ARTICLES

MARKS = frozenset(",;:-—()?") | {"--"}
ONE, OTHER = ("name", 0, 1), ("name", 1, 1)

# Guessing tries many cuts of a sentence, so a longer one is left alone.
_LONGEST = 60


class Parse(NamedTuple):
    meanings: list[Meaning]
    names: list[str]


class Wording:
    """`scales` are those of the text's clues. The methods take any stretch of `words`."""

    def __init__(self, passage: Passage, cast: Cast, matcher: Matcher, scales: Set[str]) -> None:
        self._cast, self._matcher, self._scales = cast, matcher, scales
        self.words = passage.tokens.words if len(passage.tokens.words) <= _LONGEST else []
        self.is_marked = "?" in passage.closing
        self.size = len(cast.entities)
        likely = {hit[2] for hit in cast.likely_hits(passage.tokens)}
        self._everyday = cast.named_in(self.words) - likely

    def hits(self, words: list[str]) -> Iterator[tuple[int, int, str]]:
        taken = 0
        for first, stop, entity, _ in self._cast.hits(words):
            is_verb = words[stop : stop + 1] == ["you"]  # "Will you ...", where Will is a name.
            if first >= taken and entity not in self._everyday and not is_verb:
                taken = stop
                yield first, stop, entity

    def blank(self, words: list[str]) -> tuple[list[str], list[str]]:
        """The words with NAME for each name and its article, and those entities."""
        blanked: list[str] = []
        names, copied = [], 0
        for first, stop, entity in self.hits(words):
            article = first > copied and words[first - 1] in ARTICLES
            blanked += [*words[copied : first - article], NAME]
            names.append(entity)
            copied = stop
        return blanked + words[copied:], names

    def keys(self, blanked: list[str]) -> list[Key]:
        return keys_of(blanked, self._scales)

    def parse(self, part: str, words: list[str]) -> Parse | None:
        meanings, names = self._matcher.parse(part, words) if words else ([], [])
        return Parse(meanings, names) if meanings else None
