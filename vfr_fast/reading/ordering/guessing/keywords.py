"""Picks out the words of a sentence that speak of order."""

from collections.abc import Set
from pathlib import Path
from typing import Any, NamedTuple

from vfr_fast.reading.english.lexicon import (
    DIGITS,
    DIGITS_TH,
    UNKNOWN_ER,
    UNKNOWN_EST,
    Lexicon,
    read_vocabulary,
    shape_of,
)
from vfr_fast.reading.ordering.words.poles import HIGHEST, more_of
from vfr_fast.reading.ordering.words.vocabulary import (
    FIRST,
    FUNCTION_WORDS,
    LAST,
    LEXICON,
    Pole,
    own_scale,
)

KEYWORDS = Lexicon()
KEYWORDS.add_classes(read_vocabulary(Path(__file__).with_name("keywords.toml")))

NAME = "<name>"

_OURS = (
    "IDLE",
    "BACKWARDS",
    "END",
    "GOING",
    "FROM",
    "TO",
    "PLACE",
    "RELATING",
    "FIRST_END",
    "LAST_END",
)
_SHARED = ("ORDINAL", "NUMBER", "SUPERLATIVE", "END", "RELATION", "COMPARATIVE", "TRANSITIVE")
_BEFORE_AN_END = frozenset({"the", "far", "very", "extreme", "from", "to", "on", "at", "in", "up"})
_ONLY_AFTER_THE = frozenset({"finish", "start", "end", "head"})


class Key(NamedTuple):
    """`kind` is "ordinal", "number", "end", "idiom", "middle", "relation", "word", or a class."""

    kind: str
    value: Any
    word: str


def longest(lexicon: Lexicon, classes: tuple[str, ...], words: list[str], at: int) -> Any:
    """The longest entry of these classes that starts there, or None. The first class wins a tie."""
    found = [
        entry
        for entry in lexicon.entries.get(words[at], ())
        if entry.word_class in classes and words[at + 1 : at + 1 + len(entry.rest)] == entry.rest
    ]
    return max(found, key=lambda e: (len(e.rest), -classes.index(e.word_class)), default=None)


def without(word_class: str, words: list[str]) -> list[str]:
    covered = {at for first, stop in KEYWORDS.find(word_class, words) for at in range(first, stop)}
    return [word for at, word in enumerate(words) if at not in covered]


def keys_of(words: list[str], scales: Set[str]) -> list[Key]:
    """`scales` are those of the clues, which settle what "highest" or "most" is of."""
    keys = []
    at = 0
    words = [*words, "."]
    while at < len(words) - 1:
        key, length = _key_at(words, at, scales)
        if key.kind != "IDLE":
            keys.append(key)
        at += length
    measures = {KEYWORDS.values("MEASURE").get(word) for word in words} - {None}
    if len(measures) != 1 or (scales and measures.isdisjoint(scales)):
        return keys
    more = more_of(str(measures.pop()))
    return [_measured(key, more) for key in keys]


def _measured(key: Key, more: Pole) -> Key:
    if key.kind not in ("end", "GOING", "relation") or key.value.scale not in ("vertical", "size"):
        return key
    return key._replace(value=more if key.value == more_of(key.value.scale) else more.opposite())


def _key_at(words: list[str], at: int, scales: Set[str]) -> tuple[Key, int]:
    word = words[at]
    ours, shared = longest(KEYWORDS, _OURS, words, at), longest(LEXICON, _SHARED, words, at)
    if ours and shared and shared.word_class == "RELATION" and ours.word_class == "RELATING":
        ours = None
    if ours and not (shared and len(shared.rest) > len(ours.rest)):
        length = 1 + len(ours.rest) - (ours.rest[-1:] == ["."])
        if ours.word_class in ("FROM", "TO") and at + length == len(words) - 1:
            ours = longest(KEYWORDS, ("PLACE",), words, at) or ours  # "What do I start with?"
        if word in ("most", "least") and length == 1 and (end := _most(words[at + 1], scales)):
            return Key("end", end if word == "most" else end.opposite(), word), 2
        return _our_key(ours.word_class, ours.value, word), length
    if shared:
        return _shared_key(shared.word_class, shared.value, words, at), 1 + len(shared.rest)
    shape, value = shape_of(word)
    if shape in (DIGITS, DIGITS_TH):
        return Key("number" if shape == DIGITS else "ordinal", value, word), 1
    if word == "no" and words[at + 1] == "." and at + 2 < len(words):
        return Key("word", None, "number"), 2
    if word in LEXICON.values("ADJECTIVE"):  # "The cheap end", "from old to new"
        is_joined = words[at + 1] == "to" or (words[at - 1] == "to" and words[at + 1] in (".", ","))
        if is_joined or words[at + 1] in ("end", "ones"):
            return Key("end", LEXICON.values("ADJECTIVE")[word], word), 1
    if word in ("more", "less", "fewer"):
        pole = (words[at + 1] != "than" and _most(words[at + 1], scales)) or HIGHEST
        return Key("relation", pole if word == "more" else pole.opposite(), word), 1
    if shape == UNKNOWN_ER and (words[at + 1] == "than" or own_scale(word, "er").scale in scales):
        return Key("relation", own_scale(word, "er"), word), 1
    if shape == UNKNOWN_EST and word not in KEYWORDS.values("NO_SUPERLATIVE"):
        return Key("end", own_scale(word, "est"), word), 1
    return Key("word", None, word), 1


def _our_key(word_class: str, value: Any, word: str) -> Key:
    if word_class == "END":
        if value == "middle":
            return Key("middle", None, word)
        return Key("end", HIGHEST if value == "most" else HIGHEST.opposite(), word)
    if word_class in ("FIRST_END", "LAST_END"):
        return Key("end", Pole(value, word_class == "FIRST_END"), word)
    if word_class == "GOING":
        return Key(word_class, HIGHEST if value == "down" else HIGHEST.opposite(), word)
    if word_class == "PLACE":
        count = int(value)
        return Key("idiom", ("at", FIRST if count > 0 else LAST, abs(count)), word)
    return Key(word_class, value, word)


def _shared_key(word_class: str, value: Any, words: list[str], at: int) -> Key:
    word, previous = words[at], words[at - 1]
    if word_class == "END":
        is_end = previous in _BEFORE_AN_END or words[at + 1] in ("to", "end", "first", "hand")
        if word == "right" and longest(LEXICON, ("RELATION",), words, at + 1):
            is_end = False
        elif word in _ONLY_AFTER_THE:
            is_end = previous in ("the", "very", "from") or words[at + 1] == "to"
            is_end = is_end or (previous == "to" and words[at - 2] in ("start", "beginning"))
        return Key("end", value, word) if is_end else Key("word", None, word)
    kinds = {"ORDINAL": "ordinal", "NUMBER": "number", "SUPERLATIVE": "end"}
    return Key(kinds.get(word_class, "relation"), value, word)


def _most(word: str, scales: Set[str]) -> Pole | None:
    """The end that "most <word>" names, unless it is only an amount: "most points", "the most"."""
    if pole := LEXICON.values("ADJECTIVE").get(word):
        return Pole(*pole)
    if not word.isalpha() or word in FUNCTION_WORDS or word in ("first", "last", "please"):
        return None
    is_amount = word in KEYWORDS.values("AMOUNT") or (word[-1] == "s" and word[-3:] != "ous")
    return own_scale(word) if own_scale(word).scale in scales or not is_amount else None
