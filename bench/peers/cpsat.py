"""OR-Tools' CP-SAT, tuned: its defaults spend far longer preparing these problems than solving."""

from ortools.sat.python import cp_model

from peers.problem import order_of


def build(problem):
    model = cp_model.CpModel()
    places = [model.new_int_var(0, problem.size - 1, "") for _ in range(problem.size)]
    switches = [None, *(model.new_bool_var("") for _ in range(problem.switches))]
    model.add_all_different(places)
    plain = not problem.switches
    for condition in problem.conditions:
        guard = [switches[s] if s > 0 else ~switches[-s] for s in condition.guard]
        ways = _ways(condition, places)
        if len(ways) == 2:
            plain = False
            side = model.new_bool_var("")
            model.add(ways[0]).only_enforce_if([side, *guard])
            model.add(ways[1]).only_enforce_if([~side, *guard])
        elif guard:
            model.add(ways[0]).only_enforce_if(guard)
        else:
            model.add(ways[0])
    return model, places, plain


def _ways(condition, places):
    """One linear constraint, or two of which either will do.

    Branching on which entity comes first is faster than leaving a hole in their gap's domain.
    """
    _, kind, a, b, offsets = condition
    if kind == "before":
        return [places[a] < places[b]]
    if kind == "at":
        return [places[a] == b]
    if kind == "not_at":
        return [places[a] != b]
    gap = places[b] - places[a]
    if kind == "gap":
        return [gap == offset for offset in offsets]
    if offsets == (-1, 1) and a != b:
        return [gap < -1, gap > 1]
    allowed = cp_model.Domain.from_values(offsets).complement()
    return [cp_model.BoundedLinearExpression(gap, allowed)]


def solve(built, unique, seconds=None):
    model, places, plain = built
    solver = _tuned_solver()
    if seconds is not None:
        solver.parameters.max_time_in_seconds = seconds
    # One enumeration is cheaper than two searches, but it would repeat an order for every
    # setting of the Boolean variables.
    if unique and plain:
        return list(map(order_of, first_two(model, places, solver)))
    if not _found(solver.solve(model)):
        return []
    orders = [_order(solver, places)]
    if unique:
        _forbid(model, places, orders[0])
        if _found(solver.solve(model)):
            orders.append(_order(solver, places))
    return orders


def first_two(model, places, solver=None):
    """The values of `places` in up to two solutions."""
    solver, collector = solver or _tuned_solver(), _FirstTwo(places)
    solver.parameters.enumerate_all_solutions = True
    _found(solver.solve(model, collector))
    return collector.solutions


def _tuned_solver():
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.max_alldiff_domain_size = 1
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.linearization_level = 0
    return solver


def _found(status):
    if status == cp_model.UNKNOWN:
        raise TimeoutError
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.INFEASIBLE):
        raise RuntimeError(f"CP-SAT ended with {status}")
    return status != cp_model.INFEASIBLE


def _order(solution, places):
    return order_of([solution.value(place) for place in places])


def _forbid(model, places, order):
    """In any other order, some entity stands earlier than it does in this one."""
    moved = [model.new_bool_var("") for _ in order]
    for place, entity in enumerate(order):
        model.add(places[entity] < place).only_enforce_if(moved[entity])
    model.add_bool_or(moved)


class _FirstTwo(cp_model.CpSolverSolutionCallback):
    def __init__(self, places):
        super().__init__()
        self.solutions = []
        self._places = places

    def on_solution_callback(self):
        self.solutions.append([self.value(place) for place in self._places])
        if len(self.solutions) == 2:
            self.stop_search()
