"""A quick look at whether a text could be a sum or a system at all."""

import re

from vfr_fast.reading.maths.lexicon import (
    ASKING,
    FORMATS,
    PREFIXES,
    SYMBOL_OPERATORS,
    VOCABULARY,
    WORD_OPERATORS,
)
from vfr_fast.reading.maths.lookalikes import is_grid
from vfr_fast.reading.maths.tokens import Token

_SAMPLE = 160  # characters
_MOST_STRANGERS = 4  # unknown words, beyond one for each symbol
_WORD = re.compile(r"[a-z]{3,}")
_SYMBOL = re.compile(r"[=+*^×÷\\]")
_DIGITS_ALONE = re.compile(r"[\d\s.,|_]*+")
_OPERATING = SYMBOL_OPERATORS | WORD_OPERATORS | PREFIXES | FORMATS | {"%", "!", "|", "("}


def may_be_maths(text: str) -> bool:
    sample = text[:_SAMPLE].lower()
    strangers = len(set(_WORD.findall(sample)) - VOCABULARY)
    if strangers > _MOST_STRANGERS and strangers > _MOST_STRANGERS + len(_SYMBOL.findall(sample)):
        return False
    return not (_DIGITS_ALONE.fullmatch(text) and "|" not in text[:2]) and not is_grid(text)


def looks_like_arithmetic(tokens: list[Token]) -> bool:
    keys = {token.key for token in tokens}
    operating = not keys.isdisjoint(_OPERATING) or ("of" in keys and not keys.isdisjoint(ASKING))
    return bool(keys & {"#", "code"}) and operating


def looks_like_algebra(tokens: list[Token]) -> bool:
    keys = {token.key for token in tokens}
    stated = bool(keys & {"=", "<", "roots", "vanishes"}) or (
        "is" in keys and not keys.isdisjoint(_OPERATING | {"of"})
    )
    return bool(keys & {"name", "number"}) and stated


def is_prose(tokens: list[Token]) -> bool:
    strangers = sum(token.key == "word" and len(token.text) > 1 for token in tokens)
    symbols = sum(token.key in SYMBOL_OPERATORS or token.text == "=" for token in tokens)
    return strangers > 1 + 3 * symbols
