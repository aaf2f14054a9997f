"""Inflection. Spelling alone cannot tell "horses" from "yumpuses", so each function offers every
candidate, and the text's other words decide."""

from functools import cache, lru_cache

from vfr_fast.reading.english.kinds import root
from vfr_fast.reading.logic.words import table

_S_ENDINGS = (("s", ""), ("ies", "y"), ("zzes", "z"), ("sses", "s"))
_PLURAL_ENDINGS = (
    ("ves", "f"), ("ves", "fe"), ("men", "man"), ("i", "us"), ("ae", "a"), ("a", "um"),
    ("a", "on"), ("ices", "ex"), ("ices", "ix"), ("ses", "sis"), ("eaux", "eau"), ("mice", "mouse"),
    ("children", "child"), ("people", "person"), ("im", ""),
)  # fmt: skip


def ends_in_s(word: str) -> bool:
    """Whether it could be a regular plural, or a verb in the third person."""
    return len(word) > 2 and word[-1] == "s" and word[-2] not in "s'" and word[-3:] != "ous"


def looks_plural(word: str) -> bool:
    return (ends_in_s(word) and not word.endswith(("us", "is"))) or word in table("plurals")


def _replaced(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


def without_s(word: str) -> list[str]:
    if word == "has":
        return ["have"]
    if not ends_in_s(word):
        return []
    hisses = word.endswith(("ses", "xes", "zes", "ches", "shes", "oes"))
    return _replaced(word, _S_ENDINGS) + [word[:-2]] * hisses


@lru_cache(maxsize=4096)
def singulars(word: str) -> list[str]:
    if word in table("plurals"):
        return [table("plurals")[word]]
    return without_s(word) + _replaced(word, _PLURAL_ENDINGS)


def with_s(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        return verb + "es"
    return verb[:-1] + "ies" if verb[-1] == "y" and verb[-2:-1] not in "aeiou" else verb + "s"


@cache
def _irregular_verbs() -> dict[str, str]:
    return {form: verb for verb, forms in table("pasts").items() for form in forms.split()}


def plain_verbs(word: str) -> list[str]:
    """The verbs of which this may be the past, or a participle."""
    if word in _irregular_verbs():
        return [_irregular_verbs()[word]]
    if not word.endswith(("ed", "ing")) or len(word) < 4:
        return []
    start = word[:-2] if word[-1] == "d" else word[:-3]
    undoubled = [start[:-1]] if start[-1:] == start[-2:-1] else []
    return [start + "e", start, *undoubled, *_replaced(start, (("i", "y"),))]


@lru_cache(maxsize=4096)
def family(word: str) -> str:
    """What a word shares with its other forms, and at times with an unrelated word."""
    word = word.lower()
    word = table("plurals").get(word) or _irregular_verbs().get(word) or word
    return "hav" if word == "has" else root(word).removesuffix("e").rstrip("s") or word
