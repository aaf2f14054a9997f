"""Phrases that name positions in the row: "house 3", "the second from the right", "an end"."""

import re
from typing import NamedTuple

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.puzzle import Row, UnreadError
from vfr_fast.reading.grid.tokens import Token

# A phrase is matched with "P" for a noun of place, "3" for a number and "3th" for an ordinal.
_END = rf"(?P<end>{'|'.join(v.ENDS)})"
_ROWS = "row|line|queue|street|bench|corridor|hall|hallway|road|block|terrace|train"
_OF_ROW = rf"(?: (?:of|in) the (?:{_ROWS}))?"
_FROM = rf"(?: (?:from|on) the (?:far )?(?:{_END}|(?P<back>end|last))(?: end)?)?"
_PATTERNS = {
    "numbered": r"(?:P (?:is )?(?:number |numbered |no |# )?|number |# )(?P<n>\d+)(?!th)",
    "several": r"(?:1 of the )?(?:(?P<back>last)|1th) (?P<n>\d+) P",
    "backward": r"(?:(?P<n>\d+)th (?:to |from )?last|next to last|penultimate|last but 1)(?: P)?",
    "counted": rf"(?P<n>\d+)th(?: P)?{_FROM}",
    "ends": r"(?:(?:1|either|neither) of the (?:2 )?(?:far |extreme |very )?"
    r"(?:ends|end P|extremes|edges)"
    r"|(?:either|neither|an|1) (?:far |extreme )?(?:end|edge)"
    r"|the (?:2 |very |far )?ends|opposite ends|an end P)",
    "outermost": rf"(?:(?:far|extreme|very|farthest|furthest) (?:to the |on the )?)?{_END}"
    r"(?P<most>most|ernmost| most| end| hand end| edge)?(?P<noun> P)?",
    "winner": r"won the race",
    "last": r"(?:last(?! name| night| week| year| month)(?: P)?|final P)",
    "middle": r"(?:middle|center|centre|central)(?: P)?",
    "parity": r"(?P<parity>odd|even)(?: numbered)?(?: P)?(?: number)?",
    "end": r"the (?:very |far )?end",
}
_PHRASES = [(kind, re.compile(rf"{each}{_OF_ROW}(?!\S)")) for kind, each in _PATTERNS.items()]
_OPENERS = frozenset(
    """number # next penultimate last either neither an the opposite
    far extreme very farthest furthest
    final won middle center centre central odd even""".split()  # noqa: SIM905
) | {end + most for end in v.ENDS for most in ("", "most", "ernmost")}
_LONGEST = 10


class Place(NamedTuple):
    stop: int
    positions: frozenset[int]
    sure: bool = True


def place_at(tokens: list[Token], start: int, row: Row, width: int) -> Place | None:
    first = tokens[start]
    if first.word not in _OPENERS and first.word not in v.PLACES and first.number is None:
        return None
    shape = shape_of(tokens[start : start + _LONGEST])
    for kind, phrase in _PHRASES:
        if match := phrase.match(shape):
            stop = start + match[0].count(" ") + 1
            if found := _positions(kind, match, row, width):
                positions, sure = found
                if not positions <= set(range(1, width + 1)):
                    raise UnreadError(f"the positions run from 1 to {width}")
                nouns = {token.key for token in tokens[start:stop] if token.word in v.PLACES}
                is_foreign = bool(row.nouns) and bool(nouns & v.STOREYS - row.nouns)
                return Place(stop, frozenset(positions), sure and not is_foreign)
    return None


def shape_of(tokens: list[Token]) -> str:
    return " ".join(map(_shape, tokens))


def _shape(token: Token) -> str:
    if token.number is not None:
        return token.key + ("th" if token.form == "ordinal" else "")
    return "P" if token.word in v.PLACES else token.word


def _positions(
    kind: str, match: re.Match[str], row: Row, width: int
) -> tuple[set[int], bool] | None:
    parts = match.groupdict()
    number = int(parts.get("n") or (2 if kind == "backward" else 1))
    backward, sure = kind in ("backward", "last") or bool(parts.get("back")), True
    if end := parts.get("end"):
        sense, side = v.ENDS[end]
        # A bare "left" is a direction, and a bare "top" an end.
        if kind == "outermost" and match[0] == end and sense not in ("vertical", "lead"):
            return None
        if match[0] in ("ground", "head") or (match[0] == "front" and "front of" in match.string):
            return None
        sign, sure = row.sign(sense)
        backward = sign * side > 0
        if end == "ground":  # It may be floor 0 or floor 1.
            sure = sense in row.signs
    if kind == "ends":
        return set(range(2, width)) if match[0].startswith("neither") else {1, width}, True
    if kind == "several":
        count = min(number, width + 1)  # One too many is enough to be refused.
        return {width - at if backward else at + 1 for at in range(count)}, True
    if kind == "end":
        return ({width} if re.search("line|queue", match[0]) else {1, width}), False
    if kind == "middle":
        return {(width + 1) // 2, width // 2 + 1}, width % 2 == 1
    if kind == "parity":
        return set(range(1 if parts["parity"] == "odd" else 2, width + 1, 2)), True
    return {width + 1 - number if backward else number}, sure
