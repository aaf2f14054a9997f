"""The few words in which one sentence is written down, such as `X before Y, not Z last`.

docs/reader.md defines them.
"""

import re
from collections.abc import Mapping
from functools import reduce

from vfr_fast.reading.ordering.meanings import Meaning, both, either, negated, toward
from vfr_fast.reading.ordering.words.vocabulary import Pole

LETTERS = "XYZWVUT"
NONE, UNCLEAR = "none", "unclear"

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_LETTER = re.compile(rf"\b[{LETTERS}]\b")
_UNORDERED = re.compile(r"(\w)( beside )(\w)|(?<=between )(\w)( )(\w)")


def letters_in(text: str) -> list[str]:
    return list(dict.fromkeys(_LETTER.findall(text)))


def states(reading: str) -> bool:
    """Whether it is a constraint, and not a question or the lack of one."""
    return bool(letters_in(reading)) and not reading.startswith(("where ", "whether "))


def renamed(text: str, names: Mapping[str, str]) -> str:
    return _LETTER.sub(lambda letter: names.get(letter[0], letter[0]), text)


def canonical(reading: str) -> str:
    """One spelling for readings that differ only in the order of their parts."""

    def sort_pair(match: re.Match[str]) -> str:
        one, joint, other = filter(None, match.groups())
        return joint.join(sorted((one, other)))

    clauses = _UNORDERED.sub(sort_pair, reading.strip()).split(", ")
    return ", ".join(sorted({" or ".join(sorted(each.split(" or "))) for each in clauses}))


def meaning_of(reading: str, scale: str) -> Meaning:
    """The rule reader's form of a statement or question. A name's key is its letter's index."""
    first = Pole(scale, True)
    head, _, rest = reading.partition(" ")
    asked: Meaning
    match head:
        case "who":
            asked = ("who", "must", _predicate(rest.split(), first))
        case "order":
            asked = ("order", ("at", first.opposite() if rest else first, 1))
        case "where":
            asked = ("where", _who(rest), ("at", first, 1))
        case "whether":
            asked = ("holds", _fact(rest, first))
        case "which":
            asked = ("which", rest)
        case _:
            return reduce(both, (_clause(clause, first) for clause in reading.split(", ")))
    return ("ask", None, asked)


def _clause(text: str, first: Pole) -> Meaning:
    if text.startswith("if "):
        return ("implies", *(_fact(part, first) for part in text[3:].split(" so ")))
    return reduce(either, (_fact(part, first) for part in text.split(" or ")))


def _fact(text: str, first: Pole) -> Meaning:
    subject, *said = text.removeprefix("not ").split()
    fact = ("is", _who(subject), _predicate(said, first))
    return negated(fact) if text.startswith("not ") else fact


def _predicate(words: list[str], first: Pole) -> Meaning:
    gap = int(words[-1]) if "by" in words else None
    match words:
        case ["before", other, *_]:
            return toward(first, _who(other), gap)
        case ["then", other]:
            return toward(first, _who(other), 1)
        case ["beside", other, *_]:
            return ("apart", gap or 1, _who(other))
        case ["between", one, other]:
            return ("between", _who(one), _who(other))
        case ["middle" | "end" as place]:
            return (place,)
    count = 1 if words == ["last"] else ORDINALS.index(words[0]) + 1
    return ("at", first.opposite() if words[-1] == "last" else first, count)


def _who(letter: str) -> Meaning:
    return ("name", LETTERS.index(letter), 1)
