"""Reads an ordering problem by rules, a sentence at a time."""

from collections.abc import Mapping
from typing import NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS, in_time
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.reading.english.sentences import Passage, split_sentences
from vfr_fast.reading.ordering.asking.inquiry import Inquiry
from vfr_fast.reading.ordering.context import Context
from vfr_fast.reading.ordering.draft import Draft, Line
from vfr_fast.reading.ordering.entities.casting import Entities
from vfr_fast.reading.ordering.entities.screening import entities_of, signature_start
from vfr_fast.reading.ordering.framing.scene import Scene
from vfr_fast.reading.ordering.grammar.matching import Matcher
from vfr_fast.reading.ordering.interpreting import OutOfRangeError
from vfr_fast.reading.ordering.meanings import (
    Meaning,
    NotUnderstoodError,
    RuledOutError,
    mentions,
)
from vfr_fast.reading.ordering.prose import Prose
from vfr_fast.reading.ordering.words.vocabulary import Pole


class Gloss(NamedTuple):
    """A model's account of one sentence, with the entity for each key of a name in it.

    Without a meaning it restricts nothing, unless there is a `doubt`, which leaves it unread.
    """

    meaning: Meaning | None
    names: list[str]
    doubt: str = ""


def read_ordering(text: str) -> Reading:
    """Accounts for every sentence of the text.

    Raises InvalidError if it is empty or a position is out of range, and LimitError if it is too
    long. Whatever is not understood is marked unread.
    """
    if draft := draft_ordering(text):
        return draft.finish(text)
    note = "no entities to put in order were found"
    sentences = tuple(Sentence(p.span, "unread", note=note) for p in split_sentences(text))
    return Reading(text, None, sentences)


def draft_ordering(text: str, glosses: Mapping[int, Gloss] | None = None) -> Draft | None:
    """None if there are no entities. `glosses`, by sentence, take the place of the grammar."""
    if len(text) > MAX_PROBLEM_CHARACTERS:
        message = f"the problem is longer than {MAX_PROBLEM_CHARACTERS:,} characters"
        raise LimitError("size", message, "write it as a program")
    passages = split_sentences(text)
    if not passages:
        raise InvalidError("the problem is empty")
    entities = entities_of(passages)
    return entities and _Reader(passages, entities).read(glosses or {})


class _Reader:
    def __init__(
        self, passages: list[Passage], entities: Entities, numbering: Pole | None = None
    ) -> None:
        self._passages, self._entities = passages, entities
        self._matcher = Matcher(entities.cast)
        self._context = Context(
            entities.cast.entities, numbering, nouns={entities.cast.shared_noun}, passages=passages
        )
        self._draft = Draft(passages, entities.cast)
        self._inquiry = Inquiry(self._draft, self._matcher, self._context)
        self._scene = Scene(entities, self._context, passages)
        self._signed_from = signature_start(passages)
        self._prose = Prose(
            entities, self._matcher, self._context, self._draft, self._inquiry, self._scene
        )

    def read(self, glosses: Mapping[int, Gloss]) -> Draft:
        draft = self._draft
        # Options wait for the question, which may come after them.
        turns = sorted((p.label, index) for index, p in enumerate(self._passages))
        for _, index in in_time(turns):
            passage, line = self._passages[index], draft.lines[index]
            try:
                if self._prose.has_read(index):
                    continue
                if index in glosses:
                    self._prose.check_unread(index)
                    self._take_gloss(glosses[index], index, line)
                elif index >= self._signed_from:
                    line.set_aside("it signs off")
                elif passage.label:
                    self._inquiry.read_option(passage, line)
                elif index in self._entities.listed_in:
                    self._prose.read_list(index, line)
                else:
                    self._prose.read_sentence(index, line)
            except NotUnderstoodError as error:
                self._refuse(index, error)
        if self._scene.is_numbered_late:
            again = _Reader(self._passages, self._entities, self._context.numbering).read(glosses)
            again.doubts.append("a later sentence was taken to say how all places are numbered")
            return again
        self._inquiry.finish()
        self._prose.finish()
        draft.doubts += self._scene.doubts() + self._entities.cast.doubts
        return draft

    def _take_gloss(self, gloss: Gloss, index: int, line: Line) -> None:
        passage, (meaning, names, doubt) = self._passages[index], gloss
        asks = meaning is not None and meaning[0] == "ask"
        numbering = self._context.numbering
        if doubt or (passage.label and (meaning is None or asks)):
            self._draft.has_unread_question |= "?" in passage.closing
            raise NotUnderstoodError(doubt or "the model found no statement in this option")
        if meaning is None:
            line.role = "entities" if index in self._entities.listed_in else "framing"
            line.note = "the model found that it restricts nothing"
            self._scene.take_glossed(passage.tokens.words, line.role == "entities")
            self._context.recent = names
        elif numbering and not numbering.first and mentions(meaning, "at"):
            raise NotUnderstoodError("the model cannot tell which end a place is counted from")
        elif passage.label:
            self._inquiry.take_option([meaning], names, passage, line)
        elif asks:
            self._inquiry.take_question([meaning], names, passage, line)
        else:
            self._prose.take_clue([meaning], names, passage, line)

    def _refuse(self, index: int, error: NotUnderstoodError) -> None:
        try:
            if not isinstance(error, RuledOutError):
                self._prose.check_unread(index)
        except RuledOutError as graver:
            error = graver
        kinds = isinstance(error, OutOfRangeError), isinstance(error, RuledOutError)
        self._draft.refuse(self._draft.lines[index], str(error), *kinds)
        self._context.recent = ()
