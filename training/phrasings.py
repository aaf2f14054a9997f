"""Reads the phrasings, and dresses each one afresh whenever it is used."""

import random
import re
from pathlib import Path
from typing import NamedTuple

from vfr_fast.reading.glossing.notation import LETTERS, letters_in, renamed, states

_FOLDER = Path(__file__).with_name("phrasings")
_JOINS = (", and ", ", and ", " and ", ", but ", "; ", ", while ")
_OPENERS = ("Also, ", "Oh, and ", "And ", "Remember, ", "For the record, ", "FYI ", "Meanwhile, ")
_SHORT = 55  # characters


class Phrasing(NamedTuple):
    """`first` names position 1 of the scale, and `reading` is in the reader's notation."""

    first: str
    sentence: str
    reading: str

    def with_letters(self, letters: dict[str, str]) -> "Phrasing":
        return Phrasing(self.first, renamed(self.sentence, letters), renamed(self.reading, letters))


def load() -> list[Phrasing]:
    """A file has a header `[scale]`, then lines of `sentence | reading`."""
    found = {}
    for path in sorted(_FOLDER.glob("*.txt")):
        first = ""
        for line in filter(None, map(str.strip, path.read_text("utf-8").splitlines())):
            if line[0] == "[" and line[-1] == "]":
                first = line[1:-1]
            elif line[0] != "#":
                sentence, _, reading = line.rpartition(" | ")
                found[first, sentence] = Phrasing(first, sentence, reading)
    return list(found.values())


def dressed(phrasings: list[Phrasing], rng: random.Random) -> list[Phrasing]:
    """One pass over them all. Some short ones are joined, as people put two facts in a sentence."""
    waiting: dict[str, Phrasing] = {}
    examples = []
    for phrasing in rng.sample(phrasings, len(phrasings)):
        if _is_joinable(phrasing) and rng.random() < 0.2:
            if phrasing.first not in waiting:
                waiting[phrasing.first] = phrasing
                continue
            phrasing = _joined(waiting.pop(phrasing.first), phrasing, rng)
        examples.append(_varied(phrasing, rng))
    return examples + list(waiting.values())


def _is_joinable(phrasing: Phrasing) -> bool:
    simple = "," not in phrasing.sentence and len(letters_in(phrasing.sentence)) <= 2
    return simple and states(phrasing.reading) and len(phrasing.sentence) < _SHORT


def _joined(left: Phrasing, right: Phrasing, rng: random.Random) -> Phrasing:
    used, own = letters_in(left.sentence), letters_in(right.sentence)
    fresh = [letter for letter in LETTERS if letter not in used][: len(own)]
    if rng.random() < 0.7:
        fresh[rng.randrange(len(fresh))] = rng.choice(used)
    right = right.with_letters(dict(zip(own, fresh, strict=True)))
    sentence = left.sentence.rstrip(".!") + rng.choice(_JOINS) + _uncapitalised(right.sentence)
    return Phrasing(left.first, sentence, f"{left.reading}, {right.reading}")


def _varied(phrasing: Phrasing, rng: random.Random) -> Phrasing:
    own = letters_in(phrasing.sentence)
    start = rng.choice([0] * 10 + [1, 1, 1, 2, 3] if len(own) == 1 else [0] * 9 + [1])
    letters = (LETTERS * 2)[start : start + len(own)][:: rng.choice([1, 1, -1])]
    first, sentence, reading = phrasing.with_letters(dict(zip(own, letters, strict=True)))
    if states(phrasing.reading) and rng.random() < 0.04:
        sentence = rng.choice(_OPENERS) + _uncapitalised(sentence)
    if rng.random() < 0.08:
        sentence = _uncapitalised(re.sub(r"(?<=[a-z])'", "", sentence))
    if rng.random() < 0.08:
        sentence = sentence.rstrip(".?")
    return Phrasing(first, sentence, reading)


def _uncapitalised(sentence: str) -> str:
    is_name = re.match(rf"[{LETTERS}I]\b", sentence)
    return sentence if is_name else sentence[0].lower() + sentence[1:]
