"""Grids as a user writes, solves and checks them."""

import math
import pickle

import numpy as np
import pytest

import vfr_fast as vfr
from vfr_fast.solving import solver

CARS = """group(house, red, blue, green).
group(car, red_car: red, blue_car: blue, van).
next(red, blue). position(green, 1).
same(red, blue_car). offset(van, red_car, -2).
"""
ROWS = [["green", "red"], ["red", "blue"], ["blue", "van"]]
SALE = """group(buyer, Ana, Bo, Cy).
fixed_group(price, "$250", "$300", "$350").
group(cut, "5%", "10%", "55%").
offset(Ana, Bo, 2).
same(Cy, "55%").
before("10%", "5%").
"""


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("order", "green | red\nred | blue\nblue | van"),
        ("order(reverse)", "blue | van\nred | blue\ngreen | red"),
        ("at(1, car)", "red"),
        ("at(1, car, reverse)", "van"),
        ("where(red_car)", "1"),
        ("where(red)", "2"),
        ("with(red, car)", "blue"),
        ("with(red_car, house)", "green"),
        ("same(van, blue)", "yes"),
        ("must(same(red, red_car), before(red_car, red))", "B"),
    ],
)
def test_each_question_is_answered_in_labels(question, answer):
    result = vfr.solve(f"{CARS}?- {question}.")
    assert (result.answer, result.claim, result.trust) == (answer, "entailed", "certified")
    assert result.order == pickle.loads(pickle.dumps(result)).order == ROWS


def test_a_fixed_group_names_the_positions_and_is_never_blamed():
    assert vfr.solve(SALE + "?- with(Bo, price).").answer == "$350"
    assert vfr.count(SALE) == 1
    conflict = vfr.solve(SALE + 'same(Bo, "$300").').evidence["conflict"]
    assert [(item["line"], item["text"]) for item in conflict] == [
        (4, "offset(Ana, Bo, 2)."),
        (7, 'same(Bo, "$300").'),
    ]


def test_rules_and_types_range_over_members():
    text = """fixed_group(day, mon, tue, wed). group(task, dig, sow, reap).
    lag(reap, dig, -2). offset(X, Y, K) :- lag(X, Y, K).
    dry(tue). type(X, rest) :- dry(X). type(reap, late). type_before(rest, late).
    """
    assert vfr.solve(text + "?- with(sow, day).").answer == "tue"
    assert [
        v.constraint for v in vfr.verify(text, [["wed", "dig"], ["mon", "reap"], ["tue", "sow"]])
    ] == [
        "type_before(rest, late)",
        "offset(reap, dig, -2)",
    ]
    (blamed, _) = sorted(
        vfr.solve(text + "same(dig, tue).").evidence["conflict"], key=lambda item: item["line"]
    )
    assert "lag(reap, dig, -2)" in blamed["derived_from"]
    beyond = vfr.solve("group(g, a, b). group(h, c, d). at(a, 3). position(X, K) :- at(X, K).")
    assert "position 3 is out of range" in beyond.evidence["error"]["message"]


def test_unmentioned_members_are_counted_without_listing():
    groups = "".join(f"group({g}, {', '.join(f'{g}{i}' for i in range(9))})." for g in "abcd")
    assert vfr.count(groups + "same(a0, b0).", timeout=5) == math.factorial(9) ** 4 // 9


