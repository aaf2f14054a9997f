"""Reading the number in an answer, as a model or an option words it."""

import re
from fractions import Fraction

from vfr_fast.reading.wordproblems.numerals import numerals

_MINUS = re.compile(r"(?:\A|[^\w)] ?(?<![\w)] ))-[$€£]?\Z|(?<=[a-z]) -[$€£]?\Z")
_BEFORE = re.compile(r"-?[$€£]?-?")


def signed_numbers(text: str) -> list[Fraction]:
    return [
        -value if _MINUS.search(text[max(span.start - 8, 0) : span.start]) else value
        for span, value, _ in numerals(text)
    ]


def bare_number(text: str) -> Fraction | None:
    """The value of a text such as "$1,200" or "12 apples": one number, with no word before it."""
    found = list(numerals(text))
    if len(found) == 1 and _BEFORE.fullmatch(text, 0, found[0].span.start):
        return signed_numbers(text)[0]
    return None
