"""The restricted evaluator, against Python itself and against programs that overstep."""

import random
import re
from fractions import Fraction

import pytest

from vfr_fast.evaluation.methods.agents.failures import StepError
from vfr_fast.evaluation.methods.agents.interpreter import machine, run_program
from vfr_fast.evaluation.records import Question

NAMES = "abc"


def run(source):
    try:
        return run_program(source, Question("?"), lambda call: "1")
    except StepError as error:
        return f"<{error.failure}>"


def number(rng, depth):
    if depth == 0:
        return rng.choice(
            [*NAMES, str(rng.randint(1, 9)), f"{rng.randint(0, 9)}.{rng.randint(1, 99)}"]
        )
    x, y, z = (number(rng, rng.randrange(depth)) for _ in range(3))
    return rng.choice(
        [
            f"({x} {rng.choice(['+', '-', '*', '//', '%'])} {y})",
            f"({x} {rng.choice('+-')} {y} * {z})",
            f"(1.0 * {x} / {y})",
            f"(1.0 * {x}) ** {rng.randint(-2, 2)}",
            f"{rng.choice(['abs', 'round', 'int', '-'])}({x})",
            f"round({x}, {rng.randint(-1, 2)})",
            f"{rng.choice(['min', 'max'])}({x}, {y})",
            f"{rng.choice(['min', 'max', 'sum', 'len'])}({items(rng, depth - 1)})",
            f"{items(rng, depth - 1)}[{rng.randint(-2, 1)}]",
            f"({x} if {condition(rng)} else {y})",
            f"({x} {rng.choice(['and', 'or'])} {y})",
        ]
    )


def items(rng, depth):
    x, y = number(rng, depth), number(rng, 0)
    return rng.choice(
        [
            "row",
            f"[{x}, {y}]",
            f"sorted(row + [{x}] * 2)[1:]",
            "row[::-1]",
            f"[{x} for a in range(4) for b in row[:2] if a != {y}]",
        ]
    )


def condition(rng):
    x, y, z = (number(rng, 0) for _ in range(3))
    one, other = rng.choices(["<", "<=", ">", ">=", "==", "!="], k=2)
    return rng.choice([f"{x} {one} {y}", f"not {x} {one} {y} {other} {z}", f"{x} not in row"])


def block(rng, depth, in_loop=False):
    lines = []
    for _ in range(rng.randint(1, 3)):
        name, kind = rng.choice(NAMES), rng.randrange(8 if depth else 5)
        if kind < 2:
            lines += [f"{name} {rng.choice(['=', '+=', '-='])} {number(rng, 2)}"]
        elif kind == 2:
            lines += [rng.choice([f"alias += [{name}]", f"row[1] -= {name}", "a, b = b, a"])]
        elif kind < 5 and in_loop:
            lines += [f"if {condition(rng)}: {rng.choice(['break', 'continue'])}"]
        elif kind < 5:
            lines += [f"row = {items(rng, 1)}"]
        elif kind == 5:
            lines += [f"if {condition(rng)}:", *block(rng, depth - 1, in_loop)]
            lines += ["else:", *block(rng, depth - 1, in_loop)]
        else:
            lines += [f"for {name} in range(1, {rng.randint(1, 4)}):", *block(rng, depth - 1, True)]
    return [f"    {line}" for line in lines]


def by_python(source):
    """The source is this file's own. Its decimals become Fractions, so that Python is exact."""
    variables = {"Fraction": Fraction}
    try:
        exec(re.sub(r"\d+\.\d+", r"Fraction('\g<0>')", source), variables)
    except (ArithmeticError, IndexError, ValueError):
        return "<unclassified>"
    return variables["answer"]


