"""clingo's acyclicity propagator, with no positions at all. `before` and connectives only.

It finds one order, and cannot prove it unique.
"""

from graphlib import TopologicalSorter

import clingo

from peers.capping import capped


def build(problem):
    rules = [f"{{ on(1..{problem.switches}) }}."]
    for guard, kind, a, b, _ in problem.conditions:
        if kind != "before":
            raise ValueError("this peer knows no positions")
        body = ", ".join(f"on({s})" if s > 0 else f"not on({-s})" for s in guard)
        rules.append(f"#edge ({a},{b}) : {body or '#true'}.")
    control = clingo.Control(["--warn=none"])
    control.add("\n".join(rules))
    control.ground()
    return control, problem


def solve(built, unique, seconds=None):
    if unique:
        raise ValueError("this peer finds one order")
    control, problem = built
    orders = []
    with capped(seconds, control.interrupt):
        result = control.solve(on_model=lambda model: orders.append(_order(model, problem)))
    if result.unknown:
        raise TimeoutError
    return orders


def _order(model, problem):
    on = {int(str(symbol)[3:-1]) for symbol in model.symbols(shown=True)}
    earlier = {entity: [] for entity in range(problem.size)}
    for guard, _, a, b, _ in problem.conditions:
        if all((abs(s) in on) == (s > 0) for s in guard):
            earlier[b].append(a)
    return list(TopologicalSorter(earlier).static_order())
