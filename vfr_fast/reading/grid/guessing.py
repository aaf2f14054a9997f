"""The last resort for a clue of no known form that names two values and one clear relation."""

import re
from dataclasses import replace

from vfr_fast.reading.grid.puzzle import Puzzle, Value
from vfr_fast.reading.grid.sketch import Sketch, Symbol

_FILLERS = frozenset(",&+;s")
_LEADING_ELSEWHERE = re.compile(r", wh|\b(?:shares?|common|but|(?:far|away) from|other side)\b")
_ENDS = frozenset({"end", "ends", "edge", "edges", "extremity", "extremities", "outermost"})


def gist_of(sketch: Sketch, puzzle: Puzzle) -> Sketch | None:
    """The sketch with the symbols of the plainest clue that has the same parts."""
    symbols = [symbol for symbol in sketch.symbols if symbol.mark not in _FILLERS]
    values = [symbol for symbol in symbols if isinstance(symbol.value, Value)]
    if _LEADING_ELSEWHERE.search(" ".join(sketch.words(0))):
        return None
    gist = None
    if len(values) == 2 and sketch.marks.count("M") == 2:
        gist = _of_two(symbols, *values)
    elif len(values) == 1 and puzzle.row:
        gist = _at_an_end(sketch, symbols, puzzle.width)
    return None if gist is None else replace(sketch, symbols=gist)


def _of_two(symbols: list[Symbol], a: Symbol, b: Symbol) -> list[Symbol] | None:
    marks = "".join(symbol.mark for symbol in symbols)

    def those(wanted: str) -> list[Symbol]:
        return [symbol for symbol in symbols if symbol.mark in wanted]

    if re.fullmatch("0MM|iMt?M", marks):
        return [a, *([] if marks[0] == "i" else [Symbol("!", None, 0, 0)]), b]
    if re.fullmatch("M!?[dA]*[RL][dA]*M|M[dA]*AM[dA]*L|M[RL]M[dA]+", marks):
        direct = [Symbol("d", None, 0, 0)] if those("dA") else []
        return [a, *those("!"), *direct, those("RL")[0]._replace(mark="R"), b]
    rest = marks.replace("M", "")
    if re.fullmatch("!?[dA]*A[dA]*", rest):
        return [a, *those("!"), those("A")[0], b]
    if re.fullmatch("!?(?:q?#[BZp]+|[BZp]+q?#[BZp]*)", rest) and len(those("p")) in (
        0,
        len(those("BZp")),
    ):
        return [a, Symbol("&", None, 0, 0), b, *those("!q#"), those("BZp")[0]]
    return None


def _at_an_end(sketch: Sketch, symbols: list[Symbol], width: int) -> list[Symbol] | None:
    ends = frozenset({1, width})
    marks = "".join(symbol.mark for symbol in symbols if symbol.value != ends)
    if not re.fullmatch("M!?e?(?:o2)?", marks) or _ENDS.isdisjoint(sketch.words(0)):
        return None
    subject = [
        symbol for symbol in symbols if symbol.mark == "!" or isinstance(symbol.value, Value)
    ]
    return [*subject, Symbol("M", ends, 0, 0)]
