"""A calculation and a system of equations, as the readers hand them to the solvers."""

from fractions import Fraction
from typing import NamedTuple, TypeAlias

from vfr_fast.program.terms import Span

MAX_DIGITS = 100_000  # of any number, given or worked out
MAX_STEPS = 100_000  # numbers and operators in one problem
MAX_DEGREE = 50

# How many operands each operator takes. No operator starts with a letter, as every unknown does.
OPERATORS = {
    "+": 2, "-": 2, "*": 2, "/": 2, "^": 2,
    "~": 1,  # negation
    "|": 1,  # absolute value
    "!": 1,  # factorial
    "#mod": 2, "#gcd": 2, "#lcm": 2, "#min": 2, "#max": 2,
    "#round": 2,  # to the nearest multiple of the second operand, halves away from zero
}  # fmt: skip

# In postfix order, so that no length or depth needs recursion: 2x + 1 is (2, "x", "*", 1, "+").
Expression: TypeAlias = tuple[int | Fraction | str, ...]


class Choice(NamedTuple):
    """An option of a multiple-choice question: a number, or several for a set of roots."""

    label: str
    values: tuple[Fraction, ...]


class Calculation(NamedTuple):
    """With `decimal`, a value that has a finite decimal form is written in it."""

    expression: Expression
    decimal: bool = False
    choices: tuple[Choice, ...] = ()


class Equation(NamedTuple):
    left: Expression
    right: Expression
    span: Span


class Bound(NamedTuple):
    """Such as x > 0. `name` is empty if the text does not name the unknown."""

    name: str
    comparison: str
    value: int | Fraction
    span: Span


class Selection(NamedTuple):
    """Of the roots within `bounds`: all, or their "largest", "smallest", "sum" or "product"."""

    bounds: tuple[Bound, ...]
    pick: str = ""


class Equations(NamedTuple):
    """`wanted` is what the question asks for: one or more unknowns, or one expression in them."""

    equations: tuple[Equation, ...]
    wanted: tuple[Expression, ...]
    decimal: bool = False
    choices: tuple[Choice, ...] = ()
    selection: Selection | None = None  # only if there is one unknown, and it is what is wanted
