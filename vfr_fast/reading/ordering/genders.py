"""Guesses whether a name goes with "he" or "she", to choose whom a pronoun means."""

from functools import cache
from pathlib import Path

from vfr_fast.reading.english.lexicon import read_vocabulary
from vfr_fast.reading.english.tokens import words_of

OF_PRONOUN = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she", "hers": "she"}


@cache
def _usual() -> dict[str, str]:
    listed = read_vocabulary(Path(__file__).with_name("genders.toml"))
    return {word: pronoun for pronoun, words in listed.items() for word in words.split()}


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
