"""Reads an ordering problem by rules, a sentence at a time."""

from collections.abc import Mapping
from typing import NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.reading.english.sentences import Passage, split_sentences
from vfr_fast.reading.ordering import patterns
from vfr_fast.reading.ordering.asides import Asides
from vfr_fast.reading.ordering.casting import Entities, find_entities
from vfr_fast.reading.ordering.correcting import Corrector, turn_round, withdraw
from vfr_fast.reading.ordering.draft import Draft, Line
from vfr_fast.reading.ordering.framing import refuse_outright
from vfr_fast.reading.ordering.inquiry import Inquiry
from vfr_fast.reading.ordering.interpreting import Context, Interpreter, OutOfRangeError
from vfr_fast.reading.ordering.matching import Matcher
from vfr_fast.reading.ordering.meanings import (
    Meaning,
    NotUnderstoodError,
    RuledOutError,
    mentions,
)
from vfr_fast.reading.ordering.mentions import Hit
from vfr_fast.reading.ordering.occasions import keep_one_occasion
from vfr_fast.reading.ordering.parts import Parse, Part, Splitter, masked, round_a_list, trimmed
from vfr_fast.reading.ordering.requests import read_request
from vfr_fast.reading.ordering.scene import Scene, signature_start
from vfr_fast.reading.ordering.vocabulary import UNSAFE_WORDS, Pole

_QUESTION_WORDS = frozenset({"who", "whos", "which", "what", "whats", "where", "how"})
_SINGLING_OUT = frozenset({"who", "whos", "whom", "whose", "which", "where", "order"})
_REQUESTS = [[word] for word in ("list", "rank", "sort", "order", "arrange", "put", "name")]
_INTRODUCING = frozenset({"third", "fourth", "fifth", "sixth", "seventh", "other", "remaining"})
_ASKING = patterns.word_set("asking")
_TAKING_BACK = UNSAFE_WORDS | {"make", "assumed", "wrote", "bad", "round", "back"}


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
    entities = find_entities(passages[: signature_start(passages)])
    return entities and _Reader(passages, entities).read(glosses or {})


