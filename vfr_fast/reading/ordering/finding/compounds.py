"""Names that hold a second noun phrase: "fish and chips", "the call with Jo"."""

from vfr_fast.reading.english.kinds import common
from vfr_fast.reading.ordering.finding.nouns import noun_stop
from vfr_fast.reading.ordering.finding.proper import proper_stop
from vfr_fast.reading.ordering.finding.sentence import DETERMINERS, Sentence

_SINGULAR_VERBS = frozenset({"is", "was", "costs", "comes", "goes", "takes", "has", "weighs"})


def pair_stop(s: Sentence, start: int, stop: int) -> int:
    """Two nouns are one name if they open the sentence and take a verb in the singular."""
    is_pair = start == 0 and s[stop].word == "and" and s.is_noun(stop + 1)
    is_one = not s[stop + 1].capital and s[stop + 2].word in _SINGULAR_VERBS
    is_cased = s[0].capital  # In chat, "kim and lee was late" is about two.
    return stop + 2 if is_pair and is_one and is_cased else stop


def complement_stop(s: Sentence, start: int, stop: int) -> int:
    """Takes in whom a meeting is with, or where a journey goes."""
    head, joint = s[stop - 1].word, s[stop].word
    is_meeting = joint == "with" and head in common("meetings")
    if not is_meeting and not (joint in ("to", "from") and head in common("journeys")):
        return stop
    first = stop + 1 + (s[stop + 1].word in DETERMINERS)
    if not s.is_noun(first):
        return stop
    end = proper_stop(s, first) if s[first].capital else noun_stop(s, start, first + 1)
    is_subject = s.opens_clause(start) and s[end].is_finite()
    is_compared = s.role_of(start, end) == "compared" and s.ends_phrase(end)
    # In "the trip to Oslo is before the one to Riga", the places alone tell them apart.
    has_ellipsis = any(s[at].word in ("one", "that") for at in range(end + 8))
    return end if (is_subject or is_compared) and not has_ellipsis else stop
