"""Words and phrases, each in one or more classes, with a value in each.

In a vocabulary file, `CLASS = "a, b, c d"` lists entries without a value, and a table `[CLASS]`
maps each value to its entries.
"""

import tomllib
from collections.abc import Mapping
from copy import copy
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

# What a grammar sees in place of a word that is in no class.
UNKNOWN, UNKNOWN_ER, UNKNOWN_EST, DIGITS, DIGITS_TH = "?word", "?er", "?est", "?1", "?1st"

_MOST_DIGITS = 9


class Entry(NamedTuple):
    """A word's membership of a class; `rest` is the remainder of a phrase that it begins."""

    word_class: str
    value: Any
    rest: list[str]


class Lexicon:
    def __init__(self) -> None:
        self.entries: dict[str, list[Entry]] = {}
        self._single: dict[str, dict[str, Any]] = {}
        # Each class's entries of several words, by their first two.
        self._phrases: dict[str, dict[tuple[str, str], list[list[str]]]] = {}
        self.add_classes(read_vocabulary(Path(__file__).with_name("words.toml")))

    def add(self, word_class: str, listed: str, value: Any = None) -> None:
        """Adds entries that are separated by commas."""
        single = self._single.setdefault(word_class, {})
        phrases = self._phrases.setdefault(word_class, {})
        for phrase in listed.split(","):
            if phrase.strip():
                first, *rest = phrase.split()
                self.entries.setdefault(first, []).append(Entry(word_class, value, rest))
                if rest:
                    phrases.setdefault((first, rest[0]), []).append([first, *rest])
                else:
                    single[first] = value

    def add_classes(self, classes: Mapping[str, str | Mapping[str, str]]) -> None:
        for word_class, content in classes.items():
            if isinstance(content, str):
                self.add(word_class, content)
            else:
                for value, listed in content.items():
                    self.add(word_class, listed, int(value) if value.isdecimal() else value)

    def with_one_value(self, word_class: str, value: Any) -> "Lexicon":
        """A copy in which every entry of the class has that value."""
        other = copy(self)
        other.entries = {
            word: [e._replace(value=value) if e.word_class == word_class else e for e in entries]
            for word, entries in self.entries.items()
        }
        return other

    def values(self, word_class: str) -> Mapping[str, Any]:
        """The single words of a class, with their values."""
        return self._single[word_class]

    def words(self, *word_classes: str) -> frozenset[str]:
        """The single words of these classes."""
        return frozenset().union(*(self._single[name] for name in word_classes))

    def find(self, word_class: str, words: list[str]) -> list[tuple[int, int]]:
        """The (first, stop) of each entry of the class in the words, longest at each place."""
        single, phrases = self._single[word_class], self._phrases[word_class]
        stops = {}
        if not single.keys().isdisjoint(words):
            stops = {at: at + 1 for at, word in enumerate(words) if word in single}
        for at, pair in enumerate(pairwise(words)):
            if pair in phrases:
                for phrase in phrases[pair]:
                    if words[at : at + len(phrase)] == phrase:
                        stops[at] = max(stops.get(at, 0), at + len(phrase))
        return sorted(stops.items())


def read_vocabulary(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


def shape_of(word: str) -> tuple[str, Any]:
    """What the spelling of an unknown word suggests, and the value that goes with it."""
    if word[0].isdecimal() and len(word) <= _MOST_DIGITS:
        if word.isdecimal():
            return DIGITS, int(word)
        if word[:-2].isdecimal() and word.endswith(("st", "nd", "rd", "th")):
            return DIGITS_TH, int(word[:-2])
    if not word.isalpha():
        return "?mark", word
    if len(word) > 4 and word.endswith(("er", "est")):
        return (UNKNOWN_ER if word[-1] == "r" else UNKNOWN_EST), word
    return UNKNOWN, word


def stem(word: str, ending: str = "") -> str:
    """A form that an adjective shares with its comparative and superlative; not always a word."""
    word = word.removesuffix(ending).removesuffix("e")
    if len(word) > 2 and word[-1] == word[-2]:
        word = word[:-1]
    return word[:-1] + "y" if word.endswith("i") else word
