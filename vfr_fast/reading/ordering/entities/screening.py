"""Finds the entities without searching small talk, titles, numbering or a signature."""

from collections.abc import Sequence
from dataclasses import replace

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import Tokens
from vfr_fast.reading.ordering.entities.casting import Entities, find_entities
from vfr_fast.reading.ordering.framing.restricting import check_framing
from vfr_fast.reading.ordering.meanings import NotUnderstoodError
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.vocabulary import (
    FUNCTION_WORDS,
    NEGATIONS,
    ORDER_WORDS,
    UNSAFE_WORDS,
)

_NOT_IN_A_SIGNATURE = ORDER_WORDS | UNSAFE_WORDS | NEGATIONS | patterns.word_set("grave") | {"ps"}
_LONGEST_SIGNATURE = 4
_MOST_SCREENED = 8
_PLEASANTRIES = patterns.word_set("pleasantry")


def entities_of(passages: Sequence[Passage]) -> Entities | None:
    kept = _screened(passages)
    # What follows a greeting opens the text, and so may be a title.
    start = next((at for at, passage in enumerate(kept) if passage.tokens.words), 0)
    found = find_entities(kept[start:])
    if found is None or not start:
        return found
    return found._replace(listed_in=[at + start for at in found.listed_in])


def _screened(passages: Sequence[Passage]) -> list[Passage]:
    """Up to the signature, with no words in small talk, a title or "Seat 1 is on the left"."""
    kept = list(passages[: signature_start(passages)])
    numbered = [at for at, p in enumerate(kept) if _is_numbered(p.tokens.words) and not p.label]
    # Beside "Seat 2 is wider", seat 1 is an entity.
    nouns = [kept[at].tokens.words[0] for at in numbered]
    for at in numbered[:_MOST_SCREENED]:
        words = kept[at].tokens.words
        if nouns.count(words[0]) == 1 and patterns.fits("title_or_numbering", words):
            kept[at] = replace(kept[at], tokens=Tokens("", 0, 0))
    for at, passage in enumerate(kept[:_MOST_SCREENED]):
        if not _PLEASANTRIES.isdisjoint(passage.tokens.words) and _is_small_talk(passage, kept):
            kept[at] = replace(passage, tokens=Tokens("", 0, 0))
    return kept


def _is_small_talk(passage: Passage, passages: Sequence[Passage]) -> bool:
    """It orders nothing, counts nothing, and no other sentence takes up its subject."""
    words = passage.tokens.words
    if passage.label or not patterns.find("small_talk", words):
        return False
    try:
        if check_framing(words).counts:
            return False
    except NotUnderstoodError:
        return False
    own = {word for word in words if word.isalnum()} - FUNCTION_WORDS - _PLEASANTRIES
    return all(own.isdisjoint(p.tokens.words) for p in passages if p is not passage)


def _is_numbered(words: list[str]) -> bool:
    return len(words) > 1 and words[1].isdecimal()


def signature_start(passages: Sequence[Passage]) -> int:
    """The index of the sign-off of a letter, or else the number of sentences."""
    if len(passages) > 2 and "?" in passages[-2].closing and not passages[-1].label:
        last = passages[-1]
        is_bare = len(last.tokens.words) == 1 and not (last.closing or last.bullet)
        if is_bare and last.tokens.written[0].istitle() and _is_signature(last.tokens, 0):
            return len(passages) - 1
    for index in range(len(passages) - 1, max(len(passages) - _LONGEST_SIGNATURE, 1) - 1, -1):
        passage = passages[index]
        words = passage.tokens.words
        if passage.label or passage.bullet or not 0 < len(words) <= 6 or "?" in passage.closing:
            break
        if length := patterns.prefix_length("signing_off", words):
            is_signed = words[length : length + 1] in ([], [","], ["-"], ["—"])
            if is_signed and _is_signature(passage.tokens, length + 1):
                return index
        if not _is_signature(passage.tokens, 0):
            break
    return len(passages)


def _is_signature(tokens: Tokens, start: int) -> bool:
    words = tokens.words[start:]
    is_name = len(words) == 1 or not any(word.islower() for word in tokens.written[start:])
    return is_name and _NOT_IN_A_SIGNATURE.isdisjoint(words)
