"""Where a name with capitals starts and stops."""

from collections.abc import Set

from vfr_fast.reading.english.kinds import common, is_past, is_plural, is_verb, may_be_verb
from vfr_fast.reading.ordering.finding.pieces import NUMBERS
from vfr_fast.reading.ordering.finding.sentence import BEFORE_OF, PLACES, Sentence

_STRESSED = frozenset({"i", "cannot", "except", "not"})
_NO_NAMES = _STRESSED | {
    "i'm",
    "i've",
    "i'd",
    "i'll",
    "the",
    "ok",
    "must",
    "true",
    "false",
    "could",
}
_DESCRIBING = frozenset({"young", "poor", "tall"})
_OPENERS = frozenset({"true", "morning", "afternoon", "evening", "question"})


def starts_proper(s: Sentence, at: int, capitalised: Set[str]) -> bool:
    """`capitalised` are the words that have a capital inside some sentence of the text."""
    piece, following = s[at], s[at + 1]
    if not piece.capital or piece.word in _NO_NAMES:
        return False
    if len(piece.word) == 1 and following.word == ".":
        return True
    if piece.word == "a" and at == 0:
        is_subject = is_plural(following.word) and s.ends_phrase(at + 2)
        return is_subject or following.is_finite() or following.is_closed()
    if piece.word in common("calendar") and s[at - 1].word in ("on", "last", "this", "every"):
        return False
    if piece.word in ("who", "which", "what") and not following.capital:
        return False
    if at and s[at - 1].word not in (":", "("):
        return True
    if piece.is_closed():
        return piece.word in capitalised and (following.is_finite() or following.word == "and")
    if (following.capital and following.word != "i") or following.word in ("&", "."):
        return piece.word in capitalised or _begins_long_name(s, at)
    if following.word[:1].isdecimal() and not following.word.endswith(("st", "nd", "rd", "th")):
        return piece.word not in PLACES and not is_plural(piece.word) and not piece.is_finite()
    return piece.word in capitalised or proper_stop(s, at) > at + 1


def _begins_long_name(s: Sentence, at: int) -> bool:
    """In "Ask Kim" and "Young Kim", the name is the second word."""
    word = s[at].word
    if _may_be_verb_form(word) or word in _OPENERS:
        return (word == "last" or not is_verb(word)) and s.ends_subject(proper_stop(s, at))
    stop = proper_stop(s, at)
    is_order = stop == at + 2 and not s.ends_phrase(stop) and s[stop].word != "'s"  # "Pack Kim in".
    if is_order and word not in common("titles"):
        return False
    return word not in _DESCRIBING and (word not in NUMBERS or s.ends_subject(stop))


def _may_be_verb_form(word: str) -> bool:
    return may_be_verb(word) or is_past(word) or (word.endswith("ing") and len(word) > 5)


def proper_stop(s: Sentence, first: int) -> int:
    stop = first + 1
    while step := _step(s, first, stop):
        stop += step
    return stop


def _step(s: Sentence, first: int, at: int) -> int:
    """How many more pieces belong to the name, from `at` on."""
    word, following = s[at].word, s[at + 1]
    if s[at].quoted or (word in _STRESSED and following.word != "."):
        return 0
    if s[at].capital or s.is_label(at):
        return 1
    if word == "." and following.word:  # "No. 2", "J. Rao".
        is_initial = len(s[at - 1].word.split()[-1]) == 1
        goes_on = following.word.isdecimal() or (is_initial and following.capital)
        return 2 if goes_on else int(is_initial)
    if following.capital:
        return 2 if _joins(s, first, at) else 0
    is_of_the = (word, following.word) == ("of", "the") and first > 0
    is_joint = is_of_the or {word, following.word} <= common("joints")
    return 3 if is_joint and s[at + 2].capital else 0


def _joins(s: Sentence, first: int, at: int) -> bool:
    """Whether a word in lower case joins the two with capitals on either side of it."""
    word, start, after = s[at].word, s[first].word, s[at + 2]
    if word in common("joints"):  # The "of" in "Left of Kim" joins nothing.
        is_ordinary = start in BEFORE_OF | common("stock_nouns") or start in NUMBERS
        return at > 1 or not (is_ordinary or s[first].is_adjective())
    if word == "and":  # "War and Peace is long".
        return first == 0 and after.word in ("is", "was", "comes", "has", "plays")
    if word == "'s":  # "The Treasurer's Report".
        has_verb = after.is_finite() or (first == 0 and may_be_verb(after.word))
        is_subject = has_verb and s[at + 1].word not in common("titles")
        return s[first - 1].word == "the" or start == "st" or is_subject
    is_verb_first = first == 0 and _may_be_verb_form(start)
    return word == "the" and not is_verb_first and start not in common("calendar")
