"""Logic grids with one answer."""

import random
from collections.abc import Sequence

from vfr_fast.errors import InvalidError
from vfr_fast.pipeline.programs import solve
from vfr_fast.program import Constraint, Group, Program, Question
from vfr_fast.workloads.puzzles import Instance

_KINDS = ("same", "not same", "position", "before", "next", "adjacent", "distance")


def zebra(size: int, groups: int, seed: int) -> Instance:
    """`groups` groups of `size` members and the question `?- order.`, with one valid grid.

    True clues are drawn evenly from `same`, not `same`, `position`, `before`, `next`, `adjacent`
    and `distance` until the grid is unique. Then each is dropped if it stays unique without it.
    `planted` is each group's order in turn.
    """
    if size < 3 or groups < 2:
        raise InvalidError("a zebra puzzle needs at least two groups of three")
    rng = random.Random(seed)
    declared = tuple(
        Group(name=f"g{group}", members=tuple(f"g{group}_{member}" for member in range(size)))
        for group in range(groups)
    )
    planted = tuple(name for group in declared for name in rng.sample(group.members, size))
    at = {name: index % size + 1 for index, name in enumerate(planted)}

    def program_of(clues: Sequence[Constraint]) -> Program:
        return Program(groups=declared, constraints=tuple(clues), question=Question(kind="order"))

    def is_unique(clues: Sequence[Constraint]) -> bool:
        return solve(program_of(clues)).status == "answered"

    clues: list[Constraint] = []
    while not is_unique(clues):
        clues += (_true_clue(planted, at, rng) for _ in range(size))
    for index in reversed(range(len(clues))):
        others = clues[:index] + clues[index + 1 :]
        if is_unique(others):
            clues = others
    rng.shuffle(clues)
    return Instance(program_of(clues), planted)


def _true_clue(names: Sequence[str], at: dict[str, int], rng: random.Random) -> Constraint:
    kind = rng.choice(_KINDS)
    while True:
        a, b = rng.sample(names, 2)
        gap = at[b] - at[a]
        match kind:
            case "position":
                return Constraint(op="position", args=(a, at[a]))
            case "same" if gap == 0:
                return Constraint(op="same", args=(a, b))
            case "not same" if gap != 0:
                return Constraint(op="not", args=(Constraint(op="same", args=(a, b)),))
            case "before" if gap > 0:
                return Constraint(op="before", args=(a, b))
            case "next" if gap == 1:
                return Constraint(op="next", args=(a, b))
            case "adjacent" if abs(gap) == 1:
                return Constraint(op="adjacent", args=(a, b))
            case "distance" if abs(gap) > 1:
                return Constraint(op="distance", args=(a, b, abs(gap)))
