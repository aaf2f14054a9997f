"""The exceptions that a caller may meet."""

import difflib
from collections.abc import Iterable
from itertools import islice

# Comparing a typo with a million names would take longer than solving them.
_MOST_CANDIDATES = 5_000


class VfrError(Exception):
    """The base of every error that this package raises on purpose."""


class InvalidError(VfrError):
    """The input or the program is ill-formed. Lines and columns count from 1."""

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        suggestion: str | None = None,
    ) -> None:
        super().__init__(message, line, column, suggestion)
        self.message = message
        self.line = line
        self.column = column
        self.suggestion = suggestion

    @classmethod
    def at(
        cls, source: str | None, offset: int | None, message: str, suggestion: str | None = None
    ) -> "InvalidError":
        """The error at a character offset of `source`, or without a place if either is unknown."""
        if source is None or offset is None:
            return cls(message, suggestion=suggestion)
        line = source.count("\n", 0, offset) + 1
        return cls(message, line, offset - source.rfind("\n", 0, offset), suggestion)

    def __str__(self) -> str:
        column = f", column {self.column}" if self.column else ""
        place = f"line {self.line}{column}: " if self.line else ""
        return place + self.message + (f"; {self.suggestion}" if self.suggestion else "")


class LimitError(VfrError):
    """A stated limit was reached. `limit` is `time`, `size` or `memory`."""

    def __init__(self, limit: str, message: str, remedy: str) -> None:
        super().__init__(limit, message, remedy)
        self.limit = limit
        self.message = message
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.message}; {self.remedy}"


class ModelError(VfrError):
    """A model, or the extra that runs it, is missing or broken. One line says what to run."""


class VerificationError(VfrError):
    """The verifier rejected a solver's work. That is a bug in this package, never an answer."""


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    """A suggestion naming the known word closest to a mistyped one."""
    spellings = {name.casefold(): name for name in islice(known, _MOST_CANDIDATES)}
    close = difflib.get_close_matches(word.casefold(), spellings, n=1)
    return f"did you mean {spellings[close[0]]!r}?" if close else None
