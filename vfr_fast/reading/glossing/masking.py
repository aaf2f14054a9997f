"""A sentence with placeholders for its names, so that a model sees only the phrasing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import plain
from vfr_fast.reading.glossing.notation import LETTERS, letters_in, renamed
from vfr_fast.reading.ordering.entities.mentions import Cast

_LONGEST = 300  # characters
_DRESSED = re.compile(rf"(?:\b(?i:the) )?[\"`*]{{0,20}}\b([{LETTERS}])\b[\"`*]*")
_JOINT = re.compile(r"(?<=\w)(?:, (?:and|but|while|whereas)|;(?: and)?) ")
_PRONOUN = re.compile(r"\b(?:he|she|it|him|her|his|its|so|too|still|even|either)\b", re.IGNORECASE)
_FEWEST_WORDS = 4


class Masked(NamedTuple):
    """`names` are the entities that X, Y, ... stand for."""

    text: str
    names: tuple[str, ...]


def mask(text: str, passage: Passage, cast: Cast, recent: Sequence[str]) -> Masked | None:
    """None if the sentence is too long for a small model, names a group or has a bare X or Y.

    `recent` are the entities that the sentence before it named.
    """
    tokens = passage.tokens
    if not tokens.words or cast.group_hits(tokens.words):
        return None
    letters: dict[str, str] = {}
    hits = cast.likely_hits(tokens)
    if len(recent) == 1 and tokens.words[0] in ("he", "she") and not (hits and hits[0][0] == 0):
        hits.insert(0, (0, 1, recent[0], False))
    pieces, copied = [], tokens.offsets(0, 1)[0]
    for first, stop, entity, _ in hits:
        if entity not in letters:
            if len(letters) == len(LETTERS):
                return None
            letters[entity] = LETTERS[len(letters)]
        start, end = tokens.offsets(first, stop)
        pieces += [text[copied:start], letters[entity]]
        copied = end
    pieces.append(text[copied : passage.span.end])
    if not tokens.cased:
        pieces[::2] = map(str.lower, pieces[::2])
    if letters_in(" ".join(pieces[::2])):
        return None
    masked = _DRESSED.sub(r"\1", " ".join(plain("".join(pieces)).split()))
    return Masked(masked, tuple(letters)) if len(masked) <= _LONGEST else None


def clauses_of(sentence: Masked) -> list[Masked]:
    """The sentence's clauses, if each can be read without the others, and otherwise itself."""
    texts = _JOINT.split(sentence.text.rstrip(".!"))
    if len(texts) == 1 or "?" in sentence.text or _PRONOUN.search(" ".join(texts[1:])):
        return [sentence]
    clauses = []
    for text in texts:
        letters = letters_in(text)
        if not letters or len(text.split()) < _FEWEST_WORDS - (len(letters) > 1):
            return [sentence]
        text = renamed(text, dict(zip(letters, LETTERS, strict=False)))
        names = tuple(sentence.names[LETTERS.index(letter)] for letter in letters)
        clauses.append(Masked(f"{text[0].upper()}{text[1:]}.", names))
    return clauses
