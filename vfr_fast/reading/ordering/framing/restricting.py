"""Whether words that the grammar did not read might restrict the order or change a clue."""

from typing import NamedTuple

from vfr_fast.reading.english.lexicon import DIGITS_TH, shape_of
from vfr_fast.reading.ordering.framing.counting import Count, counts_in, number_of
from vfr_fast.reading.ordering.meanings import NotUnderstoodError, RuledOutError
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.vocabulary import (
    FUNCTION_WORDS,
    LEXICON,
    NEGATIONS,
    ORDER_WORDS,
    UNSAFE_WORDS,
)

_TEXT = LEXICON.words("TEXT", "CLAIM")
_DENIABLE = LEXICON.words("DENIABLE")
_POINTERS = LEXICON.words("POINTER")
_SIGNS = frozenset("<>=≠≤≥¬→←~")
_RESTRICTING = ORDER_WORDS | UNSAFE_WORDS | NEGATIONS | _DENIABLE | _SIGNS
_VOUCHING = LEXICON.words("VOUCHING")
_PARTIAL = LEXICON.words("PARTIAL")
_ANSWERS = LEXICON.words("ANSWER")
_PLAIN = (
    FUNCTION_WORDS
    | LEXICON.words(
        "PLAIN", "TEXT", "CLAIM", "THING", "SLOT", "FLOOR", "SETTING", "VERB", "POSTURE"
    )
    | LEXICON.words("VAGUE_COUNT", "NUMBER")
    | _DENIABLE
    | _POINTERS
    | _VOUCHING
    | set(",;:.!?()[]-—/#&_")
    | {"--"}
)
_POINTING = (["below", "is"], ["below", "are"])
_BREAKS = frozenset({",", ";", ":", "and", "but", "although", "though", "so"})
_GRAVE, _MILD = patterns.word_set("grave"), patterns.word_set("mild")
_ABOUT_CLUES, _PLACES = patterns.word_set("about_clues"), patterns.word_set("place")
_CUES = frozenset({"or", "as", "by", "level", "one", "with"})
_ORDERING = (ORDER_WORDS - _MILD) | _SIGNS


class Framing(NamedTuple):
    """`unfamiliar` is a word of no known kind, and `suspect` one that was taken in a harmless
    sense; either may be ""."""

    counts: tuple[Count, ...]
    unfamiliar: str
    suspect: str = ""


def check_framing(words: list[str], beside_clue: bool = False) -> Framing:
    """Raises NotUnderstoodError unless the words are very likely harmless."""
    if harmless := LEXICON.find("HARMLESS", words):
        covered = {at for first, stop in harmless for at in range(first, stop)}
        words = [word for at, word in enumerate(words) if at not in covered]
    counts = tuple(counts_in(words))
    try:
        return Framing(counts, _check_strictly(words))
    except _MightMatterError:
        words = patterns.without("harmless", words)
    try:
        return Framing(counts, _check_strictly(words))
    except _MightMatterError as error:
        suspect = error.word
    refuse_outright(words)
    _check_leniently(patterns.without("idiom", words), beside_clue)
    return Framing(counts, _first_unfamiliar(words), suspect)


def refuse_outright(words: list[str]) -> None:
    """Raises RuledOutError for a tie, a circle or a retraction, which no model may pass over."""
    phrase = patterns.find("ruled_out", words)
    if phrase and NEGATIONS.isdisjoint(words):
        raise RuledOutError(str(might_matter(phrase)))


class _MightMatterError(NotUnderstoodError):
    def __init__(self, word: str) -> None:
        super().__init__(f'"{word}" might change the answer, and was not understood here')
        self.word = word


def might_matter(word: str) -> NotUnderstoodError:
    return _MightMatterError(word)


