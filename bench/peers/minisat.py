"""MiniSat 2.2 through PySAT, on an order encoding channelled to a direct one.

`at[e][p]` says that entity e is at place p, and `by[e][p]` that it is at p or earlier. A
precedence then takes n binary clauses, and unit propagation keeps its bounds consistent.
"""

from itertools import combinations

from pysat.solvers import Minisat22

from peers.capping import capped
from peers.problem import order_of

# Up to here, forbidding each pair takes no more clauses than a ladder does.
_MOST_PAIRWISE = 7


def build(problem):
    n = problem.size
    # Variables: the switches, then three n-by-n tables.
    at, by, taken = (
        [range(start + row * n, start + (row + 1) * n) for row in range(n)]
        for start in range(problem.switches + 1, problem.switches + 1 + 3 * n * n, n * n)
    )
    clauses = []
    for entity in range(n):
        clauses += _exactly_one(at[entity], by[entity])
    for place, column in enumerate(zip(*at, strict=True)):
        if n <= _MOST_PAIRWISE:
            clauses += combinations([-x for x in column], 2)
        else:
            clauses += _at_most_one(column, taken[place])
        clauses.append(column)
    for condition in problem.conditions:
        unless = [-switch for switch in condition.guard]
        new = _clauses(condition, at, by)
        clauses += [(*unless, *clause) for clause in new] if unless else new
    return Minisat22(bootstrap_with=clauses), at


def solve(built, unique, seconds=None):
    solver, at = built
    orders = []
    while len(orders) < 1 + unique and _satisfiable(solver, seconds):
        values = solver.get_model()
        chosen = [max(values[row.start - 1 : row.stop - 1]) for row in at]
        orders.append(order_of([x - row.start for x, row in zip(chosen, at, strict=True)]))
        solver.add_clause([-x for x in chosen])
    return orders


def _satisfiable(solver, seconds):
    if seconds is None:
        return solver.solve()
    with capped(seconds, solver.interrupt):
        verdict = solver.solve_limited(expect_interrupt=True)
    if verdict is None:
        raise TimeoutError
    return verdict


def _at_most_one(xs, ladder):
    """`ladder[i]` follows from any of `xs[: i + 1]`, and rules out the rest."""
    clauses = [(-x, rung) for x, rung in zip(xs, ladder, strict=True)]
    for lower, rung, x in zip(ladder, ladder[1:], xs[1:], strict=False):
        clauses += (-lower, rung), (-lower, -x)
    return clauses


def _exactly_one(xs, ladder):
    steps = zip(ladder, ladder[1:], xs[1:], strict=False)
    causes = [(-rung, lower, x) for lower, rung, x in steps]
    return [*_at_most_one(xs, ladder), *causes, (-ladder[0], xs[0]), (ladder[-1],)]


def _clauses(condition, at, by):
    _, kind, a, b, offsets = condition
    n = len(at)
    if kind == "before":
        return [(-by[b][0],), *((-y, x) for x, y in zip(by[a], by[b][1:], strict=False))]
    if kind == "at":
        return [(at[a][b],)]
    if kind == "not_at":
        return [(-at[a][b],)]
    if kind == "not_gap":
        return [(-at[a][p], -at[b][p + k]) for k in offsets for p in range(n) if 0 <= p + k < n]
    return [
        (-at[one][p], *[at[other][p + sign * k] for k in offsets if 0 <= p + sign * k < n])
        for one, other, sign in ((a, b, 1), (b, a, -1))
        for p in range(n)
    ]
