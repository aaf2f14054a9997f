"""Reduces a sentence to a string of symbols, keeping account of the words that it passes over.

M  a value or a place      R  a comparison        #  an amount         q  a bound on it
A  next to                 B  between             Z  separated by      p  apart
d  directly                s  somewhere           L  a side            '  whose side
!  not                     N  it is false that    n  neither           r  nor
e  either                  o  or                  X  but not both      W  or both
&  and                     +  "and" before a verb O  "or" before one   ;  a new clause
i  if                      t  then                T  only if           I  if and only if
u  unless                  f  an opening "of"     1  one               2  the other
S  same                    D  different           k  in that order     y  in some order
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from vfr_fast.reading.english.kinds import is_past
from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.mentions import Match, Mentions
from vfr_fast.reading.grid.places import place_at
from vfr_fast.reading.grid.puzzle import Category, Puzzle, UnreadError, Value, cue_of
from vfr_fast.reading.grid.tokens import Token, is_verbal

_PHRASES = v.SYMBOLS.keys() | v.SENSES.keys() | v.SUPERLATIVES.keys()
_OPENERS = frozenset(phrase[0] for phrase in _PHRASES)
_LONGEST_PHRASE = max(map(len, _PHRASES))
_LONGEST_UNIT = 5
_FRACTIONS = {"tenth": Fraction(1, 10), "hundredth": Fraction(1, 100), "quarter": Fraction(1, 4)}
_OWNERS = frozenset({"'s", "his", "her", "their", "its"})
_SIDES = {"left": -1, "right": 1}
_DIRECTION = r"(?:(?:to|on|at) the )?(?:left|right|before|after|above|below|behind|in front)\b"
_CLAUSE_BREAKS = frozenset("it;&oIu")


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

    @property
    def marks(self) -> str:
        return "".join(symbol.mark for symbol in self.symbols)

    @property
    def values(self) -> list[Value]:
        return [symbol.value for symbol in self.symbols if isinstance(symbol.value, Value)]

    def unexplained(self, categories: list[Category], known: frozenset[str] = v.PLAIN) -> list[str]:
        """The words that are neither `known` nor about the categories. Raises UnreadError if one
        is likely to change the meaning."""
        cues = frozenset().union(*(category.cues for category in categories))
        own = {token.key for value in self.values for token in value.tokens}
        words = []
        for at in self.passed:
            token = self.tokens[at]
            if token.word in known or token.key in own or cue_of(token.word) in cues:
                continue
            if _is_figure_of_speech(self.tokens, at):
                words.append(token.text)
            elif token.word in v.GRAVE or not token.word[0].isalpha() or token.number is not None:
                if token.word not in "()$£€%—--:":
                    raise UnreadError(f'"{token.text}" was not understood')
            else:
                words.append(token.text)
        return words


def _is_figure_of_speech(tokens: list[Token], at: int) -> bool:
    """A number that counts nothing, as in "K-9" and "first seen"."""
    token = tokens[at]
    if token.word == "first":
        return at + 1 < len(tokens) and is_past(tokens[at + 1].word)
    before = tokens[at - 1]
    return token.form == "digits" and at > 0 and len(before.text) == 1 and before.text.isupper()


class Sketcher:
    def __init__(self, puzzle: Puzzle, mentions: Mentions, tokens: list[Token], looseness: int):
        self._puzzle, self._mentions, self._looseness = puzzle, mentions, looseness
        self._tokens, self._words = tokens, [token.word for token in tokens]
        self._sketch = Sketch(tokens)

    def sketch(self) -> Sketch:
        at = 0
        while at < len(self._tokens):
            symbol = self._count(at) or self._amount(at) or self._longest(at) or self._single(at)
            if symbol is None:
                self._sketch.passed.append(at)
            elif symbol.mark and not self._repeats(symbol):
                self._sketch.symbols.append(symbol)
            at = symbol.stop if symbol else at + 1
        return self._sketch

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""

    def _repeats(self, symbol: Symbol) -> bool:
        """Two words of one value, as in "the Kirby named Kelly", are one mention."""
        last = self._sketch.symbols[-1:]
        is_value = isinstance(symbol.value, Value) and bool(last) and last[0].value is symbol.value
        return is_value and symbol.start - last[0].stop <= 1

    def _phrase(self, at: int) -> tuple[str, ...]:
        if self._word(at) in _OPENERS:
            for stop in range(min(at + _LONGEST_PHRASE, len(self._words)), at, -1):
                if (phrase := tuple(self._words[at:stop])) in _PHRASES:
                    return phrase
        return ()

    def _longest(self, at: int) -> Symbol | None:
        """A mention, a place or a phrase. A value's own words win a tie."""
        row = self._puzzle.row
        match = self._mentions.at(self._tokens, at)
        place = (
            row and place_at(self._tokens, at, row, self._puzzle.width)
            if not self._is_other_number(at)
            else None
        )
        phrase = self._phrase(at)
        stop = max(at + len(phrase), place.stop if place else at)
        if match and match.stop >= stop and not (place and self._is_rank_of_place(at, match)):
            return self._mention(at, match)
        if place and place.stop == stop:
            if not place.sure:
                self._sketch.doubts.append(f'the position of "{self._quote(at, stop)}" is a guess')
            return Symbol("M", place.positions, at, stop)
        if phrase and (symbol := self._keyword(at, phrase)):
            return symbol
        match = self._mentions.at(self._tokens, at, self._looseness)
        return self._mention(at, match) if match else None

    def _is_other_number(self, at: int) -> bool:
        """As in "room 320", "the house 2 doors down" and "the house one owns"."""
        if self._word(at) not in v.PLACES | {"number", "#"}:
            return False
        after = at + 1 + (self._word(at + 1) in ("number", "#", "is", "no"))
        if after >= len(self._tokens) or self._tokens[after].number is None:
            return False
        match = self._mentions.at(self._tokens, after)
        cues = [value.category.cues for value in match.values] if match else []
        is_value = any(
            cue_of(self._word(at)) in each or cue_of(self._word(at - 1)) in each for each in cues
        )
        units = self._units(after + 1)
        return (
            is_value
            or bool(units and units[0] in v.PLACES)
            or (units is not None and after > at + 1)
        )

    def _is_rank_of_place(self, at: int, match: Match) -> bool:
        """In a row, "second" is a position, and not the number 2 of some category."""
        forms = {token.form for value in match.values for token in value.tokens}
        return (
            self._tokens[at].form == "ordinal" and match.stop == at + 1 and "ordinal" not in forms
        )

    def _quote(self, start: int, stop: int) -> str:
        return " ".join(token.text for token in self._tokens[start:stop])

    def _mention(self, at: int, match: Match) -> Symbol:
        value, sure = self._mentions.choose(self._tokens, at, match)
        number = self._tokens[at].number
        if self._puzzle.row and number and number <= self._puzzle.width and match.stop == at + 1:
            near = {cue_of(word) for word in self._words[max(at - 3, 0) : at + 3] if word}
            sure = sure and (
                value.category is self._puzzle.fixed or bool(near & value.category.cues)
            )
        if not sure:
            quote = self._quote(at, match.stop)
            self._sketch.doubts.append(
                f'"{quote}" was taken for {value.label} of {value.category.name}'
            )
        return Symbol("M", value, at, match.stop)

    def _keyword(self, at: int, phrase: tuple[str, ...]) -> Symbol | None:
        stop = at + len(phrase)
        if phrase in v.SUPERLATIVES:
            word = v.SUPERLATIVES[phrase]
            return Symbol("M", Comparison(*v.SENSES[word,], word), at, stop)
        if phrase in v.SENSES and (phrase not in v.SYMBOLS or self._word(stop) == "than"):
            sense, side = v.SENSES[phrase]
            is_comparative = phrase[0] in ("more", "less", "worse") or (
                phrase[0].endswith("er") and phrase[0] not in ("after", "over", "under")
            )
            if is_comparative and "than" not in self._words[stop:]:
                raise UnreadError(f'"{phrase[0]}" compares with nothing')
            if phrase[0] in ("over", "under", "following") and not self._puzzle.row:
                return None
            if sense == "vertical" and self._word(stop) in ("numbered", "number"):
                sense = "amount"
            return Symbol("R", Comparison(sense, side, phrase[-1]), at, stop)
        mark = v.SYMBOLS[phrase]
        if phrase[0] in ("up", "down") and self._word(at - 1) in v.STOREYS:
            return Symbol(
                "R", Comparison("vertical", 1 if phrase[0] == "up" else -1, phrase[0]), at, stop
            )
        if mark in ("&", "o") and self._opens_predicate(stop):
            mark = "+" if mark == "&" else "O"
        return Symbol(mark, None, at, stop)

    def _opens_predicate(self, at: int) -> bool:
        while self._word(at) in ("also", "either", "then"):
            at += 1
        word = self._word(at)
        if not word or self._mentions.at(self._tokens, at):
            return False
        mark = v.SYMBOLS.get(self._phrase(at), "")
        is_relation = self._phrase(at) in v.SENSES or mark in ("!", "d", "s", "A", "B")
        return is_verbal(word) or word in v.PREPOSITIONS or is_relation

    def _single(self, at: int) -> Symbol | None:
        token, word = self._tokens[at], self._words[at]
        marks = self._sketch.marks
        if word == ",":
            return Symbol(",", None, at, at + 1)
        if word in ("of", "among", "between") and at == 0:
            return Symbol("f", None, at, at + 1)
        if word == "one":
            is_subject = marks[:1] in ("f", "B") and "1" not in marks and marks.count("M") == 2
            is_subject = is_subject and self._word(at - 1) != "the" and "other" in self._words
            return Symbol("1", None, at, at + 1) if is_subject else None
        if word in _SIDES:
            return self._side(at)
        if word in _OWNERS and word == "'s":
            ahead = self._words[at + 1 : at + 3]
            if any(each in _SIDES or each.startswith("neighbo") for each in ahead[:1]) or (
                ahead[:1] in (["immediate"], ["direct"], ["next"])
            ):
                return Symbol("'", None, at, at + 1)
        if word in ("he", "she") and self._sketch.values and marks[-1:] in tuple("t,&;"):
            self._sketch.doubts.append(f'"{word}" was taken for {self._sketch.values[0].label}')
            return Symbol("M", self._sketch.values[0], at, at + 1)
        if word == "only" and self._word(at + 1) in v.VERBS:
            return Symbol("", None, at, at + 1)
        if word == "exactly" and re.match(_DIRECTION, " ".join(self._words[at + 1 : at + 4])):
            return Symbol("d", None, at, at + 1)
        if word == "from" and marks[-1:] == "#" and self._sketch.symbols[-1].stop == at:
            return Symbol("p", None, at, at + 1)
        if token.number is not None:
            return self._bare_number(at, token.number)
        return None

    def _side(self, at: int) -> Symbol | None:
        word, following = self._words[at], self._word(at + 1)
        stop = at + 1 + (following in ("hand", "side")) + (self._word(at + 2) == "side")
        comparison = Comparison("across", _SIDES[word], word)
        if following == "or" and self._word(at + 2) in _SIDES and self._word(at + 3) == "of":
            is_direct = self._sketch.marks[-1:] in ("d", "#")
            return (
                Symbol("p" if self._sketch.marks[-1:] == "#" else "A", None, at, at + 4)
                if is_direct
                else None
            )
        if self._word(stop).startswith("neighbo") and self._word(stop + 1) == "of":
            self._sketch.symbols.append(Symbol("d", None, at, at))
            return Symbol("R", comparison, at, stop + 2)
        if self._word(stop) in ("of", "than") and self._word(at - 1) not in _OWNERS:
            return Symbol("R", comparison, at, stop + 1)
        if word == "right" and (self._phrase(at + 1) or following == "in"):
            if not following.startswith("neighbo"):
                return Symbol(
                    "d" if following != "in" or self._word(at + 2) != "the" else "",
                    None,
                    at,
                    at + 1,
                )
        return Symbol("L", comparison, at, stop) if self._puzzle.row else None

    def _count(self, at: int) -> Symbol | None:
        """A number of holders, as in "three different people" and "the five pets are"."""
        number = self._tokens[at].number
        if number is None or self._tokens[at].form == "ordinal":
            return None
        if v.SYMBOLS.get((self._word(at + 1),)) == "D" and number == self._sketch.marks.count("M"):
            return Symbol("", None, at, at + 1)
        is_subject = (
            at == 1
            and self._words[0] == "the"
            and not {"are", "were", "be"}.isdisjoint(self._words[3:5])
        )
        if is_subject and number == self._puzzle.width:
            return Symbol("#", Amount(number, ()), at, at + 1)
        return None

    def _bare_number(self, at: int, number: Fraction) -> Symbol | None:
        """A position with no noun."""
        if self._puzzle.row and number in range(1, self._puzzle.width + 1):
            follows_place = any(isinstance(s.value, frozenset) for s in self._sketch.symbols[-3:])
            if follows_place or len(self._words) == 1 or self._word(at - 1) in ("at", "in"):
                return Symbol("M", frozenset({int(number)}), at, at + 1)
        return None

    def _amount(self, at: int) -> Symbol | None:
        """A number that says how far apart two things are."""
        token, word = self._tokens[at], self._words[at]
        for length in (3, 2, 1):
            bound = v.BOUNDS.get(tuple(self._words[at : at + length]))
            if bound and at + length < len(self._words) and self._tokens[at + length].number:
                if self._units(at + length + 1) is not None:
                    return Symbol("q", bound, at, at + length)
        number, start = token.number, at + 1
        if word in "$£€" and start < len(self._tokens):
            number, start = self._tokens[start].number, at + 2
        elif word == "half" and self._word(start) in ("a", "an"):
            number, start = Fraction(1, 2), at + 2
        elif word == "no":
            number, start = Fraction(0), start + (self._word(start) == "one")
        elif word in ("a", "an", "the") and self._word(start) in (
            "day",
            "week",
            "month",
            "year",
            "hour",
        ):
            number = Fraction(1)
        if number is None or token.form in ("ordinal", "clock"):
            return None
        units = self._units(start)
        if units is None:
            return None
        stop = start + len(units)
        measures = v.SYMBOLS.get(self._phrase(stop)) in ("B", "Z", "p") or "Z" in self._sketch.marks
        clause = self._sketch.marks.rstrip("q!")
        has_subject = bool(clause) and clause[-1] not in _CLAUSE_BREAKS
        is_pronoun = word == "one" and self._word(at - 1) == "the"
        if word == "one" and not units and not measures:
            is_pronoun = (
                is_pronoun or not is_verbal(self._word(at - 1)) and self._word(at - 1) != "exactly"
            )
        if is_pronoun or (word == "no" and not measures):
            return None
        if not has_subject and not measures and (units[:1] or [""])[0] not in v.PLACES:
            return None
        if units and units[0] in _FRACTIONS:
            number *= _FRACTIONS[units[0]]
            start += 1
        self._sketch.passed += range(start, stop)
        counted = (
            [self._tokens[stop + 1].key]
            if self._word(stop) in ("more", "fewer", "less") and stop + 1 < len(self._words)
            else []
        )
        return Symbol(
            "#", Amount(number, (*([word] if word in "$£€" else []), *units, *counted)), at, stop
        )

    def _units(self, start: int) -> list[str] | None:
        """The words from here to a relation, if they could be the unit of an amount."""
        units: list[str] = []
        for at in range(start, min(start + _LONGEST_UNIT + 1, len(self._words) + 1)):
            word, phrase = self._word(at), self._phrase(at)
            if phrase in v.SENSES or v.SYMBOLS.get(phrase) in ("B", "Z", "p") or word in _SIDES:
                return units
            if phrase == ("higher", "up") or (word == "from" and units and units[-1] in v.PLACES):
                return units
            if not word:
                return units if "Z" in self._sketch.marks else None
            counts_people = units and (units[0] in v.PLACES or units[0] in v.PEOPLE)
            is_verb = (
                is_verbal(word) and word not in v.PLACES and bool(units or word in v.AUXILIARIES)
            )
            if is_verb and not (counts_people and "between" in self._words[at + 1 : at + 3]):
                return None
            if (
                phrase
                or word in (",", "who", "that", "which")
                or self._tokens[at].number is not None
                and word not in _FRACTIONS
            ):
                return None
            if units and self._mentions.at(self._tokens, at):
                return None
            units.append(self._tokens[at].key)
        return None
