import random
import sys
from fractions import Fraction

import pytest
import sympy

from vfr_fast.certifying.maths import judge_calculation
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import MAX_STEPS, OPERATORS, Calculation
from vfr_fast.solving.maths import evaluate


def postfix(source):
    return tuple(word if word in OPERATORS else Fraction(word) for word in source.split())


def answer(expression, decimal=False):
    value = evaluate(expression, Deadline())
    return judge_calculation(Calculation(expression, decimal), value, Deadline()).answer


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("1 3 / 1 6 / -", "1/6"),
        ("4 2 ^ ~", "-16"),
        ("2 -3 ^", "1/8"),
        ("-8 1/3 ^", "-2"),
        ("-8 2/3 ^", "4"),
        ("4/9 -3/2 ^", "27/8"),
        ("0 1/2 ^", "0"),
        ("-1 10 1000 ^ 1 + ^", "-1"),
        ("1 1 10 1000 ^ / ^", "1"),
        ("0 !", "1"),
        ("5 ! ~ |", "120"),
        ("-7 3 #mod", "2"),
        ("7/2 -1 #mod", "-1/2"),
        ("-12 18 #gcd", "6"),
        ("-4 6 #lcm", "12"),
        ("0 0 #lcm", "0"),
        ("1 2 #min 1/2 #max", "1"),
        ("5/2 1 #round", "3"),
        ("-25 10 #round", "-30"),
        ("2 1/2 ^ 1/1000 #round", "707/500"),
        ("-100 1/3 ^ 1 #round", "-5"),
        ("1/1000 1/2 ^ 1 #round", "0"),
        ("3 20000 ^ 1/5000 ^", "81"),
    ],
)
def test_values(source, expected):
    assert answer(postfix(source)) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 0 /", "division by zero"),
        ("1 0 #mod", "division by zero"),
        ("0 -1 ^", "division by zero"),
        ("0 0 ^", "undefined"),
        ("2 1/2 ^", "irrational"),
        ("2 1/2 ^ 2 *", "irrational"),
        ("2 1 10 1000 ^ / ^", "irrational"),
        ("-4 1/2 ^", "not real"),
        ("-1 !", "negative"),
        ("1/2 !", "whole"),
        ("1/2 2 #gcd", "whole"),
        ("1 0 #round", "zero"),
    ],
)
def test_no_value(source, message):
    with pytest.raises(InvalidError, match=message):
        evaluate(postfix(source), Deadline())


@pytest.mark.parametrize(
    "source",
    ["7 7 7 7 ^ ^ ^", "1/2 1000000 ^", "30000 !", "9 ! ! !", "9 99999 ^ 9 99999 ^ *"]
    + ["2 1 10 50 ^ / ^ 1 #round", "2 10 400 ^ ^"],
)
def test_too_long(source):
    with pytest.raises(LimitError, match="digits"):
        evaluate(postfix(source), Deadline())


def test_steps_and_time_are_limited():
    with pytest.raises(LimitError, match="numbers and operators"):
        evaluate((1, *(1, "+") * MAX_STEPS), Deadline())
    with pytest.raises(LimitError, match="time"):
        evaluate((1, *(9, 99999, "^", "#min") * 10000), Deadline(0.01))


def test_long_answers_are_written_in_full():
    limit = sys.get_int_max_str_digits()
    assert answer(postfix("1 10 9000 ^ -")) == "-" + "9" * 9000
    assert answer(postfix("10 -9000 ^"), decimal=True) == "0." + "0" * 8999 + "1"
    assert sys.get_int_max_str_digits() == limit


@pytest.mark.parametrize(
    ("value", "text"), [("-1/8", "-0.125"), ("1/3", "1/3"), ("251/25", "10.04"), ("7", "7")]
)
def test_decimals(value, text):
    assert answer(postfix(value), decimal=True) == text


def drawn(rng, depth):
    if not depth:
        value = Fraction(rng.randint(-20, 20), rng.choice((1, 1, 2, 7)))
        return (value,), sympy.Rational(*value.as_integer_ratio())
    (left, a), (right, b) = drawn(rng, depth - 1), drawn(rng, rng.randrange(depth))
    results = {"+": a + b, "-": a - b, "*": a * b, "#min": min(a, b), "#max": max(a, b)}
    if b:
        results |= {"/": a / b, "#mod": a % b}
    if a and b.is_integer and abs(b) < 4:
        results["^"] = a**b
    symbol = rng.choice(list(results))
    return (*left, *right, symbol), results[symbol]


def test_agrees_with_sympy():
    for seed in range(300):
        expression, expected = drawn(random.Random(seed), 4)
        assert answer(expression) == str(expected), seed


def test_rounded_roots_agree_with_sympy():
    rng = random.Random(0)
    for _ in range(300):
        n, order = rng.getrandbits(rng.choice((8, 60, 900))), rng.choice((2, 3, 5, 17, 200))
        doubled = sympy.integer_nthroot(n * 2**order, order)[0]
        assert answer((n, Fraction(1, order), "^", 1, "#round")) == str((doubled + 1) // 2)
        if order < 20:
            assert answer((n, order, "^", Fraction(1, order), "^")) == str(n)
