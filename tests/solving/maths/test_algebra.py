import random
from fractions import Fraction
from itertools import combinations, product

import pytest
import sympy
from equations import problem, verdict

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import Choice
from vfr_fast.solving.maths.arithmetic import evaluate_at


@pytest.mark.parametrize(
    ("text", "wanted", "expected"),
    [
        ("2*x + 1 = 4", "x", "3/2"),
        ("x/3 + x/4 = 7", "x", "12"),
        ("x + y = 3, x - y = -1", "x, y", "x = 1, y = 2"),
        ("x + y = 3, x - y = -1, 2*x = y", "x*y + 1/y", "5/2"),
        ("(x + 1)^2 = x^2 + 5", "x", "2"),
        ("x + y + z = 3, y + z = 1", "x", "2"),
        ("x + y = 3", "2*x + 2*y + 1", "7"),
        ("x + y = 3", "(x + y)^2", "9"),
        ("x = 1", "y - y + x", "1"),
        ("x/(y - y + 2) = 2^(y - y + 1)", "x", "4"),
        ("3*x = 2*y", "x/y", "2/3"),
        ("(x + 2)*(11*x - 2)*(x - 3)^2 = 0", "x", "-2, 2/11, 3"),
        ("x^2 = 2", "x", "-sqrt(2), sqrt(2)"),
        ("x^2 = 2", "x^2 + 1", "3"),
        ("x^2 = 2", "1/(x + 1)", "-1 - sqrt(2), -1 + sqrt(2)"),
        ("x^2 = x + 1", "x", "(1 - sqrt(5))/2, (1 + sqrt(5))/2"),
        ("9*x^2 = 8", "x", "-2*sqrt(2)/3, 2*sqrt(2)/3"),
        ("3*x^3 = -2", "x", "-(2/3)^(1/3)"),
        ("x^4 - 2*x^2 = 1", "x", "-sqrt(1 + sqrt(2)), sqrt(1 + sqrt(2))"),
        ("x^5 = x + 1", "x", "root 1 of t^5 - t - 1 near 1.16730397826142"),
        ("x^50 = 1", "x", "-1, 1"),
        ("x^2 = 4, x^3 = 8", "x", "2"),
        ("(x^2 - 9)/(x - 3) = 0", "x", "-3"),
        ("(x^3 - 2*x)/(x^2 - 2) = x^2", "x", "0, 1"),
        ("x + 1/x = 3", "x^2 + x^-2", "7"),
        ("x + 1/x = x + 1/x", "x - x", "0"),
        ("x + y = 5, x*y = 6", "x, y", "x = 2, y = 3; x = 3, y = 2"),
        ("x^2 + y^2 = 1, x = y", "x", "-sqrt(2)/2, sqrt(2)/2"),
        ("x^2 = 2, y^2 = 3", "x*y", "-sqrt(6), sqrt(6)"),
        ("x^2 = 0, y^2 = 0", "x, y", "x = 0, y = 0"),
        ("1/x + 1/y = 5, 1/x - 1/y = 1", "x, y", "x = 1/3, y = 1/2"),
        ("x^2 + y^2 = 25", "2*x^2 + 2*y^2", "50"),
        ("abs(2*x - 1) = 5", "x", "-2, 3"),
        ("abs(x - 1) + abs(x + 1) = 4", "x", "-2, 2"),
        ("abs(x^2 - 3) = 1", "x", "-2, -sqrt(2), sqrt(2), 2"),
        ("sqrt(x + 2) = x", "x", "2"),
        ("sqrt(x + 1) = x", "x", "(1 + sqrt(5))/2"),
        ("sqrt(x + 5) - sqrt(x) = 1", "x", "4"),
        ("sqrt(x)*sqrt(x) = 2", "x", "2"),
        ("sqrt(2)*x = 2", "x", "sqrt(2)"),
        ("x^(1/3) = -2", "x", "-8"),
        ("x^(2/3) = 4", "x", "-8, 8"),
    ],
)
def test_answers(text, wanted, expected):
    found = verdict(text, wanted)
    assert (found.status, found.answer) == ("answered", expected)
    assert found.evidence()["values"]


