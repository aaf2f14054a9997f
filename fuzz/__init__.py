"""Fuzzing of everything that parses text. docs/testing.md says how to run it.

A target is a module with a function `kinds`, which names each kind of input that it takes.
"""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple

TARGETS = ("programs", "english", "replies")

# Enough for a solver to start. A search that needs longer shows nothing about a parser.
TIMEOUT = 0.5


class Kind(NamedTuple):
    """`check` raises only for a fault of ours, whatever text it is given."""

    check: Callable[[str], object]
    seeds: Sequence[str]


def kinds_of(target: str) -> dict[str, Kind]:
    kinds: dict[str, Kind] = import_module(f"fuzz.{target}").kinds()
    return kinds
