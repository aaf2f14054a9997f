"""The stated limits, and the deadline that covers one problem."""

from collections.abc import Callable
from time import monotonic

from vfr_fast.errors import InvalidError, LimitError

DEFAULT_TIMEOUT = 60.0
DEFAULT_MAX_TOKENS = 512
MAX_ENTITIES = 10_000_000
MAX_NESTING = 64
MAX_PREFERENCES = 1_000_000
MAX_WEIGHT = 1_000_000_000
MAX_PROBLEM_CHARACTERS = 200_000
MAX_PROGRAM_CHARACTERS = 200_000_000

# A small machine needs minutes to run a model, and the solver's limit should not have to allow it.
MODEL_TIME_FACTOR = 10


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

    def error(self) -> LimitError:
        return LimitError(
            "time",
            f"the time limit of {self.timeout:g} seconds was reached",
            "raise it with --timeout or timeout=",
        )
