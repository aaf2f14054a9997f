"""Which end of each scale has more of what it measures."""

from vfr_fast.reading.ordering.vocabulary import LEXICON, Pole

HIGHEST = Pole("vertical", False)

_MORE_COMES_LAST = frozenset({"vertical", "difficulty", "distance"}).union(
    pole.scale for pole in LEXICON.values("MEASURES").values() if not pole.first
)


def more_of(scale: str) -> Pole:
    return Pole(scale, scale not in _MORE_COMES_LAST)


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
