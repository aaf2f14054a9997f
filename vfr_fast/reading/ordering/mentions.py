"""Where a text mentions each entity."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vfr_fast.program.terms import Span
from vfr_fast.reading.english.tokens import Tokens, plain, words_of
from vfr_fast.reading.ordering.syntax import GRAMMAR
from vfr_fast.reading.ordering.vocabulary import ARTICLES, FUNCTION_WORDS, LEXICON

_AFTER_A_NAME = (FUNCTION_WORDS - ARTICLES) | LEXICON.words("VERB", "RELATION", "TRANSITIVE")


class Mention(NamedTuple):
    entity: str
    span: Span


class Hit(NamedTuple):
    """Tokens that spell a name. Unless it is `certain`, they may be ordinary words instead."""

    first: int
    stop: int
    entity: str
    certain: bool


class Cast:
    """The entities of one problem, ready to be found in any of its sentences."""

    def __init__(self, entities: Iterable[str]) -> None:
        self.words = {entity: words_of(entity) for entity in entities}
        self.entities = tuple(self.words)
        spellings = {tuple(words): entity for entity, words in self.words.items()}
        # "The red one" is the red van, if all of them are vans.
        heads = {words[-1] for words in spellings}
        self.shared_noun = heads.pop() if len(heads) == 1 and len(spellings) > 1 else ""
        if self.shared_noun and all(len(words) > 1 for words in spellings):
            for words, entity in list(spellings.items()):
                spellings.setdefault((*words[:-1], "one"), entity)
        self._spellings = {
            words: (entity, not GRAMMAR.known.issuperset(words))
            for words, entity in spellings.items()
        }
        self._lengths: dict[str, list[int]] = {}
        for spelling in sorted(spellings, key=len, reverse=True):
            lengths = self._lengths.setdefault(spelling[0], [])
            if len(spelling) not in lengths:
                lengths.append(len(spelling))

    def begins_name(self, word: str) -> bool:
        return word in self._lengths

    def hits(self, words: list[str]) -> list[Hit]:
        """The longest name at each place. Only those that are not certain can overlap."""
        found = []
        taken = 0
        lengths = self._lengths
        for at in [at for at, word in enumerate(words) if word in lengths]:
            if at < taken:
                continue
            for length in lengths[words[at]]:
                match = self._spellings.get(tuple(words[at : at + length]))
                if match and at + length <= len(words):
                    found.append(Hit(at, at + length, *match))
                    if match[1]:
                        taken = at + length
                        break
        return found

    def likely_hits(self, tokens: Tokens) -> list[Hit]:
        """The hits that look like names, for where no parse decides. None of them overlap."""
        found: list[Hit] = []
        for hit in self.hits(tokens.words):
            overlaps = found and hit.first < found[-1].stop
            if not overlaps and (hit.certain or _looks_like_name(hit, tokens)):
                found.append(hit)
        return found


def _looks_like_name(hit: Hit, tokens: Tokens) -> bool:
    if tokens.cased and hit.entity[0].isupper() and not tokens.written[hit.first][0].isupper():
        return False
    if hit.stop - hit.first == 1 and tokens.words[hit.first] in ARTICLES:
        capital_inside = hit.first > 0 and tokens.written[hit.first].isupper()
        following = tokens.words[hit.stop] if hit.stop < len(tokens.words) else ","
        return capital_inside or following in _AFTER_A_NAME or not following.isalnum()
    return True


def find_mentions(text: str, span: Span, entities: Sequence[str] | Cast) -> list[Mention]:
    """Each mention of an entity within `span`, in order, without its article.

    Letter case is ignored, and the longest name wins. Pass a `Cast` to search many spans.
    """
    cast = entities if isinstance(entities, Cast) else Cast(entities)
    tokens = Tokens(plain(text[span.start : span.end]), 0, span.end - span.start)
    mentions = []
    for hit in cast.likely_hits(tokens):
        start, end = tokens.offsets(hit.first, hit.stop)
        mentions.append(Mention(hit.entity, Span(span.start + start, span.start + end)))
    return mentions
