"""Entities that are no nouns: a verb that names a step, and the speaker."""

from vfr_fast.reading.english.kinds import common, is_past, is_plural
from vfr_fast.reading.ordering.finding.sentence import OPENS_CLAUSE, Sentence
from vfr_fast.reading.ordering.words.vocabulary import ORDER_WORDS, UNSAFE_WORDS

_TIMING = frozenset({"before", "after", "until", "till", "til", "once"})
_DOERS = frozenset({"you", "we", "u", "i"})
_URGING = frozenset({"don't", "dont", "can't", "cant", "cannot", "must", "should", "never", "to"})
_HELPING = _URGING | {"can", "not", "do", "have", "need", "only", "always"}
_BEFORE_URGING = OPENS_CLAUSE | _DOERS | {"say", "says", "said"}
_PLACING = frozenset({"before", "after", "ahead", "behind"})


def is_bare_step(s: Sentence, at: int) -> bool:
    """As both verbs are in "don't serve until you fry"."""
    piece, word = s[at], s[at].word
    is_light = word in common("light_verbs") or word in ORDER_WORDS or word in UNSAFE_WORDS
    if is_light or piece.is_closed() or not word.isalpha() or is_past(word) or is_plural(word):
        return False
    before = at - 1
    while s[before].word in _HELPING:
        before -= 1
    following = s[at + 1 + (s[at + 1].word in ("only", "right", "just", "straight"))].word
    if s[before].word in _DOERS and s[before - 1].word in _TIMING:
        return following in ("", ",", ";", "and", "but") and (s[at - 1].word != "have")
    is_urged = s[at - 1].word in _URGING and s[before].word in _BEFORE_URGING
    return following in _TIMING and (is_urged or (s[at - 1].word in ("and", "but") and at > 2))


def is_compared_speaker(s: Sentence, at: int) -> bool:
    """As in "I am taller than Kim" and "I got there before Kim"."""
    if s[at].word != "i" or s[at - 1].word not in OPENS_CLAUSE:
        return False
    if s[at + 1].word in ("am", "was") and s[at + 3].word == "than":
        return True
    link = at + 2 + (s[at + 2].word in ("there", "here", "in", "up", "just", "right"))
    other = s[link + 1 + (s[link + 1].word == "of")]
    has_verb = is_past(s[at + 1].word) or s[at + 1].word in ("am", "was")
    return has_verb and s[link].word in _PLACING and other.capital and other.word != "i"
