"""Settles who the entities are: by the text's own list if it has one, or else by its clues."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import words_of
from vfr_fast.reading.ordering.entities.declaring import (
    find_groups,
    is_part_of_clue,
    may_declare,
    naming_all,
    roll_call,
)
from vfr_fast.reading.ordering.entities.inferring import UNNAMED, Inferred, infer_entities
from vfr_fast.reading.ordering.entities.listing import Listing, listings, set_off_names
from vfr_fast.reading.ordering.entities.mentions import Cast
from vfr_fast.reading.ordering.finding.headcount import stated_count
from vfr_fast.reading.ordering.grammar.syntax import GRAMMAR
from vfr_fast.reading.ordering.words.vocabulary import (
    FUNCTION_WORDS,
    LEXICON,
    NEGATIONS,
    ORDER_WORDS,
    UNSAFE_WORDS,
)

# A list comes early, and trying each takes a pass over the text.
_MOST_LISTS = 6
_NUMBERS = LEXICON.values("NUMBER")
_DESCRIBING = FUNCTION_WORDS | ORDER_WORDS | UNSAFE_WORDS | LEXICON.words("NUMBER")
_ADDING = frozenset(
    {"joined", "joins", "added", "addition", "latecomer", "newcomer", "forgot", "squeezed"}
)
_HEDGES = frozenset({"may", "might", "if", "perhaps", "maybe", "instead", "replace", "replaced"})
_ALARMING = _DESCRIBING | LEXICON.words("ALARM")


class Entities(NamedTuple):
    """`listed_in` are the sentences of the list, if any, and `around_list` the words before
    and after it. `name_parts` are words that occur in just one name, and so may stand for it.
    `flaw` says why the list cannot be trusted. `is_complete` if a list or the options name them
    all; otherwise a stated count settles `doubts_of_cast`."""

    cast: Cast
    name_parts: set[str]
    listed_in: Sequence[int] = ()
    around_list: tuple[list[str], list[str]] = ([], [])
    flaw: str = ""
    is_complete: bool = True
    doubts: tuple[str, ...] = ()
    doubts_of_cast: tuple[str, ...] = ()


def find_entities(passages: Sequence[Passage]) -> Entities | None:
    listed = _first_list(passages)
    if listed and _is_counted(listed[0]) and (grown := _with_latecomer(listed[0], passages)):
        return grown
    if listed and _is_counted(listed[0]) and not _has_sequel(listed[0], passages):
        return _from_list(*listed, passages)
    count = stated_count(passages)
    if listed and count == len(listed[0].entities):
        return _from_list(*listed, passages)
    names = listed[0].entities if listed else ()
    given = dict.fromkeys([*(names if len(names) > 2 else ()), *set_off_names(passages)])
    inferred = infer_entities(passages, count, [*given])
    if listed and not _outgrows(inferred, listed[0], count, len(given), passages):
        return _from_list(*listed, passages)
    if len(inferred.entities) < 2:
        return None
    cast = Cast(inferred.entities, passages)
    entities = Entities(
        cast,
        _name_parts(cast),
        is_complete=inferred.is_complete,
        doubts=inferred.doubts,
        doubts_of_cast=inferred.doubts_of_cast,
    )
    doubts = (*entities.doubts, "a sentence was taken to be no more than a list of names")
    if found := naming_all(passages, cast):
        entities = entities._replace(listed_in=found[:1], around_list=found[1:], doubts=doubts)
    elif lines := roll_call(passages, cast):
        entities = entities._replace(listed_in=lines, doubts=doubts)
    return _with_groups(entities, passages)


def _with_latecomer(listing: Listing, passages: Sequence[Passage]) -> Entities | None:
    """The count of a list is out of date once the text says that one more has joined."""
    later = [p for p in passages[listing.passages.stop :] if not _ADDING.isdisjoint(p.tokens.words)]
    if not later:
        return None
    size = len(listing.entities)
    inferred = infer_entities(passages, size + 1, listing.entities)
    known = Cast(listing.entities)
    added = [n for n in inferred.entities if n != UNNAMED and not known.hits(words_of(n))]
    is_alike = len(added) == 1 and added[0].islower() == listing.entities[-1].islower()
    if not is_alike or not any(_is_added(Cast(added), passage) for passage in later):
        return None
    before = [w for w in listing.before if _NUMBERS.get(w) != size and w != str(size)]
    cast = Cast([*listing.entities, *added], passages)
    entities = _from_list(listing._replace(before=before), cast, passages)
    return entities._replace(doubts=(*entities.doubts, f'"{added[0]}" was taken to join the list'))


def _is_added(latecomer: Cast, passage: Passage) -> bool:
    words = passage.tokens.words
    is_plain = NEGATIONS.isdisjoint(words) and _HEDGES.isdisjoint(words) and not passage.label
    return is_plain and "?" not in passage.closing and bool(latecomer.hits(words))


def _with_groups(entities: Entities, passages: Sequence[Passage]) -> Entities:
    groups, sentences = find_groups(passages, entities.cast)
    entities.cast.groups = groups
    if not set(sentences) - set(entities.listed_in):
        return entities
    return entities._replace(
        listed_in=sorted({*entities.listed_in, *sentences}),
        doubts=(*entities.doubts, "a sentence was taken only to name a group of entities"),
    )


def _first_list(passages: Sequence[Passage]) -> tuple[Listing, Cast] | None:
    for listing in islice(listings(passages), _MOST_LISTS):
        cast = Cast(listing.entities, passages)
        if _introduces(listing, cast, passages):
            return listing, cast
    return None


def _from_list(listing: Listing, cast: Cast, passages: Sequence[Passage]) -> Entities:
    around, flaw = (listing.before, listing.after), _flaw(listing, cast, passages)
    entities = Entities(cast, _name_parts(cast), listing.passages, around, flaw)
    following = passages[listing.passages.stop : listing.passages.stop + 1]
    if any(may_declare(passage.tokens.words) for passage in following):
        return _with_groups(entities, passages)
    return entities


def _is_counted(listing: Listing) -> bool:
    size = len(listing.entities)
    return any(_NUMBERS.get(word) == size or word == str(size) for word in listing.before)


def _has_sequel(listing: Listing, passages: Sequence[Passage]) -> bool:
    """As in "two tests (a and b) and two deploys (c and d)", or a list on the next line."""
    following = passages[listing.passages.stop : listing.passages.stop + 1]
    return "(" in listing.after or any(":" in passage.tokens.words for passage in following)


def _outgrows(
    inferred: Inferred, listing: Listing, count: int, given: int, passages: Sequence[Passage]
) -> bool:
    """As with "Kim and Lee are guests", where the clues go on to name others."""
    names = {name.lower() for name in inferred.entities if name != UNNAMED}
    if given == len(listing.entities):  # Not the vet of "The vet sees a cat, a dog and a rat".
        cast = Cast(names)
        others = [p.tokens.words for at, p in enumerate(passages) if at not in listing.passages]
        names = set(map(str.lower, listing.entities)).union(*map(cast.named_in, others))
    size = len(names)
    is_set_off = ":" in listing.before and len(listing.entities) == given > 2
    is_outdone = size == count or not is_set_off
    return size > len(listing.entities) and is_outdone


def _introduces(listing: Listing, cast: Cast, passages: Sequence[Passage]) -> bool:
    """Whether the list is not just part of a clue, and other sentences take up its names."""
    words = passages[listing.passages[0]].tokens.words
    set_off = ":" in words or len(listing.passages) > 1
    if not set_off and is_part_of_clue(listing.before + listing.after):
        return False
    size = len(cast.entities)
    wanted = 1 if size == 2 or _is_counted(listing) else 2
    mentioned: set[str] = set()
    for index, passage in enumerate(passages):
        if index not in listing.passages:
            mentioned |= cast.named_in(passage.tokens.words)
            if len(mentioned) >= wanted:
                return True
    others = [passage for index, passage in enumerate(passages) if index not in listing.passages]
    return size > 2 and len({hit[2] for p in others for hit in cast.likely_hits(p.tokens)}) > 1


def _flaw(listing: Listing, cast: Cast, passages: Sequence[Passage]) -> str:
    """An item that looks like a description, such as "two friends", must be used as a name."""
    capitals = sum(name[0].isupper() for name in cast.entities)
    suspect = _DESCRIBING if _is_counted(listing) else _ALARMING
    proper = 2 * capitals > len(cast.entities)
    odd = {
        name
        for name, words in cast.words.items()
        if not suspect.isdisjoint(words) or (proper and name.split()[-1].islower())
    }
    for index, passage in enumerate(passages if odd else ()):
        if index not in listing.passages:
            odd -= cast.named_in(passage.tokens.words)
            odd -= {hit[2] for hit in cast.likely_hits(passage.tokens)} if odd else odd
    unused = [name for name in odd if not name.istitle()]
    return f'"{min(unused)}" may not be the name of one entity' if unused else ""


def _name_parts(cast: Cast) -> set[str]:
    once: set[str] = set()
    shared: set[str] = set()
    for words in cast.words.values():
        if len(words) > 1:
            shared |= once.intersection(words)
            once.update(words)
    return once - shared - GRAMMAR.known
