"""The numbers that a text spells out, in digits or in words."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from vfr_fast.program.terms import Span

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ONES = {word: value for value, word in enumerate(_SMALL.split())}
_WORDS = _ONES | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_PARTS = {"half": 2, "quarter": 4} | {word: n for n, word in enumerate(_ORDINALS.split(), 3)}
_GLYPHS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅛": "1/8"}

_DIGITS = r"(?:(?:\d{1,3}(?:,\d{3}){1,9}(?!\d)|\d{1,30})(?:\.\d{1,30})?|(?<!\w)\.\d{1,30})(?!\d)"
_UNDER_100 = (
    rf"(?:(?:{_TENS.replace(' ', '|')})[- ](?:{'|'.join(list(_ONES)[1:10])})|{'|'.join(_WORDS)})\b"
)
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_SCALED = rf"(?:[- ]{_SCALE}(?:(?: and)? {_UNDER_100})?){{0,6}}"
_GLYPH = f"[{''.join(_GLYPHS)}]"
_FRACTION = (
    rf"(?<!\d)\d{{1,9}}/[1-9]\d{{0,8}}(?![\d/])|{_GLYPH}"
    rf"|\b(?:(?:an?|{_UNDER_100})[- ])?(?:{'|'.join(_PARTS)})s?\b"
)
_NUMERAL = re.compile(
    rf"(?P<alone>{_FRACTION})"
    rf"|(?P<whole>(?:(?<!\d){_DIGITS}|\b{_UNDER_100}|\b{_SCALE}){_SCALED})"
    rf"(?:(?: and (?=an? )| ?(?=\d|{_GLYPH}))(?P<part>{_FRACTION}))?",
    re.I | re.ASCII,
)


class Numeral(NamedTuple):
    """`pieces` are the numbers that it is made of: 3 and 4 in "three quarters"."""

    span: Span
    value: Fraction
    pieces: tuple[Fraction, ...] = ()


def numerals(text: str) -> Iterator[Numeral]:
    """Without their signs. An ordinal word such as "third" is taken for a fraction."""
    for match in _NUMERAL.finditer(text):
        value, pieces = _whole(match["whole"].lower()) if match["whole"] else (Fraction(), [])
        if fraction := match["alone"] or match["part"]:
            top, bottom = _fraction(fraction.lower())
            pieces += [value, top, bottom, top / bottom] if value else [top, bottom]
            value += top / bottom
        yield Numeral(Span(*match.span()), value, tuple(pieces))


def _whole(words: str) -> tuple[Fraction, list[Fraction]]:
    total, group, pieces = Fraction(), Fraction(), []
    for at, word in enumerate(words.replace(",", "").replace("-", " ").split()):
        if word in _SCALES:
            count = group if group or (at and not total) else Fraction(1)
            pieces += [count, Fraction(_SCALES[word])]
            group = count * _SCALES[word]
            if _SCALES[word] >= 1000:
                total, group = total + group, Fraction()
        elif word != "and":
            group += Fraction(_WORDS.get(word, word))
    return total + group, pieces


def _fraction(words: str) -> tuple[Fraction, Fraction]:
    top, slash, bottom = _GLYPHS.get(words, words).partition("/")
    if slash:
        return Fraction(top), Fraction(bottom)
    *count, part = words.replace("-", " ").split()
    times = sum(_WORDS.get(word, 1) for word in count) if count else 1
    return Fraction(times), Fraction(_PARTS[part.removesuffix("s")])
