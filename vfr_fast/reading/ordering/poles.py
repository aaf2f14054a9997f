"""Which end of each scale has more of what it measures, and which words are opposites."""

from functools import cache
from pathlib import Path

from vfr_fast.reading.english.lexicon import read_vocabulary
from vfr_fast.reading.ordering.vocabulary import LEXICON, Pole, own_scale

HIGHEST = Pole("vertical", False)

_MORE_COMES_LAST = frozenset({"vertical", "difficulty", "distance"}).union(
    pole.scale for pole in LEXICON.values("MEASURES").values() if not pole.first
)


def more_of(scale: str) -> Pole:
    return Pole(scale, scale not in _MORE_COMES_LAST)


def points_alike(one: str, other: str) -> bool | None:
    """Whether two scales of one family start at the same end; None if they are of none."""
    return next((f[one] == f[other] for f in _families() if one in f and other in f), None)


@cache
def _families() -> list[dict[str, int]]:
    rows = read_vocabulary(Path(__file__).with_name("opposites.toml"))["families"]
    return [
        {
            word[1:] if word[0] == "=" else own_scale(word).scale: side
            for side, words in enumerate(row.split("/"))
            for word in words.split()
        }
        for row in rows
    ]


# Words that put a text in a building or a stack, where counting starts at the bottom.
STACKED = frozenset({
    "floor", "floors", "storey", "storeys", "level", "levels", "shelf", "shelves", "stack",
    "stacked", "pile", "piled", "layer", "layers", "flat", "flats", "lives", "live",
    "upstairs", "downstairs", "bunk", "building",
})  # fmt: skip
# In a race, to start first is not to finish first.
RACING = frozenset({
    "race", "races", "raced", "racing", "runner", "runners", "marathon", "sprint", "lap", "beat",
    "won",
})  # fmt: skip
