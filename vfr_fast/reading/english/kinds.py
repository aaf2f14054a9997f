"""A rough part of speech for a word, from lists of common words and from its spelling."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from vfr_fast.reading.english.lexicon import read_vocabulary, stem

_IRREGULAR_PLURALS = {"children": "child", "men": "man", "women": "woman", "feet": "foot"}
_NOUNS_IN_ED = frozenset(
    {"bed", "red", "shed", "sled", "hundred", "moped", "flowerbed", "ed", "ted"}
)


@cache
def common(kind: str) -> frozenset[str]:
    """The words of one list in common.toml, which is not read until a text needs it."""
    return frozenset(_lists()[kind].split())


@cache
def _lists() -> dict[str, str]:
    return read_vocabulary(Path(__file__).with_name("common.toml"))


def is_plural(word: str) -> bool:
    """Or a verb in the third person, which looks the same."""
    regular = len(word) > 3 and word[-1] == "s" and word[-2] not in "sui'"
    return regular or word in _IRREGULAR_PLURALS or word == "people"


def singular(word: str) -> str:
    if word in _IRREGULAR_PLURALS or not is_plural(word):
        return _IRREGULAR_PLURALS.get(word, word)
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes", "oes")):
        return word[:-2]
    return word.removesuffix("s")


@lru_cache(maxsize=4096)
def root(word: str) -> str:
    """A form that a word shares with its plural, its past and its gerund; not always a word."""
    word = singular(word)
    if not word.isalpha():
        return word
    for ending in ("ing", "ed"):
        if word.endswith(ending) and len(word) > len(ending) + 2:
            return stem(word, ending).removesuffix("e")
    return stem(word) if len(word) > 3 else word


def is_past(word: str) -> bool:
    if word in common("past") or word in ("agreed", "freed"):
        return True
    return word.endswith("ed") and not word.endswith("eed") and word not in _NOUNS_IN_ED


def is_adverb(word: str) -> bool:
    if word.endswith("ly") and len(word) > 4:
        return word not in common("nouns_in_ly")
    return word in common("particles")


def is_verb(word: str) -> bool:
    """Whether it is the plain or the third-person form of a verb that is seldom a noun."""
    return word in _forms("verbs")


def may_be_verb(word: str) -> bool:
    return is_verb(word) or word in _forms("verbs_or_nouns")


def is_participle(word: str) -> bool:
    """Whether it is the "-ing" form of a verb that is seldom a noun."""
    return word.endswith("ing") and not common("verbs").isdisjoint(_bases(word[:-3]))


def _bases(start: str) -> Iterator[str]:
    yield from (start, start + "e", start[:-1])


@cache
def _forms(kind: str) -> frozenset[str]:
    verbs = common(kind)
    return verbs | {form for v in verbs for form in (v + "s", v + "es", v[:-1] + "ies")}