def _check_strictly(words: list[str]) -> str:
    """Returns the first unfamiliar word."""
    for first, stop in LEXICON.find("ALARM", words):
        raise might_matter(" ".join(words[first:stop]))
    if not _RESTRICTING.isdisjoint(words):
        _check_restricting(words)
    if not _VOUCHING.isdisjoint(words):
        _check_vouching(words)
    if not _PLACES.isdisjoint(words):
        _check_places(words)
    if not _CUES.isdisjoint(words) and (phrase := patterns.find("unsafe_though_plain", words)):
        raise might_matter(phrase)
    unfamiliar = _first_unfamiliar(words)
    if unfamiliar:
        _check_ordinals(words)
        for word in _GRAVE.intersection(words) - _DENIABLE:
            raise might_matter(word)
        if phrase := patterns.find("restricting", words):
            raise might_matter(phrase)
    return unfamiliar


def _check_leniently(words: list[str], beside_clue: bool) -> None:
    if phrase := patterns.find("unsafe", words):
        raise might_matter(phrase)
    about_text = not _TEXT.isdisjoint(words)
    for word in words:
        if word in _ORDERING and not (about_text and word in _POINTERS):
            raise might_matter(word)
    _check_ordinals(words)
    _check_places(words)
    if not _VOUCHING.isdisjoint(words):
        _check_vouching(words)
    has_own_topic = any(word not in _PLAIN and word not in UNSAFE_WORDS for word in words)
    may_qualify = beside_clue or not has_own_topic
    start = 0
    for at, word in enumerate([*words, ","]):
        if word in _BREAKS:
            _check_clause(words[start:at], may_qualify)
            start = at + 1


def _check_clause(words: list[str], may_qualify: bool) -> None:
    """A grave word must be denied once; a hedge or a negation must be about something else."""
    negations = [at for at, word in enumerate(words) if word in NEGATIONS - {"nor"}]
    grave = next((word for word in words if word in _GRAVE), "")
    if grave := grave or patterns.find("restricting", words):
        is_denied = len(negations) == 1 and grave.split()[0] not in words[: negations[0]]
        if not is_denied or not UNSAFE_WORDS.isdisjoint(words):
            raise might_matter(grave)
    elif may_qualify or not _ABOUT_CLUES.isdisjoint(words):
        for word in words:
            if word in UNSAFE_WORDS or word in NEGATIONS:
                raise might_matter(word)


def _first_unfamiliar(words: list[str]) -> str:
    return next((word for word in words if word not in _PLAIN and not word.isdecimal()), "")


def _check_ordinals(words: list[str]) -> None:
    for word in words:
        if word[0].isdecimal() and shape_of(word)[0] == DIGITS_TH:
            raise might_matter(word)


def _check_places(words: list[str]) -> None:
    """A remark on one numbered place, as in "seat 3 is for staff"."""
    for at, word in enumerate(words[:-1]):
        is_numbered = word in _PLACES and words[at + 1].isdecimal()
        if is_numbered and "to" not in words[at:] and number_of(words[at - 1]) is None:
            raise might_matter(f"{word} {words[at + 1]}")


def _check_restricting(words: list[str]) -> None:
    """A negation is safe only if it denies something DENIABLE, and that only if it is denied."""
    negation, denied = "", False
    about_text = not _TEXT.isdisjoint(words)
    for at, word in enumerate([*words, ","]):
        if word in _BREAKS:
            if negation and not denied:
                raise might_matter(negation)
            negation, denied = "", False
        elif word in NEGATIONS and not negation:
            negation = word
        elif word in _DENIABLE and negation:
            denied = True
        elif word in _POINTERS and (about_text or (at == 0 and words[:2] in _POINTING)):
            continue
        elif word in _RESTRICTING or (negation and word in _VOUCHING):
            raise might_matter(word)


def _check_vouching(words: list[str]) -> None:
    """To say that one clue is true suggests that the others are not."""
    for word in words:
        if word in _VOUCHING or word in _ANSWERS:
            return
        if word in _PARTIAL and _ANSWERS.isdisjoint(words):
            raise might_matter(word)
