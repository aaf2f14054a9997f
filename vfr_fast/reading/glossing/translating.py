"""Has a model put one phrasing into the notation, and says how far that can be believed."""

import math
from typing import NamedTuple, TypeAlias

from vfr_fast.limits import Deadline
from vfr_fast.models.protocol import LanguageModel
from vfr_fast.reading.glossing import notation, speech
from vfr_fast.reading.glossing.masking import Masked, clauses_of
from vfr_fast.reading.glossing.prompts import messages

_MOST_TOKENS = 32
_MOST_REMEMBERED = 10_000

# By how many nats every token must lead its runner-up. Chosen on the tuning problems.
_LEAST_MARGIN = 1.25
_LEAST_MARGIN_UNDER_SUSPICION = 3.0


class Translation(NamedTuple):
    """`reading` is in the notation. It is not to be used if there is a `doubt`."""

    reading: str
    margin: float
    doubt: str = ""


# What a model made of each (phrasing, scale, naming). An engine keeps it between problems.
Memory: TypeAlias = dict[tuple[str, str, int], Translation]


class Translator:
    """`trained` says that the model knows the notation without examples."""

    def __init__(
        self, model: LanguageModel, trained: bool, memory: Memory, deadline: Deadline
    ) -> None:
        self._model, self._trained = model, trained
        self._memory, self._deadline = memory, deadline

    def translate(self, sentence: Masked, first: str, suspect: bool = False) -> Translation:
        """A small model keeps one fact straight more often than two, so clauses go one by one."""
        clauses = clauses_of(sentence)
        if len(clauses) == 1:
            return self._checked(sentence, first, suspect)
        letter_of = dict(zip(sentence.names, notation.LETTERS, strict=False))
        readings, margin = [], math.inf
        for clause in clauses:
            found = self._checked(clause, first, suspect)
            if found.doubt or not notation.states(found.reading):
                return self._checked(sentence, first, suspect)
            letters = dict(
                zip(notation.LETTERS, map(letter_of.__getitem__, clause.names), strict=False)
            )
            readings.append(notation.renamed(found.reading, letters))
            margin = min(margin, found.margin)
        return Translation(", ".join(readings), margin)

    def _checked(self, sentence: Masked, first: str, suspect: bool) -> Translation:
        """Reads it with its names swapped too and, if it is `suspect`, under two more namings."""
        namings = range(1 if not sentence.names else 4 if suspect else 2)
        least = _LEAST_MARGIN_UNDER_SUSPICION if suspect else _LEAST_MARGIN
        readings: list[Translation] = []
        for naming in namings:
            readings.append(self._remembered(sentence, first, naming))
            if readings[-1].doubt:
                return readings[-1]
            if readings[-1].reading != readings[0].reading:
                return readings[0]._replace(doubt="the model's reading changes with the names")
        margin = sum(each.margin for each in readings) / len(readings)
        doubt = "" if margin >= least else "the model was not sure of it"
        return Translation(readings[0].reading, margin, doubt)

    def _remembered(self, sentence: Masked, first: str, naming: int) -> Translation:
        key = (sentence.text, first, naming)
        if (found := self._memory.get(key)) is None:
            if len(self._memory) >= _MOST_REMEMBERED:
                self._memory.clear()
            found = self._memory[key] = self._ask(sentence, first, naming)
        return found

    def _ask(self, sentence: Masked, first: str, naming: int) -> Translation:
        own = notation.LETTERS[: len(sentence.names)]
        shown = _naming(len(own), naming)
        text = notation.renamed(sentence.text, dict(zip(own, shown, strict=True)))
        reply = self._model.complete(
            messages(text, first, self._trained),
            max_tokens=_MOST_TOKENS,
            deadline=self._deadline,
            grammar=speech.grammar(shown, first),
        )
        if not speech.is_grammatical(reply.text, shown, first):
            return Translation(notation.UNCLEAR, 0.0, "the model could not express it")
        reading = speech.heard(reply.text, first)
        reading = notation.canonical(notation.renamed(reading, dict(zip(shown, own, strict=True))))
        if reply.truncated or reading == notation.UNCLEAR:
            return Translation(reading, reply.margin, "the model could not express it")
        if 0 < len(notation.letters_in(reading)) < len(own):
            return Translation(reading, reply.margin, "the model's reading leaves out a name")
        return Translation(reading, reply.margin)


def _naming(count: int, naming: int) -> str:
    """The letters as they stand, reversed, and then both again from further along."""
    start = naming if count == 1 else naming // 2
    letters = (notation.LETTERS * 2)[start : start + count]
    return letters[::-1] if naming % 2 else letters
