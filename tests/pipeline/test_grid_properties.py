"""Random grids against brute force, and larger ones against a CP-SAT model written here."""

import random
from collections import Counter
from functools import cache
from itertools import product

import oracle
import pytest
from random_grids import draw_grid

import vfr_fast as vfr
from vfr_fast.limits import Deadline
from vfr_fast.program.printer import constraint_text

SEEDS = range(300)


@cache
def solved(seed):
    program = draw_grid(seed)
    return program, oracle.valid_orders(program)


def named(program, rows):
    return [tuple(program.entities[entity] for entity in row) for row in rows]


def test_verdicts_and_their_evidence():
    seen = set()
    for seed in SEEDS:
        program, orders = solved(seed)
        result, question = vfr.solve(program), program.question
        status, answer = oracle.expected(program, orders)
        assert (result.status, result.category) == (status, "grid"), seed
        assert answer is None or result.answer == answer, seed
        seen.add((question and question.kind, status))
        grids = [oracle.rows_of(program, order) for order in orders]
        assert all(grid in grids for grid in result.evidence.get("solutions", ())), seed
        assert status != "answered" or result.order in grids, seed
        if status == "ambiguous" and not question.options:
            first, second = (orders[grids.index(grid)] for grid in result.evidence["solutions"])
            assert oracle.answer_in(program, first) != oracle.answer_in(program, second), seed
            if question.kind != "order":
                possible = {oracle.answer_in(program, order) for order in orders}
                assert set(result.evidence["possible_answers"]) == possible, seed
                assert result.evidence["possible_answers_complete"]
    kinds = ("order", "at", "where", "with", "holds", "must", "could", "cannot")
    assert seen >= {(kind, status) for kind in kinds for status in ("answered", "ambiguous")}


def test_a_conflict_clashes_and_has_nothing_to_spare():
    sizes = []
    for program, _ in (each for each in map(solved, SEEDS) if not each[1]):
        evidence = vfr.solve(program).evidence
        stated = {constraint_text(each): each for each in program.constraints}
        blamed = [stated[item["statement"]] for item in evidence["conflict"]]
        assert evidence["conflict_minimal"] and not oracle.valid_orders(program, blamed)
        for spared in range(len(blamed)):
            assert oracle.valid_orders(program, blamed[:spared] + blamed[spared + 1 :])
        sizes.append(len(blamed))
    assert len(sizes) > 30 and max(sizes) > 2


def test_counts_lists_samples_and_positions():
    for seed in SEEDS:
        program, orders = solved(seed)
        assert vfr.count(program) == len(orders), seed
        listed = [row for block in vfr.orders(program, verify=True) for row in block]
        assert sorted(named(program, listed)) == sorted(orders), seed
        drawn = named(program, vfr.sample(program, 3, seed=seed))
        assert len(drawn) == (3 if orders else 0) and set(drawn) <= set(orders), seed
        places = [oracle.places(program, order) for order in orders]
        possible = {name: sorted({each[name] for each in places}) for name in program.entities}
        assert vfr.positions(program) == possible, seed


def test_samples_are_uniform():
    program = vfr.Program.parse("group(g, a, b, c). group(h, x, y, z). before(a, x).")
    counts = Counter(named(program, vfr.sample(program, 6000)))
    assert counts.keys() == set(oracle.valid_orders(program)) and len(counts) == 12
    assert 410 < min(counts.values()) <= max(counts.values()) < 590


def test_verify_names_exactly_the_broken_constraints():
    for seed in SEEDS:
        program, rng = solved(seed)[0], random.Random(seed)
        order = rng.choice([*oracle.arrangements(program)])
        rows = oracle.rows_of(program, order)
        if any(group.fixed for group in program.groups):
            rng.shuffle(rows)
        broken = [c for c in program.constraints if not oracle.meets(program, [c], order)]
        found = vfr.verify(program, rows)
        assert [each.constraint for each in found] == [*map(constraint_text, broken)], seed


def test_text_and_json_keep_the_program():
    for program, _ in map(solved, SEEDS[:100]):
        assert vfr.Program.parse(program.to_json()) == program
        again = vfr.Program.parse(program.to_text())
        assert (again.labels, again.packed) == (program.labels, program.packed)
        assert again.to_text() == program.to_text()


def test_the_hand_over_to_cp_sat_finds_the_same_grids():
    pytest.importorskip("ortools")
    from vfr_fast.solving import cpsat

    for program, orders in map(solved, SEEDS[:150]):
        found = cpsat.orders(program.packed, [], 2, Deadline())
        grids = set(named(program, [memoryview(each).cast("i") for each in found]))
        assert len(grids) == min(len(orders), 2) and grids <= set(orders), program.to_text()


def peer_count(program):
    """0, 1, or 2 for several, with each constraint stated as a table of allowed positions."""
    cp_model = pytest.importorskip("ortools.sat.python.cp_model")
    model, width = cp_model.CpModel(), oracle.width_of(program)
    place = {name: model.new_int_var(1, width, name) for name in program.entities}
    for group in program.groups:
        model.add_all_different([place[name] for name in group.members])
        for position, name in enumerate(group.members if group.fixed else (), 1):
            model.add(place[name] == position)

    def truth(constraint):
        op, args, literal = constraint.op, constraint.args, model.new_bool_var("")
        if op == "type_before":
            firsts, seconds = ([m.entity for m in program.types if m.type == t] for t in args)
            op = "and"
            args = [vfr.Constraint(op="before", args=(a, b)) for a in firsts for b in seconds]
        if isinstance(args[0], vfr.Constraint):
            inputs = [*map(truth, args)]
            rows = [(*row, MEANING[op](row)) for row in product((0, 1), repeat=len(inputs))]
        else:
            names = sorted({arg for arg in args if isinstance(arg, str)})
            inputs = [place[name] for name in names]
            rows = [
                (*row, oracle.holds(constraint, dict(zip(names, row, strict=True)), {}))
                for row in product(range(1, width + 1), repeat=len(names))
            ]
        model.add_allowed_assignments([*inputs, literal], rows)
        return literal

    for constraint in program.constraints:
        model.add(truth(constraint) == 1)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    for found in range(2):
        if solver.solve(model) == cp_model.INFEASIBLE:
            return found
        model.add_forbidden_assignments([*place.values()], [[*map(solver.value, place.values())]])
    return 2


MEANING = {
    "not": lambda row: not row[0],
    "and": all,
    "or": any,
    "xor": lambda row: row[0] != row[1],
    "implies": lambda row: row[0] <= row[1],
}


def test_larger_grids_get_the_verdicts_of_an_independent_model():
    statuses = Counter()
    for seed in range(24):
        program = draw_grid(seed, [(4, 4), (4, 5), (5, 5), (3, 7)], (4, 10))
        program = program.model_copy(update={"question": vfr.Question(kind="order")})
        status = vfr.solve(program).status
        assert status == ("unsat", "answered", "ambiguous")[peer_count(program)], seed
        statuses[status] += 1
    assert len(statuses) == 3
