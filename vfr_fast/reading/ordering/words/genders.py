"""Guesses whether a name goes with "he" or "she", to choose whom a pronoun means."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from vfr_fast.reading.english.lexicon import read_vocabulary
from vfr_fast.reading.english.tokens import words_of

OF_PRONOUN = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she", "hers": "she"}


@cache
def _usual() -> dict[str, str]:
    listed = read_vocabulary(Path(__file__).with_name("genders.toml"))
    return {word: pronoun for pronoun, words in listed.items() for word in words.split()}


def is_given_name(word: str) -> bool:
    return word.lower() in _usual()


def usual_pronoun(name: str) -> str:
    """By a title, a common given name or a telling ending; "" if none of them says."""
    words = [word for word in words_of(name) if word.isalpha()]
    for word in words[:2]:
        if word in _usual():
            return _usual()[word]
    given = words[0] if words and name[0].isupper() else ""
    if given.endswith(("a", "ine", "elle", "ette", "een", "beth")):
        return "she"
    return "he" if given.endswith(("o", "us", "ck", "rd", "rt", "ik", "as", "av")) else ""


def first_fitting(gender: str, candidates: list[str], used: Mapping[str, str], subject: str) -> str:
    """`used` holds the pronouns used so far: whoever was last called "she" may still be meant."""
    fitting = [name for name in candidates if used.get(name, usual_pronoun(name)) in (gender, "")]
    fitting += [name for name in reversed(list(used)) if used[name] == gender and name != subject]
    return (fitting or candidates)[0]
