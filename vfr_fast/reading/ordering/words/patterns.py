"""The words of cues.toml, and the turns of phrase of patterns.toml, compiled when first used."""

import re
from functools import cache
from pathlib import Path

from vfr_fast.reading.english.lexicon import read_vocabulary

# Stands for the name of an entity; no token can look like it.
SOMEONE = "<name>"

_WORDS = read_vocabulary(Path(__file__).with_name("cues.toml"))
_REFERENCE = re.compile(r"\{([a-z_]+)\}")


def word_set(name: str) -> frozenset[str]:
    return frozenset(_WORDS[name].split())


def word_groups(name: str) -> list[list[str]]:
    return [group.split() for group in _WORDS[name].split(",")]


def find(name: str, words: list[str]) -> str:
    """The first stretch of the words that fits the pattern, or ""."""
    match = _compiled(name).search(_spaced(words))
    return match[0].strip() if match else ""


def fits(name: str, words: list[str]) -> bool:
    return bool(_compiled(name, "$").match(_spaced(words)))


def prefix_length(name: str, words: list[str]) -> int:
    """How many words at the start fit the pattern."""
    match = _compiled(name).match(_spaced(words))
    return len(match[0].split()) if match else 0


def without(name: str, words: list[str]) -> list[str]:
    return _compiled(name).sub("", _spaced(words)).split()


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "


@cache
def _compiled(name: str, edge: str = "") -> re.Pattern[str]:
    return re.compile(f" {_expanded(name)}(?= {edge})")


@cache
def _patterns() -> dict[str, str]:
    return read_vocabulary(Path(__file__).with_name("patterns.toml"))


def _expanded(name: str) -> str:
    if name in _WORDS:
        return f"(?:{'|'.join(map(re.escape, _WORDS[name].split()))})"
    choices = "|".join(_patterns()[name].strip().splitlines())
    choices = choices.replace("START ", "(?<=^ )").replace(" END", "(?= $)")
    choices = choices.replace("WORD", "[^ ,;:]+").replace("NAME", f"(?:the |an? )?{SOMEONE}")
    return f"(?:{_REFERENCE.sub(lambda match: _expanded(match[1]), choices)})"
