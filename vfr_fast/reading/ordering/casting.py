"""Settles who the entities are: by the text's own list if it has one, or else by its clues."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.inferring import infer_entities
from vfr_fast.reading.ordering.listing import Listing, listings
from vfr_fast.reading.ordering.mentions import Cast
from vfr_fast.reading.ordering.syntax import GRAMMAR
from vfr_fast.reading.ordering.vocabulary import LEXICON, ORDER_WORDS

# A list comes early, and trying each takes a pass over the text.
_MOST_LISTS = 6
_RELATING = (ORDER_WORDS - LEXICON.words("POINTER")) | LEXICON.words("NEEDS", "ENABLES") | {
    "than", "between", "depend", "depends", "until", "apart", "back",
}  # fmt: skip


class Entities(NamedTuple):
    """`listed_in` are the sentences of the list, if any, and `around_list` their other words.
    `name_parts` are words that occur in just one name, and so may stand for it."""

    cast: Cast
    name_parts: frozenset[str]
    listed_in: range = range(0)
    around_list: list[str] = []
    doubts: tuple[str, ...] = ()
    guessed: tuple[str, ...] = ()


def find_entities(passages: Sequence[Passage]) -> Entities | None:
    for listing in islice(listings(passages), _MOST_LISTS):
        cast = Cast(listing.entities)
        if _introduces(listing, cast, passages):
            return Entities(cast, _name_parts(cast), listing.passages, listing.rest)
    inferred = infer_entities(passages)
    if len(inferred.entities) < 2:
        return None
    cast = Cast(inferred.entities)
    return Entities(cast, _name_parts(cast), doubts=inferred.doubts, guessed=inferred.guessed)


def _introduces(listing: Listing, cast: Cast, passages: Sequence[Passage]) -> bool:
    """Whether the list is not just part of a clue, and other sentences take up its names."""
    words = passages[listing.passages[0]].tokens.words
    set_off = ":" in words or len(listing.passages) > 1
    if not set_off and _is_part_of_clue(listing.rest):
        return False
    wanted = min((len(cast.entities) + 1) // 2, 2)
    mentioned: set[str] = set()
    for index, passage in enumerate(passages):
        if index not in listing.passages:
            mentioned.update(hit.entity for hit in cast.hits(passage.tokens.words))
            if len(mentioned) >= wanted:
                return True
    return False


def _is_part_of_clue(rest: list[str]) -> bool:
    if "numbered" in rest:
        return False
    relating = not _RELATING.isdisjoint(rest) or not {"above", "below", "follow"}.isdisjoint(rest)
    return relating or ("next" in rest and "each" not in rest)


def _name_parts(cast: Cast) -> frozenset[str]:
    times = Counter(word for words in cast.words.values() if len(words) > 1 for word in words)
    return frozenset(w for w, count in times.items() if count == 1 and w not in GRAMMAR.known)
