"""Weighted preferences for CP-SAT on one worker, in the model that suits each kind."""

from itertools import combinations

from ortools.sat.python import cp_model


def build_ranking(program):
    """A Boolean for each pair, and no cycle of three. Its linear relaxation is nearly tight."""
    model, before = cp_model.CpModel(), {}
    for a, b in combinations(program.entities, 2):
        before[a, b] = model.new_bool_var("")
        before[b, a] = ~before[a, b]
    for a, b, c in combinations(program.entities, 3):
        model.add_bool_or([before[a, b], before[b, c], before[c, a]])
        model.add_bool_or([before[b, a], before[c, b], before[a, c]])
    model.minimize(sum(p.weight * (1 - before[p.constraint.args]) for p in program.preferences))
    return model, {"linearization_level": 2}


def build_mixed(program):
    """An integer for each position, searched by cores."""
    model, size = cp_model.CpModel(), program.size
    place = {name: model.new_int_var(1, size, "") for name in program.entities}
    model.add_all_different(place.values())
    gaps = {"before": range(1, size), "next": [1], "adjacent": [-1, 1], "distance": [-2, 2]}
    penalty = 0
    for preference in program.preferences:
        op, (a, b, *_) = preference.constraint.op, preference.constraint.args
        kept = model.new_bool_var("")
        if op == "position":
            model.add(place[a] == b).only_enforce_if(kept)
            model.add(place[a] != b).only_enforce_if(~kept)
        else:
            allowed = cp_model.Domain.from_values(gaps[op])
            model.add_linear_expression_in_domain(place[b] - place[a], allowed).only_enforce_if(
                kept
            )
        penalty += preference.weight * (1 - kept)
    model.minimize(penalty)
    return model, {"linearization_level": 0, "optimize_with_core": True}


def solve(built):
    model, tuning = built
    solver = cp_model.CpSolver()
    for name, value in {"num_workers": 1, "max_time_in_seconds": 20, **tuning}.items():
        setattr(solver.parameters, name, value)
    if solver.solve(model) != cp_model.OPTIMAL:
        raise TimeoutError
    return round(solver.objective_value)