@pytest.mark.parametrize(
    ("text", "conflict"),
    [
        ("x + 1 = x", ["x + 1 = x"]),
        ("x + y = 1, z = 2, 2*x + 2*y = 3", ["x + y = 1", "2*x + 2*y = 3"]),
        ("x/(x-3) = 3/(x-3)", ["x/(x-3) = 3/(x-3)"]),
        ("1/(1/x) = 0", ["1/(1/x) = 0"]),
        ("x^0 + x = 1", ["x^0 + x = 1"]),
        ("x^2 = -1", ["x^2 = -1"]),
        ("x^2 = 4, y = 1, x = 3", ["x^2 = 4", "x = 3"]),
        ("x^2 + y^2 = 1, x + y = 5", ["x^2 + y^2 = 1", "x + y = 5"]),
        ("sqrt(x) = -1", ["sqrt(x) = -1"]),
        ("sqrt(x)^2 = -1", ["sqrt(x)^2 = -1"]),
        ("abs(x) = -1", ["abs(x) = -1"]),
    ],
)
def test_conflicts(text, conflict):
    found = verdict(text)
    evidence = found.evidence()
    assert (found.status, evidence["conflict_minimal"]) == ("unsat", True)
    assert [item["text"] for item in evidence["conflict"]] == conflict


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("2*(x + 1) = 2*x + 2", "x"),
        ("x + y = 3", "x"),
        ("x = 1", "y"),
        ("x = 1, y + z = 1", "x, y"),
        ("x + y = 3", "x*y"),
        ("x + y = 3", "x, 1/y"),
        ("x/x = 1", "x"),
        ("x*y = 1", "x"),
        ("x*y = 0", "x"),
        ("x^2 + y^2 = 3", "x"),
        ("abs(x) = x", "x"),
        ("abs(x - 101) + abs(x - 103) = 2", "x"),
    ],
)
def test_many_answers(text, wanted):
    found = verdict(text, wanted)
    evidence = found.evidence()
    assert (found.status, found.answer) == ("ambiguous", None)
    assert len(evidence["values"]) == len(set(evidence["possible_answers"])) == 2


