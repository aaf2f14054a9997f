"""A problem as the readers get it, and the way back to the places in the user's own text."""

from bisect import bisect_left, bisect_right
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from vfr_fast.inputs.characters import Edit, character_edits
from vfr_fast.inputs.pages import column_edits, mark_edits, wrap_edits

# Where a replacement starts and ends, and where what it replaced did.
_Change: TypeAlias = tuple[int, int, int, int]

_STEPS = (character_edits, column_edits, mark_edits)


class Tidied(NamedTuple):
    text: str
    typed: str
    steps: tuple[list[_Change], ...] = ()

    def place(self, start: int, end: int) -> tuple[int, int]:
        """The stretch of `typed` that a stretch of `text` came from."""
        for changes in reversed(self.steps):
            if at := bisect_right(changes, start, key=itemgetter(0)):
                _, stop, old_start, old_stop = changes[at - 1]
                start = old_start if start < stop else old_stop + start - stop
            if at := bisect_left(changes, end, key=itemgetter(0)):
                _, stop, _, old_stop = changes[at - 1]
                end = old_stop + max(end - stop, 0)
        return start, max(start, end)


def tidy(typed: str, unwrap: bool = True) -> Tidied:
    if typed.isascii() and typed.isprintable() and not typed.endswith((",", ";")):
        return Tidied(typed, typed)
    text, steps = typed, []
    for step in (*_STEPS, wrap_edits) if unwrap else _STEPS:
        if edits := list(step(text)):
            text, changes = _edited(text, edits)
            steps.append(changes)
    return Tidied(text, typed, tuple(steps))


def _edited(text: str, edits: list[Edit]) -> tuple[str, list[_Change]]:
    pieces: list[str] = []
    changes = []
    at = size = 0
    for start, end, replacement in edits:
        pieces += text[at:start], replacement
        size += start - at + len(replacement)
        changes.append((size - len(replacement), size, start, end))
        at = end
    return "".join(pieces) + text[at:], changes
