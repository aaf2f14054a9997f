"""Keeps the question of a text and its options, as the reader comes upon them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vfr_fast.program.question import Option
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.asking.building import (
    ANSWER_FORMS,
    WHICH_MUST,
    Asked,
    choice_question,
    is_general,
    open_question,
    option_constraint,
    unmoded,
)
from vfr_fast.reading.ordering.context import Context
from vfr_fast.reading.ordering.draft import Draft
from vfr_fast.reading.ordering.grammar.matching import Matcher
from vfr_fast.reading.ordering.interpreting import Interpreter
from vfr_fast.reading.ordering.lines import Line
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, RuledOutError, mentions
from vfr_fast.reading.ordering.words.vocabulary import LEXICON

if TYPE_CHECKING:
    from vfr_fast.reading.ordering.guessing.seeking import Seeker
    from vfr_fast.reading.ordering.guessing.wording import Parse

_TRUTHS = LEXICON.words("TRUTH")
_BE = LEXICON.words("BE")
_ASKING = frozenset({"which", "what", "who", "choose", "pick", "select", "except", "identify"})


class Inquiry:
    """Options must come after all the other sentences, and `finish` last."""

    def __init__(self, draft: Draft, matcher: Matcher, context: Context) -> None:
        self._draft, self._matcher, self._context = draft, matcher, context
        self._labelled = [passage for passage in draft.passages if passage.label]
        self._asked: Asked | None = None
        self._options: list[Option] = []
        self._looked_again = False
        self._seeking: Seeker | None = None

    def take_question(
        self, meanings: list[Meaning], names: Sequence[str], passage: Passage, line: Line
    ) -> None:
        draft, context = self._draft, self._context
        if self._labelled and any(meaning[2][0] == "which" for meaning in meanings):
            choosing = self._offers_statements()
            meanings = [m for m in meanings if (m[2][0] == "which") == choosing] or meanings
        _, given, asked = meanings[0]
        self._forget_if_refused()
        if self._asked and not self._gives_way(self._asked, meanings[0], names):
            if not line.constraints:
                line.set_aside("it repeats the question")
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
        self._asked = Asked(asked, names, passage, line, context.has_clues)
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

    def _gives_way(self, earlier: Asked, question: Meaning, names: Sequence[str]) -> bool:
        """Of two questions, one may only repeat the other, or say "work out the order"."""
        _, given, asked = question
        # "I'm trying to work out who won" may open a text that ends by asking it properly.
        is_preamble = self._context.has_clues and not earlier.follows_clues
        is_repeated = (asked, names) == earlier[:2]
        if (is_general(earlier.meaning) or is_preamble) and not earlier.line.constraints:
            earlier.line.set_aside("a later sentence says what is asked")
            self._asked = self._draft.question = None
        elif given or not (is_general(asked) or is_repeated):
            raise RuledOutError("only one question can be answered at a time")
        if not is_repeated:
            self._draft.doubts.append("one of two questions was set aside")
        return self._asked is None

    def read_option(self, passage: Passage, line: Line) -> None:
        self._look_again()
        meanings, names = self._matcher.parse("option", passage.tokens.words)
        kind = unmoded(self._asked.meaning)[0] if self._asked else "which"
        if kind != "which":
            meanings = [each for each in meanings if each[0] in ANSWER_FORMS]
        if not meanings:
            parse = self._seeker().option(passage.label, kind)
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

    def _seeker(self) -> "Seeker":
        from vfr_fast.reading.ordering.guessing.seeking import Seeker

        self._seeking = self._seeking or Seeker(self._draft, self._matcher)
        return self._seeking

    def _look_again(self) -> None:
        """Once every sentence has been tried, seeks what the grammar missed of the question."""
        if self._looked_again:
            return
        self._looked_again = True
        self._forget_if_refused()
        if self._asked and not self._is_parsed_whole(self._asked.passage):
            self._seeker().reconsider(self._offer, self._asked)
        if self._is_settled():
            return
        seeker, asked = self._seeker(), self._asked
        if (asked is None or is_general(asked.meaning)) and not seeker.find_claim(self._offer):
            seeker.find_question(self._offer, asked is not None)
        if self._asked:
            seeker.set_aside_echoes(self._asked)
            seeker.find_direction(self._offer, self._asked)

    def _is_parsed_whole(self, passage: Passage) -> bool:
        try:
            meanings, _ = self._matcher.parse("sentence", passage.tokens.words)
        except NotUnderstoodError:
            return False
        return bool(meanings) and not mentions(meanings[0], "doubt")

    def _is_settled(self) -> bool:
        """Whether every sentence was read, and none of the last few may hide a question."""
        sentences = zip(self._draft.passages, self._draft.lines, strict=True)
        prose = [(passage, line) for passage, line in sentences if not passage.label]
        if any(line.role == "unread" for _, line in prose):
            return False
        if self._asked or not self._labelled:
            return self._asked is not None
        if prose and _BE.issuperset(prose[-1][0].tokens.words[-1:]):
            return False  # "The oldest is:"
        return _TRUTHS.isdisjoint(self._labelled[0].tokens.words) and all(
            line.role == "clue" or ("?" not in p.closing and _ASKING.isdisjoint(p.tokens.words))
            for p, line in prose[-3:]
        )

    def _offer(self, index: int, supposed: "Parse | None", asked: "Parse") -> bool:
        """Makes a guess the question, or else leaves its sentence as it was."""
        draft, earlier = self._draft, self._asked
        line, was_unread = draft.lines[index], draft.has_unread_question
        trial = Line(line.span, is_guessed=True)
        if earlier and earlier.line is line:
            self._asked, trial.constraints = None, line.constraints
        if index and not self._context.recent:  # Refusing the sentence lost whom "he" may mean.
            hits = draft.cast.likely_hits(draft.passages[index - 1].tokens)
            self._context.recent = [hit[2] for hit in hits]
        try:
            if supposed:
                facts = draft.interpret(self._context, *supposed, trial, Interpreter.facts)
                trial.constraints += facts
            meanings = [("ask", None, meaning) for meaning in asked.meanings]
            self.take_question(meanings, asked.names, draft.passages[index], trial)
        except NotUnderstoodError:
            draft.has_unread_question, self._asked = was_unread, earlier
            self._forget_if_refused()
            return False
        draft.lines[index] = trial
        draft.doubts.append("the question was read by its key words")
        return True


def _refuse_modals(words: list[str]) -> None:
    for first, stop in LEXICON.find("MODAL", words):
        modal = " ".join(words[first:stop])
        raise NotUnderstoodError(f'"{modal}" might change the answer, and was not understood here')