class _Reader:
    def __init__(
        self, passages: list[Passage], entities: Entities, numbering: Pole | None = None
    ) -> None:
        self._passages, self._entities = passages, entities
        self._matcher = Matcher(entities.cast)
        self._context = Context(
            entities.cast.entities, numbering, nouns={entities.cast.shared_noun}
        )
        self._draft = Draft(passages, entities.cast)
        self._inquiry = Inquiry(self._draft, self._matcher, self._context)
        self._scene = Scene(entities, self._context, passages)
        self._asides = Asides(self._scene)
        self._corrections: set[int] = set()
        self._occasions: dict[int, list[str]] = {}
        self._signed_from = signature_start(passages)
        self._may_ask: list[Line] = []

    def read(self, glosses: Mapping[int, Gloss]) -> Draft:
        draft = self._draft
        # Options wait for the question, which may come after them.
        for _, index in sorted((p.label, index) for index, p in enumerate(self._passages)):
            passage, line = self._passages[index], draft.lines[index]
            try:
                if index in self._corrections:
                    continue
                if index in glosses:
                    self._check_unread(index)
                    self._take_gloss(glosses[index], index, line)
                elif index >= self._signed_from:
                    line.set_aside("it signs off")
                elif passage.label:
                    self._inquiry.read_option(passage, line)
                elif index in self._entities.listed_in:
                    self._read_list(index, line)
                else:
                    self._read_sentence(index, line)
            except NotUnderstoodError as error:
                self._refuse(index, error)
        if self._scene.is_numbered_late:
            again = _Reader(self._passages, self._entities, self._context.numbering).read(glosses)
            again.doubts.append("a later sentence was taken to say how all places are numbered")
            return again
        self._inquiry.finish()
        self._refuse_hidden_question()
        keep_one_occasion(draft, self._occasions)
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
            self._context.recent = names
        elif numbering and not numbering.first and mentions(meaning, "at"):
            raise NotUnderstoodError("the model cannot tell which end a place is counted from")
        elif passage.label:
            self._inquiry.take_option([meaning], names, passage, line)
        elif asks:
            self._inquiry.take_question([meaning], names, passage, line)
        else:
            self._take_clue([meaning], names, passage, line)

    def _read_list(self, index: int, line: Line) -> None:
        line.role = "entities"
        if index == self._entities.listed_in[0]:
            self._take_list(self._passages[index], *self._entities.around_list, line)

    def _take_list(self, passage: Passage, before: list[str], after: list[str], line: Line) -> None:
        parts = self._parts_after_list(passage, after) if len(after) > 2 else []
        self._scene.take_list(passage, before, [] if parts else after)
        line.role = "entities"
        if parts:
            self._take_parts(parts, passage, line)

    def _parts_after_list(self, passage: Passage, after: list[str]) -> list[Part]:
        """The clues or the question that a list runs on into."""
        start = len(passage.tokens.words) - len(after)
        hits = self._entities.cast.likely_hits(passage.tokens)
        hits = [(h[0] - start, h[1] - start, h[2], h[3]) for h in hits if h[0] >= start]
        if not hits and "?" not in passage.closing and _QUESTION_WORDS.isdisjoint(after):
            return []
        meanings, names = self._parse(trimmed(after))
        whole = [Part(after, [], "", meanings, names)] if meanings else []
        parts = whole or Splitter(after, hits, self._parse).split()
        if hits and not parts:
            self._scene.opening = False
            raise NotUnderstoodError("what follows the list was not understood")
        return parts if hits or any(part.meanings for part in parts) else []

    def _read_sentence(self, index: int, line: Line) -> None:
        passage = self._passages[index]
        words = passage.tokens.words
        meanings, names = self._parse(words)
        may_ask = "?" in passage.closing or (passage is self._passages[-1] and "who" in words)
        if meanings and meanings[0][0] != "ask" and may_ask and not self._scene.is_asked:
            # "Lee beat Max, who won?" asks; it does not say that Max won.
            parts = Splitter(words, self._names_in(index), self._parse).split(must_ask=True)
            if parts:
                self._take_parts(parts, passage, line)
                return
        is_loose = not meanings or meanings[0][0] == "doubt"
        if not is_loose and _INTRODUCING.isdisjoint(words[1:2]):
            self._take(meanings, names, passage, line)
            return
        hits = self._names_in(index)
        if is_loose and not _TAKING_BACK.isdisjoint(words) and self._read_correction(index, line):
            return
        if hits and self._asides.take_remark(masked(words, hits, 0, len(words))):
            line.set_aside("it names an entity, and orders nothing")
            self._context.recent = [entity for _, _, entity, _ in hits]
            return
        if meanings:
            self._take(meanings, names, passage, line)
            return
        if hits or self._names_in_part(index) or not _ASKING.isdisjoint(words):
            parts = Splitter(words, hits, self._parse).split("?" in passage.closing and bool(hits))
            if parts and (hits or any(part.meanings for part in parts)):
                self._take_parts(parts, passage, line)
                if self._asides.occasion:
                    self._occasions[index] = self._asides.occasion
                return
        if around := self._round_a_list(words, hits):
            self._scene.doubt("a sentence that names every entity was taken only to list them")
            self._take_list(passage, *around, line)
        else:
            self._read_framing(index, bool(hits), line)

    def _round_a_list(
        self, words: list[str], hits: list[Hit]
    ) -> tuple[list[str], list[str]] | None:
        size = len(self._context.entities)
        names_all = size > 2 and len({hit[2] for hit in hits[:size]}) == size
        return round_a_list(words, hits[:size]) if names_all else None

    def _read_framing(self, index: int, is_named: bool, line: Line) -> None:
        passage = self._passages[index]
        words = passage.tokens.words
        asks = "?" in passage.closing or not _QUESTION_WORDS.isdisjoint(words[:1])
        try:
            if is_named or self._names_in_part(index):
                raise NotUnderstoodError(self._matcher.explain(words))
            if asks and not self._scene.opening and not _SINGLING_OUT.isdisjoint(words):
                raise NotUnderstoodError
            is_plain = self._scene.take_sentence(passage)
        except NotUnderstoodError as error:
            if asks and not self._scene.opening and not isinstance(error, RuledOutError):
                self._draft.has_unread_question = True
                raise NotUnderstoodError("the question was not understood") from None
            raise
        if asks or words[:1] in _REQUESTS or not (is_plain or self._scene.opening):
            self._may_ask.append(line)
        line.set_aside("it names no entity and restricts nothing")

    def _read_correction(self, index: int, line: Line) -> bool:
        corrector = Corrector(self._matcher, self._entities.cast)
        correction = corrector.read(self._passages[index : index + 2])
        if correction is None:
            return False
        for meanings, names in correction.clues:
            self._take_clue(meanings, names, self._passages[index], line)
        if not correction.clues:
            turn_round(self._draft.lines[:index], line)
        elif correction.retracts and index - 1 not in self._corrections:
            withdraw(self._draft.lines[:index], line.constraints)
        self._scene.doubt("a correction was taken to replace what it corrects")
        self._corrections.add(index)
        if correction.runs_on:
            self._corrections.add(index + 1)
            self._draft.lines[index + 1].set_aside("it was read with the sentence before it")
        return True

    def _parse(self, words: list[str]) -> Parse:
        meanings, names = self._matcher.parse("sentence", words)
        if not meanings and (request := read_request(words)):
            is_named = names and any(hit[3] for hit in self._entities.cast.hits(words))
            return ([] if is_named else [("ask", None, request)]), names
        return meanings, names

    def _take_parts(self, parts: list[Part], passage: Passage, line: Line) -> None:
        self._asides.take(parts)
        asks = any(part.asks() for part in parts)
        if line.role == "unread":
            line.set_aside("it names an entity, and orders nothing")
        for part in parts:
            if part.meanings:
                self._take([*part.meanings], [*part.names], passage, line, asks)

    def _take(
        self,
        meanings: list[Meaning],
        names: list[str],
        passage: Passage,
        line: Line,
        before_question: bool = False,
    ) -> None:
        if meanings[0][0] == "ask":
            self._inquiry.take_question(meanings, names, passage, line)
            self._scene.is_asked = self._context.has_clues
        else:
            self._take_clue(meanings, names, passage, line, before_question)

    def _take_clue(
        self,
        meanings: list[Meaning],
        names: list[str],
        passage: Passage,
        line: Line,
        before_question: bool = False,
    ) -> None:
        if "?" in passage.closing and not before_question:
            raise NotUnderstoodError("it is not clear whether this is stated or asked")
        self._scene.opening, self._context.has_clues = False, True
        line.constraints += self._draft.interpret(
            self._context, meanings, names, line, Interpreter.facts
        )
        line.role, line.note = "clue", ""

    def _names_in(self, index: int) -> list[Hit]:
        tokens, listed_in = self._passages[index].tokens, self._entities.listed_in
        hits = self._entities.cast.likely_hits(tokens)
        if not listed_in or index > listed_in[0]:
            return hits
        # Until it is introduced as a name, an everyday word is just that.
        return [hit for hit in hits if hit[3] or hit[2].istitle()]

    def _names_in_part(self, index: int) -> bool:
        """Whether a sentence may name an entity by one of its words, such as a surname."""
        if self._scene.opening:
            return False
        return not self._entities.name_parts.isdisjoint(self._passages[index].tokens.words)

    def _check_unread(self, index: int) -> None:
        """Raises RuledOutError for what must hold whatever a model makes of the sentence."""
        tokens = self._passages[index].tokens
        words = masked(tokens.words, self._entities.cast.likely_hits(tokens), 0, len(tokens.words))
        if words and not self._passages[index].label:
            self._scene.census.check_unread(words, index in self._entities.listed_in[:1])
            refuse_outright(words)

    def _refuse(self, index: int, error: NotUnderstoodError) -> None:
        try:
            if not isinstance(error, RuledOutError):
                self._check_unread(index)
        except RuledOutError as graver:
            error = graver
        kinds = isinstance(error, OutOfRangeError), isinstance(error, RuledOutError)
        self._draft.refuse(self._draft.lines[index], str(error), *kinds)
        self._context.recent = ()

    def _refuse_hidden_question(self) -> None:
        """If nothing else asks, what was taken for small talk may be the question."""
        draft = self._draft
        if self._may_ask and not any(x.role in ("question", "unread") for x in draft.lines):
            is_marked = any("?" in p.closing for p in self._passages if not p.label)
            if is_marked or draft.question is None:
                draft.refuse(self._may_ask[-1], "it may be the question", ruled_out=False)
                draft.question, draft.has_unread_question = None, True
