"""The positions of places that go by other labels than 1, 2, 3: weekdays and British floors."""

from collections.abc import Set

from vfr_fast.reading.ordering.meanings import NotUnderstoodError

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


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