def test_a_hard_grid_is_handed_over(monkeypatch):
    pytest.importorskip("ortools")
    monkeypatch.setattr(solver, "FAILURE_BUDGET", 1)
    text = "fixed_group(g, a, b, c, d). group(h, w, x, y, z). group(i, p, q, r, s)."
    text += "xor(same(w, p), same(x, q)). xor(same(x, q), same(y, r))."
    result = vfr.solve(text + "xor(same(y, r), same(w, p)). ?- order.")
    assert (result.status, result.evidence["engine"]) == ("unsat", "cp-sat")
    assert len(result.evidence["conflict"]) == 3


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("group(h, x, y, z).", 2, "'g' has 2 member(s) and 'h' has 3"),
        ("group(h, x, a).", 2, "'a' is in two groups, 'g' and 'h'"),
        ("group(h, x, x).", 2, "'x' is listed twice in 'h'"),
        ("group(g, x, y).", 2, "two groups called 'g'"),
        ("group(h).", 2, "has no members"),
        ("group(h, x: n, y: n).", 2, "the same label"),
        ("group(h, x, y) :- p(x).", 2, "cannot be the head of a rule"),
        ("entities(c).", 1, "either entities or groups"),
        ("group(h, x, y). position(x, 3).", 2, "position 3 is out of range"),
        ("group(h, x, y). ?- at(3, h).", 2, "position 3 is out of range"),
        ("group(h, x, y). ?- at(1).", 2, "a member of every group"),
        ("?- with(a, h).", 2, "unknown group 'h'"),
        ("?- with(a).", 2, "needs group"),
        ("?- with(a, g, reverse).", 2, "cannot be reversed"),
        ("same(a, c).", 2, "unknown entity 'c'"),
        ("offset(a, b, far).", 2, "not a whole number"),
        ("offset(a, b).", 2, "takes 3 argument(s)"),
        ("prefer(same(a, c)).", 2, "unknown entity 'c'"),
        ("prefer(same(a, b), 0).", 2, "the weight 0 is not positive"),
        ("p(a). ?- follows(p(a)).", 1, "no order to constrain"),
    ],
)
def test_an_ill_formed_grid_is_invalid(text, line, message):
    error = vfr.solve(f"group(g, a, b).\n{text}").evidence["error"]
    assert message in error["message"] and error["line"] == line


def test_a_grid_past_the_limit_is_refused():
    groups = [vfr.Group(name=g, members=[f"{g}{i}" for i in range(1025)]) for g in "ab"]
    program = vfr.Program(groups=groups)
    assert "2,048 members" in vfr.solve(program).evidence["limit"]["message"]
    for call in (vfr.count, vfr.orders, vfr.positions):
        with pytest.raises(vfr.LimitError, match="2,048 members"):
            call(program)


def test_a_batch_refuses_a_grid():
    with pytest.raises(vfr.InvalidError, match="problem 1 is a grid"):
        vfr.solve_many(["entities(a).", CARS])


def test_preferences_and_awkward_names_survive_text_and_json():
    text = 'group("reverse", "a: b": "x|y", 7). prefer(offset(7, "a: b", -1), 3).'
    program = vfr.Program.parse(text + 'prefer(same(7, 7)). ?- at(1, "reverse", reverse).')
    assert vfr.Program.parse(program.to_json()) == program
    again = vfr.Program.parse(program.to_text())
    assert [each.weight for each in again.preferences] == [3, 1]
    assert (again.labels, again.question.group, again.question.reverse) == (
        ("x|y", "7"),
        "reverse",
        True,
    )


def test_a_candidate_may_be_labels_names_or_indices():
    names = [("green", "red_car"), ("red", "blue_car"), ("blue", "van")]
    for grid in (ROWS, names, np.array([[2, 3], [0, 4], [1, 5]]), next(vfr.orders(CARS))[0]):
        assert vfr.verify(CARS, grid) == []
    (broken, *_) = vfr.verify(CARS, ROWS[::-1])
    assert (broken.message, broken.source) == ("breaks next(red, blue)", "next(red, blue).")


@pytest.mark.parametrize(
    ("grid", "found"),
    [
        (ROWS[:2], [("shape", "the grid has 2 row(s), and needs 3")]),
        ([*ROWS[:2], ["blue"]], [("shape", "row 3 has 1 cell(s), and needs 2: house, car")]),
        (
            [*ROWS[:2], ["blue", "red"]],
            [
                ("repeated", "'red' is under car in rows 1 and 3"),
                ("missing", "'van' is missing from car"),
            ],
        ),
        (
            [*ROWS[:2], ["van", "bus"]],
            [
                ("unknown", "row 3, house: 'van' belongs under car"),
                ("missing", "'blue' is missing from house"),
                ("unknown", "row 3, car: 'bus' is not one of its values"),
                ("missing", "'van' is missing from car"),
            ],
        ),
    ],
)
def test_a_faulty_cell_is_named(grid, found):
    assert [violation[:2] for violation in vfr.verify(CARS, grid)] == found


@pytest.mark.parametrize("grid", ["green | red", ["green", "red"], None, {"green": "red"}])
def test_a_candidate_that_is_not_rows_is_invalid(grid):
    with pytest.raises(vfr.InvalidError, match="a list of rows"):
        vfr.verify(CARS, grid)
