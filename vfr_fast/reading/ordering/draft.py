"""The sentences as read one by one, and the checks that only the whole text allows."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from vfr_fast.errors import InvalidError
from vfr_fast.program.program import Program
from vfr_fast.program.question import Question
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.context import Context
from vfr_fast.reading.ordering.entities.mentions import Cast
from vfr_fast.reading.ordering.framing.assumptions import doubts_of_assumptions
from vfr_fast.reading.ordering.framing.tenses import doubts_of_event, doubts_of_time
from vfr_fast.reading.ordering.interpreting import Interpreter, Topic
from vfr_fast.reading.ordering.lines import ASKING, Line, Source
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError
from vfr_fast.reading.ordering.scales.aligning import (
    mirrored,
    mirrored_question,
    pairs_in,
    pieces_of,
    usage_of,
)
from vfr_fast.reading.ordering.scales.kinship import MERGED, Kinship, kin_of
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.poles import RACING
from vfr_fast.reading.ordering.words.vocabulary import (
    ARRANGEMENTS,
    COMPASS,
    DIRECTIONS,
    FIRST,
    direction_of,
    used_forms,
)

__all__ = ["Draft", "Line"]

_T = TypeVar("_T")

# Each scale is weighed against every other.
_MOST_SCALES = 8

# Events and settings that make two orders. Any other variety is taken to be one of wording.
_RIVALS = [
    {"arrive", "leave"},
    {"born", "die"},
    {"board", "land"},
    {"leave", "land"},
    {"open", "close"},
    {"enrol", "finish"},
    {"enrol", "arrive"},
    {"race", "line"},
]
_RIVALS_IN_A_RACE = [{"start", "finish"}, {"leave", "finish"}]

_PILED = frozenset({"stack", "stacked", "pile", "piled", "layer", "layers"})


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
        """What the parses that make sense come to, provided that they all agree.

        A parse is passed over if another has fewer doubts.
        """
        results: list[tuple[_T, Interpreter, Meaning]] = []
        for meaning in meanings:
            interpreter = Interpreter(context, names, line.span)
            try:
                results.append((build(interpreter, meaning), interpreter, meaning))
            except NotUnderstoodError:
                if not results and meaning is meanings[-1]:
                    raise
        result, interpreter, meaning = results[0] if len(results) == 1 else self._agreed(results)
        # A line that is interpreted in several steps has no one source.
        line.source = None if line.topics else Source([meaning], names, context, context.recent)
        line.topics = interpreter.topics | line.topics
        self.doubts += interpreter.doubts
        context.recent = interpreter.recent
        return result

    def _agreed(
        self, results: list[tuple[_T, Interpreter, Meaning]]
    ) -> tuple[_T, Interpreter, Meaning]:
        chosen = min(results, key=lambda each: len(each[1].doubts))
        result, interpreter, _ = chosen
        for other, its, _ in results:
            if other == result and its.topics == interpreter.topics:
                continue
            if other != result and len(its.doubts) == len(interpreter.doubts):
                raise NotUnderstoodError("it can be read in more than one way")
            if len(its.doubts) == len(interpreter.doubts) or other != result:
                self.doubts.append("the likelier of two readings of a sentence was taken")
        return chosen

    def refuse(
        self, line: Line, note: str, out_of_range: bool = False, ruled_out: bool = True
    ) -> None:
        """Leaves a sentence unread, and the question too if it was a part of that."""
        if line.role in ASKING:
            self.question, self.has_unread_question = None, True
        line.role, line.constraints, line.note = "unread", (), note
        line.topics, line.out_of_range, line.ruled_out = frozenset(), out_of_range, ruled_out

    def finish(self, text: str) -> Reading:
        self._check_range(text)
        self._doubt_late_clues()
        words = set().union(*[passage.tokens.words for passage in self.passages])
        topics = set().union(*[line.topics for line in self.lines])
        scale = self.scale = self._keep_one_scale(topics, words)
        self._refuse_misfits(words)
        self._keep_one("event", topics, words)
        self._keep_one("setting", topics, words)
        if scale != "age" and any(of == "event" for of, _ in topics):
            self.doubts += doubts_of_event(self.passages, self.lines)
        self.doubts += doubts_of_time(self.passages, self.lines, words, scale not in ARRANGEMENTS)
        self.doubts += doubts_of_assumptions(self.passages, self.lines, words, scale)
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

    def _doubt_late_clues(self) -> None:
        stated = asked = False
        for line in self.lines:
            if line.role == "clue" and asked:
                self.doubts.append("a sentence after the question was taken to be a clue")
            stated = stated or line.role == "clue"
            asked = asked or (stated and line.role in ASKING)

    def _leading(self, aspect: str) -> str:
        """The one that is asked about, or else the commonest."""
        times = Counter(name for line in self.lines for name in line.named(aspect))
        asked = Counter(name for x in self.lines if x.role in ASKING for name in x.named(aspect))
        return max(asked or times, key=lambda name: (asked[name], times[name]), default="")

    def _keep_one_scale(self, topics: set[Topic], words: set[str]) -> str:
        scales = [name for of, name in topics if of == "scale"]
        if len(scales) > _MOST_SCALES:
            scale = self._leading("scale")
            for line in self.lines:
                if line.named("scale") not in ([], [scale]):
                    self.refuse(line, "the text compares in too many ways")
        elif len(scales) > 1:
            scale = self._align(self._leading("scale"), sorted(scales), words)
        else:
            scale = scales[0] if scales else FIRST.scale
        if scale in DIRECTIONS and len(used_forms(DIRECTIONS[scale].first, words)) > 1:
            self.doubts.append("height and length were taken to be one scale")
        if scale.startswith("?") and "than" not in words:
            self.doubts.append("a word outside the vocabulary was taken to be a superlative")
        return scale

    def _align(self, scale: str, scales: list[str], words: set[str]) -> str:
        """Brings the lines onto one scale, which it returns, or sets them aside."""
        pieces = [pieces_of(line, "scale") for line in self.lines]
        flat = [piece for each in pieces for piece in each]
        said = {passage.span: passage.tokens.words for passage in self.passages}
        usages = {name: usage_of(name, flat, said, len(self._entities)) for name in scales}
        if any(patterns.find("low_wins", each) for each in said.values()):
            usages = {name: usage._replace(wins_low=True) for name, usage in usages.items()}
        kin = kin_of(scale, usages, words)
        merged = [name for name in scales if kin[name] in MERGED]
        if not usages[scale].clues and len(merged) > 1:
            # The question only borrowed its word, so the order keeps the name that the clues use.
            scale = max(merged, key=lambda name: usages[name].clues)
            same = kin[scale]
            kin |= {name: "same" if kin[name] == same else "mirrored" for name in merged}
        elif not usages[scale].clues and self._reopen_question(scale):
            return self._keep_one_scale(set().union(*[x.topics for x in self.lines]), words)
        for line, its_pieces in zip(self.lines, pieces, strict=True):
            if any(name != scale for name in line.named("scale")):
                self._align_line(line, its_pieces, scale, kin)
        return scale

    def _reopen_question(self, scale: str) -> bool:
        """A question on a scale that no clue has is likelier misread, unless it is plain."""
        if any(line.role == "unread" for line in self.lines):
            return False
        asking = [x for x in self.lines if x.role in ASKING and ("scale", scale) in x.topics]
        if scale in DIRECTIONS and scale != "quality" and not any(x.is_guessed for x in asking):
            return False
        for line in [x for x in self.lines if x.role in ASKING] if asking else ():
            self.refuse(line, f'no clue is about "{scale.lstrip("?")}"', ruled_out=False)
        return bool(asking)

    def _align_line(
        self, line: Line, pieces: list[Line], scale: str, kin: dict[str, Kinship]
    ) -> None:
        other = next(name for name in line.named("scale") if name != scale)
        note = _other_topic("scale", other.lstrip("?"), scale.lstrip("?"))
        size, kept = len(self._entities), []
        for piece in pieces:
            ways = {kin.get(name, "unclear") for name in piece.named("scale")} or {"same"}
            if len(ways) > 1 or "unclear" in ways or ("apart" in ways and line.role != "clue"):
                # A model may know whether a word is on this scale, but it cannot keep two apart.
                self.refuse(line, note, ruled_out=len(ways) > 1 or line.role != "clue")
                return
            if "apart" in ways:
                self.doubts.append("clues about another scale were set aside")
                continue
            if piece.named("scale") not in ([], [scale]):
                self.doubts.append("two ways of comparing were taken to be about one order")
            if "mirrored" in ways:
                piece.constraints = tuple(mirrored(each, size) for each in piece.constraints)
                if line.role in ASKING and self.question:
                    self.question = mirrored_question(self.question, line, size)
            kept.append(piece)
        line.keep(kept, note)

    def _refuse_misfits(self, words: set[str]) -> None:
        """Wordings that mean something else on the scale that the text turned out to have."""
        is_measure = self.scale not in ARRANGEMENTS and self.scale not in COMPASS
        is_pile = self.scale == FIRST.scale and not _PILED.isdisjoint(words)
        if not (is_measure and "next" in words) and not is_pile:
            return
        for passage, line in zip(self.passages, self.lines, strict=True):
            said = set(passage.tokens.words)
            if is_measure and "next" in said and any(c.op == "adjacent" for c in line.constraints):
                self.refuse(line, '"next to" may mean "compared with"', ruled_out=False)
            elif is_pile and ("event", "finish") in line.topics and said & {"top", "bottom"}:
                self.refuse(line, "the top of a pile is not its first place", ruled_out=False)

    def _keep_one(self, aspect: str, topics: set[Topic], words: set[str]) -> None:
        if sum(of == aspect for of, _ in topics) < 2:
            return
        leading = self._leading(aspect)
        rivals = _RIVALS + _RIVALS_IN_A_RACE * (not RACING.isdisjoint(words))
        pieces = [pieces_of(line, aspect) for line in self.lines]
        about: dict[str, list[Line]] = {name: [] for of, name in topics if of == aspect}
        for piece in (piece for each in pieces for piece in each):
            if len(named := piece.named(aspect)) == 1:
                about[named[0]].append(piece)
        own = about.get(leading, [])
        compared = {pair[::way] for pair in pairs_in(own) for way in (1, -1)}
        # A text seldom compares the same two entities twice in one order.
        repeating = {name for name in about if not compared.isdisjoint(pairs_in(about[name]))}
        apart = {name for name in about if {name, leading} in rivals} | repeating - {leading}
        roles = {piece.role for piece in own}
        is_settled = aspect == "event" and "clue" in roles and not roles.isdisjoint(ASKING)
        for line, its_pieces in zip(self.lines, pieces, strict=True):
            others = [name for name in line.named(aspect) if name != leading]
            rival = next((name for name in others if name in apart), None)
            kept = [piece for piece in its_pieces if apart.isdisjoint(piece.named(aspect))]
            is_mixed = any(len(piece.named(aspect)) > 1 for piece in its_pieces)
            if rival and is_settled and line.role == "clue" and not is_mixed:
                line.keep(kept, _other_topic(aspect, rival, leading))
                self.doubts.append(f"clues about another {aspect} were set aside")
            elif rival:
                self.refuse(line, _other_topic(aspect, rival, leading))
            elif others:
                self.doubts.append(f'"{others[0]}" and "{leading}" were taken to be one order')


def _other_topic(aspect: str, other: str, leading: str) -> str:
    return f'it is about another {aspect}: "{other}", not "{leading}"'
