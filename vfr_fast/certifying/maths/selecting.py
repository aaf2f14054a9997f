"""Chooses among the checked roots of equations in one unknown, by exact comparisons."""

import operator
from collections import Counter
from fractions import Fraction
from math import inf, prod

from vfr_fast.errors import LimitError, VerificationError
from vfr_fast.program.maths import OPERATORS, Bound, Equations, Expression
from vfr_fast.program.solutions import Number, Rational, Root

_TESTS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne,
}  # fmt: skip


def within(root: Number, bound: Bound) -> bool:
    return bool(_TESTS[bound.comparison](_excess(root, bound.value), 0))


def picked(problem: Equations, pick: str, roots: list[Number]) -> Number:
    """`roots` are distinct and ascending."""
    if pick in ("smallest", "largest"):
        return roots[0 if pick == "smallest" else -1]
    (left, right, _), *others = problem.equations
    if others or not roots or len(roots) != _most_degree((*left, *right, "-")):
        message = f"a {pick} of roots is found only for a polynomial with real, distinct roots"
        raise LimitError("size", message, "ask for the roots")
    parts = [root for root in roots if not isinstance(root, Root)]
    conjugates = Counter(root.polynomial for root in roots if isinstance(root, Root))
    for polynomial, count in conjugates.items():
        if count != len(polynomial) - 1:
            raise VerificationError("an irrational root came without its conjugates")
        top = -polynomial[-2] if pick == "sum" else (-1) ** count * polynomial[0]  # by Vieta
        parts.append(Fraction(top, polynomial[-1]))
    return sum(parts) if pick == "sum" else prod(parts)


def _excess(root: Number, value: Rational) -> Rational:
    """A number with the sign of root - value."""
    if not isinstance(root, Root):
        return root - value
    if not root.low < value < root.high:
        return 1 if value <= root.low else -1
    low, middle, high = (
        sum(coefficient * point**power for power, coefficient in enumerate(root.polynomial))
        for point in (root.low, value, root.high)
    )
    if low * high >= 0:
        raise VerificationError("a root's polynomial does not change sign around it")
    return low * middle


def _most_degree(expression: Expression) -> Rational | float:
    """No less than the degree, and infinite unless it is written as a polynomial."""
    stack: list[tuple[Rational | float, Rational | None]] = []  # degree, and value if a literal
    for step in expression:
        if not isinstance(step, str):
            stack.append((0, step))
        elif step not in OPERATORS:
            stack.append((1, None))
        else:
            operands = [stack.pop() for _ in range(OPERATORS[step])]
            (last, power), (first, _) = operands[0], operands[-1]
            if step in ("+", "-", "~") or not (first or last) or (step == "/" and not last):
                stack.append((max(first, last), None))
            elif step == "*":
                stack.append((first + last, None))
            elif step == "^" and isinstance(power, int) and power > 0:
                stack.append((first * power, None))
            else:
                return inf
    return stack[0][0]
