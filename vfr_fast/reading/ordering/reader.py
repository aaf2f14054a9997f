"""Reads an ordering problem by rules, a sentence at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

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
from vfr_fast.reading.ordering.framing import check_framing, take_direction
from vfr_fast.reading.ordering.inferring import LEAD_IN_MARKS
from vfr_fast.reading.ordering.interpreting import Context, Interpreter, OutOfRangeError, miscount
from vfr_fast.reading.ordering.matching import Matcher
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError
from vfr_fast.reading.ordering.requests import read_request
from vfr_fast.reading.ordering.syntax import GRAMMAR
from vfr_fast.reading.ordering.vocabulary import FIRST, LEXICON

_T = TypeVar("_T")

_PREPOSITIONS = LEXICON.words("PREPOSITION")
_BEFORE_A_PREDICATE = LEXICON.words("BE", "VERB", "AUXILIARY") | {"and"}
_QUESTION_WORDS = frozenset({"who", "whos", "which", "what", "whats", "where", "how", "when"})


def read_ordering(text: str) -> Reading:
    """Accounts for every sentence of the text.

    Raises InvalidError if it is empty or a position is out of range, and LimitError if it is too
    long. Whatever is not understood is marked unread.
    """
    if len(text) > MAX_PROBLEM_CHARACTERS:
        message = f"the problem is longer than {MAX_PROBLEM_CHARACTERS:,} characters"
        raise LimitError("size", message, "write it as a program")
    passages = split_sentences(text)
    if not passages:
        raise InvalidError("the problem is empty")
    entities = find_entities(passages)
    if entities is None:
        note = "no entities to put in order were found"
        return Reading(text, None, tuple(Sentence(p.span, "unread", note=note) for p in passages))
    return _Reader(passages, entities).read().finish(text)


class _Reader:
    def __init__(self, passages: list[Passage], entities: Entities) -> None:
        self._passages, self._entities = passages, entities
        self._matcher = Matcher(entities.cast)
        self._context = Context(entities.cast.entities, nouns={entities.cast.shared_noun})
        self._draft = Draft(passages, entities.cast.entities)
        self._has_options = any(passage.label for passage in passages)
        self._asked: tuple[Meaning, Sequence[str], Span] | None = None
        self._options: list[Option] = []
        self._opening = True
        self._counted = False
        # Doubts about who the entities are, which a stated count settles.
        self._doubts_of_cast = list(entities.doubts)

    def read(self) -> Draft:
        draft = self._draft
        # Options wait for the question, which may come after them.
        for index, passage in sorted(enumerate(self._passages), key=lambda p: p[1].label):
            line = draft.lines[index]
            try:
                if passage.label:
                    self._read_option(passage, line)
                elif index in self._entities.listed_in:
                    self._read_list(index, line)
                else:
                    self._read_sentence(index, line)
            except NotUnderstoodError as error:
                line.refuse(str(error), isinstance(error, OutOfRangeError))
                self._context.recent = ()
        self._finish_options()
        if not self._counted:
            draft.doubts += self._doubts_of_cast
        if self._entities.guessed:
            draft.doubts.append(f'"{self._entities.guessed[0]}" was guessed to be an entity')
        return draft

    def _read_list(self, index: int, line: Line) -> None:
        if index == self._entities.listed_in[0]:
            words = self._entities.around_list
            if "numbered" not in words and take_direction(words)[0]:
                raise NotUnderstoodError("the list may itself be in order")
            self._set_aside(words, self._opening)
        line.role = "entities"

    def _read_sentence(self, index: int, line: Line) -> None:
        passage = self._passages[index]
        words = passage.tokens.words
        if self._read_words(words, passage, line):
            return
        hits = self._entities.cast.likely_hits(passage.tokens)
        if self._entities.listed_in and index < self._entities.listed_in[0]:
            # Until it is introduced as a name, an everyday word is just that.
            hits = [hit for hit in hits if hit.certain or hit.entity[0].isupper()]
        mark = next((at for at, word in enumerate(words) if word in LEAD_IN_MARKS), 0)
        if mark and (not hits or hits[0].first > mark):
            opening = self._opening
            if self._read_words(words[mark + 1 :], passage, line):
                self._check_lead_in(words[:mark], words[mark], opening)
                return
        if hits or self._names_in_part(index):
            raise NotUnderstoodError(self._matcher.explain(words))
        asks = "?" in passage.closing or (words and words[0] in _QUESTION_WORDS)
        if asks and not self._opening:
            self._draft.has_unread_question = True
            raise NotUnderstoodError("the question was not understood")
        unfamiliar = self._set_aside(words, self._opening)
        if unfamiliar and not self._opening:
            self._draft.doubts.append(f'a sentence with "{unfamiliar}" was set aside')
        self._doubt_strangers(passage)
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
            self._read_question(meanings, names, passage.span, line)
        elif "?" in passage.closing:
            raise NotUnderstoodError("it is not clear whether this is stated or asked")
        else:
            self._opening = False
            line.constraints = self._interpret(meanings, names, line, Interpreter.facts)
            line.role = "clue"
        return True

    def _is_named(self, passage: Passage) -> bool:
        return any(hit.certain for hit in self._entities.cast.hits(passage.tokens.words))

    def _read_question(
        self, meanings: list[Meaning], names: list[str], span: Span, line: Line
    ) -> None:
        if self._has_options and any(meaning[2][0] == "which" for meaning in meanings):
            meanings = [meaning for meaning in meanings if meaning[2][0] == "which"]
        if self._asked is not None:
            raise NotUnderstoodError("only one question can be answered at a time")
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
        asked, asked_names, _ = self._asked or (WHICH_MUST, (), None)
        size = len(self._context.entities)

        def claim(ours: Interpreter, option: Meaning) -> Constraint | None:
            if asked[0] == "which":
                return option_constraint(asked, option, ours, ours, size)
            theirs = Interpreter(self._context, asked_names, passage.span)
            constraint = option_constraint(asked, option, ours, theirs, size)
            ours.scales |= theirs.scales
            ours.events |= theirs.events
            ours.doubts += theirs.doubts
            return constraint

        self._context.recent = ()
        constraint = self._interpret(meanings, names, line, claim)
        self._options.append(Option(label=passage.label, constraint=constraint, span=passage.span))
        line.role, line.constraints = "option", (constraint,) if constraint else ()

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
        failure = None
        for meaning in meanings:
            interpreter = Interpreter(self._context, names, line.span)
            try:
                results.append((build(interpreter, meaning), interpreter))
            except NotUnderstoodError as error:
                failure = failure or error
        if failure and not results:
            raise failure
        result, interpreter = results[0]
        for other, its in results[1:]:
            if other != result or its.scales != interpreter.scales:
                raise NotUnderstoodError("it can be read in more than one way")
        line.scales |= interpreter.scales
        line.events |= interpreter.events
        self._draft.doubts += interpreter.doubts
        self._context.recent = interpreter.recent
        return result

    def _set_aside(self, words: list[str], opening: bool) -> str:
        """Takes what framing may say: a count, a direction, nouns. Returns an unfamiliar word."""
        numbering = None
        if opening and "to" in words:
            numbering, words = take_direction(words)
        framing = check_framing(words)
        size = len(self._context.entities)
        for count in framing.counts:
            if count != size:
                raise NotUnderstoodError(miscount(count, size))
            self._counted = True
        if numbering and numbering.scale in (FIRST.scale, "queue", "contest"):
            if not numbering.first:
                raise NotUnderstoodError("it reverses the usual order")
        elif numbering:
            if self._context.numbering not in (None, numbering):
                raise NotUnderstoodError("another direction was given before")
            self._context.numbering = numbering
        if opening:
            self._context.nouns.update(words)
        return framing.unfamiliar

    def _check_lead_in(self, words: list[str], mark: str, opening: bool) -> None:
        """The words before a clue or question, as in "In the final, ..." or "Clues: ..."."""
        unfamiliar = self._set_aside(words, False)
        sets_scene = opening and (mark != "," or words[0] in _PREPOSITIONS)
        if unfamiliar and not sets_scene:
            self._draft.doubts.append(f'a phrase with "{unfamiliar}" was set aside')

    def _names_in_part(self, index: int) -> bool:
        """Whether a sentence may name an entity by one of its words, such as a surname."""
        listed_in = self._entities.listed_in
        if self._opening and (not listed_in or index < listed_in[0]):
            return False
        return not self._entities.name_parts.isdisjoint(self._passages[index].tokens.words)

    def _doubt_strangers(self, passage: Passage) -> None:
        """Without a list, a proper name in the framing may be an entity that no clue mentions."""
        if self._entities.listed_in:
            return
        words, written = passage.tokens.words, passage.tokens.written
        for at, word in enumerate(words):
            if written[at][0].isupper() and word not in GRAMMAR.known:
                if at or (words[1:2] and words[1] in _BEFORE_A_PREDICATE):
                    self._doubts_of_cast.append(f'"{written[at]}" was taken not to be an entity')
