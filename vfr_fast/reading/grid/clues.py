"""Reads one statement, with as little looseness in its mentions as gives a clue."""

from contextlib import suppress
from typing import NamedTuple

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.formulas import Formula
from vfr_fast.reading.grid.grammar import Grammar
from vfr_fast.reading.grid.guessing import gist_of
from vfr_fast.reading.grid.mentions import DERIVED, EXACT, STOCK, Mentions
from vfr_fast.reading.grid.paraphrases import aside_in, reworded
from vfr_fast.reading.grid.parties import second_party
from vfr_fast.reading.grid.puzzle import Puzzle, UnreadError
from vfr_fast.reading.grid.relations import Relations
from vfr_fast.reading.grid.sketch import Sketch
from vfr_fast.reading.grid.symbols import Sketcher
from vfr_fast.reading.grid.tokens import Token

MAX_WORDS = 150


class Clues(NamedTuple):
    puzzle: Puzzle
    mentions: Mentions

    def sketch(self, tokens: list[Token], looseness: int = DERIVED) -> Sketch:
        if len(tokens) > MAX_WORDS:
            raise UnreadError(f"it is longer than {MAX_WORDS} words")
        return Sketcher(self.puzzle, self.mentions, reworded(tokens), looseness).sketch()

    def read(self, tokens: list[Token]) -> Formula:
        """Raises UnreadError."""
        try:
            return self._read_whole(tokens)
        except UnreadError:
            if len(tokens) <= MAX_WORDS:
                for fallback in (self._without_aside, self._by_gist):
                    with suppress(UnreadError):
                        if formula := fallback(tokens):
                            return formula
            raise

    def _without_aside(self, tokens: list[Token]) -> Formula | None:
        aside = aside_in(tokens)
        if aside is None or self.mentions.count(tokens[aside], DERIVED):
            return None
        formula = self._read_whole(tokens[: aside.start] + tokens[aside.stop :])
        return "doubt", "its aside was taken to add nothing", formula

    def _by_gist(self, tokens: list[Token]) -> Formula | None:
        gist = gist_of(self.sketch(tokens), self.puzzle)
        if gist is None:
            return None
        return "doubt", "it was read by its gist", self.formula(gist, v.PLAIN | v.FILLING)

    def _read_whole(self, tokens: list[Token]) -> Formula:
        errors = []
        for looseness in (EXACT, DERIVED, STOCK):
            try:
                return self.formula(self.sketch(tokens, looseness))
            except UnreadError as error:
                errors.append(error)
        raise errors[DERIVED]

    def formula(self, sketch: Sketch, known: frozenset[str] = v.PLAIN) -> Formula:
        relations = Relations(self.puzzle, sketch)
        formula = Grammar(self.puzzle, relations).clue(sketch.symbols)
        if formula[0] == "same" and formula[1].category is formula[2].category:
            raise UnreadError(f"it gives one holder two values of {formula[1].category.name}")
        categories = [value.category for value in sketch.values] + relations.used
        doubts = [*sketch.doubts, *filter(None, [second_party(sketch)])]
        if words := sketch.unexplained(categories, known | self.puzzle.holders):
            doubts.append(f"passed over: {', '.join(dict.fromkeys(words))}")
        for doubt in doubts:
            formula = ("doubt", doubt, formula)
        return formula
