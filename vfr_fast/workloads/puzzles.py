"""Small puzzles with one answer. They are drawn without the solver, so they can test it."""

import random
from collections import Counter
from typing import NamedTuple

from vfr_fast.program import Constraint, Program, Question

_SMALL_NAMES = tuple("abcdefg")
_SHARE_OF_POSITIONS = 0.15


class Instance(NamedTuple):
    """A program, and an order of its entities, first to last, that meets every constraint."""

    program: Program
    planted: tuple[str, ...]


def small(seed: int) -> Instance:
    """Seven entities and the question `?- order.`, with one valid order and no spare clue.

    True clues (15% `position`, the rest `before`) are drawn until the order is unique. Then each
    is dropped if the order stays unique without it.
    """
    rng = random.Random(seed)
    planted = tuple(rng.sample(_SMALL_NAMES, len(_SMALL_NAMES)))
    clues: list[Constraint] = []
    while _count_orders(planted, clues) > 1:
        clues.append(_true_clue(planted, rng))
    for index in reversed(range(len(clues))):
        others = clues[:index] + clues[index + 1 :]
        if _count_orders(planted, others) == 1:
            clues = others
    rng.shuffle(clues)
    question = Question(kind="order")
    program = Program(entities=_SMALL_NAMES, constraints=tuple(clues), question=question)
    return Instance(program, planted)


def _true_clue(planted: tuple[str, ...], rng: random.Random) -> Constraint:
    if rng.random() < _SHARE_OF_POSITIONS:
        index = rng.randrange(len(planted))
        return Constraint(op="position", args=(planted[index], index + 1))
    first, second = sorted(rng.sample(range(len(planted)), 2))
    return Constraint(op="before", args=(planted[first], planted[second]))


def _count_orders(names: tuple[str, ...], clues: list[Constraint]) -> int:
    """The orders that meet `before` and `position` clues, counted by the set placed so far."""
    earlier = {
        name: {clue.args[0] for clue in clues if clue.op == "before" and clue.args[1] == name}
        for name in names
    }
    pinned = {clue.args[1]: clue.args[0] for clue in clues if clue.op == "position"}
    ways = Counter([frozenset[str]()])
    for position in range(1, len(names) + 1):
        candidates = [name for name in names if pinned.get(position, name) == name]
        longer: Counter[frozenset[str]] = Counter()
        for placed, count in ways.items():
            for name in candidates:
                if name not in placed and earlier[name] <= placed:
                    longer[placed | {name}] += count
        ways = longer
    return ways.total()
