"""The workload "algebra": two linear equations in two unknowns, from their text."""

import random
from fractions import Fraction
from typing import NamedTuple

import sympy

import vfr_fast as vfr

ROUNDS = 10
X, Y = sympy.symbols("x y")


class System(NamedTuple):
    rows: tuple[tuple[int, int, int], ...]
    x: Fraction

    def text(self):
        sides = (f"{a}*x {'-' if b < 0 else '+'} {abs(b)}*y = {c}" for a, b, c in self.rows)
        return f"Solve {', '.join(sides)} for x."


def draw(seed):
    """Every other system has whole solutions. Those of the rest are nearly always fractions."""
    rng = random.Random(seed)
    while True:
        a, b, c, d, e, f = (rng.choice((-1, 1)) * rng.randint(2, 99) for _ in range(6))
        if seed % 2:
            e, f = a * e + b * f, c * e + d * f
        if a * d != b * c:
            return System(((a, b, e), (c, d, f)), Fraction(e * d - b * f, a * d - b * c))


def build(system):
    return [a * X + b * Y - c for a, b, c in system.rows]


def test_algebra(race):
    together = race.size(200, 2)
    systems = [draw(seed) for seed in range(1 + ROUNDS * together)]
    assert len(set(systems)) == len(systems)  # SymPy caches what it has seen.
    race.describe("algebra", 2, f"instances: {len(systems) - 1:,}")
    engine = vfr.Engine(reader="rules")

    def ask(text):
        result = engine.ask(text)
        return result.answer, result.trust

    found = race.ours("ask", ask, [system.text() for system in systems], together=together)
    assert found == [(str(system.x), "certified") for system in systems[1:]]

    def solve(equations):
        return sympy.linsolve(equations, X, Y)

    built = [build(system) for system in systems]  # off the clock
    found = race.peer("SymPy linsolve", None, solve, built, together=together)
    assert [solved.args[0][0] for solved in found] == [system.x for system in systems[1:]]
    race.target_ratio(5, "ask", "SymPy linsolve")
