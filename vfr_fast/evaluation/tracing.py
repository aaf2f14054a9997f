"""The traceability measures: how a method's reading compares with the gold one."""

from collections.abc import Hashable, Iterator, Set
from itertools import product, starmap

from vfr_fast.evaluation.records import Trace
from vfr_fast.evaluation.texts import bare_name
from vfr_fast.inputs.tidying import tidy
from vfr_fast.program import Constraint, Program


def trace(gold: Program, reading: Program, text: str, unparsed: int) -> Trace:
    """A reading may count its positions from the other end, if its question does so too."""
    expected = _Normal(gold, mirrored=False)

    def agreement(normal: _Normal) -> tuple[bool, int]:
        return normal.question() == expected.question(), len(normal.stated & expected.stated)

    found = max(_Normal(reading, mirrored=False), _Normal(reading, mirrored=True), key=agreement)
    names, gold_names = {*map(bare_name, reading.entities)}, {*map(bare_name, gold.entities)}
    quotes = [" ".join((reading.quote(each.span) or "").split()) for each in reading.constraints]
    text = "\n".join(" ".join(each.split()) for each in (text, tidy(text).text))
    return Trace(
        entity_precision=_share(names, gold_names),
        entity_recall=_share(gold_names, names),
        constraint_precision=_share(found.stated, expected.stated),
        constraint_recall=_share(expected.stated, found.stated),
        span_coverage=sum(bool(quote) and quote in text for quote in quotes) / (len(quotes) or 1),
        rule_support=1 - unparsed / (len(quotes) + unparsed or 1),
    )


def _share(of: Set[Hashable], within: Set[Hashable]) -> float:
    return len(of & within) / len(of) if of else float(not within)


class _Normal:
    """A program's constraints, spelt so that those of one meaning are mostly equal."""

    def __init__(self, program: Program, mirrored: bool) -> None:
        self._program, self._mirrored = program, mirrored
        self.stated = {part for each in program.constraints for part in self._parts(each)}

    def question(self) -> Hashable:
        asked = self._program.question
        if asked is None or asked.kind in ("order", "where"):
            return bool(asked and asked.reverse) != self._mirrored
        if asked.position is not None:
            return "at", self._place(asked.position, asked.reverse)
        claims = (asked.constraint, *(option.constraint for option in asked.options))
        return tuple(frozenset(self._parts(claim)) for claim in claims if claim)

    def _place(self, position: int, reverse: bool = False) -> int:
        return self._program.width + 1 - position if reverse != self._mirrored else position

    def _before(self, earlier: Hashable, later: Hashable, op: str = "before") -> Hashable:
        return (op, later, earlier) if self._mirrored else (op, earlier, later)

    def _members(self, kind: Hashable) -> list[str]:
        return [bare_name(m.entity) for m in self._program.types if bare_name(m.type) == kind]

    def _parts(self, constraint: Constraint) -> Iterator[Hashable]:
        """What must all hold."""
        args = [self._argument(arg) for arg in constraint.args]
        match constraint.op, args:
            case "before" | "next" as op, [a, b]:
                yield self._before(a, b, op)
            case ("after", [b, a]):
                yield self._before(a, b)
            case "offset", [a, b, int(k)]:
                yield self._before(a, b, "next") if k == 1 else (self._before(a, b, "offset"), k)
            case "type_before", [s, t]:
                yield from starmap(self._before, product(self._members(s), self._members(t)))
            case "position", [a, int(position)]:
                yield "position", a, self._place(position)
            case ("adjacent", [a, b]) | ("distance", [a, b, 1]):
                yield "distance", frozenset((a, b)), 1
            case ("distance", [a, b, other]) | ("between", [a, other, b]):
                yield constraint.op, frozenset((a, b)), other
            case "and", _:
                for arg in constraint.args:
                    yield from self._parts(arg) if isinstance(arg, Constraint) else ()
            case "or" | "xor" | "same" as op, _:
                yield op, frozenset(args)
            case op, _:
                yield op, *args

    def _argument(self, arg: object) -> Hashable:
        if isinstance(arg, Constraint):
            return frozenset(self._parts(arg))
        return bare_name(arg) if isinstance(arg, str) else arg
