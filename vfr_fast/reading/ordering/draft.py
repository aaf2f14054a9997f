"""The sentences as read one by one, and the checks that only the whole text allows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from vfr_fast.errors import InvalidError
from vfr_fast.program.program import Program
from vfr_fast.program.question import Question
from vfr_fast.program.reading import Reading, Role, Sentence
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.vocabulary import (
    ARRANGEMENTS,
    DIRECTIONS,
    FIRST,
    direction_of,
    used_forms,
)


@dataclass(slots=True)
class Line:
    span: Span
    role: Role = "unread"
    constraints: tuple[Constraint, ...] = ()
    note: str = ""
    scales: set[str] = field(default_factory=set)
    events: set[str] = field(default_factory=set)
    out_of_range: bool = False

    def refuse(self, note: str, out_of_range: bool = False) -> None:
        self.role, self.constraints, self.note = "unread", (), note
        self.scales, self.events, self.out_of_range = set(), set(), out_of_range


class Draft:
    def __init__(self, passages: Sequence[Passage], entities: tuple[str, ...]) -> None:
        self._passages, self._entities = passages, entities
        self.lines = [Line(passage.span) for passage in passages]
        self.doubts: list[str] = []
        self.question: Question | None = None
        self.has_unread_question = False

    def finish(self, text: str) -> Reading:
        self._check_range(text)
        words = {word for passage in self._passages for word in passage.tokens.words}
        scale = self._keep_one_scale(words)
        self._keep_one_event()
        if not any(line.role in ("clue", "unread") for line in self.lines):
            self.doubts.append("the text has no clues")
        lines = self.lines
        program = Program(
            entities=self._entities,
            constraints=tuple(c for x in lines if x.role != "option" for c in x.constraints),
            question=self.question,
            source=text,
        )
        sentences = tuple(Sentence(x.span, x.role, x.constraints, "rules", x.note) for x in lines)
        doubts = tuple(dict.fromkeys(self.doubts))
        return Reading(text, program, sentences, direction_of(scale, words), doubts)

    def _check_range(self, text: str) -> None:
        """Where something else is unread, entities may be missing, so it is no error yet."""
        unread = [line for line in self.lines if line.role == "unread"]
        if unread and all(line.out_of_range for line in unread):
            hint = f"use a position from 1 to {len(self._entities)}, or name every entity"
            raise InvalidError.at(text, unread[0].span.start, unread[0].note, hint)

    def _leading(self, kinds_of: Callable[[Line], set[str]]) -> tuple[str, int]:
        """The kind that is asked about, or else the commonest, and how many kinds there are."""
        every = set().union(*map(kinds_of, self.lines))
        if len(every) < 2:
            return (every.pop(), 1) if every else ("", 0)
        asking = [line for line in self.lines if line.role in ("question", "option")]
        times = Counter(kind for line in asking for kind in sorted(kinds_of(line)))
        times = times or Counter(kind for line in self.lines for kind in sorted(kinds_of(line)))
        return times.most_common(1)[0][0], len(every)

    def _keep_one_scale(self, words: set[str]) -> str:
        scale, count = self._leading(lambda line: line.scales)
        if scale == "extent" and len(used_forms(DIRECTIONS[scale].first, words)) > 1:
            self.doubts.append("height and length were taken to be one scale")
        if count < 2:
            return scale or FIRST.scale
        asked = any(scale in x.scales for x in self.lines if x.role in ("question", "option"))
        if not any(scale in line.scales for line in self.lines if line.role == "clue"):
            asked = False
        for line in self.lines:
            others = sorted(line.scales - {scale})
            if not others:
                continue
            ends = [" to ".join(direction_of(name, words)) for name in (others[0], scale)]
            note = f"it is about another scale: {ends[0]}, not {ends[1]}"
            measures = all(s in DIRECTIONS and s not in ARRANGEMENTS for s in (scale, *others))
            if line.role == "clue" and asked and measures and scale not in line.scales:
                line.role, line.constraints, line.note = "framing", (), note
                self.doubts.append("clues about another scale were set aside")
            else:
                self._refuse(line, note)
        return scale

    def _keep_one_event(self) -> None:
        event, count = self._leading(lambda line: line.events)
        for line in self.lines if count > 1 else ():
            if others := sorted(line.events - {event}):
                self._refuse(line, f'it orders another event: "{others[0]}", not "{event}"')

    def _refuse(self, line: Line, note: str) -> None:
        if line.role in ("question", "option"):
            self.question = None
        line.refuse(note)
