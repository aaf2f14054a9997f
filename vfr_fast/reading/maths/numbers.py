"""Numbers in digits or in words, each made one token with its value."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from vfr_fast.errors import LimitError
from vfr_fast.program.maths import MAX_DIGITS
from vfr_fast.reading.maths.lexicon import (
    MULTIPLES,
    NUMBER_WORDS,
    ORDINALS,
    PART,
    PARTS,
    SCALES,
    SMALL,
    TENS,
)
from vfr_fast.reading.maths.tokens import Token

_NUMERAL = re.compile(r"(0|[1-9]\d*|)(?:\.(\d+))?(?:[eE]([-+−]?)(\d+))?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_GROUP_MARK = re.compile(r"\\,|\{,\}|[\s_]")
_CHUNK = 600  # digits; int() takes this many under any setting of the interpreter's cap
_MOST_BITS = 3_500_000
_LOOKAHEAD = 60  # tokens; more than the longest number in words


class _Found(NamedTuple):
    value: int | Fraction
    end: int
    parts: tuple[int | Fraction, ...] = ()
    shape: str = ""


def with_numbers(tokens: list[Token]) -> list[Token]:
    tokens = list(_within_limit(piece for token in tokens for piece in _numerals(token)))
    keys = ["a" if token.text in ("a", "A", "an") else token.key for token in tokens]
    keys += [""] * _LOOKAHEAD
    merged = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if keys[at] == "#":
            found = _from_digits(tokens, keys, at)
        else:
            found = _from_words(keys, at) if keys[at] in NUMBER_WORDS or keys[at] == "a" else None
        if found and (found.end > at + 1 or token.key != "#"):
            token.key, token.end = "#", tokens[found.end - 1].end
            token.value, at, token.parts, token.shape = found
        else:
            if token.key in ORDINALS:
                token.key, token.value = "ordinal", ORDINALS[token.key]
            at += 1
        merged.append(token)
    return merged


def _within_limit(tokens: Iterable[Token]) -> Iterator[Token]:
    """A few characters, such as 1e99999, can make a long number."""
    bits = 0
    for token in tokens:
        bits += token.value.numerator.bit_length() + token.value.denominator.bit_length()
        if bits > _MOST_BITS:
            raise LimitError("size", "the numbers have over a million digits in all", "use fewer")
        yield token


def _integer(digits: str) -> int:
    if len(digits) <= _CHUNK:
        return int(digits)
    half = len(digits) // 2
    return _integer(digits[:-half]) * int(10**half) + _integer(digits[-half:])


def _numerals(token: Token) -> list[Token]:
    if token.key == "ordinal":
        token.value = int(token.text[:-2])
    elif token.key == "vulgar":
        token.key, token.value, token.shape = "#", Fraction(token.text.replace("⁄", "/")), "vulgar"
    elif token.key == "raised":
        power = _numeral(replace(token), token.text.removeprefix("−"))
        power.value *= -1 if token.text.startswith("−") else 1
        return [replace(token, key="^"), power]
    elif token.key == "digits":
        return _comma_run(token)
    return [token]


def _comma_run(token: Token) -> list[Token]:
    """12,500 is one number and 4,7,9 three, parted by commas that only a list may have."""
    spelling = _GROUP_MARK.sub(",", token.text)
    groups = spelling.split(",")
    if len(groups) == 1:
        return [_numeral(token, spelling)]
    if _GROUPED.fullmatch(spelling):
        if not any(group.startswith("0") for group in groups):
            token.parts = tuple(_numeral(token, group).value for group in groups)
        return [_numeral(token, "".join(groups))]
    pieces = []
    start = token.start
    for group in groups:
        end = min(start + len(group), token.end)
        pieces.append(_numeral(Token("", group, start, end, token.spaced), group))
        pieces.append(Token("tight comma", ",", end, end + 1, False))
        start = end + 1
    return pieces[:-1]


def _numeral(token: Token, spelling: str) -> Token:
    if not (match := _NUMERAL.fullmatch(spelling)) or not spelling:
        token.key = "code"
        return token
    whole, places, sign, power = match.groups("")
    if len(power) > _CHUNK or len(whole + places) + int(power or 0) > MAX_DIGITS:
        raise LimitError("size", f"a number has more than {MAX_DIGITS:,} digits", "shorten it")
    shift = int(power or 0) * (1 if sign in "+" else -1) - len(places)
    digits = _integer(whole + places)
    token.key = "#"
    token.value = digits * 10**shift if shift >= 0 else Fraction(digits, 10**-shift)
    token.shape = "decimal" if places or power else ""
    return token


def _from_digits(tokens: list[Token], keys: list[str], at: int) -> _Found | None:
    """3 1/2, 3½, 3 and a half, 3 quarters, 2.5 million."""
    token = tokens[at]
    if at and keys[at - 1] == "^":
        return None
    if not token.shape and keys[at + 1] == "#" and not (at and _is_slash(tokens[at - 1])):
        top = tokens[at + 1]
        if top.shape == "vulgar":
            return _Found(token.value + top.value, at + 2, shape="mixed")
        if keys[at + 2 : at + 4] == ["/", "#"] and _is_slash(tokens[at + 2]):
            bottom = tokens[at + 3]
            if not top.shape and not bottom.shape and top.value < bottom.value:
                value = token.value + Fraction(top.value, bottom.value)
                return _Found(value, at + 4, shape="mixed")
    return _with_endings(keys, _Found(token.value, at + 1, shape=token.shape))


def _is_slash(token: Token) -> bool:
    return token.key == "/" and not token.spaced


def _from_words(keys: list[str], at: int) -> _Found | None:
    if keys[at] in ("half", "quarter") or (keys[at] in PART and keys[at + 1] == "of"):
        return _with_endings(keys, _Found(Fraction(1, PART[keys[at]]), at + 1, shape="fraction"))
    if keys[at] in MULTIPLES:
        return _with_endings(keys, _Found(1, at))
    if keys[at] == "a" and keys[at + 1] not in PART and keys[at + 1] not in MULTIPLES:
        return None
    found = _Found(0, at) if keys[at] == "point" else _cardinal(keys, at)
    if found and keys[found.end] == "point":
        places = ""
        end = found.end + 1
        while SMALL.get(keys[end], 10) < 10 and len(places) < _CHUNK:
            places, end = places + str(SMALL[keys[end]]), end + 1
        if not places:
            return None
        found = _Found(found.value + Fraction(int(places), 10 ** len(places)), end, shape="decimal")
    return found and _with_endings(keys, found)


def _with_endings(keys: list[str], found: _Found) -> _Found:
    value, at = found.value, found.end
    if not found.shape:
        if keys[at] in PARTS or (value == 1 and keys[at] in PART):
            if found.parts:  # "two hundred and three tenths" can be split in two places
                return found
            share = Fraction(value, PARTS.get(keys[at]) or PART[keys[at]])
            found = _Found(share, at + 1, shape="fraction")
        elif keys[at] == "and" and value < 1000 and (count := _below_hundred(keys, at + 1)):
            size = PARTS.get(keys[count.end]) or PART.get(keys[count.end])
            if size and count.value < size and keys[count.end + 1] != "of":
                share = Fraction(count.value, size)
                found = _Found(value + share, count.end + 1, (value, share), "mixed")
    for _ in range(2):  # as in "3 hundred thousand"
        if keys[found.end] in MULTIPLES:
            found = _Found(found.value * MULTIPLES[keys[found.end]], found.end + 1, shape="scaled")
    return found


def _cardinal(keys: list[str], at: int) -> _Found | None:
    found = None
    ceiling = 10**15
    while True:
        joined = found is not None and keys[at] == "and"
        if not (group := _below_thousand(keys, at + joined)):
            return found
        scale = SCALES.get(keys[group.end], 1)
        if group.value * scale >= ceiling or (found and keys[group.end] in PARTS | PART):
            return found
        before, value = found.value if found else 0, group.value * scale
        parts: tuple[int | Fraction, ...] = (before, value) if joined else ()
        if group.parts:
            parts = (before + group.parts[0], group.parts[1]) if scale == 1 else ()
        at, ceiling = group.end + (scale > 1), scale
        found = _Found(before + value, at, parts)
        if scale == 1:
            return found


def _below_thousand(keys: list[str], at: int) -> _Found | None:
    found = _below_hundred(keys, at)
    if not found or keys[found.end] != "hundred":
        return found
    hundreds, at = found.value * 100, found.end + 1
    joined = keys[at] == "and"
    rest = _below_hundred(keys, at + joined)
    if not rest or keys[at + joined] == "a" or keys[rest.end] == "hundred":
        return _Found(hundreds, at)
    return _Found(hundreds + rest.value, rest.end, (hundreds, rest.value) if joined else ())


def _below_hundred(keys: list[str], at: int) -> _Found | None:
    if keys[at] in TENS:
        ones = SMALL.get(keys[at + 1], 0)
        return (
            _Found(TENS[keys[at]] + ones, at + 2)
            if 0 < ones < 10
            else _Found(TENS[keys[at]], at + 1)
        )
    if keys[at] == "a" and (keys[at + 1] in MULTIPLES or keys[at + 1] in PART):
        return _Found(1, at + 1)
    return _Found(SMALL[keys[at]], at + 1) if keys[at] in SMALL else None
