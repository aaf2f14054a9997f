"""Seeded grid programs, most of whose constraints are true of a hidden grid."""

import random

from oracle import meets
from random_orders import draw_constraint, draw_question

from vfr_fast import Group, Membership, Program, Question
from vfr_fast.program.terms import SIGNATURES

SMALL = [(1, 3), (2, 1), (2, 2), (2, 3), (2, 3), (3, 2), (3, 3), (3, 3), (2, 4)]
_OPS = [*SIGNATURES, "same", "same", "same", "offset"]


def draw_grid(seed, shapes=SMALL, density=(0, 5)):
    """A shape is the number of groups and their size; `density` bounds the draws a member."""
    rng = random.Random(seed)
    count, width = rng.choice(shapes)
    fixed = rng.choice([None, rng.randrange(count)])
    labels = [f"{5 * index}%" for index in range(width)]
    groups = [
        Group(
            name=f"g{number}",
            members=[f"{'abcdefgh'[number]}{index}" for index in range(width)],
            labels=labels * rng.randint(0, 1),
            fixed=number == fixed,
        )
        for number in range(count)
    ]
    names = [name for group in groups for name in group.members]
    planted = [n for g in groups for n in (g.members if g.fixed else rng.sample(g.members, width))]
    types = [Membership(entity=name, type=kind) for kind in "stu" for name in rng.sample(names, 2)]
    bare = Program(groups=groups, types=types)

    def constraint():
        return draw_constraint(rng, names, _OPS, 0.3, width)

    lies = rng.choice([0, 0, 0.03, 0.2])
    drawn = [constraint() for _ in range(rng.randint(*(each * len(names) for each in density)))]
    kept = [each for each in drawn if meets(bare, [each], planted) or rng.random() < lies]
    question, group = draw_question(rng, names, constraint), rng.choice(groups).name
    if rng.random() < 0.2:
        question = Question(kind="with", entity=rng.choice(names), group=group)
    elif question and question.kind == "at":
        question = question.model_copy(update={"position": rng.randint(1, width), "group": group})
    return Program(groups=groups, types=types, constraints=kept, question=question)
