"""Text to tokens: symbols, runs of digits, and the longest phrases of the lexicon."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from vfr_fast.limits import in_time
from vfr_fast.reading.maths.lexicon import (
    NUMBER_WORDS,
    OPENINGS,
    PHRASES,
    SYMBOLS,
    UNITS,
    VOCABULARY,
)

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉"
_VULGAR = "¼½¾⅐-⅞"
_LETTER = rf"[^\W\d_{_RAISED}{_LOWERED}{_VULGAR}]"
_TOKEN = re.compile(
    rf"""
    (?P<gap>(?:[^\S\n\r\u2028]|[\ufeff\u200b\ufe0f\U0001f600-\U0001f64f👍🤔"“”`]|&(?==)
        |\\[ ,;!()\[\]]|(?i:(?<=root|zero)|(?<=value)|(?<=answer|number)|(?<=solution))\(s\)
        |\\(?:left|right|displaystyle|q?quad)\b|\\(?:begin|end)\{{(?:cases|align(?:ed)?\*?)\}})+)
    |(?P<ordinal>\d{{1,4}}(?i:st|nd|rd|th)\b)
    |(?P<digits>\d{{1,3}}(?:(?:[ _\u00a0\u2009\u202f]|\\,|\{{,\}})\d{{3}}){{1,20}}+
            (?![\d/])(?:\.\d+)?
        |(?:\d|(?<![\w.)])\.(?=\d))(?:\d|[.,](?=\d))*+(?:[eE][-+−]?\d+)?)
    |(?P<word>{_LETTER}+(?:['’](?:(?<={_LETTER}{{2}}.)s|(?<=[iI].)(?:m|d|ve)|(?<=n.)t)\b)?)
    |(?P<raised>[{_RAISED}]+)
    |(?P<subscript>[{_LOWERED}]+|(?<={_LETTER})_(?:\d+|{_LETTER}+|\{{\w+\}}))
    |(?P<vulgar>[{_VULGAR}])
    |(?P<blank>_+)
    |(?P<symbol>\\[a-zA-Z]+|\\[\\%*$]|\*\*|[=<>!]=|\.\.+|.|\n)
    """,
    re.VERBOSE,
)
_GREEK = re.compile(r"\\(alpha|beta|gamma|delta|theta|lambda|mu|phi|omega)")


@dataclass(slots=True)
class Token:
    """`key` is the lexicon's, "#" for a number, "word" for an unknown word, or "name".

    `parts` are the numbers that a number could also be a list of, as 100,200 could.
    """

    key: str
    text: str
    start: int
    end: int
    spaced: bool
    value: int | Fraction = 0
    parts: tuple[int | Fraction, ...] = ()
    shape: str = ""


def scan(text: str, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    spaced = True
    for match in in_time(_TOKEN.finditer(text, start, end)):
        kind, spelling = match.lastgroup or "", match[0]
        if kind == "gap":
            spaced = True
            continue
        if kind == "word":
            kind = SYMBOLS.get(spelling, "word")
        elif kind == "symbol":
            kind = _symbol_key(spelling)
        elif kind in ("raised", "subscript", "vulgar"):
            spelling = unicodedata.normalize("NFKC", spelling)
        tokens.append(Token(kind, spelling, match.start(), match.end(), spaced))
        spaced = kind == "\n"
    return _with_phrases(_without_hyphens(tokens))


def _symbol_key(spelling: str) -> str:
    if spelling.startswith(".."):
        return "..."
    if spelling.lstrip("\\") in UNITS:
        return "unit"
    return "word" if _GREEK.fullmatch(spelling) else SYMBOLS.get(spelling, spelling)


def _without_hyphens(tokens: list[Token]) -> list[Token]:
    """The hyphen of "forty-six" or "step-by-step" is no minus."""

    def is_hyphen(at: int) -> bool:
        if not 0 < at < len(tokens) - 1 or tokens[at].spaced or tokens[at + 1].spaced:
            return False
        words = tokens[at - 1].text.lower(), tokens[at + 1].text.lower()
        return all(len(word) > 1 and word in VOCABULARY for word in words)

    return [token for at, token in enumerate(tokens) if token.key != "-" or not is_hyphen(at)]


def _with_phrases(tokens: list[Token]) -> list[Token]:
    words = [token.text.lower().replace("’", "'") for token in tokens]
    merged = []
    at = 0
    while at < len(tokens):
        token, length, tried = tokens[at], 1, 1
        if words[at] in NUMBER_WORDS:
            token.key = words[at]
        elif words[at] in UNITS:
            token.key = "unit"
        while at + tried <= len(words) and (phrase := tuple(words[at : at + tried])) in OPENINGS:
            if phrase in PHRASES:
                token.key, length = PHRASES[phrase], tried
            tried += 1
        if length > 1:
            token.text, token.end = " ".join(words[at : at + length]), tokens[at + length - 1].end
        merged.append(token)
        at += length
    return merged
