"""Finds hearsay that the text itself corrects, and clues that replace an earlier one."""

from typing import NamedTuple

from vfr_fast.program.terms import Constraint
from vfr_fast.reading.ordering import patterns
from vfr_fast.reading.ordering.draft import Line
from vfr_fast.reading.ordering.meanings import RuledOutError
from vfr_fast.reading.ordering.parts import trimmed

_LONGEST = 60
# These alone take nothing back.
_WEAK = frozenset({"oh", "no", "edit", "update", ",", "-", ":"})


class Correction(NamedTuple):
    """`denied` was reported and is false, and `stated` is the truth; either may be empty."""

    denied: list[str]
    stated: list[str]


def corrected_hearsay(words: list[str]) -> Correction | None:
    """As in "Sam said ..., but that was wrong: ..."."""
    start = patterns.prefix_length("hearsay", words) if len(words) <= _LONGEST else 0
    for at in range(start + 3, len(words)) if start else ():
        if words[at - 1] not in (",", ";", "-", "—") and words[at] not in ("but", "however"):
            continue
        length = patterns.prefix_length("refuting", words[at:])
        if length or patterns.prefix_length("truly", words[at:]):
            claim = trimmed(words[start:at])
            if words[start - 1] == "expected" and "to" in claim:
                claim[claim.index("to")] = "did"
            return Correction(claim, without_truly(words[at + length :]))
    return None


def without_truly(words: list[str]) -> list[str]:
    words = trimmed(words)
    return trimmed(words[patterns.prefix_length("truly", words) :])


def after_retraction(words: list[str]) -> list[str] | None:
    """What follows "sorry, scratch that:"; None if the words do not begin so."""
    start = 0
    while length := patterns.prefix_length("retracting", words[start : start + 10]):
        start += length
    return None if _WEAK.issuperset(words[:start]) else trimmed(words[start:])


def withdraw(earlier: list[Line], replacements: tuple[Constraint, ...]) -> None:
    """Takes out the one earlier constraint that is about the same entities as its replacement."""
    about = {name for each in replacements for name in _entities(each)}
    found = [
        (x, c) for x in earlier if x.role == "clue" for c in x.constraints if _entities(c) == about
    ]
    if len(found) != 1:
        raise RuledOutError("it is not clear what is taken back")
    line, withdrawn = found[0]
    line.constraints = tuple(each for each in line.constraints if each is not withdrawn)
    if not line.constraints:
        line.set_aside("a later sentence takes it back")


def _entities(constraint: Constraint) -> set[str]:
    inner = [_entities(arg) for arg in constraint.args if isinstance(arg, Constraint)]
    return {arg for arg in constraint.args if isinstance(arg, str)}.union(*inner)
