"""Gathers a model's readings of a text's sentences, and has the rule reader build on them."""

from collections.abc import Callable, Collection
from dataclasses import replace

from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.reading.glossing import notation
from vfr_fast.reading.glossing.masking import Masked, mask
from vfr_fast.reading.glossing.translating import Translation, Translator
from vfr_fast.reading.ordering.draft import Draft
from vfr_fast.reading.ordering.reader import Gloss, draft_ordering
from vfr_fast.reading.ordering.scales.likely import likely_scale

# A text of which the rules leave more than this is not a problem that a small model can read.
_MOST_SENTENCES = 40


class Glossary:
    """The text must have entities. With `every_clue`, the model also reads what the rules could."""

    def __init__(self, text: str, translator: Translator, every_clue: bool) -> None:
        self._text, self._translator = text, translator
        draft = draft_ordering(text)
        assert draft is not None
        self._by_rules = draft.finish(text)
        self._scale, self._first = likely_scale(draft)
        self._masked: list[Masked | None] = []
        for passage in draft.passages:
            previous = self._masked[-1] if self._masked else None
            recent = previous.names if previous else ()
            self._masked.append(mask(text, passage, draft.cast, recent))
        self._found: dict[int, Translation] = {}
        self._every_clue = every_clue
        self._translate(draft, options=False)
        if any(passage.label for passage in draft.passages):
            # An option can be judged only once the question has been read.
            self._translate(self._redraft() if self._found else draft, options=True)

    def reading(self) -> Reading:
        draft = self._redraft()
        for index in self._found:
            draft.lines[index].out_of_range = False  # The model's slip does not make it invalid.
        reading = draft.finish(self._text)
        sentences = tuple(map(self._credited, range(len(reading.sentences)), reading.sentences))
        return replace(reading, sentences=sentences)

    def reconsider(self, is_involved: Callable[[str, Collection[str]], bool]) -> None:
        """Reads again the sentences that are involved, by their text and names, in a conflict or a
        gap, the most doubtful first. One that no longer holds up is left unread.

        A reading is never exchanged for one that would give an answer: the text may be at fault.
        """
        for index in sorted(self._found, key=lambda index: self._found[index].margin):
            masked, (start, end) = self._masked[index], self._by_rules.sentences[index].span
            if masked and is_involved(self._text[start:end], masked.names):
                self._found[index] = self._translator.translate(masked, self._first, suspect=True)
                if self._found[index].doubt:
                    return

    def _translate(self, draft: Draft, options: bool) -> None:
        wanted = [
            index
            for index, (line, passage) in enumerate(zip(draft.lines, draft.passages, strict=True))
            if bool(passage.label) == options
            and (line.is_open() or (self._every_clue and line.role == "clue"))
        ]
        if len(wanted) > _MOST_SENTENCES:
            return
        for index in wanted:
            if masked := self._masked[index]:
                self._found[index] = self._translator.translate(masked, self._first)

    def _redraft(self) -> Draft:
        draft = draft_ordering(self._text, self._glosses())
        assert draft is not None
        return draft

    def _glosses(self) -> dict[int, Gloss]:
        glosses = {}
        for index, (reading, _, doubt) in self._found.items():
            masked = self._masked[index]
            silent = doubt or reading == notation.NONE
            meaning = None if silent else notation.meaning_of(reading, self._scale)
            glosses[index] = Gloss(meaning, list(masked.names if masked else ()), doubt)
        return glosses

    def _credited(self, index: int, sentence: Sentence) -> Sentence:
        if index not in self._found:
            return sentence
        own = self._by_rules.sentences[index]
        same = own.role == sentence.role == "clue" and {*own.constraints} == {*sentence.constraints}
        return sentence._replace(origin="confirmed" if same else "model")
