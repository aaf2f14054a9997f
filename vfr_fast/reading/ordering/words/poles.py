"""Which end of each scale has more of what it measures, and which words are opposites."""

from functools import cache
from pathlib import Path

from vfr_fast.reading.english.lexicon import read_vocabulary
from vfr_fast.reading.ordering.words.vocabulary import DIRECTIONS, LEXICON, Pole, own_scale

HIGHEST = Pole("vertical", False)

_MORE_COMES_LAST = frozenset({"vertical", "difficulty", "distance"}).union(
    pole.scale for pole in LEXICON.values("MEASURES").values() if not pole.first
)


def more_of(scale: str) -> Pole:
    return Pole(scale, scale not in _MORE_COMES_LAST)


def points_alike(one: str, other: str) -> bool | None:
    """Whether two scales of one family start at the same end; None if they are of none."""
    left, right = _known(one), _known(other)
    if left.scale == right.scale:
        return left.first == right.first
    for family in _families():
        if left.scale in family and right.scale in family:
            return (family[left.scale] == left.first) == (family[right.scale] == right.first)
    return None


def _known(scale: str) -> Pole:
    """Where a scale starts. "Less spicy" is on the vocabulary's scale of "spicier"."""
    if scale[1:] in DIRECTIONS:  # "More heat"
        return more_of(scale[1:])
    return _comparatives().get(scale) or Pole(scale, True)


@cache
def _comparatives() -> dict[str, Pole]:
    return {own_scale(w, "er").scale: pole for w, pole in LEXICON.values("COMPARATIVE").items()}


@cache
def _families() -> list[dict[str, bool]]:
    """For each scale of a family, whether it starts on the left of the "/"."""
    families = []
    for row in read_vocabulary(Path(__file__).with_name("opposites.toml"))["families"]:
        family: dict[str, bool] = {}
        for is_left, words in zip((True, False), row.split("/"), strict=True):
            for word in words.split():
                pole = _known(word[1:] if word[0] == "=" else own_scale(word).scale)
                family.setdefault(pole.scale, pole.first == is_left)
        families.append(family)
    return families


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
