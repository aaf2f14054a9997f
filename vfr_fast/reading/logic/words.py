"""The lists of words.toml, which is not read until a text needs it."""

from functools import cache
from pathlib import Path
from typing import Any

from vfr_fast.reading.english.lexicon import read_vocabulary


@cache
def _vocabulary() -> dict[str, Any]:
    return read_vocabulary(Path(__file__).with_name("words.toml"))


@cache
def listed(*names: str) -> frozenset[str]:
    """The words of these lists."""
    return frozenset(word for name in names for word in _vocabulary()[name].split())


@cache
def phrases(name: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in _vocabulary()[name].split(",")]


def table(name: str) -> dict[str, str]:
    entries: dict[str, str] = _vocabulary()[name]
    return entries
