"""How much of the machine a model uses."""

import os
import sys
from typing import NamedTuple

from vfr_fast.errors import InvalidError


class Settings(NamedTuple):
    threads: int
    context: int

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            threads=_number("VFR_THREADS", _usable_cpus(), most=512),
            context=_number("VFR_CONTEXT", 4096, most=1 << 20),
        )


def _usable_cpus() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _number(variable: str, default: int, most: int) -> int:
    text = os.environ.get(variable, "").strip()
    if not text:
        return min(default, most)
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise InvalidError(f"{variable} must be a whole number from 1 to {most}, not {text!r}")
    return int(text)
