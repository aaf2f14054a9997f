"""Spots the phrases of a sentence that could be names, without understanding the sentence."""

from collections.abc import Iterator, Set
from typing import Literal, NamedTuple, TypeAlias

from vfr_fast.reading.english.kinds import common, is_plural, may_be_verb
from vfr_fast.reading.ordering.finding.compounds import complement_stop, pair_stop
from vfr_fast.reading.ordering.finding.nouns import is_plain_subject, noun_stop, starts_bare
from vfr_fast.reading.ordering.finding.pieces import NUMBERS, Piece
from vfr_fast.reading.ordering.finding.proper import proper_stop, starts_proper
from vfr_fast.reading.ordering.finding.sentence import (
    COMPARING,
    DETERMINERS,
    OPENS_CLAUSE,
    PLACES,
    Role,
    Sentence,
)
from vfr_fast.reading.ordering.finding.unusual import is_bare_step, is_compared_speaker
from vfr_fast.reading.ordering.words.vocabulary import LEXICON

# "opening" has a capital that may be only the start of the sentence.
Style = Literal["proper", "opening", "definite", "indefinite", "bare"]
# The first piece of a phrase, its stop, and its style; no style if it is to be skipped.
_Phrase: TypeAlias = tuple[int, int, Style | None]

_QUANTIFIERS = frozenset(
    {"each", "every", "any", "all", "this", "these", "those", "which", "what", "some", "many"}
    | {"wich", "wat"}
)
_NOT_GRADED = ("forest", "harvest", "request", "contest", "ingest", "digest", "protest", "manifest")
_ALSO_KINDS = frozenset({"top", "bottom", "front", "back", "best"})
_MEASURED = frozenset({"time", "place", "people", "course", "thing", "things", "day", "order"})
_MOST_COUNTED = 12


class Spot(NamedTuple):
    """The tokens `first` to `stop - 1`, which leave out any article."""

    first: int
    stop: int
    style: Style
    role: Role


def spots_in(pieces: list[Piece], capitalised: Set[str]) -> Iterator[Spot]:
    """`capitalised` are the words that have a capital inside some sentence of the text."""
    s = Sentence(pieces)
    at, compared_until = 0, -1
    while at < len(pieces):
        first, stop, style = _phrase_at(s, at, capitalised)
        describes_next = style == "definite" and s[stop].capital and s[stop].word != "i"
        if style and not describes_next:  # "His wife Ivy".
            is_joined = s[at - 1].word in ("and", "or") and compared_until == at - 1
            is_step = is_bare_step(s, first)
            role: Role = "compared" if is_joined or is_step else s.role_of(at, stop)
            yield Spot(pieces[first].first, pieces[stop - 1].stop, style, role)
            compared_until = stop if role == "compared" else -1
        at = stop


def _phrase_at(s: Sentence, at: int, capitalised: Set[str]) -> _Phrase:
    piece, word = s[at], s[at].word
    is_speaker = word == "me" and s.role_of(at, at + 1) == "compared" and s[at - 1].word != "for"
    if piece.quoted or is_speaker or is_compared_speaker(s, at):
        return at, at + 1, "proper"
    if is_bare_step(s, at):
        return at, at + 1, "opening" if piece.capital else "bare"
    if stop := _action_stop(s, at):
        return at, stop, "opening" if piece.capital else "bare"
    if starts_proper(s, at, capitalised):
        stop = proper_stop(s, at)
        if stop == at + 1 and piece.shouted and s.ends_phrase(noun_stop(s, at, stop)):
            stop = noun_stop(s, at, stop)  # "DB backup".
        return at, stop, "proper"
    if _is_numbered(s, at):
        return at, at + 2, "proper"
    if word in DETERMINERS or (word == "'s" and not s[at - 1].is_closed() and s.is_noun(at + 1)):
        return _after_determiner(s, at)
    if word in _QUANTIFIERS or word in NUMBERS or word.isdecimal():
        counts = s.is_noun(at + 1) and not s[at + 1].capital
        return at, noun_stop(s, at, at + 2) if counts else at + 1, None
    return _bare(s, at)


