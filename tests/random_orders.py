"""Seeded ordering programs that are small enough for brute force."""

import random
from itertools import combinations

from oracle import meets

from vfr_fast import Constraint, Membership, Option, Program, Question
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES

PRECEDENCE = ["before", "before", "after", "position", "type_before"]


def draw_constraint(rng, names, ops, nesting, width=None):
    width = width or len(names)
    if rng.random() < nesting:
        op = rng.choice(list(CONNECTIVES))
        count = CONNECTIVES[op] or rng.randint(1, 3)
        operands = [draw_constraint(rng, names, ops, nesting * 0.7, width) for _ in range(count)]
        return Constraint(op=op, args=operands)
    op = rng.choice(ops)
    choices = {"entity": names, "type": "stu", "offset": range(-width, width + 1)}
    numbers = range(1, width + 1)
    return Constraint(op=op, args=[rng.choice(choices.get(k, numbers)) for k in SIGNATURES[op]])


def draw_question(rng, names, constraint):
    kind = rng.choice([None, "order", "at", "where", "holds", "must", "could", "cannot"])
    if kind is None:
        return None
    if kind == "holds":
        return Question(kind=kind, constraint=constraint())
    if kind in ("order", "at", "where"):
        subjects = {
            "at": {"position": rng.randint(1, len(names))},
            "where": {"entity": rng.choice(names)},
        }
        return Question(kind=kind, reverse=rng.random() < 0.5, **subjects.get(kind, {}))
    options = [
        Option(label=label, constraint=constraint() if rng.random() < 0.85 else None)
        for label in "ABC"[: rng.randint(1, 3)]
    ]
    return Question(kind=kind, options=options)


def draw_program(seed, sizes=(1, 2, 3, 4, 4, 5, 5, 5, 6), precedence_only=None):
    """Most constraints are true of a hidden order, so that every status is common."""
    rng = random.Random(seed)
    names = [f"e{index}" for index in range(rng.choice(sizes))]
    planted = rng.sample(names, len(names))
    types = [
        Membership(entity=name, type=kind)
        for kind in "stu"
        for name in rng.sample(names, min(len(names), rng.randint(1, 2)))
    ]
    bare = Program(entities=names, types=types)
    simple = rng.random() < 0.4 if precedence_only is None else precedence_only
    ops, nesting = (PRECEDENCE, 0) if simple else (list(SIGNATURES), 0.35)
    lies = rng.choice([0, 0, 0.05, 0.3])
    constraints = []
    for _ in range(rng.randint(0, 5 * len(names))):
        constraint = draw_constraint(rng, names, ops, nesting)
        if meets(bare, [constraint], planted) or rng.random() < lies:
            constraints.append(constraint)
    question = draw_question(rng, names, lambda: draw_constraint(rng, names, list(SIGNATURES), 0.3))
    return Program(entities=names, types=types, constraints=constraints, question=question)


def pigeonhole(holes):
    """More entities than places, in a form that propagation cannot see through."""
    names = [f"e{index}" for index in range(2 * holes + 1)]
    apart = [f"not(adjacent({a}, {b}))." for a, b in combinations(names[: holes + 2], 2)]
    return f"entities({', '.join(names)}). {' '.join(apart)}"