def test_generated_programs_agree_with_python():
    finished = 0
    for seed in range(300):
        body = block(random.Random(seed), 2)
        start = ["a, b, c = 2, -3, 0.5", "row = alias = [1, 4, 2]", "if True:"]
        source = "\n".join([*start, *body, "answer = [a, b, c] + row + alias"])
        expected, found = by_python(source), run(source)
        if not found.startswith("<"):
            found = [*map(Fraction, found.split(", "))]
            finished += 1
        assert found == expected, source
    assert finished > 200


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("answer = 0.1 + 0.2 == 0.3", "yes"),
        ("é = 'é'; answer = 1.000_000_000_000_000_000_01 - 1e0", "0.00000000000000000001"),
        ("answer = 1 / 3", "1/3"),
        ("answer = 2.25 ** 0.5", "1.5"),
        ("answer = sum(n for n in range(6 / 2))", "3"),
        ("n = 0\r\nwhile n < 2.5:\r\n    n += 1  # count\r\nprint(n)", "3"),
        ("answer = f'{2 / 3:.2f} {0.5 + 1:.2f} {1.25}' + str([1, 'a'])", "0.67 1.50 1.25[1, 'a']"),
        ("answer = int('12') + float('0.5')", "12.5"),
        ("answer = 0\nprint(1)", "0"),
        ("answer = -(-1) ** (10 ** 100)", "-1"),
        ("answer = 2 ** 0.5", "<unclassified>"),
        ("answer = 1 + 'a'", "<unclassified>"),
        ("answer = len()", "<unclassified>"),
        ("a, b = [1]", "<unclassified>"),
        ("answer = pears", "<unknown_entity>"),
        ("answer = (", "<syntax>"),
        ("answer = 1\0", "<syntax>"),
        ("answer = '\ud800'", "<syntax>"),
        ("answer = 1\nbreak", "<syntax>"),
        ("", "<missing_answer>"),
    ],
)
def test_small_programs(source, expected):
    assert run(source) == expected


OVERSTEPPING = [
    "while True: pass",
    "for a in range(999):\n for b in range(999):\n  for c in range(999): pass",
    "x = [1]\nfor a in x: x += [a]",
    "[0 for a in range(999) for b in range(999) for c in range(999)]",
    "range(10 ** 100)",
    "9 ** 9 ** 9",
    "0.5 ** -(10 ** 12)",
    "x = 3\nwhile True: x *= x",
    "x = 1 / 3\nwhile True: x *= x",
    "sum([1 / (10 ** 99 + n) for n in range(99)])",
    "1e999999999",
    "1e-999999999",
    "0x" + "f" * 5000,
    "int('9' * 9999)",
    "round(1 / 3, 10 ** 12)",
    "'a' * 10 ** 12",
    "10 ** 12 * [0]",
    "x = 'a'\nwhile True: x += x",
    "x = 'a'\nwhile True: x = f'{x}{x}'",
    "x = [0]\nwhile True: x = [x, x]",
    "x = []\nwhile True: x = [x]",
    "[[0] * 999] * 999",
    "answer = [0]\nanswer[0] = answer",
    "-" * 10_000 + "1",
    "1" + "+1" * 5000,
    "[1 " + "for a in [1] " * 1500 + "]",
    "x = 1\n" * 10_000,
]


@pytest.mark.parametrize("source", OVERSTEPPING, ids=lambda source: source[:40])
def test_running_long_or_growing_large_meets_a_limit(source, monkeypatch):
    monkeypatch.setattr(machine, "MAX_STEPS", 30_000)
    assert run(source) == "<limit>"


@pytest.mark.parametrize(
    "source",
    [
        "import math",
        "from math import pi",
        "__import__('math')",
        "__builtins__",
        "\uff3f\uff3fbuiltins__",
        "().__class__",
        "'{0.real}'.format(1)",
        "f'{problem.upper}'",
        "f'{1:>999999999}'",
        "'%999999999d' % 1",
        "1 << 10 ** 12",
        "eval('1')",
        "exec('x = 1')",
        "getattr(1, 'real')",
        "globals()",
        "type(1)",
        "x = len",
        "max([1], key=abs)",
        "max(*[1, 2])",
        "[abs][0](1)",
        "lambda: 1",
        "def f(): pass",
        "class C: pass",
        "with problem: pass",
        "try: pass\nfinally: pass",
        "del problem",
        "(x := 1)",
        "{1: 2}",
        "b'1'",
        "1j",
    ],
)
def test_nothing_outside_the_subset_runs(source):
    assert run(f"answer = 1\n{source}").startswith("<")


def test_a_program_cannot_write_a_file(tmp_path):
    assert run(f"answer = open({str(tmp_path / 'made')!r}, 'w')") == "<unknown_entity>"
    assert not list(tmp_path.iterdir())


def test_a_refused_program_calls_no_tool():
    calls = []
    with pytest.raises(StepError, match="Import"):
        run_program("logic(problem)\nimport math", Question("?"), calls.append)
    assert not calls
