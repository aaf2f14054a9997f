"""A sentence as a string of symbols, with an account of the words that none stands for.

M  a value or a place      R  a comparison        #  an amount         q  a bound on it
A  next to                 B  between             Z  separated by      p  apart
d  directly                s  somewhere           L  a side            '  whose side
!  not                     N  it is false that    n  neither           r  nor
e  either                  o  or                  X  but not both      W  or both
&  and                     +  "and" before a verb O  "or" before one   ;  a new clause
i  if                      t  then                T  only if           I  if and only if
u  unless                  f  an opening "of"     1  one               2  the other
S  same                    D  different           k  in that order     y  in some order
x  exactly one of          h  "his" or "her", of a side                0  nobody
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from vfr_fast.reading.english.kinds import is_past
from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.puzzle import Category, UnreadError, Value, cue_of
from vfr_fast.reading.grid.tokens import Token

_PHRASES = v.SYMBOLS.keys() | v.SENSES.keys() | v.SUPERLATIVES.keys()
_OPENERS = frozenset(phrase[0] for phrase in _PHRASES)
_LONGEST_PHRASE = max(map(len, _PHRASES))
_HARMLESS_MARKS = frozenset({*"()$£€%—-:=", "--"})


class Amount(NamedTuple):
    number: Fraction
    units: tuple[str, ...]


class Comparison(NamedTuple):
    """`side` is -1 if the subject is on the sense's lesser side. `word` is what said so."""

    sense: str
    side: int
    word: str


class Symbol(NamedTuple):
    mark: str
    value: Any
    start: int
    stop: int


@dataclass(slots=True)
class Sketch:
    """`passed` are the places of the tokens that no symbol stands for."""

    tokens: list[Token]
    symbols: list[Symbol] = field(default_factory=list)
    passed: list[int] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    holders: frozenset[str] = frozenset()

    @property
    def marks(self) -> str:
        return "".join(symbol.mark for symbol in self.symbols)

    @property
    def values(self) -> list[Value]:
        return [symbol.value for symbol in self.symbols if isinstance(symbol.value, Value)]

    def word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def words(self, start: int, stop: int | None = None) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens[max(start, 0) : stop])

    def phrase(self, at: int) -> tuple[str, ...]:
        """The longest phrase of the vocabulary that begins at a token."""
        if self.word(at) in _OPENERS:
            words = self.words(at, at + _LONGEST_PHRASE)
            for length in range(len(words), 0, -1):
                if words[:length] in _PHRASES:
                    return words[:length]
        return ()

    def unexplained(self, categories: list[Category], known: frozenset[str]) -> list[str]:
        """The words that are neither `known` nor about the categories. Raises UnreadError if one
        is likely to change the meaning."""
        cues = frozenset().union(*(category.cues for category in categories))
        own = {token.key for value in self.values for token in value.tokens}
        amounts = (symbol.value for symbol in self.symbols if symbol.mark == "#")
        own.update(unit for amount in amounts for unit in amount.units if unit in v.MEASURES)
        words = []
        for at in self.passed:
            token = self.tokens[at]
            if token.word == "used" and self.word(at + 1) == "to" and self.word(at + 2) in v.VERBS:
                raise UnreadError('"used to" says nothing of the present')
            if token.word == "only" and self.word(at - 1) in ("the", "'s"):
                raise UnreadError('"only" was not understood')
            if token.word in known or token.word in _HARMLESS_MARKS:
                continue
            if token.key in own or cue_of(token.word) in cues:
                continue
            is_sign = token.number is not None or not token.word[0].isalpha()
            if token.word in v.GRAVE or (is_sign and not self._counts_nothing(at)):
                raise UnreadError(f'"{token.text}" was not understood')
            words.append(token.text)
        return words

    def _counts_nothing(self, at: int) -> bool:
        """As in "K-9" and "first seen"."""
        if self.word(at) == "first":
            return is_past(self.word(at + 1))
        before = self.tokens[at - 1].text if at else ""
        return self.tokens[at].form == "digits" and len(before) == 1 and before.isupper()
