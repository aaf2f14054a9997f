"""Keeps the question of a text and its options, as the reader comes upon them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from vfr_fast.program.question import Option
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.asking import (
    WHICH_MUST,
    choice_question,
    open_question,
    option_constraint,
    unmoded,
)
from vfr_fast.reading.ordering.draft import Draft
from vfr_fast.reading.ordering.interpreting import Context, Interpreter
from vfr_fast.reading.ordering.lines import Line
from vfr_fast.reading.ordering.matching import Matcher
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, RuledOutError, core
from vfr_fast.reading.ordering.vocabulary import FIRST, LEXICON, Pole

if TYPE_CHECKING:
    from vfr_fast.reading.ordering.guessing import Wording

_TRUTHS = LEXICON.words("TRUTH")
_ASKING = frozenset({"which", "what", "who", "choose", "pick", "select", "except"})


class _Asked(NamedTuple):
    meaning: Meaning
    names: Sequence[str]
    passage: Passage
    line: Line


class Inquiry:
    """Options must come after all the other sentences, and `finish` last."""

    def __init__(self, draft: Draft, matcher: Matcher, context: Context) -> None:
        self._draft, self._matcher, self._context = draft, matcher, context
        self._labelled = [passage for passage in draft.passages if passage.label]
        self._asked: _Asked | None = None
        self._options: list[Option] = []
        self._looked_again = False
        self._scales: set[str] = set()

    def take_question(
        self, meanings: list[Meaning], names: Sequence[str], passage: Passage, line: Line
    ) -> None:
        draft, context = self._draft, self._context
        if self._labelled and any(meaning[2][0] == "which" for meaning in meanings):
            meanings = [
                m for m in meanings if (m[2][0] == "which") == self._offers_statements()
            ] or (meanings)
        _, given, asked = meanings[0]
        self._forget_if_refused()
        if self._asked and not self._gives_way(self._asked, asked, names):
            line.role, line.note = "framing", "it repeats the question"
            return
        draft.has_unread_question = True
        if any(meaning[1] != given for meaning in meanings):
            raise NotUnderstoodError("it can be read in more than one way")
        if asked[0] == "holds" and LEXICON.find("MODAL", passage.tokens.words[1:]):
            draft.doubts.append("the question was taken to ask whether the statement is true")
        if given:
            line.constraints += draft.interpret(context, [given], names, line, Interpreter.facts)
        askeds = [meaning[2] for meaning in meanings]
        if not self._labelled:
            entities, span = context.entities, passage.span
            draft.question = draft.interpret(
                context, askeds, names, line, lambda it, m: open_question(m, entities, it, span)
            )
        elif len(askeds) > 1 and asked[0] in ("who", "holds"):
            subject = "" if asked[0] == "holds" else "?"
            draft.interpret(
                context, askeds, names, line, lambda it, m: it.constraint(m[-1], subject, False)
            )
        self._asked = _Asked(asked, names, passage, line)
        draft.has_unread_question = False
        line.role, line.note, line.ruled_out = "question", "", False

    def _forget_if_refused(self) -> None:
        """The words round a question may turn out to matter after it was taken."""
        if self._asked and self._asked.line.role != "question":
            self._asked = self._draft.question = None

    def _offers_statements(self) -> bool:
        """In "Which is right? (A) Kim (B) Lee" the options show that it asks for a name."""
        meanings, _ = self._matcher.parse("option", self._labelled[0].tokens.words)
        return not any(meaning[0] == "name" for meaning in meanings)

    def _gives_way(self, earlier: _Asked, asked: Meaning, names: Sequence[str]) -> bool:
        """Of two questions, one may only repeat the other, or say "work out the order"."""
        if _is_general(earlier.meaning):
            earlier.line.set_aside("a later sentence says what is asked")
            self._asked = self._draft.question = None
        elif not _is_general(asked) and (asked, names) != earlier[:2]:
            raise RuledOutError("only one question can be answered at a time")
        if asked[0] != earlier.meaning[0]:
            self._draft.doubts.append("the request for the whole order was set aside")
        return self._asked is None

    def read_option(self, passage: Passage, line: Line) -> None:
        self._look_again()
        meanings, names = self._matcher.parse("option", passage.tokens.words)
        if not meanings:
            from vfr_fast.reading.ordering.guessing import guess_option

            asked = self._asked.meaning if self._asked else WHICH_MUST
            parse = guess_option(self._wording(passage), unmoded(asked)[0])
            if parse is None:
                raise NotUnderstoodError(self._matcher.explain(passage.tokens.words))
            meanings, names = parse
            self._draft.doubts.append(f"option {passage.label} was read by its key words")
        self.take_option(meanings, names, passage, line)

    def take_option(
        self, meanings: list[Meaning], names: Sequence[str], passage: Passage, line: Line
    ) -> None:
        self._look_again()
        asked = self._asked.meaning if self._asked else WHICH_MUST
        if asked[0] == "which" and asked != WHICH_MUST:
            _refuse_modals(passage.tokens.words)
        self._context.recent = ()
        constraint = self._draft.interpret(self._context, meanings, names, line, self._claim_of)
        self._options.append(Option(label=passage.label, constraint=constraint, span=passage.span))
        line.role, line.constraints = "option", (constraint,) if constraint else ()

    def _claim_of(self, ours: Interpreter, option: Meaning) -> Constraint | None:
        asked, names = self._asked[:2] if self._asked else (WHICH_MUST, ())
        theirs = ours.for_names(names) if names else ours
        return option_constraint(asked, option, self._options, ours, theirs)

    def finish(self) -> None:
        self._look_again()
        labelled, asked = self._labelled, self._asked
        if labelled and len(labelled) == len(self._options) and not self._draft.has_unread_question:
            span = asked.passage.span if asked else Span(labelled[0].span[0], labelled[-1].span[1])
            meaning = asked.meaning if asked else WHICH_MUST
            self._draft.question = choice_question(meaning, self._options, span)

    def _wording(self, passage: Passage) -> "Wording":
        from vfr_fast.reading.ordering.guessing import Wording

        return Wording(passage, self._draft.cast, self._matcher, self._scales)

    def _look_again(self) -> None:
        """Once every sentence has been tried, seeks what the grammar missed of the question."""
        if self._looked_again:
            return
        self._looked_again = True
        draft = self._draft
        self._scales = {name for x in draft.lines for of, name in x.topics if of == "scale"}
        self._forget_if_refused()
        prose = [
            each for each in zip(draft.passages, draft.lines, strict=True) if not each[0].label
        ]
        is_settled = all(line.role != "unread" for _, line in prose)
        if self._asked is None and self._labelled and is_settled:
            words = self._labelled[0].tokens.words
            is_settled = _TRUTHS.isdisjoint(words[:1]) and not any(
                x.role != "clue" and ("?" in p.closing or not _ASKING.isdisjoint(p.tokens.words))
                for p, x in prose[-3:]
            )
        elif self._asked is None:
            is_settled = False
        if not is_settled:
            if self._asked is None or _is_general(self._asked.meaning):
                self._find_claim(prose) or self._find_question(prose)
            self._find_direction(prose)

    def _find_question(self, prose: list[tuple[Passage, Line]]) -> bool:
        from vfr_fast.reading.ordering.guessing import guess_question

        options = [*map(self._wording, self._labelled)]
        after_clues = True
        for at, (passage, line) in reversed([*enumerate(prose)]):
            is_marked = "?" in passage.closing
            after_clues = after_clues and line.role != "clue"
            if line.role not in ("unread", "framing", "entities") or line.out_of_range:
                continue
            if self._asked and line.role != "unread":
                continue
            if (is_marked or after_clues or at < 2) and (
                found := guess_question(self._wording(passage), options)
            ):
                supposed, (askeds, names) = found
                if self._try(askeds, names, passage, line, supposed):
                    return True
            if is_marked and line.role == "unread":
                break
        return False

    def _find_claim(self, prose: list[tuple[Passage, Line]]) -> bool:
        """A statement to be judged, beside "True or false?" or before such options."""
        from vfr_fast.reading.ordering.guessing import asks_for_verdict, guess_claim

        named = [bool(self._draft.cast.likely_hits(passage.tokens)) for passage, _ in prose]
        asking = [
            at
            for at, (passage, line) in enumerate(prose)
            if not named[at]
            and line.role != "question"
            and asks_for_verdict(self._wording(passage), bool(self._labelled))
        ]
        if asking:
            at = asking[-1]
            follows = named[at + 1 : at + 2] == [True] and not any(named[at + 2 :])
            index = at + 1 if follows else at - 1
        elif self._labelled and not _TRUTHS.isdisjoint(self._labelled[0].tokens.words[:1]):
            index = max((at for at, has in enumerate(named) if has), default=-1)
        else:
            return False
        if index < 0 or not named[index] or (not asking and "?" in prose[index][0].closing):
            return False
        passage, line = prose[index]
        wording = self._wording(passage)
        claim = (line.source and line.role == "clue" and line.source[:2]) or guess_claim(
            wording, wording.words
        )
        if not claim or not self._try([("holds", m) for m in claim[0]], claim[1], passage, line):
            return False
        for at in asking:
            prose[at][1].set_aside("it asks whether the statement beside it is true")
        return True

    def _find_direction(self, prose: list[tuple[Passage, Line]]) -> None:
        """As in "List them. Oldest first, please."."""
        from vfr_fast.reading.ordering.guessing import guess_direction

        if self._asked is None or self._asked.meaning[0] not in ("order", "where"):
            return
        asked, names, passage, line = self._asked
        at = next(at for at, (_, each) in enumerate(prose) if each is line)
        for beside, its_line in prose[at + 1 : at + 3]:
            start = guess_direction(self._wording(beside)) if its_line.role == "unread" else None
            if start and core(asked[-1])[1] in (FIRST, start):
                self._asked = None
                self._try([(*asked[:-1], _starting(asked[-1], start))], names, passage, line)
                its_line.set_aside("it says which way the question counts")
                return

    def _try(
        self,
        askeds: list[Meaning],
        names: Sequence[str],
        passage: Passage,
        line: Line,
        supposed: tuple[list[Meaning], list[str]] | None = None,
    ) -> bool:
        draft, trial = self._draft, Line(line.span)
        was_unread = draft.has_unread_question
        try:
            if supposed:
                trial.constraints = draft.interpret(
                    self._context, *supposed, trial, Interpreter.facts
                )
            self.take_question([("ask", None, asked) for asked in askeds], names, passage, trial)
        except NotUnderstoodError:
            draft.has_unread_question = was_unread
            return False
        if line.ruled_out and line.role == "unread" and _states_a_count(line):
            self._asked = draft.question = None
            draft.has_unread_question = True
            return False
        line.set_aside(trial.note)
        line.role, line.constraints, line.topics = trial.role, trial.constraints, trial.topics
        line.is_guessed = True
        if self._asked and self._asked.line is trial:
            self._asked = self._asked._replace(line=line)
        draft.doubts.append("the question was read by its key words")
        return True


def _states_a_count(line: Line) -> bool:
    return "entities were found" in line.note


def _is_general(asked: Meaning) -> bool:
    return asked[0] == "order" and core(asked[1])[1] == FIRST


def _starting(place: Meaning, start: Pole) -> Meaning:
    return ("at", start, 1) if place[0] == "at" else (*place[:-1], _starting(place[-1], start))


def _refuse_modals(words: list[str]) -> None:
    for first, stop in LEXICON.find("MODAL", words):
        modal = " ".join(words[first:stop])
        raise NotUnderstoodError(f'"{modal}" might change the answer, and was not understood here')
