"""clingo, on an order encoding, so that a precedence grounds to n rules and not n squared.

`by(E,P)` says that entity E is at place P or earlier. Building includes grounding.
"""

import clingo

from peers.capping import capped

_PERMUTATION = """
{{ by(0..{last},0..{last}-1) }}. by(0..{last},{last}).
:- by(E,P), not by(E,P+1), P < {last}.
at(E,P) :- by(E,P), not by(E,P-1).
:- P = 0..{last}, not 1 {{ at(E,P) }} 1.
{{ on(1..{switches}) }}.
#show at/2.
"""


def build(problem):
    rules = [_PERMUTATION.format(last=problem.size - 1, switches=problem.switches)]
    for condition in problem.conditions:
        guard = "".join(f", on({s})" if s > 0 else f", not on({-s})" for s in condition.guard)
        rules += [f":- {body}{guard}." for body in _forbidden(condition)]
    # Looking for equivalent atoms costs more than it saves here.
    control = clingo.Control(["--warn=none", "--eq=0"])
    control.add("\n".join(rules))
    control.ground()
    return control, problem


def solve(built, unique, seconds=None):
    control, problem = built
    if unique:
        control.configuration.solve.models = 2
        if problem.switches:
            control.configuration.solve.project = "show"
    orders = []
    with capped(seconds, control.interrupt):
        result = control.solve(on_model=lambda model: orders.append(_order(model)))
    if result.interrupted:
        raise TimeoutError
    return orders


def _forbidden(condition):
    _, kind, a, b, offsets = condition
    if kind == "before":
        return [f"by({b},P), not by({a},P-1)"]
    if kind == "at":
        return [f"not at({a},{b})"]
    if kind == "not_at":
        return [f"at({a},{b})"]
    if kind == "not_gap":
        return [f"at({a},P), at({b},P+({k}))" for k in offsets]
    return [
        f"at({one},P)" + "".join(f", not at({other},P{sign}({k}))" for k in offsets)
        for one, other, sign in ((a, b, "+"), (b, a, "-"))
    ]


def _order(model):
    # One call for each symbol's text is cheaper than five for its arguments.
    pairs = (str(symbol)[3:-1].split(",") for symbol in model.symbols(shown=True))
    return [int(entity) for entity, _ in sorted(pairs, key=lambda pair: int(pair[1]))]
