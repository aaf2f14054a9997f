from array import array
from collections.abc import Iterable

MAX_CLASSES: int
MAX_CUT: int
MAX_STATES: int
MAX_WORD_BYTES: int
MAX_SUFFIX_BYTES: int
NO_CLASS: int
KEEP_ALL: int
KEEP_ONE_OF_A_RUN: int

class Matcher:
    def __init__(
        self,
        classes: list[tuple[bytes, bytes, int]],
        shapes: bytes,
        cut: int,
        dfas: list[tuple[array[int], bytes]],
        labels: tuple[str, ...],
    ) -> None:
        """A class is its words, its suffixes and how many to keep; a DFA its table and flags."""

    def route(self, text: str, /) -> str: ...
    def route_many(self, texts: Iterable[str], /) -> list[str]: ...
    def _classes(self, text: str) -> tuple[int, ...]: ...
    def _tokens(self, text: str) -> list[tuple[str, int, int, bool]]:
        """The spelling, shape and class of each token, and whether it is kept."""
