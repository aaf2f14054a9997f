"""Rewords a clue's idioms, and finds its asides, so that the grammar needs fewer forms."""

import re

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.places import shape_of
from vfr_fast.reading.grid.tokens import Token, tokenize

_DIRECTLY = "(?:directly|immediately|just|immediate|direct)"
_SIDE = "(?:(?:to|on) the )?(?:left|right|before|after|above|below)"
_OUTER = "outer|outermost|outside"
_NOBODY = r"(?:no (?:other )?(?:P|1|person|people)|nobody(?: else)?|nothing)"
# Matched as in places.py, with "P" for a noun of place and digits for a number.
_WORDINGS = {
    r"(?:a single|just 1|only 1)(?= (?:P|person)\b)": "one",
    r"(?:can|is to) be found|can be seen": "is",
    r"(?:is|are) home to|(?:is|are) inhabited by": "is",
    rf"(?:either )?{_DIRECTLY} {_SIDE}(?: of)? or (?:{_DIRECTLY} )?{_SIDE}(?: of)?": "next to",
    rf"{_DIRECTLY} next(?= to| door)": "next",
    r"shares? a (?:wall|fence)(?: with)?": "adjoins",
    r"shares? (?:a|the|their)(?= P(?! number))": "same",
    rf"followed {_DIRECTLY} by": "directly followed by",
    rf"preceded {_DIRECTLY} by": "directly preceded by",
    r"the (?:very )?next P(?= after| to the| on the)": "directly",
    r"not stand(?= the)": "hates",
    r"(?<=^which )(?:1 )?of them": "person",
    r"shares? a neighbou?r": "common",
    rf"(?:1 of the|some) P(?= {_SIDE}\b)": "somewhere",
    r"(?<=\d )other(?= (?:P|people|person)\b)": "",
    r"(?:sits?|sitting|seated|stands?|standing) together": "adjacent",
    r"consecutively|1 after the other": "adjacent",
    rf"1 of the (?:2 )?(?:{_OUTER}|corner) P|an (?:{_OUTER}|edge) P": "an end",
    r"has (?:exactly )?2 neighbou?rs$": "is at neither end",
    r"has (?:a )?neighbou?rs? on (?:both|each) sides?$": "is at neither end",
    r"has (?:only|just|exactly) 1 neighbou?r$": "is at an end",
    r"(?<=\bthe )neighbou?r(?= (?:who|whose|that|with|in|from|named|called)\b)": "person",
    rf"(?:, )?with {_NOBODY} (?:in )?between(?: them)?$": ", zero houses between",
    rf"{_NOBODY}(?= (?:is |are |lives |sits |stands )?(?:in )?between)": "zero houses",
}
_PARAPHRASES = [
    (re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), tokenize(plain))
    for pattern, plain in _WORDINGS.items()
]
_ASIDE = re.compile(
    r"\( [^()]+ \)|, (?:i e|that is|meaning|so|but|though|although|with|not necessarily) .*"
)
_TURNING = re.compile(
    r"\b(?:from|count\w*|if|unless|except|not(?! necessarily)|never|or (?:else|vice)|revers\w+)\b"
    r"|^\( or\b"
)
_NOTHING_BETWEEN = re.compile(rf"{_NOBODY} (?:in )?between")
_NEAREST = re.compile(rf"\b(?:{_DIRECTLY}|next|adjacent|neighbou?rs?)\b")


def reworded(tokens: list[Token]) -> list[Token]:
    shape = shape_of(tokens)
    for pattern, plain in _PARAPHRASES:
        matches = list(pattern.finditer(shape))
        for match in reversed(matches):
            start, stop = _places_of(match)
            first, last = tokens[start].start, tokens[stop - 1].end
            new = [token._replace(start=first, end=last) for token in plain]
            tokens = [*tokens[:start], *new, *tokens[stop:]]
        shape = shape_of(tokens) if matches else shape
    return tokens


def aside_in(tokens: list[Token]) -> slice | None:
    """A remark in brackets or after a comma that is likely to say the clue again."""
    match = _ASIDE.search(shape_of(tokens))
    if match is None or _TURNING.search(match[0]):
        return None
    if not v.GRAVE.isdisjoint(set(match[0].split()) - v.REMARKING):
        return None
    if _NOTHING_BETWEEN.search(match[0]) and not _NEAREST.search(match.string[: match.start()]):
        return None
    return slice(*_places_of(match))


def _places_of(match: re.Match[str]) -> tuple[int, int]:
    start = match.string.count(" ", 0, match.start())
    return start, start + match[0].count(" ") + 1
