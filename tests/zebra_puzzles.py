"""Seeded zebra puzzles in three wordings, each with one solution by exhaustive search."""

import random
from itertools import permutations

# Label, how a clue mentions a value, values.
NAMES = ("name", "{}", ["Imani", "Jorge", "Kira", "Lars"])
TRAITS = [
    ("drink", "the {} drinker", ["tea", "coffee", "milk", "water"]),
    ("pet", "the person who keeps the {}", ["fox", "zebra", "horse", "snail"]),
    ("job", "the {}", ["baker", "nurse", "pilot", "tailor"]),
]

# Each takes the positions of two values and a position that the clue may name.
RELATIONS = {
    "same": lambda a, b, place: a == b,
    "at": lambda a, b, place: a == place,
    "not at": lambda a, b, place: a != place,
    "just before": lambda a, b, place: a + 1 == b,
    "after": lambda a, b, place: a > b,
    "adjacent": lambda a, b, place: abs(a - b) == 1,
}

HOUSES = {
    "opening": "There are {size} houses, numbered 1 to {size} from left to right.",
    "category": " - Each person has a unique {label}: {values}",
    "value": "`{}`",
    "clue": "{number}. {clue}.",
    "question": "In which house does {a} live?",
    "same": "{a} is {b}",
    "at": "{a} is in house {place}",
    "not at": "{a} is not in house {place}",
    "just before": "{a} is directly left of {b}",
    "after": "{a} is somewhere to the right of {b}",
    "adjacent": "{a} and {b} are next to each other",
}
FLOORS = {
    "opening": "A building has {size} floors, numbered 1 (bottom) to {size} (top).",
    "category": "The {label}s are {values}.",
    "value": "{}",
    "clue": "- {clue}.",
    "question": "On which floor does {a} live?",
    "same": "{a} is {b}",
    "at": "{a} lives on floor {place}",
    "not at": "{a} does not live on floor {place}",
    "just before": "{a} lives directly below {b}",
    "after": "{a} lives somewhere above {b}",
    "adjacent": "{a} and {b} live on adjacent floors",
}
SEATS = {
    "opening": "{size} friends sit in seats 1 through {size}, left to right.",
    "category": "{label}: {values}",
    "value": "{}",
    "clue": "{clue}.",
    "question": "Which seat is {a} in?",
    "same": "{a} is {b}",
    "at": "{a} sits in seat {place}",
    "not at": "{a} isn't in seat {place}",
    "just before": "{a} sits immediately to the left of {b}",
    "after": "{a} sits somewhere to the right of {b}",
    "adjacent": "{a} is sitting beside {b}",
}


def puzzle(seed):
    """Return a puzzle's text and its answer, a position counted from 1."""
    rng = random.Random(seed)
    style = rng.choice([HOUSES, FLOORS, SEATS])
    size = rng.randint(3, 4)
    lines = [style["opening"].format(size=size)]
    mentions = []
    for label, mention, pool in [NAMES, *rng.sample(TRAITS, rng.randint(1, 2))]:
        values = rng.sample(pool, size)
        listed = ", ".join(style["value"].format(value) for value in values)
        lines.append(style["category"].format(label=label, values=listed))
        mentions += [mention.format(value) for value in values]

    grids = _every_grid(size, len(mentions) // size)
    planted = rng.choice(grids)
    lines.append("")
    for number, (kind, a, b, place) in enumerate(_clues(rng, planted, grids), 1):
        clue = style[kind].format(a=mentions[a], b=mentions[b], place=place)
        lines.append(style["clue"].format(number=number, clue=clue[0].upper() + clue[1:]))

    asked = rng.randrange(len(mentions))
    lines += ["", style["question"].format(a=mentions[asked])]
    return "\n".join(lines), str(planted[asked])


def _every_grid(size, categories):
    """A grid is the position of every value, one category after another."""
    grids = [()]
    for _ in range(categories):
        grids = [grid + order for grid in grids for order in permutations(range(1, size + 1))]
    return grids


def _clues(rng, planted, grids):
    """Yield true clues, each ruling out some grid, until only the planted one is left."""
    while len(grids) > 1:
        kind, holds = rng.choice(list(RELATIONS.items()))
        a, b = rng.sample(range(len(planted)), 2)
        place = rng.choice(planted)
        if holds(planted[a], planted[b], place):
            kept = [grid for grid in grids if holds(grid[a], grid[b], place)]
            if len(kept) < len(grids):
                grids = kept
                yield kind, a, b, place
