"""A language model as the membership oracle."""

from vfr_fast.limits import DEFAULT_TIMEOUT, Deadline
from vfr_fast.models import LanguageModel, Message
from vfr_fast.models.grammar import literal
from vfr_fast.routing.alphabet import Alphabet, TokenClass
from vfr_fast.routing.learning.machines import Word

# Each reply starts with a token of its own, so the model makes one choice and the grammar the rest.
_KINDS = {
    "sudoku": ("sudoku", "a board of digits to fill in", "Solve: 4..7..2.1..9.5..."),
    "grid": ("matching", "who has what, from clues", "each owns a different pet. clues: who"),
    "ordering": ("order", "what comes before what", "Ann is taller than Bo. who is first?"),
    "logic": ("logic", "what follows from rules", "all cats are red. is it true?"),
    "algebra": ("equation", "find the unknown", "solve 2 x + 1 = 7"),
    "arithmetic": ("calculation", "a bare sum", "calculate 12 * 4"),
    "word": ("other", "a story problem, or anything else", "Sam buys 3 pens. how much?"),
}
_SHAPE_SAMPLES = {
    **{"word": "garden", "opening": "Maria", "name": "Maria", "letter": "x", "capital": "B"},
    **{"code": "T2", "number": "12", "ordinal": "3rd", "term": "2x", "time": "9:30"},
    **{"cells": "..3.2.6..9..3.5..1", "operator": "+", "equals": "=", "comparison": "<"},
    **{"open": "(", "close": ")", "percent": "%", "currency": "$", "comma": ",", "colon": ":"},
    **{"stop": ".", "question": "?", "quote": '"', "option": "(A)", "bullet": "1.", "line": "\n"},
    "symbol": "#",
}
# A small model's calls are slow on a small machine, and the first reads the whole prompt.
_TIMEOUT = 10 * DEFAULT_TIMEOUT
_MOST_TOKENS = 8


class ModelOracle:
    """Asks for the category of a sequence of classes, spelt with one sample token for each.

    A sequence is asked about once, whichever DFA needs it, so the model cannot contradict itself.
    """

    def __init__(self, model: LanguageModel, alphabet: Alphabet, categories: list[str]) -> None:
        self._model = model
        self._samples = list(map(_sample, alphabet.classes))
        self._categories = {_KINDS[category][0]: category for category in categories}
        self._grammar = "root ::= " + " | ".join(map(literal, self._categories))
        self._opening = _opening(categories)
        self._answers: dict[Word, str | None] = {}

    def opinions(self, words: list[Word], category: str) -> dict[Word, bool]:
        """Whether each word is of the category, unless the reply names none."""
        return {word: named == category for word in words if (named := self._category(word))}

    def _category(self, word: Word) -> str | None:
        if word not in self._answers:
            text = " ".join(self._samples[symbol] for symbol in word)
            reply = self._model.complete(
                [*self._opening, Message("user", text)],
                max_tokens=_MOST_TOKENS,
                deadline=Deadline(_TIMEOUT),
                grammar=self._grammar,
            )
            named = self._categories.get(reply.text.strip())
            self._answers[word] = None if reply.truncated else named
        return self._answers[word]


def _sample(token_class: TokenClass) -> str:
    shapes = [_SHAPE_SAMPLES[shape] for shape in token_class.shapes.split()]
    return [*token_class.words.split(), *shapes, token_class.name][0]


def _opening(categories: list[str]) -> list[Message]:
    kinds = [_KINDS[category] for category in categories]
    meanings = "".join(f"\n{reply}: {meaning}" for reply, meaning, _ in kinds)
    messages = [Message("system", f"Name the kind of problem that the words come from.{meanings}")]
    for reply, _, example in kinds:
        messages += [Message("user", example), Message("assistant", reply)]
    return messages
