"""Seeded programs with preferences, and a brute-force check of what `solve` says of them."""

import random

import oracle
from random_grids import draw_grid
from random_orders import draw_constraint, draw_program

from vfr_fast import Constraint, Group, Preference, Program
from vfr_fast.program.terms import SIGNATURES


def draw(seed, grid):
    """Some constraints are left out, so that the preferences have a choice to make."""
    rng, program = random.Random(seed), draw_grid(seed) if grid else draw_program(seed)
    ops = [op for op in SIGNATURES if program.types or op != "type_before"]
    heaviest = rng.choice([1, 3, 1000])
    preferences = [
        Preference(
            constraint=draw_constraint(rng, program.entities, ops, 0.2, program.width),
            weight=rng.randint(1, heaviest),
        )
        for _ in range(rng.randint(1, 4 * program.size))
    ]
    constraints = program.constraints[: rng.choice([0, 2, 4, 99])]
    return program.model_copy(update={"constraints": constraints, "preferences": preferences})


def large(seed, width, groups=1, each=3):
    """Too large for brute force, with `each` preferences for an entity."""
    rng, names = random.Random(seed), [f"e{index}" for index in range(width * groups)]

    def preference():
        op = rng.choice(["before", "after", "next", "adjacent", "same", "distance", "position"])
        a, b = rng.sample(names, 2)
        args = {"distance": (a, b, 2), "position": (a, rng.randint(1, width))}.get(op, (a, b))
        return Preference(constraint=Constraint(op=op, args=args), weight=rng.randint(1, 9))

    members = [Group(name=f"g{g}", members=names[g * width :][:width]) for g in range(groups)]
    return Program(
        **({"groups": members} if groups > 1 else {"entities": names}),
        constraints=[Constraint(op="before", args=names[:2])],
        preferences=[preference() for _ in range(each * len(names))],
    )


def cost(program, order):
    preferences = program.preferences
    return sum(p.weight for p in preferences if not oracle.meets(program, [p.constraint], order))


def as_order(program, solution):
    """A result's order or rows, in the oracle's form."""
    if not program.groups:
        return tuple(solution)
    columns = zip(program.groups, zip(*solution, strict=True), strict=True)
    return tuple(g.members[(g.labels or g.members).index(x)] for g, cells in columns for x in cells)


def check(program, valid, result, seed):
    costs = {order: cost(program, order) for order in valid}
    least = min(costs.values(), default=None)
    best = [order for order in valid if costs[order] == least]
    status, answer = oracle.expected(program, best)
    assert result.status == status, seed
    assert answer in (None, result.answer), seed
    if status == "unsat":
        return
    evidence, question = result.evidence, program.question
    shown = [as_order(program, solution) for solution in evidence["solutions"]]
    assert set(shown) <= set(best), seed
    if evidence.get("possible_answers_complete") and not question.options:
        assert set(evidence["possible_answers"]) == {oracle.answer_in(program, o) for o in best}
    if program.preferences:
        assert result.claim == ("optimal" if status == "answered" else None)
        assert evidence["penalty"] == evidence["lower_bound"] == least
        weights = [
            p.weight
            for p in program.preferences
            if not oracle.meets(program, [p.constraint], shown[0])
        ]
        assert [item["weight"] for item in evidence["broken_preferences"]] == weights
