"""The token classes that a router's DFAs read, as plain data."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from vfr_fast._core import route as core
from vfr_fast.errors import InvalidError, did_you_mean

# In the order of vfr_token_shape.
SHAPES = (
    *("word", "opening", "name", "letter", "capital", "code"),
    *("number", "ordinal", "term", "time", "cells"),
    *("operator", "equals", "comparison", "open", "close", "percent", "currency"),
    *("comma", "colon", "stop", "question", "quote", "option", "bullet", "line", "symbol"),
)
MAX_NAME_CHARACTERS = 32
_KEEP = {"all": core.KEEP_ALL, "collapse": core.KEEP_ONE_OF_A_RUN, "none": 0}


class TokenClass(NamedTuple):
    """Each list is one string, with white space between its entries.

    A listed word beats a suffix, which beats a shape. `keep` is "all", "collapse" (one of each
    run), "none", or how many of a text's first tokens of this class are kept.
    """

    name: str
    shapes: str = ""
    words: str = ""
    suffixes: str = ""
    keep: str | int = "all"


class Token(NamedTuple):
    text: str
    shape: str
    token_class: str | None
    kept: bool


class Alphabet:
    """Classes are numbered in the order given. A token that is in none is passed over."""

    def __init__(self, classes: Iterable[TokenClass], cut: int = 15) -> None:
        self.classes = tuple(map(_tidied, classes))
        self.names = tuple(each.name for each in self.classes)
        self.cut = cut
        if not 1 <= len(self.classes) <= core.MAX_CLASSES:
            raise InvalidError(f"an alphabet has from 1 to {core.MAX_CLASSES} classes")
        if type(cut) is not int or not 1 <= cut <= core.MAX_CUT:
            raise InvalidError(f"the cut must be a whole number from 1 to {core.MAX_CUT}")
        _require_distinct("class", self.names)
        lists = [
            (each.words.encode(), each.suffixes.encode(), _kept_count(each))
            for each in self.classes
        ]
        self.packed = lists, _shape_classes(self.classes), cut
        try:
            self._matcher = core.Matcher(*self.packed, [], ("",))
        except ValueError:
            _check_entries("word", [each.words for each in self.classes], core.MAX_WORD_BYTES)
            suffixes = [each.suffixes for each in self.classes]
            _check_entries("suffix", suffixes, core.MAX_SUFFIX_BYTES)
            raise InvalidError("there are too many words, or two spellings of one") from None

    def __len__(self) -> int:
        return len(self.classes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alphabet) and (self.classes, self.cut) == (
            other.classes,
            other.cut,
        )

    def __hash__(self) -> int:
        return hash((self.names, self.cut))

    def __reduce__(self) -> tuple[type["Alphabet"], tuple[tuple[TokenClass, ...], int]]:
        return Alphabet, (self.classes, self.cut)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Alphabet":
        """From `cut` and `classes`, a list with the fields of a TokenClass for each."""
        return cls(map(_token_class, fields["classes"]), fields["cut"])

    def to_dict(self) -> dict[str, Any]:
        classes = [
            {field: value for field, value in each._asdict().items() if value != ""}
            for each in self.classes
        ]
        return {"cut": self.cut, "classes": classes}

    def classes_of(self, text: str) -> tuple[int, ...]:
        """What the DFAs are given: the numbers of the kept tokens' classes, up to the cut."""
        return self._matcher._classes(text)

    def tokens_of(self, text: str) -> list[Token]:
        """Every token up to the cut, kept or not."""
        names = dict(enumerate(self.names))
        return [
            Token(spelling, SHAPES[shape], names.get(number), kept)
            for spelling, shape, number, kept in self._matcher._tokens(text)
        ]


def _token_class(fields: Any) -> TokenClass:
    if not isinstance(fields, dict) or "name" not in fields:
        raise InvalidError("each class must be an object with a name")
    if unknown := fields.keys() - TokenClass._fields:
        raise InvalidError(f"a class has an unknown field, {min(unknown)[:40]!r}")
    return TokenClass(**fields)


def _tidied(given: TokenClass) -> TokenClass:
    name, *lists, keep = given
    if not (isinstance(name, str) and 0 < len(name) <= MAX_NAME_CHARACTERS and name.isprintable()):
        raise InvalidError(
            f"a class's name is from 1 to {MAX_NAME_CHARACTERS} printable characters"
        )
    if not all(isinstance(entries, str) for entries in lists):
        raise InvalidError(f"class {name}: shapes, words and suffixes are each one string")
    shapes, words, suffixes = (" ".join(entries.split()) for entries in lists)
    if not (words + suffixes).isprintable():
        raise InvalidError(f"class {name}: a word or suffix has an unprintable character")
    return TokenClass(name, shapes, words, suffixes, keep)


def _kept_count(token_class: TokenClass) -> int:
    keep = token_class.keep
    if isinstance(keep, str) and keep in _KEEP:
        return _KEEP[keep]
    if type(keep) is int and 0 <= keep <= core.MAX_CUT:
        return keep
    choices = f"all, collapse, none or a count up to {core.MAX_CUT}"
    raise InvalidError(f"class {token_class.name}: keep must be {choices}")


def _shape_classes(classes: tuple[TokenClass, ...]) -> bytes:
    pairs = [(shape, n) for n, each in enumerate(classes) for shape in each.shapes.split()]
    _require_distinct("shape", [shape for shape, _ in pairs])
    for shape, _ in pairs:
        if shape not in SHAPES:
            hint = did_you_mean(shape[:40], SHAPES)
            raise InvalidError(f"unknown shape {shape[:40]!r}", suggestion=hint)
    numbers = dict(pairs)
    return bytes(numbers.get(shape, core.NO_CLASS) for shape in SHAPES)


def _check_entries(what: str, lists: list[str], most_bytes: int) -> None:
    entries = " ".join(lists).lower().replace("’", "'").split()
    for entry in entries:
        if len(entry.encode()) > most_bytes:
            raise InvalidError(f"the {what} {entry[:40]!r} is longer than {most_bytes} bytes")
    _require_distinct(what, entries)


def _require_distinct(what: str, entries: Iterable[str]) -> None:
    seen = set()
    for entry in entries:
        if entry in seen:
            raise InvalidError(f"the {what} {entry[:40]!r} is listed twice")
        seen.add(entry)
