"""Guesses what a text orders by, for when the rules could not read its question."""

from collections import Counter

from vfr_fast.reading.ordering.draft import Draft
from vfr_fast.reading.ordering.vocabulary import FIRST, LEXICON, direction_of

_POINTING = ("SUPERLATIVE", "COMPARATIVE", "ADJECTIVE", "MEASURES")
_SAME_AS_SEQUENCE = ("queue", "contest")


def likely_scale(draft: Draft) -> tuple[str, str]:
    """The scale of a finished draft, and the word for its position 1."""
    words = [passage.tokens.words for passage in draft.passages]
    scale = draft.scale
    if not any(of == "scale" for line in draft.lines for of, _ in line.topics):
        unread = [each for each, x in zip(words, draft.lines, strict=True) if x.role == "unread"]
        votes = Counter(name for each in unread for name in _scales_in(each))
        # The question usually comes last, and has the last word.
        asked = _scales_in(unread[-1]) if unread else []
        scale = asked[0] if asked else max(votes, key=votes.__getitem__, default=FIRST.scale)
    return scale, direction_of(scale, {word for each in words for word in each}).first


def _scales_in(words: list[str]) -> list[str]:
    found = [
        LEXICON.values(kind)[word].scale
        for word in words
        for kind in _POINTING
        if word in LEXICON.values(kind)
    ]
    if not LEXICON.words("FLOOR").isdisjoint(words):
        found.append("vertical")
    if "right" in words and "left" in words:
        found.append("across")
    return [FIRST.scale if name in _SAME_AS_SEQUENCE else name for name in found]
