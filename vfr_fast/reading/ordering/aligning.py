"""Decides whether two scales of one text are two orders, or two ways to speak of one."""

from collections.abc import Iterator, Sequence, Set
from typing import Literal, NamedTuple, TypeAlias

from vfr_fast.program.question import Question
from vfr_fast.program.terms import Constraint
from vfr_fast.reading.ordering.lines import Line
from vfr_fast.reading.ordering.poles import STACKED, more_of
from vfr_fast.reading.ordering.vocabulary import ARRANGEMENTS, DIRECTIONS

# "Mirrored" is one order with position 1 at opposite ends.
Kinship: TypeAlias = Literal["same", "mirrored", "apart", "unclear"]

_RANKING = frozenset({"finish", "score"})
_ORIGINS = frozenset({"born", "make", "release", "open", "start"})
# Whoever came first has "been there longest".
_WAITING = frozenset({"been", "service", "serving", "standing", "waited"})
_HIGH_OR_LOW = frozenset({"extent", "quality", "price", "pay", "heat", "loudness", "wealth"})
_NEAR_SYNONYMS = [
    {"size", "extent"},
    {"size", "width"},
    {"pay", "wealth"},
    {"speed", "quality"},
    {"size", "pay"},
]


class Usage(NamedTuple):
    """How a text uses a scale. `pairs` are the entities that its clues compare."""

    scale: str
    has_clues: bool
    events: Set[str]
    pairs: Set[frozenset[object]]


def usage_of(scale: str, lines: Sequence[Line]) -> Usage:
    own = [line for line in lines if ("scale", scale) in line.topics]
    clues = [line for line in own if line.role == "clue"]
    pairs = {frozenset(c.args) for line in clues for c in line.constraints if c.op == "before"}
    return Usage(scale, bool(clues), {name for x in own for name in x.named("event")}, pairs)


def kinship(asked: Usage, other: Usage, words: Set[str]) -> Kinship:
    """What the `other` scale is to the one that is asked about."""
    # Nobody compares the same two entities twice on one scale.
    if not asked.pairs.isdisjoint(other.pairs) and not {asked.scale, other.scale} <= ARRANGEMENTS:
        return "apart"
    if merged := _merged(asked, other, words) or _merged(other, asked, words):
        return merged
    if not {asked.scale, other.scale} <= DIRECTIONS.keys():
        return "unclear"
    if other.scale not in ARRANGEMENTS:
        return "apart" if asked.has_clues or asked.scale not in ARRANGEMENTS else "unclear"
    if asked.scale in ARRANGEMENTS and not (asked.events or other.events):
        return "unclear"
    return "apart" if asked.has_clues else "unclear"


def _merged(loose: Usage, firm: Usage, words: Set[str]) -> Kinship | None:
    """How the words of one scale may be borrowed for the other."""
    is_stack = not STACKED.isdisjoint(words)
    if loose.scale == "sequence":
        return _numbered(loose, firm, is_stack, words)
    more_agrees = more_of(loose.scale).first == more_of(firm.scale).first
    by_amount: Kinship = "same" if more_agrees else "mirrored"
    if loose.scale == "amount" and firm.scale not in ("sequence", "across"):
        return None if is_stack and firm.scale == "vertical" and firm.has_clues else by_amount
    if firm.scale in ARRANGEMENTS:
        is_score = loose.scale == "size" and not loose.has_clues and firm.scale == "vertical"
        return by_amount if is_score and not is_stack else None
    if loose.scale == "vertical" and firm.scale == "depth":
        return "same"
    if loose.scale == "vertical" and (not is_stack or not loose.has_clues):
        return by_amount if firm.scale in _HIGH_OR_LOW or not loose.has_clues else None
    if (loose.scale, firm.scale) == ("extent", "speed") and "tallest" not in words:
        return (
            "mirrored" if not {"time", "times", "took", "takes", "take"}.isdisjoint(words) else None
        )
    return by_amount if {loose.scale, firm.scale} in _NEAR_SYNONYMS else None


def _numbered(loose: Usage, firm: Usage, is_stack: bool, words: Set[str]) -> Kinship | None:
    """What "first" and "before" mean on another scale."""
    events = loose.events
    if firm.scale == "extent" and not firm.has_clues and not _WAITING.isdisjoint(words):
        return "same"
    if firm.scale == "age":
        is_dated = events <= _ORIGINS or not {"recent", "recently"}.isdisjoint(words)
        return "same" if is_dated else None
    if firm.scale == "across":
        return "same" if not events or (events <= _RANKING and not loose.has_clues) else None
    if firm.scale == "vertical":
        if is_stack:
            return None if events else "same"
        return "mirrored" if events <= _RANKING else None
    if events <= _RANKING and (firm.scale in ("speed", "quality", "amount") or not loose.has_clues):
        return "same"
    return None


def mirrored(constraint: Constraint, size: int) -> Constraint:
    """The same constraint, with positions counted from the other end."""
    args = constraint.args
    if constraint.op in ("before", "after", "next", "type_before"):
        args = args[::-1]
    elif constraint.op == "position" and isinstance(args[1], int):
        args = (args[0], size + 1 - args[1])
    else:
        args = tuple(mirrored(arg, size) if type(arg) is Constraint else arg for arg in args)
    return Constraint(op=constraint.op, args=args, span=constraint.span)


def mirrored_question(question: Question, line: Line, size: int) -> Question:
    """The question, with the part of it that the line holds turned round."""

    def changes() -> Iterator[tuple[str, object]]:
        options = [
            each.model_copy(update={"constraint": mirrored(each.constraint, size)})
            if each.span == line.span and each.constraint
            else each
            for each in question.options
        ]
        yield "options", tuple(options)
        if line.role == "question" and question.constraint:
            yield "constraint", mirrored(question.constraint, size)
        elif line.role == "question" and not options:
            yield "reverse", not question.reverse

    return question.model_copy(update=dict(changes()))
