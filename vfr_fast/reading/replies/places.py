"""An order that states each name's place, as a numbered list or a table of two columns does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vfr_fast.errors import InvalidError
from vfr_fast.limits import in_time
from vfr_fast.reading.replies.marks import ORDINALS, Speller, plain

_CUT = re.compile(r"[\r\n,;|\t>→():=]| [-–—]+ |(?<=\d)\.\s|\band\b")
_PLACE = re.compile(r"(?:position |place |#)?(\w{1,9}?)(?:(?<=\d)(?:st|nd|rd|th))?(?: place)?")


class Placed(NamedTuple):
    """`alone` if the text has no more than a heading besides."""

    names: list[str]
    places: list[int]
    alone: bool

    def in_order(self) -> list[str]:
        if len(set(self.places)) == 1:  # Markdown lets every item be "1."
            return self.names
        if max(self.places) > len(self.places) + 1:  # Ages or scores, and no places.
            return self.names
        start = min(*self.places, 1)
        if sorted(self.places) != list(range(start, start + len(self.places))):
            raise InvalidError(f"the places are not numbered from 1 to {len(self.places)}")
        return [name for _, name in sorted(zip(self.places, self.names, strict=True))]


def placed_lists(text: str, spell: Speller) -> Iterator[Placed]:
    """Each run of two pairs or more, all with the place first or all with the name first."""
    pieces = [piece for piece in _CUT.split(text) if piece.strip(" -*")]
    words = [piece.strip().removeprefix("- ") for piece in pieces]
    kinds = "".join(
        "n" if spell.knows(w) else "." if place(w) is None else "p" for w in in_time(words)
    )
    after_heading = kinds.lstrip(".")
    for run in re.finditer("(?:pn){2,}|(?:np){2,}", kinds):
        pairs = list(zip(words[slice(*run.span())], run[0], strict=True))
        yield Placed(
            [spell(word) for word, kind in pairs if kind == "n"],
            [place(word) or 0 for word, kind in pairs if kind == "p"],
            after_heading == run[0],
        )


def place(word: str) -> int | None:
    found = _PLACE.fullmatch(plain(word))
    if found and found[1] in ORDINALS:
        return ORDINALS.index(found[1]) + 1
    return int(found[1]) if found and found[1].isdecimal() else None
