"""The deadline that covers one problem, and the limits that several stages share.

docs/limits.md lists every limit.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from time import monotonic
from typing import Any, TypeVar

from vfr_fast.errors import InvalidError, LimitError

DEFAULT_TIMEOUT = 60.0
DEFAULT_MAX_TOKENS = 512
MAX_ENTITIES = 10_000_000
MAX_NESTING = 64
MAX_PREFERENCES = 1_000_000
MAX_WEIGHT = 1_000_000_000
MAX_PROBLEM_CHARACTERS = 200_000
MAX_PROGRAM_CHARACTERS = 200_000_000
MAX_FILE_CHARACTERS = 100_000_000  # Of a file that `learn` or `eval` holds whole.
MAX_ROWS = 100_000_000  # Of the arrays given to `Program.from_arrays`.

# A small machine needs minutes to run a model, and the solver's limit should not have to allow it.
MODEL_TIME_FACTOR = 10

# A text this short is read in a moment, and loading its reader may take longer.
_LONGEST_UNTIMED = 2_000

Item = TypeVar("Item")

# Readers are functions of a text alone, so their deadline does not travel as an argument.
_reading: ContextVar["Deadline | None"] = ContextVar("reading", default=None)


class Deadline:
    """The moment at which work on one problem stops. `timeout` may be `math.inf`."""

    __slots__ = ("_end", "timeout")

    def __init__(self, timeout: float = DEFAULT_TIMEOUT) -> None:
        if not timeout > 0:
            raise InvalidError(f"the timeout must be a positive number of seconds, not {timeout}")
        self.timeout = timeout
        self._end = monotonic() + timeout

    def remaining(self) -> float:
        """The seconds left; raises LimitError once there are none."""
        seconds = self._end - monotonic()
        if seconds <= 0:
            raise self.error()
        return seconds

    def pause(self) -> Callable[[], "Deadline"]:
        """For work that is put off: a function that gives a deadline with the time left now."""
        seconds = self._end - monotonic()

        def resume() -> Deadline:
            later = Deadline(self.timeout)
            later._end = monotonic() + seconds
            return later

        return resume

    def read(self, reader: Callable[..., Item], text: str, *more: Any) -> Item:
        """Calls a reader or parser, which `check_time` and `in_time` then stop at this deadline.

        A short text is read off the clock.
        """
        if len(text) <= _LONGEST_UNTIMED:
            left = self._end - monotonic()
            found = reader(text, *more)
            self._end = monotonic() + left
            return found
        outer = _reading.set(self)
        try:
            return reader(text, *more)
        finally:
            _reading.reset(outer)

    def error(self) -> LimitError:
        return LimitError(
            "time",
            f"the time limit of {self.timeout:g} seconds was reached",
            "raise it with --timeout or timeout=",
        )


def check_time() -> None:
    """Raises LimitError if this is within `Deadline.read` and its time is up."""
    if deadline := _reading.get():
        deadline.remaining()


def in_time(items: Iterable[Item]) -> Iterable[Item]:
    """The items, with `check_time` before each. Outside `Deadline.read` it adds nothing."""
    deadline = _reading.get()
    return items if deadline is None else _until(deadline, items)


def _until(deadline: Deadline, items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        deadline.remaining()
        yield item


def out_of_memory() -> LimitError:
    message = "the system has no more memory to give"
    return LimitError("memory", message, "free some, or split the problem")
