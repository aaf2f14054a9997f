"""Every number that a calculation may use, and the words that it comes from."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from vfr_fast.program.terms import Span
from vfr_fast.reading.wordproblems.numerals import numerals

_PERCENT = re.compile(r" ?(?:%|per ?cent\b)", re.I)
_CENTS = re.compile(r"[- ]?(?:¢|cents?\b|pence\b)", re.I)

_IMPLIED = {
    r"twice|doubl(?:e[ds]?|ing)|both|pairs?|couples?|twins?|round[- ]trips?": ("2",),
    r"halve[ds]|halving|halfway": ("2", "1/2"),
    r"thrice|tripl(?:e[ds]?|ing)|triplets?|trios?": ("3",),
    r"quadrupl(?:e[ds]?|ing)": ("4",),
    r"dozens": ("12",),
    r"percent(?:age)?|per cent": ("100",),
    r"penny|pennies": ("1", "0.01"),
    r"nickels?": ("5", "0.05"),
    r"dimes?": ("10", "0.1"),
    r"quarters?": ("25", "0.25"),
    r"weekdays?": ("5",),
    r"weekends?": ("2",),
    r"no|none|nothing": ("0",),
    r"once|single|another|an?": ("1",),
}

_UNITS = {
    "second": r"seconds?|secs?",
    "minute": r"minutes?|mins?",
    "hour": r"hours?|hourly|hrs?|mph",
    "day": r"days?|daily|everyday|nights?|mornings?|evenings?",
    "week": r"weeks?|weekly",
    "fortnight": r"fortnights?",
    "month": r"months?|monthly",
    "year": r"years?|yearly|annual(?:ly)?",
    "decade": r"decades?",
    "century": r"century|centuries",
    "cent": r"cents?|penny|pennies|nickels?|dimes?|quarters?",
    "dollar": r"dollars?|\$",
    "millimetre": r"millimet(?:re|er)s?|mm",
    "centimetre": r"centimet(?:re|er)s?|cm",
    "metre": r"met(?:re|er)s?|(?<=[\d ])m",
    "kilometre": r"kilomet(?:re|er)s?|km",
    "inch": r"inch(?:es)?",
    "foot": r"foot|feet|ft",
    "yard": r"yards?",
    "mile": r"miles?",
    "gram": r"grams?|g",
    "kilogram": r"kilograms?|kilos?|kg",
    "ounce": r"ounces?|oz",
    "pound": r"pounds?|lbs?",
    "millilitre": r"millilit(?:re|er)s?|ml",
    "litre": r"lit(?:re|er)s?",
    "pint": r"pints?",
    "quart": r"quarts?",
    "gallon": r"gallons?",
}
_CONVERSIONS = (
    ("minute", 60, "second"), ("hour", 60, "minute"), ("hour", 3600, "second"),
    ("day", 24, "hour"), ("week", 7, "day"), ("fortnight", 14, "day"), ("fortnight", 2, "week"),
    ("month", 30, "day"), ("month", 4, "week"),
    ("year", 365, "day"), ("year", 52, "week"), ("year", 12, "month"),
    ("decade", 10, "year"), ("century", 100, "year"), ("dollar", 100, "cent"),
    ("centimetre", 10, "millimetre"), ("metre", 1000, "millimetre"), ("metre", 100, "centimetre"),
    ("kilometre", 1000, "metre"), ("foot", 12, "inch"), ("yard", 36, "inch"), ("yard", 3, "foot"),
    ("mile", 5280, "foot"), ("kilogram", 1000, "gram"), ("pound", 16, "ounce"),
    ("litre", 1000, "millilitre"), ("quart", 2, "pint"), ("gallon", 8, "pint"),
    ("gallon", 4, "quart"),
)  # fmt: skip


class Quantity(NamedTuple):
    """`assumption` is the conversion of units that gives the value, if the words alone do not."""

    value: Fraction
    span: Span
    assumption: str = ""


def quantities(text: str) -> dict[Fraction, Quantity]:
    """By value, each with its most direct source."""
    found: dict[Fraction, Quantity] = {}
    for source in (_stated, _restated, _implied, _converted):
        for quantity in source(text):
            found.setdefault(quantity.value, quantity)
    return found


def _stated(text: str) -> Iterator[Quantity]:
    return (Quantity(numeral.value, numeral.span) for numeral in numerals(text))


def _restated(text: str) -> Iterator[Quantity]:
    """The pieces of a number, and the usual ways to calculate with a percentage or a fraction."""
    for span, value, pieces in numerals(text):
        values = list(pieces)
        if percent := _PERCENT.match(text, span.end):
            span, share = Span(span.start, percent.end()), value / 100
            values += [share, 1 - share, 1 + share, Fraction(100), Fraction(1)]
        elif cents := _CENTS.match(text, span.end):
            span = Span(span.start, cents.end())
            values.append(value / 100)
        yield from (Quantity(each, span) for each in values)


def _implied(text: str) -> Iterator[Quantity]:
    for words, values in _IMPLIED.items():
        if span := _first(words, text):
            yield from (Quantity(Fraction(value), span) for value in values)


def _converted(text: str) -> Iterator[Quantity]:
    named = {unit: span for unit, words in _UNITS.items() if (span := _first(words, text))}
    for large, count, small in _CONVERSIONS:
        if large in named and small in named:
            yield Quantity(Fraction(count), named[large], f"{small} to {large} is 1 to {count}")


def _first(words: str, text: str) -> Span | None:
    match = re.search(rf"(?<![a-z])(?:{words})(?![a-z])", text, re.I)
    return Span(*match.span()) if match else None
