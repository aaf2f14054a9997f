"""Categories whose values are numbers, dates or times, and what a comparison means on each."""

import re
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.tokens import Token

_DAYS_BEFORE = [0, *accumulate((31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30))]
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "night": 86400, "week": 604800}
_MONTHS = {"month": 1, "year": 12, "decade": 120, "century": 1200}
_CENTS = {"cent": 1, "dollar": 100, "$": 100}
_FAMILIES = (_SECONDS, _MONTHS, _CENTS)
_RANKS = frozenset({"rank", "ranking", "placement", "order", "place", "position", "finish"})
_TIME_UNITS = frozenset({*_SECONDS, *_MONTHS})

# For each kind of scale: the senses that are sure, and those that are a guess. -1 reverses one.
_SENSES: dict[str, tuple[dict[str, int], dict[str, int]]] = {
    "moment": ({"sequence": 1}, {"lead": 1, "age": -1, "speed": -1}),
    "year": ({"sequence": 1, "age": -1}, {"lead": 1}),
    "age": ({"age": 1, "amount": 1}, {"sequence": -1, "vertical": 1}),
    "duration": (
        {"amount": 1, "extent": 1, "speed": -1},
        {"sequence": 1, "lead": 1, "vertical": 1, "age": 1},
    ),
    "money": ({"amount": 1, "price": 1, "vertical": 1}, {"lead": -1}),
    "depth": ({"amount": 1, "extent": 1}, {"vertical": -1}),
    "rank": (
        {"sequence": 1, "lead": 1},
        {"vertical": -1, "merit": -1, "speed": -1, "across": 1, "amount": 1},
    ),
    "label": ({"sequence": 1, "amount": 1}, {"vertical": 1, "lead": 1, "across": 1}),
    "measure": (
        {"amount": 1, "extent": 1, "vertical": 1},
        {"lead": -1, "sequence": 1, "merit": 1, "speed": 1, "price": 1, "age": 1, "across": 1},
    ),
}


class Scale(NamedTuple):
    """`numbers` has one for each value. `exact` is false if their order or spacing is a guess."""

    kind: str
    numbers: tuple[Fraction, ...]
    unit: str = ""
    exact: bool = True

    def sign(self, sense: str) -> tuple[int, bool]:
        """Which way the sense's greater side lies (0 if it has none), and whether that is sure."""
        sure, guessed = _SENSES[self.kind]
        return (sure[sense], self.exact) if sense in sure else (guessed.get(sense, 0), False)

    def per(self, unit: str) -> Fraction | None:
        """How many of its own units make that one."""
        for family in _FAMILIES:
            if unit in family and self.unit in family:
                return Fraction(family[unit], family[self.unit])
        return Fraction(1) if unit == self.unit else None


def calendar_index(word: str, names: list[str]) -> int | None:
    """The place of a month or a weekday, which may be cut short."""
    found = (at for at, name in enumerate(names) if len(word) >= 3 and name.startswith(word))
    return next(found, None)


def scale_of(values: list[list[Token]], topic: frozenset[str]) -> Scale | None:
    """`topic` has the keys of the category's name."""
    scale = _calendar(values, topic) or _numeric(values, topic)
    return scale if scale and len(set(scale.numbers)) == len(values) else None


def _calendar(values: list[list[Token]], topic: frozenset[str]) -> Scale | None:
    for names, unit, period in ((v.WEEKDAYS, "day", 7), (v.MONTHS, "month", 12)):
        numbers = []
        for value in values:
            found = [at for t in value if (at := calendar_index(t.word, names)) is not None]
            days = [token.number for token in value if token.number is not None]
            if len(found) != 1 or len(value) > 3 or len(days) > (period == 12):
                break
            if days and days[0] > 31:
                numbers.append(days[0] * 12 + found[0])
            elif days:
                numbers.append(_DAYS_BEFORE[found[0]] + days[0])
                unit = "day"
            else:
                numbers.append(Fraction(found[0]))
        else:
            is_date = period == 12 and unit == "day"
            # A leap day may lie between, and a list may run into the next week or year.
            exact = not (is_date and min(numbers) <= 59 < max(numbers))
            scale = _unwrapped(numbers, 365 if is_date else period)
            return Scale("moment", scale, unit, exact and scale == tuple(numbers))
    return None


def _unwrapped(numbers: list[Fraction], period: int) -> tuple[Fraction, ...]:
    """November, December, January: a list that falls once, and is compact if it wraps there."""
    falls = [at for at, (a, b) in enumerate(pairwise(numbers), 1) if b < a]
    if len(falls) == 1 and numbers[-1] < numbers[0]:
        wrapped = [*numbers[: falls[0]], *(number + period for number in numbers[falls[0] :])]
        if wrapped[-1] - wrapped[0] < max(numbers) - min(numbers):
            return tuple(wrapped)
    return tuple(numbers)


def _numeric(values: list[list[Token]], topic: frozenset[str]) -> Scale | None:
    counted = [[token for token in value if token.number is not None] for value in values]
    frames = {tuple(token.key for token in value if token.number is None) for value in values}
    if len(frames) > 1 or any(len(tokens) != 1 for tokens in counted):
        return None
    frame, forms = frames.pop(), {tokens[0].form for tokens in counted}
    numbers = [tokens[0].number or Fraction(0) for tokens in counted]
    words = topic | set(frame)
    if "clock" in forms:
        says_half = all(re.search("[apn]", tokens[0].word) for tokens in counted)
        times = _unwrapped(numbers, 1440 if says_half else 720)
        return Scale("moment", times, "minute", times == tuple(numbers))
    if "".join(frame) in ("bc", "bce"):
        return Scale("year", tuple(-number for number in numbers), "year")
    unit = next((key for key in frame if key not in v.PLAIN), "")
    unit = unit or next(iter(sorted(topic & _TIME_UNITS)), "")
    looks_like_years = all(1000 <= n <= 2200 and n.denominator == 1 for n in numbers)
    has_commas = any("," in tokens[0].text for tokens in counted)
    if words & v.CURRENCIES or words & {"price", "cost", "dollar"}:
        kind, unit = "money", unit or "$"
    elif words & {"age", "old", "aged"}:
        kind, unit = "age", unit if unit in _TIME_UNITS else "year"
    elif "".join(frame) in ("ad", "ce") or (looks_like_years and not frame and not has_commas):
        is_sure = bool(frame or words & {"year", "vintage", "born", "birth", "date"})
        if is_sure or min(numbers) >= 1800:
            return Scale("year", tuple(numbers), "year", is_sure)
        kind = "measure"
    elif words & v.STOREYS:
        kind = "measure"
    elif forms == {"ordinal"} or words & _RANKS:
        kind = "rank"
    elif words & v.PLACES or (frame and values[0][-1].number is not None):
        kind = "label"
    elif unit in _TIME_UNITS:
        kind = "duration"
    else:
        kind = "depth" if "depth" in words else "measure"
    return Scale(kind, tuple(numbers), unit)
