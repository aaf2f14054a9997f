"""Reduces a sentence to the symbols of sketch.py, from left to right."""

import re

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.amounts import amount_at, units_at
from vfr_fast.reading.grid.mentions import Match, Mentions
from vfr_fast.reading.grid.places import Place, place_at
from vfr_fast.reading.grid.puzzle import Puzzle, UnreadError, Value, cue_of
from vfr_fast.reading.grid.sketch import Amount, Comparison, Sketch, Symbol
from vfr_fast.reading.grid.tokens import Token, is_verbal

_OWNERS = frozenset({"'s", "his", "her", "their", "its"})
_NEIGHBOUR = (("neighbor",), ("neighbour",))
_SIDES = {"left": -1, "right": 1}
_DIRECTION = re.compile(
    r"(?:(?:to|on|at) the )?(?:left|right|before|after|above|below|behind|in front)\b"
)
_OWNED_SIDE = re.compile(r"left|right|neighbo|immediate|direct|next")


class Sketcher:
    def __init__(self, puzzle: Puzzle, mentions: Mentions, tokens: list[Token], looseness: int):
        self._puzzle, self._mentions, self._looseness = puzzle, mentions, looseness
        self._tokens, self._sketch = tokens, Sketch(tokens, holders=puzzle.holders)
        self._word = self._sketch.word

    def sketch(self) -> Sketch:
        sketch, at = self._sketch, 0
        while at < len(self._tokens):
            symbol = (
                self._labelled(at)
                or self._count(at)
                or amount_at(sketch, at, self._mentions)
                or self._longest(at)
                or self._single(at)
            )
            if symbol is None:
                sketch.passed.append(at)
            elif symbol.mark and not self._repeats(symbol):
                sketch.symbols.append(symbol)
            at = symbol.stop if symbol else at + 1
        return sketch

    def _repeats(self, symbol: Symbol) -> bool:
        """Two words of one value, as in "bouquet of roses", are one mention."""
        last = self._sketch.symbols[-1:]
        is_value = isinstance(symbol.value, Value) and bool(last) and last[0].value is symbol.value
        return is_value and symbol.start - last[0].stop <= 1

    def _guess(self, start: int, stop: int, meaning: str) -> None:
        quote = " ".join(token.text for token in self._tokens[start:stop])
        self._sketch.doubts.append(f'"{quote}" was taken for {meaning}')

    def _labelled(self, at: int) -> Symbol | None:
        """A value after its category's whole name, as in "whose number of pets is 2"."""
        if self._word(at - 1) != "whose" and self._sketch.words(at - 2, at) != ("where", "the"):
            return None
        for category in self._puzzle.categories:
            link = at + len(category.label)
            is_named = tuple(token.key for token in self._tokens[at:link]) == category.label
            is_named = is_named and link > at
            if not is_named or self._word(link) not in ("is", "=") or not self._word(link + 1):
                continue
            match = self._mentions.at(self._tokens, link + 1)
            # In "whose age is 5 years more than", the number is an amount.
            if match and not self._opens_comparison(link + 1):
                for value in match.values:
                    if value.category is category:
                        return Symbol("M", value, at, match.stop)
        return None

    def _opens_comparison(self, at: int) -> bool:
        is_number = self._tokens[at].number is not None
        return is_number and units_at(self._sketch, at + 1, self._mentions) is not None

    def _count(self, at: int) -> Symbol | None:
        """A number of holders, as in "three different people" and "the five pets are"."""
        number = self._tokens[at].number
        if number is None or self._tokens[at].form == "ordinal":
            return None
        if v.SYMBOLS.get((self._word(at + 1),)) == "D" and number == self._sketch.marks.count("M"):
            return Symbol("", None, at, at + 1)
        is_subject = at == 1 and self._word(0) == "the" and number == self._puzzle.width
        if is_subject and not {"are", "were", "be"}.isdisjoint(self._sketch.words(3, 5)):
            return Symbol("#", Amount(number, ()), at, at + 1)
        return None

    def _longest(self, at: int) -> Symbol | None:
        """A mention, a place or a phrase. A value's own words win a tie."""
        match, place = self._mentions.at(self._tokens, at), self._place(at)
        phrase = self._sketch.phrase(at)
        stop = max(at + len(phrase), place.stop if place else at)
        if match and match.stop >= stop and not (place and self._is_rank_of_place(at, match)):
            return self._mention(at, match)
        if place and place.stop == stop:
            if not place.sure:
                self._guess(at, stop, f"position {' or '.join(map(str, sorted(place.positions)))}")
            return Symbol("M", place.positions, at, stop)
        if phrase and (symbol := self._keyword(at, phrase)):
            return symbol
        match = self._mentions.at(self._tokens, at, self._looseness) if self._looseness else None
        return self._mention(at, match) if match else None

    def _place(self, at: int) -> Place | None:
        row = self._puzzle.row
        if row is None or self._has_other_number(at):
            return None
        return place_at(self._tokens, at, row, self._puzzle.width)

    def _has_other_number(self, at: int) -> bool:
        """As in "room 320", where that is a value, and "the house 2 doors down"."""
        if self._word(at) not in v.PLACES and self._word(at) not in ("number", "#"):
            return False
        after = at + 1 + (self._word(at + 1) in ("number", "#", "is", "no"))
        if after >= len(self._tokens) or self._tokens[after].number is None:
            return False
        match = self._mentions.at(self._tokens, after)
        cues = {cue_of(word) for word in self._sketch.words(at - 1, at + 1)}
        if match and any(cues & value.category.cues for value in match.values):
            return True
        units = units_at(self._sketch, after + 1, self._mentions)
        return units is not None and (after > at + 1 or not v.PLACES.isdisjoint(units[:1]))

    def _is_rank_of_place(self, at: int, match: Match) -> bool:
        """In a row, "second" is a position, and not the number 2 of some category."""
        is_declared = any(t.form == "ordinal" for value in match.values for t in value.tokens)
        return self._tokens[at].form == "ordinal" and match.stop == at + 1 and not is_declared

    def _mention(self, at: int, match: Match) -> Symbol:
        value, sure = self._mentions.choose(self._tokens, at, match)
        puzzle, number = self._puzzle, self._tokens[at].number
        may_be_place = puzzle.row and number and number <= puzzle.width and match.stop == at + 1
        if may_be_place and value.category is not puzzle.fixed:
            near = map(cue_of, self._sketch.words(at - 3, at + 3))
            sure = sure and not value.category.cues.isdisjoint(near)
        if not sure:
            self._guess(at, match.stop, f"{value.label} of {value.category.name}")
        return Symbol("M", value, at, match.stop)

    def _keyword(self, at: int, phrase: tuple[str, ...]) -> Symbol | None:
        stop = at + len(phrase)
        if phrase in v.SUPERLATIVES:
            word = v.SUPERLATIVES[phrase]
            if at and self._tokens[at - 1].form == "ordinal":
                raise UnreadError(f'"{self._word(at - 1)} {phrase[0]}" was not understood')
            return Symbol("M", Comparison(*v.SENSES[word,], word), at, stop)
        if phrase in v.SENSES:
            return self._sense(at, phrase)
        if phrase[0] in ("up", "down") and self._word(at - 1) in v.STOREYS:
            side = 1 if phrase[0] == "up" else -1
            return Symbol("R", Comparison("vertical", side, phrase[0]), at, stop)
        mark = v.SYMBOLS[phrase]
        if mark in ("&", "o") and self._opens_predicate(stop):
            mark = "+" if mark == "&" else "O"
        if phrase in _NEIGHBOUR and self._ends_subject(at):
            mark = ""
        if phrase == ("just",) and self._is_by_a_margin(stop):
            self._guess(at, stop, '"directly", and not "narrowly"')
        if mark == "S" and not self._is_one_place(stop):
            self._guess(at, stop + 1, "the same holder")
        return Symbol(mark, None, at, stop)

    def _is_by_a_margin(self, at: int) -> bool:
        """By the clock or on a measure, a third can come between two that are close."""
        row = self._puzzle.row
        counts_places = row is not None and (row.stated or not row.events)
        return self._sketch.phrase(at) in v.SENSES and not counts_places

    def _ends_subject(self, at: int) -> bool:
        """As in "the Danish neighbour drinks tea", where nobody is beside anybody."""
        if not self._sketch.marks.endswith("M"):
            return False
        value, following = self._sketch.symbols[-1], self._word(at + 1)
        describes = value.stop == at or (value.stop == at - 1 and self._word(at - 1) != "'s")
        is_definite = self._word(value.start - 1) == "the" and following not in ("of", "to")
        is_named = is_verbal(following) or self._sketch.marks.count("M") > 1
        return describes and is_definite and is_named and self._word(at - 1) not in v.AUXILIARIES

    def _is_one_place(self, at: int) -> bool:
        """Whether sharing this means being one, as a house does and a street does not."""
        word, row = self._word(at), self._puzzle.row
        if word in v.STOREYS:
            return row is not None and not row.nouns.isdisjoint(v.STOREYS)
        return word in v.PLACES or word in v.PEOPLE or word in ("as", "")

    def _sense(self, at: int, phrase: tuple[str, ...]) -> Symbol | None:
        stop, first = at + len(phrase), phrase[0]
        sense, side = v.SENSES[phrase]
        if first in ("over", "under") and any(t.number for t in self._tokens[stop : stop + 1]):
            sense = "amount"
        elif first in ("over", "under", "following") and not self._puzzle.row:
            return None
        is_comparative = first in ("more", "less", "worse") or first.endswith("er")
        is_preposition = first in ("after", "over", "under") or phrase[-1] == "of"
        if is_comparative and not is_preposition and "than" not in self._sketch.words(stop):
            raise UnreadError(f'"{first}" compares with nothing')
        if sense == "vertical" and self._word(stop) in ("numbered", "number"):
            sense = "amount"
        return self._comparison(at, stop, Comparison(sense, side, " ".join(phrase)))

    def _comparison(self, at: int, stop: int, comparison: Comparison) -> Symbol:
        """In "the floor above" and "the seat to the left of", there is only one such place."""
        noun = (
            at - 3 if self._sketch.words(at - 2, at) in (("to", "the"), ("on", "the")) else at - 1
        )
        if (
            self._word(noun) in v.PLACES
            and self._word(noun)[-1] != "s"
            and self._word(noun - 1) == "the"
        ):
            self._guess(noun - 1, stop, "the nearest one")
            self._sketch.symbols.append(Symbol("d", None, at, at))
        return Symbol("R", comparison, at, stop)

    def _opens_predicate(self, at: int) -> bool:
        while self._word(at) in ("also", "either", "then"):
            at += 1
        word, phrase = self._word(at), self._sketch.phrase(at)
        if not word or self._mentions.at(self._tokens, at):
            return False
        if self._sketch.marks == "M" and self._mentions.is_label(self._tokens, at):
            return False  # As in "pet cat and drink tea are in one house".
        is_relation = phrase in v.SENSES or v.SYMBOLS.get(phrase) in ("!", "d", "s", "A", "B")
        return is_verbal(word) or word in v.PREPOSITIONS or is_relation

    def _single(self, at: int) -> Symbol | None:
        word, sketch = self._word(at), self._sketch
        if word in _SIDES:
            return self._side(at)
        if word in ("he", "she") and sketch.values and sketch.marks[-1] in "t,&;":
            self._guess(at, at + 1, sketch.values[0].label)
            return Symbol("M", sketch.values[0], at, at + 1)
        if self._is_bare_position(at):
            return Symbol("M", frozenset({int(self._tokens[at].key)}), at, at + 1)
        mark = self._mark_in_context(at)
        return None if mark is None else Symbol(mark, None, at, at + 1)

    def _mark_in_context(self, at: int) -> str | None:
        """For a word that means something only among certain others. "" stands for no meaning."""
        sketch, following = self._sketch, self._word(at + 1)
        match self._word(at):
            case ",":
                return ","
            case "of" | "among" if at == 0:
                return "f"
            case "one" if at == 0 and following == "of" and "and" in sketch.words(at):
                return "x"
            case "one" if re.fullmatch("[fB]M,?&M,?", sketch.marks) and self._word(at - 1) != "the":
                return "1" if "other" in sketch.words(at) else None
            case "'s" if _OWNED_SIDE.match(following):
                return "'"
            case "his" | "her" if following in ("left", "right", "immediate"):
                return "h"
            case "only" if following in v.VERBS:
                return ""
            case "by" if self._word(at - 1) in v.STAYING:
                return "A"
            case "exactly" if _DIRECTION.match(" ".join(sketch.words(at + 1, at + 4))):
                return "d"
            case "from" if sketch.marks.endswith("#") and sketch.symbols[-1].stop == at:
                return "p"
        return None

    def _side(self, at: int) -> Symbol | None:
        word, following, last = self._word(at), self._word(at + 1), self._sketch.marks[-1:]
        stop = at + 1 + (following in ("hand", "side")) + (self._word(at + 2) == "side")
        comparison = Comparison("across", _SIDES[word], word)
        if following == "or" and self._word(at + 2) in _SIDES and self._word(at + 3) == "of":
            mark = {"#": "p", "d": "A"}.get(last)
            return Symbol(mark, None, at, at + 4) if mark else None
        if self._word(stop).startswith("neighbo") and self._word(stop + 1) == "of":
            self._sketch.symbols.append(Symbol("d", None, at, at))
            return Symbol("R", comparison, at, stop + 2)
        if self._word(stop) in ("of", "than") and self._word(at - 1) not in _OWNERS:
            return self._comparison(at, stop + 1, comparison)
        if word == "right" and self._word(at - 1) not in _OWNERS | {"the"}:
            if self._sketch.phrase(at + 1):
                return Symbol("d", None, at, at + 1)
            if following in ("in", "at"):
                return Symbol("", None, at, at + 1)
        return Symbol("L", comparison, at, stop) if self._puzzle.row else None

    def _is_bare_position(self, at: int) -> bool:
        """As the 3 of "house 1 or 3"."""
        if not self._puzzle.row or self._tokens[at].number not in range(1, self._puzzle.width + 1):
            return False
        if self._word(at) == "one":
            return False
        # As in "the seat of Ann is 3".
        names_place = self._word(0) == "the" and self._word(1) in v.PLACES
        is_complement = self._word(at - 1) in ("is", "not") and not self._word(at + 1)
        if names_place and is_complement and self._word(1) in self._puzzle.row.nouns:
            return True
        follows_place = any(isinstance(s.value, frozenset) for s in self._sketch.symbols[-3:])
        return follows_place or len(self._tokens) == 1 or self._word(at - 1) in ("at", "in")
