"""Reads an ordering problem by rules, a sentence at a time."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS
from vfr_fast.program.question import Option
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.english.sentences import Passage, split_sentences
from vfr_fast.reading.ordering.asking import (
    WHICH_MUST,
    choice_question,
    open_question,
    option_constraint,
)
from vfr_fast.reading.ordering.casting import Entities, find_entities
from vfr_fast.reading.ordering.draft import Draft, Line
from vfr_fast.reading.ordering.framing import might_matter
from vfr_fast.reading.ordering.inferring import lead_in_marks
from vfr_fast.reading.ordering.interpreting import Context, Interpreter, OutOfRangeError
from vfr_fast.reading.ordering.matching import Matcher
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, RuledOutError, mentions
from vfr_fast.reading.ordering.requests import read_request
from vfr_fast.reading.ordering.scene import Scene
from vfr_fast.reading.ordering.vocabulary import LEXICON

_T = TypeVar("_T")

_QUESTION_WORDS = frozenset({"who", "whos", "which", "what", "whats", "where", "how"})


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
    entities = find_entities(passages)
    return entities and _Reader(passages, entities).read(glosses or {})


def _refuse_modals(words: list[str]) -> None:
    for first, stop in LEXICON.find("MODAL", words):
        raise might_matter(" ".join(words[first:stop]))


class _Reader:
    def __init__(self, passages: list[Passage], entities: Entities) -> None:
        self._passages, self._entities = passages, entities
        self._matcher = Matcher(entities.cast)
        self._context = Context(entities.cast.entities, nouns={entities.cast.shared_noun})
        self._draft = Draft(passages, entities.cast)
        self._has_options = any(passage.label for passage in passages)
        self._asked: tuple[Meaning, Sequence[str], Span] | None = None
        self._options: list[Option] = []
        self._scene = Scene(entities, self._context)

    def read(self, glosses: Mapping[int, Gloss]) -> Draft:
        draft = self._draft
        # Options wait for the question, which may come after them.
        for _, index in sorted((p.label, index) for index, p in enumerate(self._passages)):
            passage, line = self._passages[index], draft.lines[index]
            try:
                if index in glosses:
                    self._take_gloss(glosses[index], index, line)
                elif passage.label:
                    self._read_option(passage, line)
                elif index in self._entities.listed_in:
                    self._read_list(index, line)
                else:
                    self._read_sentence(index, line)
            except NotUnderstoodError as error:
                kinds = isinstance(error, OutOfRangeError), isinstance(error, RuledOutError)
                draft.refuse(line, str(error), *kinds)
                self._context.recent = ()
        self._finish_options()
        draft.doubts += self._scene.doubts()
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
            self._take_option([meaning], names, passage, line)
        elif asks:
            self._read_question([meaning], names, passage.span, line)
        else:
            self._take_clue([meaning], names, passage, line)

    def _read_list(self, index: int, line: Line) -> None:
        if index == self._entities.listed_in[0]:
            self._scene.take_list(self._passages[index])
        line.role = "entities"

    def _read_sentence(self, index: int, line: Line) -> None:
        passage = self._passages[index]
        words = passage.tokens.words
        if self._read_words(words, passage, line):
            return
        named_at = self._first_name_in(index)
        opening = self._scene.opening
        for mark in lead_in_marks(words):
            if mark < named_at and self._read_words(words[mark + 1 :], passage, line):
                self._scene.take_lead_in(words[:mark], opening, line.role == "clue")
                return
        if not opening and ("?" in passage.closing or not _QUESTION_WORDS.isdisjoint(words[:1])):
            self._draft.has_unread_question = True
            raise NotUnderstoodError("the question was not understood")
        if named_at < len(words) or self._names_in_part(index):
            raise NotUnderstoodError(self._matcher.explain(words))
        self._scene.take_sentence(passage)
        line.role, line.note = "framing", "it names no entity and restricts nothing"

    def _read_words(self, words: list[str], passage: Passage, line: Line) -> bool:
        """Reads a clue or a question; False if the words have the form of neither."""
        meanings, names = self._matcher.parse("sentence", words)
        if not meanings:
            request = None if names and self._is_named(passage) else read_request(words)
            if request is None:
                return False
            meanings = [("ask", None, request)]
        if meanings[0][0] == "ask":
            if meanings[0][2][0] == "holds":
                _refuse_modals(words)
            self._read_question(meanings, names, passage.span, line)
        else:
            self._take_clue(meanings, names, passage, line)
        return True

    def _take_clue(
        self, meanings: list[Meaning], names: list[str], passage: Passage, line: Line
    ) -> None:
        if "?" in passage.closing:
            raise NotUnderstoodError("it is not clear whether this is stated or asked")
        self._scene.opening, self._context.has_clues = False, True
        line.constraints = self._interpret(meanings, names, line, Interpreter.facts)
        line.role = "clue"

    def _first_name_in(self, index: int) -> int:
        """Where a sentence first names an entity, or else its length."""
        tokens, listed_in = self._passages[index].tokens, self._entities.listed_in
        # Until it is introduced as a name, an everyday word is just that.
        introduced = not listed_in or index > listed_in[0]
        for first, _, entity, certain in self._entities.cast.likely_hits(tokens):
            if introduced or certain or entity.istitle():
                return first
        return len(tokens.words)

    def _is_named(self, passage: Passage) -> bool:
        return any(certain for *_, certain in self._entities.cast.hits(passage.tokens.words))

    def _read_question(
        self, meanings: list[Meaning], names: list[str], span: Span, line: Line
    ) -> None:
        if self._has_options and any(meaning[2][0] == "which" for meaning in meanings):
            meanings = [meaning for meaning in meanings if meaning[2][0] == "which"]
        if self._asked is not None:
            raise RuledOutError("only one question can be answered at a time")
        self._draft.has_unread_question = True
        _, given, asked = meanings[0]
        if any(meaning[1] != given for meaning in meanings):
            raise NotUnderstoodError("it can be read in more than one way")
        if given:
            line.constraints = self._interpret([given], names, line, Interpreter.facts)
        askeds = [meaning[2] for meaning in meanings]
        if not self._has_options:
            self._draft.question = self._interpret(
                askeds, names, line, lambda it, asked: open_question(asked, it, span)
            )
        elif len(askeds) > 1 and asked[0] in ("who", "holds"):
            subject = "" if asked[0] == "holds" else "?"
            self._interpret(askeds, names, line, lambda it, m: it.constraint(m[-1], subject, False))
        self._asked = askeds[0], names, span
        self._draft.has_unread_question = False
        line.role = "question"

    def _read_option(self, passage: Passage, line: Line) -> None:
        meanings, names = self._matcher.parse("option", passage.tokens.words)
        if not meanings:
            raise NotUnderstoodError(self._matcher.explain(passage.tokens.words))
        self._take_option(meanings, names, passage, line)

    def _take_option(
        self, meanings: list[Meaning], names: list[str], passage: Passage, line: Line
    ) -> None:
        if self._asked and self._asked[0][0] == "which" and self._asked[0] != WHICH_MUST:
            _refuse_modals(passage.tokens.words)
        self._context.recent = ()
        constraint = self._interpret(meanings, names, line, self._claim_of)
        self._options.append(Option(label=passage.label, constraint=constraint, span=passage.span))
        line.role, line.constraints = "option", (constraint,) if constraint else ()

    def _claim_of(self, ours: Interpreter, option: Meaning) -> Constraint | None:
        asked, names, _ = self._asked or (WHICH_MUST, (), None)
        return option_constraint(asked, option, ours, ours.for_names(names) if names else ours)

    def _finish_options(self) -> None:
        spans = [passage.span for passage in self._passages if passage.label]
        if spans and len(spans) == len(self._options) and not self._draft.has_unread_question:
            asked, _, span = self._asked or (WHICH_MUST, (), Span(spans[0].start, spans[-1].end))
            self._draft.question = choice_question(asked, self._options, span)

    def _interpret(
        self,
        meanings: list[Meaning],
        names: Sequence[str],
        line: Line,
        build: Callable[[Interpreter, Meaning], _T],
    ) -> _T:
        """What the parses that make sense come to, provided that they all agree."""
        results: list[tuple[_T, Interpreter]] = []
        for meaning in meanings:
            interpreter = Interpreter(self._context, names, line.span)
            try:
                results.append((build(interpreter, meaning), interpreter))
            except NotUnderstoodError:
                if not results and meaning is meanings[-1]:
                    raise
        result, interpreter = results.pop()
        for other, its in results:
            if other != result or its.topics != interpreter.topics:
                raise NotUnderstoodError("it can be read in more than one way")
        line.topics = interpreter.topics | line.topics
        self._draft.doubts += interpreter.doubts
        self._context.recent = interpreter.recent
        return result

    def _names_in_part(self, index: int) -> bool:
        """Whether a sentence may name an entity by one of its words, such as a surname."""
        if self._scene.opening:
            return False
        return not self._entities.name_parts.isdisjoint(self._passages[index].tokens.words)
