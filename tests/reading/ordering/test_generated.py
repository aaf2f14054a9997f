"""Seeded problems about a planted order, in many casts, openings and layouts."""

import random
import textwrap

import pytest

import vfr_fast as vfr

CASTS = [
    ("", "Asha, Bruno, Carmen, Will, May, Zoë, O'Neill, Jean-Luc"),
    ("", "Mary Ann, Mary, Dr. Wu, Ann Lee, Blue Team, Route 88, Van Dyke, Agent X"),
    ("", "asha, bruno, carmen, dmitri, elena, farid, greta, hiro"),
    ("the ", "red van, van, station wagon, ice cream truck, bus, tow truck, coach, race car"),
]
# Nearer the start, nearer the end, first, last, and k-th.
SCALES = [
    (
        "is to the left of",
        "is to the right of",
        "is leftmost",
        "is rightmost",
        "is {} from the left",
    ),
    ("is older than", "is newer than", "is the oldest", "is the newest", "is the {}-oldest"),
    ("finished above", "finished below", "finished first", "finished last", "finished {}"),
    ("costs less than", "is dearer than", "is cheapest", "is most expensive", "is {} cheapest"),
]
OPENINGS = [
    "There are {count} competitors: {names}.",
    "Here is a small logic puzzle. All the clues are true. We compare {names}.",
    "The passage below concerns {count} things in a strict order. They are {names}.",
    "Consider {count} items ({names}). No two are tied, and the statements do not conflict.",
    "Read carefully! At the fair there were {count} entries: {names}. Each has its own place.",
    "",
]
ORDINALS = ["", "first", "second", "third", "fourth", "fifth", "sixth", "seventh"]
COUNTS = {3: "three", 5: "five", 7: "7"}


def problem(seed):
    rng = random.Random(seed)
    article, cast = rng.choice(CASTS)
    size = rng.choice(list(COUNTS))
    order = [article + name for name in rng.sample(cast.split(", "), size)]
    earlier, later, first, last, middle = rng.choice(SCALES)

    def placed(name, k):
        return f"{name} " + {1: first, size: last}.get(k, middle.format(ORDINALS[k]))

    clues = [
        rng.choice([f"{a} {earlier} {b}", f"{b} {later} {a}"])
        for a, b in zip(order, order[1:], strict=False)
    ]
    k = rng.randint(1, size)
    clues.append(placed(order[k - 1], k))
    rng.shuffle(clues)
    listed = rng.sample(order, size)
    names = ", ".join(listed[:-1]) + rng.choice([", and ", " and "]) + listed[-1]
    opening = rng.choice(OPENINGS).format(count=COUNTS[size], names=names)
    k = rng.randint(1, size)
    options = [f"({'ABCDEFG'[i]}) {placed(name, k)}" for i, name in enumerate(listed)]
    prose = " ".join([opening, *(clue + "." for clue in clues)])
    return "\n".join([prose, *options]), "ABCDEFG"[listed.index(order[k - 1])]


LAYOUTS = {
    "plain": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "curly quotes": lambda text: "\ufeff" + text.replace("'", "’"),
    "blank rows": lambda text: "\n\n" + text.replace("\n", "\n\n  \n") + "\n\n",
    "title": lambda text: "Brain Teaser 12\n===============\n" + text,
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 72) for line in text.split("\n")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_planted_answer_is_certified(layout):
    for seed in range(200):
        text, answer = problem(seed)
        text = LAYOUTS[layout](text)
        result = vfr.ask(text)
        assert (result.answer, result.trust) == (answer, "certified"), text
