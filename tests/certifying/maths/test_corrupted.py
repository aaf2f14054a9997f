"""The checks are handed a solver's work with one thing changed."""

import ast
from fractions import Fraction
from pathlib import Path

import pytest
from equations import expression, problem

from vfr_fast.certifying import maths
from vfr_fast.certifying.maths import judge_calculation, judge_solutions
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import Calculation, Choice
from vfr_fast.program.solutions import Point, Root, Solutions
from vfr_fast.solving.maths import solve_equations


def solved(text, wanted="x"):
    return solve_equations(problem(text, wanted), Deadline())


def assert_rejected(text, solutions, wanted="x"):
    with pytest.raises(VerificationError):
        judge_solutions(problem(text, wanted), solutions, text, Deadline())


def at(*values):
    return tuple(Point({"x": value}, (value,)) for value in values)


def test_the_checks_import_no_solver():
    for path in Path(maths.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not any(word in ast.unparse(node) for word in ("solving", "sympy")), path


@pytest.mark.parametrize(
    ("text", "value"),
    [("1/3", "0.333"), ("1/0", 0), ("0^0", 1), ("sqrt(4)", -2), ("sqrt(2)", 1), ("sqrt(-4)", -2)],
)
def test_wrong_values(text, value):
    with pytest.raises(VerificationError):
        judge_calculation(Calculation(expression(text)), Fraction(value), Deadline())


def test_options_of_a_calculation():
    def judged(*values):
        choices = tuple(Choice(label, (value,)) for label, value in zip("ABC", values, strict=True))
        return judge_calculation(Calculation((1, 2, "+"), False, choices), Fraction(3), Deadline())

    assert judged(1, 3, 5).answer == "B"
    assert judged(1, 3, 5).evidence()["options"] == {"A": "cannot", "B": "must", "C": "cannot"}
    for unsettled in judged(1, 2, 4), judged(3, 3, 4):
        assert (unsettled.status, unsettled.answer, unsettled.claim) == ("ambiguous", None, None)


def test_linear():
    text = "x + y = 3, x - y = 1"
    right = solved(text)
    for wrong in [
        right._replace(points=(Point({"x": 1, "y": 2}, (1,)),)),
        right._replace(points=(Point({"x": 2, "y": 1}, (1,)),)),
        right._replace(points=(Point({"x": 2}, (2,)),)),
        right._replace(points=right.points * 2, complete=False),
        right._replace(points=()),
        right._replace(points=(), refuting={0: 1, 1: -1}),
        right._replace(points=(), refuting={0: 0}),
        right._replace(fixing=None),
        right._replace(fixing={("x",): {0: 1}}),
        right._replace(fixing={("x",): {0: 1, 5: 1}}),
    ]:
        assert_rejected(text, wrong)
    assert_rejected("x + y = 3, 2*x + 2*y = 6", right)
    assert_rejected(text, right._replace(points=(Point({"x": 2, "y": 1}, (2,)),)), "x*y")
    assert_rejected("x^2 = 4", Solutions("elimination", at(2), fixing={("x",): {0: 1}}))


@pytest.mark.parametrize(
    ("text", "roots"),
    [
        ("x^2 = 4", (2,)),
        ("x^2 = 4", (2, 2)),
        ("x^2 = 4", (-2, 2, 3)),
        ("x^2 = 2", ()),
        ("x^3 = 2*x", (0,)),
        ("x/(x - 3) = 3/(x - 3)", (3,)),
        ("x/x = 1", (1,)),
        ("x/x = 1", ()),
        ("sqrt(x + 2) = x", (-1, 2)),
    ],
)
def test_missing_and_false_roots(text, roots):
    assert_rejected(text, Solutions("sympy", at(*roots)))


def test_irrational_roots():
    right = solved("x^2 = 2")
    low, high = right.points
    root = high.wanted[0]
    wider = root._replace(high=Fraction(2))
    for wrong in [
        high._replace(wanted=low.wanted),
        high._replace(wanted=(root.low,)),
        high._replace(wanted=(Root((-3, 0, 1), Fraction(1), Fraction(2)),)),
        high._replace(wanted=(root._replace(low=Fraction(-2)),)),
        high._replace(values=low.values),
        high._replace(extension=None),
        high._replace(extension=low.extension),
        low,
    ]:
        assert_rejected("x^2 = 2", right._replace(points=(low, wrong)))
    twice = high, high._replace(values={"x": wider}, wanted=(wider,))
    assert_rejected("x^2 = 2", right._replace(points=twice))
    assert_rejected("x^2 = 3", right)
    assert_rejected("(x^2 - 2)^2/(x^2 - 2) = 0", right)
    assert_rejected("x = sqrt(2)", solved("x = -sqrt(2)"))


def test_the_negative_square_root_is_not_accepted():
    right = solved("x = -sqrt(2)")
    (point,) = right.points
    extension = point.extension._replace(radicals=(point.extension.unknowns["x"],))
    assert_rejected("x = sqrt(2)", right._replace(points=(point._replace(extension=extension),)))
