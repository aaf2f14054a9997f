"""Instances of the workload "small", written out as multiple-choice problems in plain English."""

import random
from typing import NamedTuple

from vfr_fast.workloads import Instance

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_LABELS = "ABCDEFG"


class Problem(NamedTuple):
    text: str
    answer: str


class _Scene(NamedTuple):
    opening: str
    names: str
    articles: bool
    earlier: str
    later: str
    first: str
    last: str
    middle: str


_SCENES = (
    _Scene(
        "In a race, there were seven runners",
        "Asha Bruno Carmen Dmitri Elena Farid Greta Hiro Ines Jonas Keiko Luis Mira Noor",
        False,
        "finished before",
        "finished after",
        "finished first",
        "finished last",
        "finished {}",
    ),
    _Scene(
        "On a table, there are seven objects",
        "lamp vase clock bowl candle mug radio plant basket kettle spoon jar notebook camera",
        True,
        "is to the left of",
        "is to the right of",
        "is the leftmost",
        "is the rightmost",
        "is the {} from the left",
    ),
    _Scene(
        "In a museum, there are seven instruments",
        "harp flute cello drum lute trumpet banjo piano violin horn guitar tuba clarinet gong",
        True,
        "is older than",
        "is newer than",
        "is the oldest",
        "is the newest",
        "is the {}-oldest",
    ),
)


def in_english(instance: Instance, seed: int) -> Problem:
    """One sentence for each clue, then five to seven options on who holds some position."""
    rng = random.Random(seed)
    scene = rng.choice(_SCENES)
    program, planted = instance
    words = rng.sample(scene.names.split(), program.size)
    listed = [f"a {word}" if scene.articles else word for word in words]
    names = {
        entity: f"the {word}" if scene.articles else word
        for entity, word in zip(program.entities, words, strict=True)
    }

    def placed(entity, position):
        ends = {1: scene.first, program.size: scene.last}
        phrase = ends.get(position) or scene.middle.format(_ORDINALS[position - 1])
        return _sentence(names[entity], phrase)

    def compared(a, b):
        if rng.random() < 0.5:
            return _sentence(names[a], scene.earlier, names[b])
        return _sentence(names[b], scene.later, names[a])

    clues = [(placed if c.op == "position" else compared)(*c.args) for c in program.constraints]
    position = rng.randint(1, program.size)
    right = planted[position - 1]
    choices = [right, *rng.sample([e for e in planted if e != right], rng.randint(4, 6))]
    rng.shuffle(choices)
    lines = [
        " ".join([f"{scene.opening}: {', '.join(listed[:-1])}, and {listed[-1]}.", *clues]),
        "Which of these is true?",
        *(f"({_LABELS[i]}) {placed(entity, position)}" for i, entity in enumerate(choices)),
    ]
    return Problem("\n".join(lines), _LABELS[choices.index(right)])


def _sentence(*parts):
    text = " ".join(parts)
    return f"{text[0].upper()}{text[1:]}."