def _bare(s: Sentence, at: int) -> _Phrase:
    piece = s[at]
    if (
        (piece.is_adjective() and s[at + 1].capital)
        or piece.word == "poor"
        or not starts_bare(s, at)
    ):
        return at, at + 1, None
    stop = noun_stop(s, at, at + 1)
    stop = pair_stop(s, at, stop)
    if piece.capital and not s.ends_subject(stop):
        stop = at + 1
    if piece.is_adjective() and stop == at + 1 and not is_plain_subject(s, at):
        return at, stop, None
    return at, stop, "opening" if piece.capital else "bare"


def _action_stop(s: Sentence, at: int) -> int:
    """As in "Paying the rent comes before walking the dog"; 0 if it is no such phrase."""
    is_gerund = s[at].word.endswith("ing") and not s[at].is_closed()
    article = at + 1 + (s[at + 1].word in ("out", "up", "off", "down"))
    if not is_gerund or s[article].word not in DETERMINERS or not s.is_noun(article + 1):
        return 0
    stop, before = noun_stop(s, at, article + 2), s[at - 1].word
    has_verb = s.ends_subject(stop, strictly=True) and s[stop].word not in COMPARING
    is_subject = before in OPENS_CLAUSE and has_verb
    return stop if is_subject or (before in COMPARING and _action_stop(s, 0)) else 0


def _is_numbered(s: Sentence, at: int) -> bool:
    """As in "version 2.9" and "task B", but not "seat 3"."""
    piece, word, label = s[at], s[at].word, s[at + 1]
    is_letter = len(label.word) == 1 and label.capital and label.word != "i"
    if not (s.is_label(at + 1) or (is_letter and not may_be_verb(word))):
        return False
    if piece.is_closed() or piece.is_finite() or piece.is_adjective() or is_plural(word):
        return False
    is_noun = word not in PLACES and word not in NUMBERS
    has_verb = s[at - 1].is_finite() and s[at - 1].word not in LEXICON.values("BE")
    is_object = has_verb and word not in common("stock_nouns")
    return is_noun and (is_object or s.role_of(at, at + 2) in ("subject", "compared"))


def _after_determiner(s: Sentence, at: int) -> _Phrase:
    first, determiner = at + 1, s[at].word
    piece = s[first]
    if piece.quoted:
        return first, first + 1, "proper"
    if determiner == "her" and (piece.capital or piece.is_finite()):
        return at, first, None
    if piece.capital and piece.word != "i":
        return first, noun_stop(s, at, proper_stop(s, first)), "proper"
    if piece.is_closed():
        return at, first, None
    stop = noun_stop(s, at, first + 1)
    is_count = piece.word.isdecimal() and int(piece.word[:4]) <= _MOST_COUNTED
    if is_count or piece.word in NUMBERS or _is_rank(s, first, stop):
        return first, stop, None
    if determiner == "the" and _goes_on_with_of(s, stop):
        stop = noun_stop(s, at, stop + 2)
    stop = complement_stop(s, at, pair_stop(s, at, stop))
    return first, stop, "indefinite" if determiner in ("a", "an", "'s") else "definite"


def _goes_on_with_of(s: Sentence, stop: int) -> bool:
    """As in "the tug of war", but not "the end of term"."""
    if s[stop].word != "of" or not s.is_noun(stop + 1) or s[stop + 1].capital:
        return False
    return s[stop - 1].word not in common("stock_nouns") and s[stop + 1].word not in _MEASURED


def _is_rank(s: Sentence, first: int, stop: int) -> bool:
    """As in "the tallest tree" and "the second stop"; "her first tooth" may be a name."""
    word, head = s[first].word, s[stop - 1]
    if word in LEXICON.values("ORDINAL") or word in ("last", "final", "remaining", "whole"):
        is_noun = not head.is_adjective() and head.word not in common("stock_nouns")
        role = s.role_of(first - 1, stop)
        is_name = is_noun and (role == "compared" or (role == "subject" and stop > first + 2))
        return s[first - 1].word == "the" and not is_name
    if word.endswith("er"):
        is_alone = stop == first + 1 and not s[stop].is_finite()  # But "the cooler goes in".
        is_alone &= s[first - 2].word not in COMPARING or s[stop].word in ("of", "one", "two")
        return s[first].is_adjective() and (is_alone or s[first - 1].word in ("a", "an"))
    if word in LEXICON.values("SUPERLATIVE"):
        return word not in _ALSO_KINDS
    return word.endswith("est") and len(word) > 5 and not word.endswith(_NOT_GRADED)
