"""Finds the place or the direction that some words speak of, by key words and not by grammar."""

from collections.abc import Set
from pathlib import Path
from typing import Any, NamedTuple

from vfr_fast.reading.english.lexicon import (
    DIGITS,
    DIGITS_TH,
    UNKNOWN_EST,
    Lexicon,
    read_vocabulary,
    shape_of,
)
from vfr_fast.reading.ordering.meanings import Meaning
from vfr_fast.reading.ordering.poles import HIGHEST, more_of
from vfr_fast.reading.ordering.vocabulary import (
    FIRST,
    FLOOR_ONE,
    FUNCTION_WORDS,
    LAST,
    LEXICON,
    NEGATIONS,
    Pole,
    own_scale,
)

KEYWORDS = Lexicon()
KEYWORDS.add_classes(read_vocabulary(Path(__file__).with_name("keywords.toml")))

NAME = "<name>"

_OURS = ("IDLE", "BACKWARDS", "END", "GOING", "FROM", "TO", "PLACE", "RELATING")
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
    if key.kind not in ("end", "GOING") or key.value.scale not in ("vertical", "size"):
        return key
    return key._replace(value=more if key.value == more_of(key.value.scale) else more.opposite())


def _key_at(words: list[str], at: int, scales: Set[str]) -> tuple[Key, int]:
    word = words[at]
    ours, shared = longest(KEYWORDS, _OURS, words, at), longest(LEXICON, _SHARED, words, at)
    if ours and not (shared and len(shared.rest) > len(ours.rest)):
        length = 1 + len(ours.rest) - (ours.rest[-1:] == ["."])
        if word in ("most", "least") and length == 1 and (end := _most(words[at + 1], scales)):
            return Key("end", end if word == "most" else end.opposite(), word), 2
        return _our_key(ours.word_class, ours.value, word), length
    if shared:
        return _shared_key(shared.word_class, shared.value, words, at), 1 + len(shared.rest)
    shape, value = shape_of(word)
    if shape in (DIGITS, DIGITS_TH):
        return Key("number" if shape == DIGITS else "ordinal", value, word), 1
    if shape == UNKNOWN_EST and word not in KEYWORDS.values("NO_SUPERLATIVE"):
        return Key("end", own_scale(word, "est"), word), 1
    return Key("word", None, word), 1


def _our_key(word_class: str, value: Any, word: str) -> Key:
    if word_class == "END":
        if value == "middle":
            return Key("middle", None, word)
        return Key("end", HIGHEST if value == "most" else HIGHEST.opposite(), word)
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
        if word in _ONLY_AFTER_THE:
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


def take_origin(keys: list[Key]) -> tuple[Pole | None, list[Key]]:
    """Takes out "from the back" or "starting with the oldest"."""
    for at, key in enumerate(keys):
        if key.kind == "FROM":
            for stop, later in enumerate(keys[at + 1 : at + 5], at + 2):
                if pole := _as_end(later):
                    return pole, keys[:at] + keys[stop:]
                if later.kind not in ("word", "FROM"):
                    break
    return None, keys


def _as_end(key: Key) -> Pole | None:
    if key.kind == "idiom" and key.value[2] == 1:
        return Pole(*key.value[1])
    if key.kind in ("ordinal", "number") and key.value == 1:
        return FIRST
    return key.value if key.kind == "end" else None


def find_place(keys: list[Key], size: int) -> Meaning | None:
    """The one place that the keys speak of, if there is nothing else of order among them."""
    origin, keys = take_origin(_over_everyone(keys))
    if any(key.kind in ("relation", "RELATING") or key.word in NEGATIONS for key in keys):
        return None
    counts, ends = _counts(keys, size), _ends(keys)
    if counts is None or len(counts) > 1 or len(ends) > 1:
        return None
    if any(key.kind == "middle" for key in keys):
        return None if counts or ends else ("middle",)
    if not counts and not ends:
        idioms = {key.value for key in keys if key.kind == "idiom"}
        return idioms.pop() if len(idioms) == 1 and not origin else None
    end, count = (ends[0] if ends else FIRST), (counts[0] if counts else 1)
    if origin and end.scale == FIRST.scale:
        end = origin if end.first else origin.opposite()
    elif origin and origin != end:
        return None
    elif not ends and any(key.word in LEXICON.values("FLOOR") for key in keys):
        end = FLOOR_ONE
    elif not ends and any(key.kind == "GOING" for key in keys):
        end = next(key.value for key in keys if key.kind == "GOING")
    backwards = not origin and any(key.kind == "BACKWARDS" for key in keys)
    return ("at", end.opposite() if backwards else end, count)


