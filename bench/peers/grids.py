"""MiniSat and tuned CP-SAT on grids. Each solution is every entity's place, from 0."""

from itertools import combinations
from typing import NamedTuple

from ortools.sat.python import cp_model
from pysat.solvers import Minisat22

from peers.cpsat import first_two


class Grid(NamedTuple):
    """A clue is (kind, a, b, gaps): a is at place b, or b's place less a's is among the gaps."""

    width: int
    groups: list[range]
    clues: list[tuple]


def flatten(program):
    width, number = program.width, {name: i for i, name in enumerate(program.entities)}
    clues = []
    for constraint in program.constraints:
        kind, (a, b, *rest) = constraint.op, (*constraint.args, None, None)
        if kind == "not" and a.op == "same":
            kind, (a, b) = "not same", a.args
        if kind == "position":
            clues.append((kind, number[a], b - 1, ()))
        else:
            clues.append((kind, number[a], number[b], _gaps(kind, rest[0], width)))
    starts = range(0, program.size, width)
    return Grid(width, [range(start, start + width) for start in starts], clues)


def _gaps(kind, distance, width):
    if kind == "distance":
        return -distance, distance
    later = range(1, width)
    return {"same": (0,), "not same": (), "before": later, "next": (1,), "adjacent": (-1, 1)}[kind]


def build_minisat(grid):
    """A direct encoding with support clauses, on which unit propagation is arc consistency."""
    width = grid.width
    at = [range(1 + e * width, 1 + (e + 1) * width) for group in grid.groups for e in group]
    clauses = []
    for group in grid.groups:
        rows = at[group.start : group.stop]
        for line in (*rows, *zip(*rows, strict=True)):
            clauses.append(line)
            clauses += combinations([-x for x in line], 2)
    for kind, a, b, gaps in grid.clues:
        if kind == "position":
            clauses.append((at[a][b],))
        elif kind == "not same":
            clauses += [(-x, -y) for x, y in zip(at[a], at[b], strict=True)]
        else:
            clauses += [
                (-at[one][p], *[at[other][p + sign * k] for k in gaps if 0 <= p + sign * k < width])
                for one, other, sign in ((a, b, 1), (b, a, -1))
                for p in range(width)
            ]
    return Minisat22(bootstrap_with=clauses), width


def solve_minisat(built):
    solver, width = built
    solutions = []
    while len(solutions) < 2 and solver.solve():
        chosen = [x for x in solver.get_model() if x > 0]
        solutions.append([(x - 1) % width for x in chosen])
        solver.add_clause([-x for x in chosen])
    return solutions


def build_cpsat(grid):
    model = cp_model.CpModel()
    places = [model.new_int_var(0, grid.width - 1, "") for group in grid.groups for _ in group]
    for group in grid.groups:
        model.add_all_different(places[group.start : group.stop])
    for kind, a, b, gaps in grid.clues:
        if kind == "position":
            model.add(places[a] == b)
        elif kind == "not same":
            model.add(places[a] != places[b])
        elif kind == "before":
            model.add(places[a] < places[b])
        else:
            allowed = cp_model.Domain.from_values(gaps)
            model.add_linear_expression_in_domain(places[b] - places[a], allowed)
    return model, places


def solve_cpsat(built):
    return first_two(*built)
