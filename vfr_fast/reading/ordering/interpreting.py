"""Turns the meaning of one sentence into constraints on the entities."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

from vfr_fast.errors import LimitError
from vfr_fast.program.terms import Constraint, Op, Span
from vfr_fast.reading.ordering.context import Context
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, RuledOutError, core
from vfr_fast.reading.ordering.scales.labels import (
    OTHER_SENSES,
    floor_of_ordinal,
    in_context,
    position_of_day,
)
from vfr_fast.reading.ordering.scales.margins import Amount, Margin, implied_pairs
from vfr_fast.reading.ordering.words.genders import first_fitting
from vfr_fast.reading.ordering.words.vocabulary import ARRANGEMENTS, FIRST, FLOOR_ONE, Pole

# What a sentence orders by: ("scale", "price"), ("event", "arrive") or ("setting", "race").
Topic: TypeAlias = tuple[Literal["scale", "event", "setting"], str]

_CONNECTIVES = frozenset({"and", "or", "xor", "not", "implies"})
_FOR_ONE = frozenset({"position", "next"})
# Nouns that usually fit only some entities: "the first girl" need not be first.
_NARROWING = frozenset(
    {"girl", "boy", "woman", "women", "man", "men", "lady", "male", "female", "adult", "son",
     "daughter", "amateur", "guest"}
)  # fmt: skip
_PARTICIPANTS = frozenset({"member", "entrant", "participant", "contestant", "competitor"})
_BOTTOM = Pole("vertical", True)

# "Everyone else" multiplies constraints, so a text may make only so many.
_MOST_CONSTRAINTS = 100_000


class OutOfRangeError(RuledOutError):
    """A position that there are too few entities for."""


class Interpreter:
    """Interprets one parse, and notes the topics that it speaks of.

    `asserted` is true where a part is claimed outright, and not denied, supposed or asked.
    """

    __slots__ = (
        "_clause", "_context", "_event", "_names", "_placed", "_span",
        "doubts", "recent", "topics",
    )  # fmt: skip

    def __init__(self, context: Context, names: Sequence[str], span: Span) -> None:
        self._context, self._names, self._span = context, names, span
        self._event = ""
        self._placed: dict[str, bool] = {}  # True if the place is asserted.
        self._clause: list[str] = []
        self.recent = context.recent
        self.topics: set[Topic] = set()
        self.doubts: list[str] = []

    @property
    def size(self) -> int:
        return len(self._context.entities)

    def for_names(self, names: Sequence[str]) -> "Interpreter":
        """An interpreter of another sentence's words, whose topics and doubts count as ours."""
        other = Interpreter(self._context, names, self._span)
        other.topics, other.doubts = self.topics, self.doubts
        return other

    def make(self, op: Op, *args: Any) -> Constraint:
        self._context.constraints_made += 1
        if self._context.constraints_made > _MOST_CONSTRAINTS:
            message = f"the problem makes more than {_MOST_CONSTRAINTS:,} constraints"
            raise LimitError("size", message, "write it as a program")
        return Constraint(op=op, args=args, span=self._span)

    def facts(self, statement: Meaning) -> tuple[Constraint, ...]:
        """A clue as separate constraints, so that a conflict can name just the one at fault."""
        return _conjuncts(self.constraint(statement, "", True))

    def constraint(self, meaning: Meaning, subject: str, asserted: bool) -> Constraint:
        """A statement, or a predicate of `subject`."""
        kind = meaning[0]
        if kind == "is":
            return self._clause_of(meaning[1], meaning[2], asserted)
        if kind == "at":
            self._placed[subject] = asserted
            return self.make("position", subject, self.position(meaning[1], meaning[2]))
        if kind in _CONNECTIVES:
            return self._connected(meaning, subject, asserted and kind == "and")
        if kind in ("toward", "apart"):
            return self._relation(meaning, subject, asserted)
        if kind == "between":
            left, right = self.entity(meaning[1], subject), self.entity(meaning[2], subject)
            return self.make("between", left, subject, right)
        if kind == "amid":
            if len(pair := self._others(subject)) != 2:
                raise NotUnderstoodError("it is not clear which two are meant")
            return self.make("between", pair[0], subject, pair[1])
        if kind == "end":
            last = self.make("position", subject, self.size)
            return self.make("or", self.make("position", subject, 1), last)
        if kind == "middle":
            if self.size % 2 == 0:
                raise NotUnderstoodError(f"{self.size} entities have no single middle")
            return self.make("position", subject, (self.size + 1) // 2)
        if kind in ("storey", "day", "parity"):
            places = [self.make("position", subject, k) for k in self._labelled(meaning)]
            return self.make("or", *places) if places[1:] else places[0]
        outer = self._event
        self._enter(meaning, asserted)
        inner = self.constraint(meaning[-1], subject, asserted)
        self._event = outer
        if kind == "margins" and asserted:
            return self._with_margins(inner, meaning[1])
        return inner

    def start_of(self, place: Meaning) -> bool:
        """Whether a (wrapped) first place is position 1, and not the last position."""
        while place[0] != "at":
            self._enter(place, False)
            place = place[-1]
        return self._is_first(place[1])

    def position(self, pole: Pole, count: int) -> int:
        size = len(self._context.entities)
        if not 1 <= count <= size:
            raise OutOfRangeError(f"position {count} is out of range for {size} entities")
        return count if self._is_first(pole) else size + 1 - count

    def entity(self, who: Meaning, subject: str = "") -> str:
        if who[0] == "name":
            entity = self._names[who[1]]
        else:
            entity = self._meant_by(who[1] if len(who) > 1 else "", subject)
        if entity == subject:
            raise NotUnderstoodError(f'it compares "{entity}" with itself')
        self._clause.append(entity)
        return entity

    def _with_margins(self, clue: Constraint, amounts: Sequence[Amount]) -> Constraint:
        """Adds the order that follows from the amounts of this clue and those before it."""
        compared = [fact.args for fact in _conjuncts(clue) if fact.op == "before"]
        scales = [name for of, name in self.topics if of == "scale"]
        if len(compared) != len(amounts) or len(scales) != 1:
            return clue
        stated, start = self._context.margins, self._span.start
        known = [margin for at in stated if at < start for margin in stated[at]]
        own: list[Margin] = []
        pairs = []
        for (earlier, later), (size, unit) in zip(compared, amounts, strict=True):
            margin = Margin((*scales, unit), str(earlier), str(later), size)
            pairs += implied_pairs(known + own, margin)
            own.append(margin)
        stated[start] = own
        return self.make("and", clue, *[self.make("before", *p) for p in pairs]) if pairs else clue

    def _labelled(self, meaning: Meaning) -> list[int]:
        """The positions that a floor, a day or "odd-numbered" stands for."""
        (kind, label), context = meaning, self._context
        if kind == "parity":
            return [self.position(FIRST, k) for k in range(2 - label, self.size + 1, 2)]
        if kind == "day":
            return [self.position(FIRST, position_of_day(label, context.words, self.size))]
        floor, doubt = floor_of_ordinal(label[2], context.words, bool(context.numbering))
        self.doubts += [doubt] if doubt else []
        return [self.position(FLOOR_ONE, floor)]

    def _meant_by(self, gender: str, subject: str) -> str:
        """The first candidate whom the pronoun can fit."""
        candidates, genders = self._others(subject), self._context.genders
        if not candidates:
            raise NotUnderstoodError("it is not clear whom the pronoun stands for")
        entity = first_fitting(gender, candidates, genders, subject) if gender else candidates[0]
        if candidates != [entity] or genders.get(entity, gender) != gender:
            self.doubts.append(f'a pronoun was taken to mean "{entity}"')
        if gender:
            genders[entity] = gender
        return entity

    def _others(self, subject: str) -> list[str]:
        """Those whom a pronoun may mean: earlier in its own clause, or else in the last one."""
        named = self._clause if subject and set(self._clause) - {subject} else self.recent
        return [name for name in dict.fromkeys(named) if name != subject]

    def _enter(self, wrapper: Meaning, asserted: bool) -> None:
        kind, detail = wrapper[:2]
        if kind == "event" and detail != "any":
            self._event = detail
            self.topics.add(("event", "finish" if detail == "rank" else detail))
        elif kind == "setting":
            self.topics.add(("setting", detail))
        elif kind == "stated" and not asserted:
            raise NotUnderstoodError("it can be stated, but not denied, supposed or asked about")
        elif kind == "count" and detail != self.size:
            raise RuledOutError(miscount(detail, self.size))
        elif kind == "gender":
            self._context.genders[self._names[detail[0][1]]] = detail[1]
        elif (
            asserted
            and _is_listing(wrapper)
            and self.size > 2
            and core(wrapper) == ("at", FIRST, self.size)
        ):
            raise NotUnderstoodError("it may only complete the list of entities")
        elif kind == "doubt":
            self.doubts.append(detail)
        elif kind == "noun" and self._context.nouns.isdisjoint(_forms(detail)):
            if asserted and not _NARROWING.isdisjoint(_forms(detail)):
                raise NotUnderstoodError(f'"{detail}" may not describe every entity')
            self.doubts.append(f'"{detail}" was taken to describe every entity')

    def _connected(self, meaning: Meaning, subject: str, asserted: bool) -> Constraint:
        return self.make(meaning[0], *[self.constraint(m, subject, asserted) for m in meaning[1:]])

    def _clause_of(self, who: Meaning, said: Meaning, asserted: bool) -> Constraint:
        self._clause = []
        if who[0] == "name":
            constraint = self.constraint(said, self.entity(who), asserted)
        else:
            excluded = {self._names[key] for key in _keys(said)}
            holds = asserted and who[0] not in ("or", "not")
            constraint = self._each(who, "", excluded, lambda e: self.constraint(said, e, holds))
        self.recent = self._clause
        return constraint

    def _relation(self, meaning: Meaning, subject: str, asserted: bool) -> Constraint:
        who = meaning[-1]
        if who[0] == "name":
            related = self._related(meaning, subject, self.entity(who, subject))
            if asserted and related.op in ("before", "next"):
                self._context.ordered.add((str(related.args[0]), str(related.args[1])))
            return related
        if who[0] == "aforesaid":
            return self._beyond_the_last(meaning, subject)
        if who[0] == "rest" and asserted:
            who = who[:1]  # "Taller than anyone" is taller than everyone.
        if who[0] == "or" and asserted and meaning[0] == "toward" and meaning[2] is None:
            who = self._either_or_each(meaning[1], who)
        if who[0] in ("and", "rest") and not asserted:
            self.doubts.append('"and" was taken to mean both at once')
        return self._each(who, subject, {subject}, lambda e: self._related(meaning, subject, e))

    def _either_or_each(self, pole: Pole, who: Meaning) -> Meaning:
        """Whoever is "taller than Kim or Lee" is most likely taller than both."""
        if pole.scale in ARRANGEMENTS or pole.scale in ("queue", "contest"):
            self.doubts.append('"or" was taken to mean at least one of them')
            return who
        self.doubts.append('"or" after a comparison was taken to mean each of them')
        return ("and", *who[1:])

    def _beyond_the_last(self, meaning: Meaning, subject: str) -> Constraint:
        """In "later still" or "next", the other is whoever lay furthest that way just before."""
        recent, ordered = self._others(subject), self._context.ordered
        if meaning[0] != "toward":
            raise NotUnderstoodError("it is not clear what it is compared with")
        way = 1 if self._is_first(meaning[1]) else -1
        ends = [a for a in recent if all(a == b or (a, b)[::way] in ordered for b in recent)]
        if len(ends) != 1:
            raise NotUnderstoodError("it is not clear what it is compared with")
        self._clause.append(ends[0])
        ordered.add((subject, ends[0]) if way == 1 else (ends[0], subject))
        return self._related(meaning, subject, ends[0])

    def _related(self, meaning: Meaning, subject: str, other: str) -> Constraint:
        gap = meaning[-2]
        if meaning[0] == "apart":
            if gap == 1:
                return self.make("adjacent", subject, other)
            return self.make("distance", subject, other, gap)
        pair = (subject, other) if self._is_first(meaning[1]) else (other, subject)
        if gap is None or gap == 1:
            return self.make("next" if gap else "before", *pair)
        return self.make("and", self.make("before", *pair), self.make("distance", *pair, gap))

    def _each(
        self, who: Meaning, subject: str, excluded: set[str], say: Callable[[str], Constraint]
    ) -> Constraint:
        """Says something of each entity in a list, joined as the list is."""
        if who[0] in _CONNECTIVES:
            parts = [self._each(w, subject, excluded, say) for w in who[1:]]
            if who[0] == "and" and any(c.op in _FOR_ONE for c in _conjuncts(parts[0])):
                raise NotUnderstoodError("it gives several entities one place: a tie, or a group")
            return self.make(who[0], *parts)
        if who[0] == "those":
            if not (those := self._others(subject)):
                raise NotUnderstoodError("it is not clear whom the pronoun stands for")
            self._clause += those
            return self.make("and", *map(say, those))
        if who[0] != "rest":
            return say(self.entity(who, subject))
        # Once some have been given places, the others do not include those.
        placed = self._placed
        rest = [e for e in self._context.entities if e not in excluded and e not in placed]
        if not (rest and excluded and all(placed.values()) and excluded >= set(self._clause)):
            raise NotUnderstoodError("it is not clear who the others are")
        if placed:
            self.doubts.append('"the others" was taken to leave out those just given a place')
        if len(excluded) != len(set(self._names)):
            self.doubts.append('"the others" was taken to include those named in the sentence')
        return self.make("or" if who[1:] else "and", *map(say, rest))

    def _is_first(self, pole: Pole) -> bool:
        """Whether the pole is at position 1, once scales that mean the same are merged."""
        if pole.scale in OTHER_SENSES and (meant := in_context(pole, self._context.words)) != pole:
            self.doubts.append(f"a word for {pole.scale} was taken to be about {meant.scale}")
            pole = meant
        scale, first = pole
        numbering, event = self._context.numbering, self._event
        if scale == "contest":
            self.topics.add(("event", "finish"))
            scale = FIRST.scale
        elif scale == FLOOR_ONE.scale:
            scale, first = numbering if numbering and numbering[0] == "vertical" else _BOTTOM
        elif scale == "queue":
            scale = FIRST.scale
        elif scale == "vertical" and event in ("finish", "rank"):
            scale, first = FIRST.scale, not first
        elif scale == FIRST.scale and event == "born":
            scale = "age"
        elif scale == FIRST.scale and numbering and not event:
            scale, first = numbering.scale, first == numbering.first
        self.topics.add(("scale", scale))
        return first


def miscount(stated: int, found: int) -> str:
    return f"it speaks of {stated}, but {found} entities were found"


def _is_listing(wrapper: Meaning) -> bool:
    return wrapper[0] == "listing" or (wrapper[0] == "noun" and wrapper[1] in _PARTICIPANTS)


def _conjuncts(constraint: Constraint) -> tuple[Constraint, ...]:
    if constraint.op != "and":
        return (constraint,)
    return tuple(c for arg in constraint.args if type(arg) is Constraint for c in _conjuncts(arg))


def _forms(noun: str) -> tuple[str, ...]:
    irregular = {"child": "children", "man": "men", "woman": "women"}
    return noun, noun + "s", noun + "es", noun[:-1] + "ies", noun[:-1], irregular.get(noun, noun)


def _keys(meaning: Meaning) -> list[int]:
    if meaning[0] == "name":
        return [meaning[1]]
    return [key for part in meaning if type(part) is tuple for key in _keys(part)]
