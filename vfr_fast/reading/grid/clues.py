"""Reads one statement, with as little looseness in its mentions as gives a clue."""

from typing import NamedTuple

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.formulas import Formula
from vfr_fast.reading.grid.grammar import Grammar
from vfr_fast.reading.grid.mentions import DERIVED, EXACT, STOCK, Mentions
from vfr_fast.reading.grid.puzzle import Puzzle, UnreadError, Value
from vfr_fast.reading.grid.relations import Relations
from vfr_fast.reading.grid.symbols import Sketch, Sketcher
from vfr_fast.reading.grid.tokens import Token

MAX_WORDS = 150


class Clues(NamedTuple):
    puzzle: Puzzle
    mentions: Mentions

    def sketch(self, tokens: list[Token], looseness: int = DERIVED) -> Sketch:
        if len(tokens) > MAX_WORDS:
            raise UnreadError(f"it is longer than {MAX_WORDS} words")
        return Sketcher(self.puzzle, self.mentions, tokens, looseness).sketch()

    def read(self, tokens: list[Token]) -> Formula:
        """Raises UnreadError."""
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
        doubts = sketch.doubts + _second_parties(sketch)
        if words := sketch.unexplained(categories, known):
            doubts.append(f"passed over: {', '.join(dict.fromkeys(words))}")
        for doubt in doubts:
            formula = ("doubt", doubt, formula)
        return formula


def _second_parties(sketch: Sketch) -> list[str]:
    """In "Ann likes the tea drinker" and "Ann's guest", the words are plain, but there are two
    people."""
    words = [token.word for token in sketch.tokens] + ["", "", "", ""]
    stops = {s.start: s.stop for s in sketch.symbols if isinstance(s.value, Value)}
    for at in sketch.passed:
        word = words[at]
        if word == "'s" and words[at + 1] in v.PEOPLE - {"owner", "resident", "occupant"}:
            return [f'"{words[at + 1]}" was taken for the same person']
        if word == "friends" or (word == "friend" and words[at + 1] == "of"):
            return [f'"{word}" was taken for the same person']
        takes_object = word in v.LIKING or (word == "with" and words[at - 1] in v.VERBS)
        if takes_object and words[at + 1] == "the":
            noun = words[stops.get(at + 2, at + 2)]
            is_name = sketch.tokens[min(at + 2, len(sketch.tokens) - 1)].word in v.COUNTRY_OF
            if noun in v.PEOPLE or noun in v.AGENTS or is_name:
                return [f'"{word}" was taken to mean "is"']
    return []
