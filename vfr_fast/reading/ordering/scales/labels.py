"""Words whose meaning depends on the rest of the text: weekdays, floors, "lighter"."""

from collections.abc import Set

from vfr_fast.reading.ordering.meanings import NotUnderstoodError
from vfr_fast.reading.ordering.words.vocabulary import Pole

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

# For a scale: words that show it to stand for another, words that show it does not, and the end
# of that other scale which its first end then means.
OTHER_SENSES = {
    "weight": ({"darker", "darkest", "paler"}, {"heavier", "heaviest"}, Pole("brightness", False)),
    "heat": ({"spicier", "spiciest", "milder", "mildest"}, {"colder"}, Pole("spiciness", True)),
    "difficulty": ({"louder", "loudest"}, {"easier", "harder"}, Pole("loudness", False)),
    "spiciness": ({"stronger", "strongest"}, {"spicier", "hotter"}, Pole("strength", True)),
}


def in_context(pole: Pole, words: Set[str]) -> Pole:
    """Beside "darker", "lighter" is not about weight."""
    cues, counter_cues, first = OTHER_SENSES[pole.scale]
    if words.isdisjoint(cues) or not words.isdisjoint(counter_cues):
        return pole
    return first if pole.first else first.opposite()


def position_of_day(day: str, words: Set[str], size: int) -> int:
    """The days that the text names must span just one day for each entity."""
    named = [number for number, name in enumerate(DAYS) if name in words]
    if day not in words or named[-1] - named[0] + 1 != size:
        raise NotUnderstoodError("it is not clear which days there are")
    return DAYS.index(day) - named[0] + 1


def floor_of_ordinal(ordinal: int, words: Set[str], has_numbering: bool) -> tuple[int, str]:
    """The number of a floor, and any doubt. In British use, the first is not the lowest."""
    is_numbered = "1" in words or "numbered" in words
    if "ground" in words and not is_numbered:
        return ordinal + 1, "the first floor was taken to be above the ground floor"
    is_clear = is_numbered or has_numbering
    return ordinal, "" if is_clear else "the first floor was taken to be the lowest"
