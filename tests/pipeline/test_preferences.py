"""Optima against brute force and CP-SAT, and what a question means with preferences."""

import random
import signal
from array import array
from itertools import combinations

import oracle
import pytest
from random_preferences import as_order, check, cost, draw, large

import vfr_fast as vfr
from vfr_fast.certifying import Case
from vfr_fast.cli.rendering import render
from vfr_fast.errors import VerificationError
from vfr_fast.limits import MAX_WEIGHT, Deadline
from vfr_fast.pipeline.programs import decide
from vfr_fast.solving import optimising

CYCLE = "entities(a, b, c). prefer(before(a, b), 3). prefer(before(b, c), 2). prefer(before(c, a))."


@pytest.mark.parametrize("grid", [False, True])
def test_verdicts_equal_brute_force(grid):
    seen = set()
    for seed in range(150):
        program = draw(seed, grid)
        result = vfr.solve(program)
        check(program, oracle.valid_orders(program), result, seed)
        assert result.trust == "certified"
        seen.add(result.status)
    assert seen == {"answered", "ambiguous", "unsat"}


def cp_sat_optimum(program):
    """A model of its own: a Boolean for each entity and place, and a table for each preference."""
    cp_model = pytest.importorskip("ortools.sat.python.cp_model")
    model, places = cp_model.CpModel(), range(1, program.width + 1)
    at = {(e, p): model.new_bool_var("") for e in program.entities for p in places}
    for members in [group.members for group in program.groups] or [program.entities]:
        for member, place in zip(members, places, strict=True):
            model.add_exactly_one(at[member, p] for p in places)
            model.add_exactly_one(at[e, place] for e in members)

    def broken(constraint):
        flag, (a, b) = model.new_bool_var(""), constraint.args[:2]
        for p in places:
            if constraint.op == "position":
                model.add_bool_or([flag, ~at[a, p], p == b])
                continue
            allowed = [at[b, q] for q in places if oracle.holds(constraint, {a: p, b: q}, {})]
            model.add_bool_or([flag, ~at[a, p], *allowed])
        return flag

    for constraint in program.constraints:
        model.add(broken(constraint) == 0)
    model.minimize(sum(each.weight * broken(each.constraint) for each in program.preferences))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.optimize_with_core = 1, True
    assert solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value)


@pytest.mark.parametrize("groups, width", [(1, 8), (1, 9), (3, 4), (3, 5)])
def test_optima_equal_cp_sats(groups, width):
    for seed in range(3):
        program = large(seed, width, groups, each=2)
        result = vfr.solve(program)
        assert (result.claim, result.evidence["penalty"]) == ("optimal", cp_sat_optimum(program))


def test_tournaments_equal_dynamic_programming():
    """Large enough that the bound has to branch."""
    for seed in range(8):
        rng, size = random.Random(seed), 11
        arcs = {tuple(rng.sample(p, 2)): rng.randint(1, 3) for p in combinations(range(size), 2)}
        least = [0]
        for placed in range(1, 1 << size):
            members = [e for e in range(size) if placed >> e & 1]
            least.append(
                min(
                    least[placed ^ 1 << e] + sum(arcs.get((e, f), 0) for f in members)
                    for e in members
                )
            )
        text = "".join(f"prefer(before(e{a}, e{b}), {w})." for (a, b), w in arcs.items())
        result = vfr.solve(f"entities({', '.join(f'e{e}' for e in range(size))}). {text}")
        assert (result.claim, result.evidence["penalty"]) == ("optimal", least[-1])


@pytest.mark.parametrize("grid", [False, True])
def test_the_penalty_of_any_candidate(grid):
    for seed in range(40):
        program = draw(seed, grid)
        order = random.Random(seed).choice(oracle.valid_orders(program, ()))
        total, broken = vfr.penalty(program, oracle.rows_of(program, order) if grid else order)
        assert total == cost(program, order) == sum(each.weight for each in broken)


def test_only_a_permutation_has_a_penalty():
    with pytest.raises(vfr.InvalidError, match="'c' is missing"):
        vfr.penalty(CYCLE, ["a", "b"])


@pytest.mark.parametrize("question", ["", "?- at(1)."])
def test_the_time_limit_gives_the_best_so_far(question):
    program = vfr.Program.parse(large(0, 120).to_text() + "p(e0). after(e1, X) :- p(X)." + question)
    result = vfr.solve(program, timeout=0.3)
    assert (result.status, result.claim, result.trust) == ("answered", "best_found", "certified")
    assert (
        result.evidence["lower_bound"] < result.evidence["penalty"] == cost(program, result.order)
    )
    assert vfr.verify(program, result.order) == []
    assert "the least possible is" in "\n".join(render(result))


@pytest.mark.parametrize(
    "second, status", [("after(e0, e1)", "answered"), ("before(e0, e1)", "limit")]
)
def test_one_order_gives_no_verdict_on_options(second, status):
    parse = lambda text: vfr.Program.parse(f"entities(e0, e1). {text}.").constraints[0]  # noqa: E731
    options = [
        vfr.Option(label=label, constraint=parse(text))
        for label, text in zip("AB", ["before(e0, e1)", second], strict=True)
    ]
    program = large(0, 120).model_copy(
        update={"question": vfr.Question(kind="must", options=options)}
    )
    result = vfr.solve(program, timeout=0.2)
    assert result.status == status
    assert "options" not in result.evidence


def test_ctrl_c_stops_the_optimiser():
    program, previous = large(0, 120), signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            vfr.solve(program, timeout=30)
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_the_heaviest_weights_are_exact():
    pair = f"prefer(before(a, b), {MAX_WEIGHT}). prefer(before(b, a), {MAX_WEIGHT - 1})."
    result = vfr.solve("entities(a, b)." + pair * 50)
    assert (result.answer, result.evidence["penalty"]) == ("a > b", 50 * (MAX_WEIGHT - 1))
    result = vfr.solve(f"entities(a, b). prefer(before(a, b), {MAX_WEIGHT + 1}).")
    assert (result.status, result.evidence["limit"]["name"]) == ("limit", "size")


def test_a_wrong_penalty_is_not_released(monkeypatch):
    worst = ("complete", [array("i", [2, 1, 0]).tobytes()], 1, 1)
    monkeypatch.setattr(optimising.optimising, "optimise", lambda *_: worst)
    with pytest.raises(VerificationError):
        vfr.solve(CYCLE)


def test_bulk_calls_look_at_validity_alone():
    assert vfr.count(CYCLE) == sum(map(len, vfr.orders(CYCLE))) == 6


def test_a_batch_refuses_preferences():
    with pytest.raises(vfr.InvalidError, match="preferences"):
        vfr.solve_many([vfr.Program.parse(CYCLE)])


@pytest.mark.parametrize("grid", [False, True])
def test_a_hint_changes_no_verdict(grid):
    for seed in range(100):
        rng, program = random.Random(seed), draw(seed, grid)
        if seed % 2:
            program = program.model_copy(update={"preferences": ()})
        hint = array("i", rng.choices([*range(-1, program.size + 1), 2**31 - 1], k=program.size))
        result = decide(Case(), program, Deadline(), hint.tobytes())
        check(program, oracle.valid_orders(program), result, seed)


def test_a_valid_hint_comes_back():
    program = vfr.Program.parse("group(g, a, b, c). group(h, x, y, z). adjacent(a, x).")
    for order in oracle.valid_orders(program):
        hint = array("i", map(program.entities.index, order)).tobytes()
        assert as_order(program, decide(Case(), program, Deadline(), hint).order) == order
