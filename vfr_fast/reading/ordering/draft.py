"""The sentences as read one by one, and the checks that only the whole text allows."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import TypeVar

from vfr_fast.errors import InvalidError
from vfr_fast.program.program import Program
from vfr_fast.program.question import Question
from vfr_fast.program.reading import Reading, Role, Sentence
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.interpreting import Context, Interpreter, Topic
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError
from vfr_fast.reading.ordering.mentions import Cast
from vfr_fast.reading.ordering.vocabulary import (
    ARRANGEMENTS,
    DIRECTIONS,
    FIRST,
    direction_of,
    used_forms,
)

_T = TypeVar("_T")

_ASKING = ("question", "option")


@dataclass(slots=True)
class Line:
    span: Span
    role: Role = "unread"
    constraints: tuple[Constraint, ...] = ()
    note: str = ""
    topics: Set[Topic] = frozenset()
    out_of_range: bool = False
    ruled_out: bool = False

    def is_open(self) -> bool:
        """Whether a model may try it."""
        return self.role == "unread" and not self.ruled_out


class Draft:
    def __init__(self, passages: Sequence[Passage], cast: Cast) -> None:
        self.passages, self.cast, self._entities = passages, cast, cast.entities
        self.scale = FIRST.scale  # Settled by `finish`.
        self.lines = [Line(passage.span) for passage in passages]
        self.doubts: list[str] = []
        self.question: Question | None = None
        self.has_unread_question = False

    def interpret(
        self,
        context: Context,
        meanings: list[Meaning],
        names: Sequence[str],
        line: Line,
        build: Callable[[Interpreter, Meaning], _T],
    ) -> _T:
        """What the parses that make sense come to, provided that they all agree."""
        results: list[tuple[_T, Interpreter]] = []
        for meaning in meanings:
            interpreter = Interpreter(context, names, line.span)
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
        self.doubts += interpreter.doubts
        context.recent = interpreter.recent
        return result

    def refuse(
        self, line: Line, note: str, out_of_range: bool = False, ruled_out: bool = True
    ) -> None:
        """Leaves a sentence unread, and the question too if it was a part of that."""
        if line.role in _ASKING:
            self.question, self.has_unread_question = None, True
        line.role, line.constraints, line.note = "unread", (), note
        line.topics, line.out_of_range, line.ruled_out = frozenset(), out_of_range, ruled_out

    def finish(self, text: str) -> Reading:
        self._check_range(text)
        self._refuse_late_clues()
        words = set().union(*[passage.tokens.words for passage in self.passages])
        topics = set().union(*[line.topics for line in self.lines])
        scale = self.scale = self._keep_one_scale(topics, words)
        self._keep_one("event", topics)
        self._keep_one("setting", topics)
        if not any(line.role in ("clue", "unread") for line in self.lines):
            self.doubts.append("the text has no clues")
        lines = self.lines
        program = Program(
            entities=self._entities,
            constraints=tuple(c for x in lines if x.role != "option" for c in x.constraints),
            question=self.question,
            source=text,
        )
        sentences = tuple([Sentence(x.span, x.role, x.constraints, "rules", x.note) for x in lines])
        doubts = tuple(dict.fromkeys(self.doubts))
        return Reading(text, program, sentences, direction_of(scale, words), doubts)

    def _check_range(self, text: str) -> None:
        """Where something else is unread, entities may be missing, so it is no error yet."""
        unread = [line for line in self.lines if line.role == "unread"]
        if unread and all(line.out_of_range for line in unread):
            hint = f"use a position from 1 to {len(self._entities)}, or name every entity"
            raise InvalidError.at(text, unread[0].span.start, unread[0].note, hint)

    def _refuse_late_clues(self) -> None:
        stated = asked = False
        for line in self.lines:
            if line.role == "clue" and asked:
                self.refuse(line, "after the question, it may be a clue or a proposed answer")
            stated = stated or line.role == "clue"
            asked = asked or (stated and line.role in _ASKING)

    def _leading(self, aspect: str, topics: set[Topic]) -> tuple[str, int]:
        """The one that is asked about, or else the commonest, and how many there are."""
        every = [name for of, name in topics if of == aspect]
        if len(every) < 2:
            return (every[0], 1) if every else ("", 0)
        asking = [line for line in self.lines if line.role in _ASKING]
        times = Counter(name for line in asking for name in _named(line, aspect))
        times = times or Counter(name for line in self.lines for name in _named(line, aspect))
        return max(times, key=times.__getitem__, default=""), len(every)

    def _keep_one_scale(self, topics: set[Topic], words: set[str]) -> str:
        scale, count = self._leading("scale", topics)
        if scale in DIRECTIONS and len(used_forms(DIRECTIONS[scale].first, words)) > 1:
            self.doubts.append("height and length were taken to be one scale")
        if scale.startswith("?") and "than" not in words:
            self.doubts.append("a word outside the vocabulary was taken to be a superlative")
        if count < 2:
            return scale or FIRST.scale
        roles = {line.role for line in self.lines if ("scale", scale) in line.topics}
        settled = "clue" in roles and not roles.isdisjoint(_ASKING)
        for line in self.lines:
            scales = _named(line, "scale")
            others = [name for name in scales if name != scale]
            if not others:
                continue
            note = _other_topic("scale", others[0].lstrip("?"), scale.lstrip("?"))
            measures = all(s in DIRECTIONS and s not in ARRANGEMENTS for s in (scale, *others))
            if line.role == "clue" and settled and measures and others == scales:
                line.role, line.constraints, line.note = "framing", (), note
                self.doubts.append("clues about another scale were set aside")
            else:
                self.refuse(line, note)
        return scale

    def _keep_one(self, aspect: str, topics: set[Topic]) -> None:
        leading, count = self._leading(aspect, topics)
        for line in self.lines if count > 1 else ():
            if others := [name for name in _named(line, aspect) if name != leading]:
                self.refuse(line, _other_topic(aspect, others[0], leading))


def _named(line: Line, aspect: str) -> list[str]:
    return sorted(name for of, name in line.topics if of == aspect)


def _other_topic(aspect: str, other: str, leading: str) -> str:
    return f'it is about another {aspect}: "{other}", not "{leading}"'