@pytest.mark.parametrize(
    ("text", "wanted", "error", "message"),
    [
        ("x/0 = 1", "x", InvalidError, "division by zero"),
        ("1/(1/x - 1/x) = 1", "x", InvalidError, "division by zero"),
        ("x = 0", "1/x", InvalidError, "division by zero"),
        ("x^2 = 2", "(x^2 - 2)/(x^2 - 2)", InvalidError, "division by zero"),
        ("x^51 = 1", "x", LimitError, "degree"),
        ("x^7^7^7 = 1", "x", LimitError, "digits"),
        ("(1/x)^(10^9) = 1", "x", LimitError, "degree"),
        ("x^8 = y + 1, y^8 = x + 2", "x", LimitError, "50 solutions"),
        ("(a + b + c + d + e + f + g + x)^40 = 1", "x", LimitError, "terms"),
        ("2^x = 8", "x", LimitError, "exponent"),
        ("x % 3 = 1", "x", LimitError, "mod"),
        ("x^2 + y^2 = 0", "x", LimitError, "not settled"),
        (", ".join(f"x{i} = 1" for i in range(501)), "x0", LimitError, "500 unknowns"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(text, wanted, error, message):
    with pytest.raises(error, match=message):
        verdict(text, wanted)


def test_claims_and_evidence():
    one, several = verdict("4*x = 1", decimal=True), verdict("x^2 = 2")
    assert (one.answer, one.claim, several.claim) == ("0.25", "entailed", "derived")
    assert several.evidence()["approximations"]["sqrt(2)"] == "1.41421356237310"
    assert several.evidence()["completeness_checked"]
    assert not verdict("abs(x) = 1").evidence()["completeness_checked"]
    assert [item["line"] for item in verdict("x = 1\ny = 1\nx = 2").evidence()["conflict"]] == [
        1,
        3,
    ]


def test_choices():
    choices = Choice("A", (2,)), Choice("B", (2, -2)), Choice("C", (4,))
    found = verdict("x^2 = 4", choices=choices)
    assert found.answer == "B"
    assert found.evidence()["options"] == {"A": "could", "B": "must", "C": "cannot"}
    assert verdict("x = 5", choices=choices).status == "ambiguous"
    assert verdict("x = 2", choices=(*choices, Choice("D", (2,)))).status == "ambiguous"
    assert verdict("x = 2, y = -2", "x, y", choices=choices).answer == "B"


def is_consistent(rows):
    return sympy.Matrix(rows).rank() == sympy.Matrix(rows)[:, :-1].rank()


def test_linear_systems_agree_with_sympy():
    statuses = set()
    for seed in range(120):
        rng = random.Random(seed)
        names = "xyzw"[: rng.randint(1, 4)]
        draws = [0, 0, 1, -1, 2, Fraction(1, 2), -7]
        rows = [rng.choices(draws, k=len(names) + 1) for _ in range(rng.randint(1, 4))]
        texts = [" + ".join(map("{}*{}".format, row, names)) + f" = {row[-1]}" for row in rows]
        found = verdict("\n".join(texts))
        statuses.add(found.status)
        solved = sympy.linsolve(sympy.Matrix(rows), sympy.symbols(list(names)))
        if not solved:
            conflict = [rows[item["line"] - 1] for item in found.evidence()["conflict"]]
            rests = combinations(conflict, len(conflict) - 1)
            assert not is_consistent(conflict), seed
            assert all(is_consistent(rest) for rest in rests if rest), seed
        elif (x := solved.args[0][0]).free_symbols:
            assert found.status == "ambiguous", seed
        else:
            assert found.answer == str(x), seed
    assert statuses == {"answered", "ambiguous", "unsat"}


def test_a_large_system():
    rng = random.Random(0)
    planted = [rng.randint(-99, 99) for _ in range(30)]
    rows = [[rng.randint(-9, 9) for _ in planted] for _ in planted]
    text = ", ".join(
        " + ".join(f"{a}*x{i}" for i, a in enumerate(row))
        + f" = {sum(a * x for a, x in zip(row, planted, strict=True))}"
        for row in rows
    )
    assert verdict(text, "x17").answer == str(planted[17])


def test_planted_roots():
    for seed in range(40):
        rng = random.Random(seed)
        roots = [Fraction(rng.randint(-9, 9), rng.randint(1, 3)) for _ in range(rng.randint(1, 6))]
        poles = [rng.choice([*roots, 20]) for _ in range(rng.randint(0, 2))]
        factors = "".join([*(f"*(x - {r})" for r in roots), *(f"/(x - {p})" for p in poles)])
        expected = ", ".join(map(str, sorted(set(roots) - set(poles))))
        assert verdict(f"(x^2 + 1){factors} = 0").answer == (expected or None), seed


def test_irrational_roots_agree_with_sympy():
    x = sympy.Symbol("x")
    for seed in range(30):
        rng = random.Random(seed)
        powers = rng.choice([(0, 1, 2), (0, 2, 4), (0, 3), (0, 1, 2, 3), (0, 1, 4, 5)])
        polynomial = sum(rng.choice((-1, 1)) * rng.randint(1, 30) * x**power for power in powers)
        answer = verdict(f"{polynomial} = 0").answer
        texts = [part.split(" near ")[-1] for part in answer.split(", ")] if answer else []
        expected = [float(root) for root in sympy.Poly(polynomial).nroots() if root.is_real]
        assert [float(sympy.S(text)) for text in texts] == pytest.approx(expected), seed


def test_planted_polynomial_systems():
    for seed in range(15):
        rng = random.Random(seed)
        a, b, c, d = (rng.randint(-3, 3) for _ in range(4))
        text = f"(x + y - {a})*(x + y - {b}) = 0, (x - y - {c})*(x - y - {d}) = 0"
        pairs = {(Fraction(s + t, 2), Fraction(s - t, 2)) for s in (a, b) for t in (c, d)}
        expected = "; ".join(f"x = {x}, y = {y}" for x, y in sorted(pairs))
        assert verdict(text, "x, y").answer == expected, seed


def test_close_roots_are_told_apart():
    roots = verdict("x^20 = 2*(1000*x - 1)^2").answer.split(", ")
    assert [root.split(" of ")[0] for root in roots] == ["root 1", "root 2", "root 3", "root 4"]


def drawn(rng, names, depth):
    if not depth:
        return rng.choice([*names, *names, "0", "1", "2", "3"])
    shapes = ["({} + {})", "({} - {})", "({} * {})", "({} / {})", "({})^2", "abs({})", "sqrt({})"]
    parts = (drawn(rng, names, rng.randrange(depth)) for _ in range(2))
    return rng.choice(shapes).format(*parts)


def holds(stated, values):
    try:
        sides = [
            [evaluate_at(side, values, Deadline()) for side in equation[:2]]
            for equation in stated.equations
        ]
    except InvalidError:
        return False
    return all(left == right for left, right in sides)


def test_no_solution_on_a_grid_is_missed(seeds=range(60)):
    """It covers the kinds whose completeness the product does not check."""
    for seed in seeds:
        rng = random.Random(seed)
        names = rng.choice(("x", "xy"))
        text = ", ".join(f"{drawn(rng, names, 3)} = {drawn(rng, names, 1)}" for _ in names)
        try:
            found = verdict(text)
        except (InvalidError, LimitError) as error:
            assert "SymPy" not in str(error), seed
            continue
        if found.status != "ambiguous":
            stated, grid = problem(text), product(range(-3, 4), repeat=len(names))
            solutions = {
                str(at[0]) for at in grid if holds(stated, dict(zip(names, at, strict=True)))
            }
            assert solutions <= set((found.answer or "").split(", ")), seed
