"""Requests for the whole order. Their wording is so free that they are read as a set of words:
a direction, a word that asks, and nothing that could mean anything else."""

from vfr_fast.reading.english.lexicon import DIGITS, shape_of
from vfr_fast.reading.ordering.framing.numbering import end_named, take_direction
from vfr_fast.reading.ordering.meanings import Meaning, during
from vfr_fast.reading.ordering.words.vocabulary import FIRST, LEXICON, NEGATIONS, Pole

_OPENS = LEXICON.words("REQUEST")
_ORDER = LEXICON.words("ORDER")
_VERBS = {**LEXICON.values("VERB"), "finishing": "finish", "arrival": "arrive", "playing": "any"}
_NUMBERS = LEXICON.values("NUMBER")
_FILLER = LEXICON.words(
    "REQUEST", "REQUEST_FILLER", "ORDER", "BE", "AUXILIARY", "SETTING", "THING"
) - {"other", "others", "one"} | {
    "the",
    "of", "from", "to", "into", "for", "me", "us", "i", "we", "you", "them", "they", "these",
    "those", "their", "all", "everyone", "everything", "they'll", "you'll", "that", "on",
    ",", "(", ")", ":", "-", "—",
}  # fmt: skip
_STARTING = (["starting", "with"], ["starting", "from"], ["beginning", "with"])


def read_request(words: list[str]) -> Meaning | None:
    """("order", first place), or None if the words are not such a request."""
    if not words or (words[0] not in _OPENS and words[0] != "from"):
        return None
    if words[0] == "in" and words[1:2] in (["that"], ["this"]):
        return None  # "In that order" states one.
    pole, words = _take_start(words)
    if _OPENS.isdisjoint(words):
        return None
    if pole is None and _ORDER.isdisjoint(words):
        return None
    if not {"could", "can", "one"}.isdisjoint(words[1:]):
        return None  # It may ask for any one order that is possible.
    backwards = words.count("reverse")
    if backwards > (pole is None) or not NEGATIONS.isdisjoint(words):
        return None
    place: Meaning = ("at", pole or (FIRST.opposite() if backwards else FIRST), 1)
    for at, word in enumerate(words):
        shape, value = shape_of(word)
        if word in _FILLER or word == "reverse":
            continue
        if word in _VERBS:
            place = during(_VERBS[word], place)
        elif word in _NUMBERS or shape == DIGITS:
            place = ("count", _NUMBERS.get(word, value), place)
        elif word in LEXICON.entries and word not in LEXICON.words("SLOT"):
            return None
        elif at and words[at - 1] in _NUMBERS:
            continue
        elif at and words[at - 1] in ("the", "these", "those", "all") and word.isalpha():
            place = ("noun", word, place)
        else:
            return None
    return ("order", place)


def _take_start(words: list[str]) -> tuple[Pole | None, list[str]]:
    """Takes out "from oldest to youngest", "oldest first" or "starting with the oldest"."""
    pole, rest = take_direction(words)
    if pole:
        return pole, rest
    words = words[:-1] if words[-1:] == [")"] else words
    for at in range(max(len(words) - 5, 1), len(words)):
        if words[at : at + 2] in _STARTING and (pole := end_named(words[at + 2 :])):
            return pole, words[:at]
        if words[-1] == "first" and at < len(words) - 1 and (pole := end_named(words[at:-1])):
            return pole, words[: at - (words[at - 1] == "with")]
    return None, words
