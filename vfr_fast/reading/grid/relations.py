"""What a comparison or a distance says: along which category or row, and in which direction."""

import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.formulas import Formula, all_of, any_of, same
from vfr_fast.reading.grid.puzzle import Category, Puzzle, Term, UnreadError, Value, cue_of
from vfr_fast.reading.grid.scales import Scale
from vfr_fast.reading.grid.sketch import Amount, Comparison, Sketch

_BOUNDS = {
    "=": operator.eq,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
_COMPARING = ("than", "before", "after", "over", "under")
_LETTERS = "letter"


class Gap(NamedTuple):
    """How far apart two things are. `extra` is 1 if the amount counts what lies between them."""

    amount: Amount | None = None
    bound: str = "="
    direct: bool = False
    extra: int = 0


class _Axis(NamedTuple):
    """The row, if it has no category. `step` is the size of the amount's unit on it."""

    category: Category | None
    numbers: tuple[Fraction, ...]
    sign: int
    step: Fraction
    sure: bool
    score: int


class Relations:
    """Those of one sentence. `used` are the categories that it compared by."""

    def __init__(self, puzzle: Puzzle, sketch: Sketch) -> None:
        self._puzzle = puzzle
        self.used: list[Category] = []
        self._words = {sketch.tokens[at].key for at in sketch.passed}
        # As in "a higher-numbered lane" and "a lower seat number", whatever else has numbers.
        self._numbers_places = any(
            sketch.word(at) in v.PLACES
            and (sketch.word(at - 1) == "numbered" or sketch.word(at + 1) == "number")
            and not any(sketch.tokens[at].key in each.topic for each in puzzle.categories)
            for at in sketch.passed
        )
        # A category's words say nothing of the comparison where they describe one of its values.
        self._cued: set[Category] = set()
        # In "more than $15", the value is itself the standard of comparison.
        self._standards = {
            symbol.value.category
            for symbol in sketch.symbols
            if isinstance(symbol.value, Value) and sketch.word(symbol.start - 1) in _COMPARING
        }
        for at in sketch.passed:
            near = [s.value for s in sketch.symbols if s.start - 4 <= at < s.stop + 3]
            described = {value.category for value in near if isinstance(value, Value)}
            cue = cue_of(sketch.tokens[at].word)
            self._cued |= {c for c in puzzle.categories if cue in c.cues and c not in described}

    def relate(self, a: Term, b: Term, comparison: Comparison | None, gap: Gap) -> Formula:
        """`a` is that far from `b`: in the comparison's direction, or in either."""
        axis, doubt = self._axis(comparison, gap)
        sign = comparison.side * axis.sign if comparison else 0
        numbers = _ranks(axis.numbers) if gap.direct and not gap.amount else axis.numbers
        formula = self._pairs(a, b, axis.category, numbers, _test(sign, gap, axis.step))
        return ("doubt", doubt, formula) if doubt else formula

    def extreme(self, comparison: Comparison) -> tuple[Term, str]:
        """The holder of a superlative, and any doubt about it."""
        axis, doubt = self._axis(comparison, Gap())
        best = max(axis.numbers, key=lambda number: number * comparison.side * axis.sign)
        if axis.category is None:
            return frozenset({int(best)}), doubt
        return next(x for x in axis.category.values if axis.numbers[x.index] == best), doubt

    def _pairs(
        self,
        a: Term,
        b: Term,
        category: Category | None,
        numbers: tuple[Fraction, ...],
        test: Callable[[Fraction], bool],
    ) -> Formula:
        """The ways in which a's number less b's passes the test."""
        if a is b:
            raise UnreadError("it relates a value to itself")
        width = self._puzzle.width
        marks: list[Term] = [frozenset({at + 1}) for at in range(width)]
        if category:
            marks = list(category.values)
            numbers = tuple(numbers[value.index] for value in category.values)
        fits = {(i, j) for i, j in product(range(width), repeat=2) if test(numbers[i] - numbers[j])}
        if category in (None, self._puzzle.fixed) and isinstance(a, Value) and isinstance(b, Value):
            offsets = {j - i for i, j in fits}
            if len(fits) == sum(width - abs(offset) for offset in offsets):
                return _by_offsets(a, b, offsets, width)
        ways = []
        for i, j in sorted(fits):
            first, second = _holding(a, marks[i]), _holding(b, marks[j])
            if first is not None and second is not None:
                ways.append(all_of(first + second))
        return any_of(ways)

    def _axis(self, comparison: Comparison | None, gap: Gap) -> tuple[_Axis, str]:
        puzzle = self._puzzle
        axes = [self._row_axis(comparison, gap)]
        for category in puzzle.categories:
            if not (puzzle.row and category is puzzle.fixed):
                axes.append(self._category_axis(category, comparison, gap))
        found = sorted((axis for axis in axes if axis), key=lambda axis: -axis.score)
        if not found:
            word = f'"{comparison.word}"' if comparison else "the distance"
            raise UnreadError(f"{word} fits none of the categories")
        best = found[0]
        self.used += [best.category] if best.category else []
        if best.sure and (len(found) == 1 or best.score - found[1].score >= 3):
            return best, ""
        along = best.category.name if best.category else "position"
        if comparison is None:
            return best, f"the distance was taken to be in {along}"
        side = "higher" if comparison.side * best.sign > 0 else "lower"
        return best, f'"{comparison.word}" was taken to mean a {side} value of {along}'

    def _row_axis(self, comparison: Comparison | None, gap: Gap) -> _Axis | None:
        row = self._puzzle.row
        units = set(gap.amount.units) if gap.amount else set()
        if row is None or units & v.MEASURES:
            return None
        sign, sure = row.sign(comparison.sense) if comparison else (1, True)
        names_places = not self._words.isdisjoint(v.PLACES)
        if comparison and comparison.sense == "amount" and names_places:
            sign, sure = 1, not self._words.isdisjoint({"number", "numbered"})
        numbers = tuple(map(Fraction, range(1, self._puzzle.width + 1)))
        is_by_number = sure and self._numbers_places
        is_spatial = comparison is None or comparison.sense in ("across", "compass", "meridian")
        score = 3 * sure + 4 * bool(units & v.PLACES) + 3 * is_spatial + names_places
        score += 6 * is_by_number
        return _Axis(None, numbers, sign, Fraction(1), sure, score) if sign else None

    def _category_axis(
        self, category: Category, comparison: Comparison | None, gap: Gap
    ) -> _Axis | None:
        units = gap.amount.units if gap.amount else ()
        scale = category.scale
        if scale is None and _LETTERS in units and "word" in category.topic:
            lengths = tuple(Fraction(len(value.label)) for value in category.values)
            scale = Scale("measure", lengths, _LETTERS, exact=False)
        if scale is None:
            return None
        sign, sure = scale.sign(comparison.sense) if comparison else (1, scale.exact)
        is_named = comparison is not None and cue_of(comparison.word) in category.cues
        if comparison and comparison.sense == "extent" and not is_named:
            sure = sure and scale.unit in units and comparison.word in ("longer", "shorter")
        step = next(filter(None, map(scale.per, units)), None)
        has_unit = step is not None or any(cue_of(unit) in category.cues for unit in units)
        if not has_unit and not v.MEASURES.isdisjoint(units):
            if scale.unit or scale.kind != "measure":
                return None
            sure = False
        numbers = scale.numbers
        if not has_unit and (not v.PLACES.isdisjoint(units) or gap.extra):
            numbers, has_unit = _ranks(numbers), scale.kind == "rank"
            sure = sure and has_unit
        if gap.extra and scale.kind != "rank":
            sure = False
        step = step or Fraction(1)
        if gap.amount and gap.bound == "=":
            size = (gap.amount.number + gap.extra) * step
            if not any(number + size in numbers for number in numbers):
                return None
        score = 3 * sure + 4 * has_unit + 3 * is_named + 3 * (category in self._cued)
        score += 6 * (category in self._standards)
        return _Axis(category, numbers, sign, step, sure, score) if sign else None


def _ranks(numbers: tuple[Fraction, ...]) -> tuple[Fraction, ...]:
    ordered = sorted(numbers)
    return tuple(Fraction(ordered.index(number)) for number in numbers)


def _test(sign: int, gap: Gap, step: Fraction) -> Callable[[Fraction], bool]:
    def test(difference: Fraction) -> bool:
        distance = difference * sign if sign else abs(difference)
        if distance <= 0:
            return False
        if gap.amount:
            return bool(_BOUNDS[gap.bound](distance, (gap.amount.number + gap.extra) * step))
        return distance == 1 or not gap.direct

    return test


def _holding(term: Term, mark: Term) -> list[Formula] | None:
    """What it takes for the term to stand at a mark of an axis; None if it cannot."""
    if isinstance(term, Value) and isinstance(mark, Value) and term.category is mark.category:
        return [] if term is mark else None
    if isinstance(term, frozenset) and isinstance(mark, frozenset):
        return [] if mark <= term else None
    return [same(term, mark)]


def _by_offsets(a: Value, b: Value, offsets: set[int], width: int) -> Formula:
    if offsets == set(range(1, width)):
        return "before", a, b
    if offsets == set(range(1 - width, 0)):
        return "before", b, a
    if len(offsets) == 2 and sum(offsets) == 0:
        return ("adjacent", a, b) if 1 in offsets else ("distance", a, b, max(offsets))
    return any_of(("offset", a, b, k) if k > 0 else ("offset", b, a, -k) for k in sorted(offsets))