def _over_everyone(keys: list[Key]) -> list[Key]:
    """ "Before everyone else" and "has nobody behind them" each name an end."""
    words = [key.word for key in keys]
    for at, key in enumerate(keys):
        if key.kind == "relation":
            after = words[at + 1 + (words[at + 1 : at + 2] == ["than"]) :]
            if after and longest(KEYWORDS, ("EVERYONE",), after, 0):
                return [*keys[:at], key._replace(kind="end")]
            if at and words[at - 1] in ("nobody", "nothing"):
                return [*keys[: at - 1], Key("end", key.value.opposite(), key.word)]
    return keys


def _counts(keys: list[Key], size: int) -> list[int] | None:
    """Ordinals, and numbers such as "lane 3". None if a number is not the entities' either."""
    counts = []
    for at, key in enumerate(keys):
        previous = keys[at - 1] if at else key
        if key.kind == "ordinal":
            counts.append(key.value)
        elif key.kind != "number":
            continue
        elif previous.word == "but":
            counts.append(key.value + 1)
        elif previous.kind == "word" and previous.word not in KEYWORDS.values("NOT_NUMBERED"):
            counts.append(key.value)
        elif key.value != size and key.word != "one":
            return None
    ranked = [key.value for key in keys if key.kind == "ordinal"]
    # In "the second one" and "the first red one", "one" is no number.
    return ranked if ranked and counts == [*ranked, 1] else counts


def _ends(keys: list[Key]) -> list[Pole]:
    named = [key for key in keys if key.kind == "end"]
    named = [key for key in named if key.word != "end"] or named
    return list(dict.fromkeys(key.value for key in named))


def find_start(keys: list[Key], size: int) -> Pole | None:
    """Where a list is to start: FIRST if nothing is said, and None if that is not clear."""
    if any(key.kind == "number" and key.value not in (1, size) for key in keys):
        return None
    if any(key.kind == "ordinal" and key.value not in (1, size) for key in keys):
        return None
    backwards = any(key.kind == "BACKWARDS" for key in keys)
    if any(key.word in NEGATIONS for key in keys):
        return None
    origin, _ = take_origin(keys)
    ends = [(at, pole) for at, key in enumerate(keys) if (pole := _start_named(keys, at, key))]
    if origin and origin != FIRST:
        return origin
    if not ends:
        start = next((key.value for key in keys if key.kind == "GOING"), FIRST)
        return start.opposite() if backwards else start
    at, pole = next((each for each in ends if each[1] != FIRST), ends[0])
    if ends[0][1] == FIRST and (pole.scale == FIRST.scale or not pole.first) and ends[0][0] < at:
        return FIRST if pole.scale in (FIRST.scale, "queue") else pole.opposite()
    following = next((key for key in keys[at + 1 :] if key.kind == "end"), None)
    comes_last = following and following.value == LAST and keys[at + 1].kind != "TO"
    ending = any(key.kind == "TO" and key.word != "to" for key in keys[max(at - 4, 0) : at])
    return pole.opposite() if comes_last or ending else pole


def _start_named(keys: list[Key], at: int, key: Key) -> Pole | None:
    following = [later.word for later in keys[at + 1 : at + 3]]
    if key.kind == "idiom" and not {"first", "to", "down", "downwards"}.intersection(following):
        return None
    if key.kind == "number" and following[:1] != ["to"]:
        return None
    if key.kind == "number" and at and keys[at - 1].word in LEXICON.values("FLOOR"):
        return FLOOR_ONE
    if key.kind == "relation" and following[:1] in (["first"], ["to"]):
        return Pole(*key.value)
    return _as_end(key)
