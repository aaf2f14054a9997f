"""Keeps the question of a text and its options, as the reader comes upon them."""

from collections.abc import Sequence

from vfr_fast.program.question import Option
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.asking import (
    WHICH_MUST,
    choice_question,
    open_question,
    option_constraint,
)
from vfr_fast.reading.ordering.draft import Draft, Line
from vfr_fast.reading.ordering.interpreting import Context, Interpreter
from vfr_fast.reading.ordering.matching import Matcher
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, RuledOutError
from vfr_fast.reading.ordering.vocabulary import LEXICON


class Inquiry:
    """Options must come after all the other sentences, and `finish` last."""

    def __init__(self, draft: Draft, matcher: Matcher, context: Context) -> None:
        self._draft, self._matcher, self._context = draft, matcher, context
        self._has_options = any(passage.label for passage in draft.passages)
        self._asked: tuple[Meaning, Sequence[str], Span] | None = None
        self._options: list[Option] = []

    def take_question(
        self, meanings: list[Meaning], names: Sequence[str], passage: Passage, line: Line
    ) -> None:
        draft, span = self._draft, passage.span
        if meanings[0][2][0] == "holds":
            _refuse_modals(passage.tokens.words)
        if self._has_options and any(meaning[2][0] == "which" for meaning in meanings):
            meanings = [meaning for meaning in meanings if meaning[2][0] == "which"]
        if self._asked is not None:
            raise RuledOutError("only one question can be answered at a time")
        draft.has_unread_question = True
        _, given, asked = meanings[0]
        if any(meaning[1] != given for meaning in meanings):
            raise NotUnderstoodError("it can be read in more than one way")
        if given:
            line.constraints = self._interpret([given], names, line, Interpreter.facts)
        askeds = [meaning[2] for meaning in meanings]
        if not self._has_options:
            draft.question = self._interpret(
                askeds, names, line, lambda it, asked: open_question(asked, it, span)
            )
        elif len(askeds) > 1 and asked[0] in ("who", "holds"):
            subject = "" if asked[0] == "holds" else "?"
            self._interpret(askeds, names, line, lambda it, m: it.constraint(m[-1], subject, False))
        self._asked = askeds[0], names, span
        draft.has_unread_question = False
        line.role = "question"

    def read_option(self, passage: Passage, line: Line) -> None:
        meanings, names = self._matcher.parse("option", passage.tokens.words)
        if not meanings:
            raise NotUnderstoodError(self._matcher.explain(passage.tokens.words))
        self.take_option(meanings, names, passage, line)

    def take_option(
        self, meanings: list[Meaning], names: Sequence[str], passage: Passage, line: Line
    ) -> None:
        if self._asked and self._asked[0][0] == "which" and self._asked[0] != WHICH_MUST:
            _refuse_modals(passage.tokens.words)
        self._context.recent = ()
        constraint = self._interpret(meanings, names, line, self._claim_of)
        self._options.append(Option(label=passage.label, constraint=constraint, span=passage.span))
        line.role, line.constraints = "option", (constraint,) if constraint else ()

    def finish(self) -> None:
        spans = [passage.span for passage in self._draft.passages if passage.label]
        if spans and len(spans) == len(self._options) and not self._draft.has_unread_question:
            asked, _, span = self._asked or (WHICH_MUST, (), Span(spans[0].start, spans[-1].end))
            self._draft.question = choice_question(asked, self._options, span)

    def _claim_of(self, ours: Interpreter, option: Meaning) -> Constraint | None:
        asked, names, _ = self._asked or (WHICH_MUST, (), None)
        return option_constraint(asked, option, ours, ours.for_names(names) if names else ours)

    def _interpret(self, meanings, names, line, build):  # type: ignore[no-untyped-def]
        return self._draft.interpret(self._context, meanings, names, line, build)


def _refuse_modals(words: list[str]) -> None:
    for first, stop in LEXICON.find("MODAL", words):
        modal = " ".join(words[first:stop])
        raise NotUnderstoodError(f'"{modal}" might change the answer, and was not understood here')
