"""Random expressions, written in several styles, against their value in Fractions."""

import operator
import random
from fractions import Fraction

import pytest

from vfr_fast.errors import LimitError
from vfr_fast.program.maths_text import expression_text
from vfr_fast.reading.maths import parse_expression, read_algebra, read_arithmetic, reader
from vfr_fast.reading.maths.lexicon import PHRASES
from vfr_fast.reading.maths.plain import plain_algebra, plain_arithmetic

BINARY = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "^": operator.pow,
}  # fmt: skip
STYLES = {
    "code": ("({}+{})", "({} - {})", "({}*{})", "({}/{})"),
    "print": ("[{} + {}]", "({} − {})", "({} × {})", "({} ÷ {})"),
    "latex": ("({}+{})", r"\left({}-{}\right)", r"({} \cdot {})", r"\frac{{{}}}{{{}}}"),
    "infix": ("({} plus {})", "({} take away {})", "({} times {})", "({} divided by {})"),
    "prefix": (
        "the sum of {} and {}", "({1} less than {0})", "the product of {} and {}",
        "the quotient of {} and {}",
    ),
}  # fmt: skip


def value_of(expression):
    stack = []
    for step in expression:
        if step == "~":
            stack.append(-stack.pop())
        elif step in BINARY:
            right = stack.pop()
            stack.append(BINARY[step](stack.pop(), right))
        else:
            stack.append(Fraction(step))
    (value,) = stack
    return value


def written(rng, style, depth):
    if not depth:
        text = rng.choice([str(rng.randint(1, 99)), f"{rng.uniform(1, 99):.2f}", "-7"])
        return text, Fraction(text)
    (left, a), (right, b) = (written(rng, style, rng.randrange(depth)) for _ in range(2))
    at = rng.randrange(4 if b else 3)
    return style[at].format(left, right), BINARY["+-*/"[at]](a, b)


@pytest.mark.parametrize("style", STYLES)
def test_every_style_gives_the_value_and_prints_back(style):
    rng = random.Random(style)
    for _ in range(100):
        text, value = written(rng, STYLES[style], 4)
        expression = read_arithmetic(f"What is {text}?").problem.expression
        assert value_of(expression) == value, text
        shown = expression_text(expression)
        assert value_of(reader.read(shown, False).problem.expression) == value, shown


def test_precedence_without_brackets():
    assert value_of(parse_expression("2 - 3 - 4 * -5^2 / 2 / 5 + 2^-1")) == Fraction(19, 2)


def test_the_scanner_reads_nothing_that_the_grammar_reads_otherwise():
    rng = random.Random(1)
    operands = ["1", "12", "2.5", "x", "y", "3x", "-x", "-4", "(x-1)", "(2)", "2e", "007"]
    marks = ["+", " - ", "-", "*", "/", " / ", "^", "**", ""]
    compared = 0
    for _ in range(3000):
        side = "".join(rng.choice(operands) + rng.choice(marks) for _ in range(2))
        side += rng.choice(operands)
        for text, algebra in ((side, False), (f"Solve {side} = 3 for x.", True)):
            if fast := (plain_algebra if algebra else plain_arithmetic)(text):
                slow = reader.read(text, algebra)
                assert (fast.problem, ()) == (slow.problem, slow.doubts), text
                compared += 1
    assert compared > 300


def test_any_jumble_is_read_or_refused():
    rng = random.Random(2)
    words = [" ".join(phrase) for phrase in {key: p for p, key in PHRASES.items()}.values()]
    words += [*"+-*/^()=,.?!%|xya\n", "and", "of", "half", "hundred", "3,5", "½", "²", "0"] * 2
    words += ["2", "7", "five"] * 25
    for _ in range(3000):
        text = rng.choice([" ", " ", ""]).join(rng.choices(words, k=rng.randint(1, 7)))
        try:
            found = [read_arithmetic(text), read_algebra(text)]
        except LimitError:
            continue
        for reading in filter(None, found):
            unread = any(sentence.role == "unread" for sentence in reading.sentences)
            assert unread == (reading.problem is None), text
