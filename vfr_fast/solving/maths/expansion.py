"""Multiplies out an expression, to see whether it is a polynomial and with what coefficients."""

from typing import Any, TypeAlias

from vfr_fast.errors import LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import MAX_DEGREE, OPERATORS, Expression
from vfr_fast.program.solutions import Rational
from vfr_fast.solving.maths.arithmetic import Surd, apply, sized

MAX_TERMS = 10_000

# A term is its unknowns in sorted order: 3x²y + 1 is {("x", "x", "y"): 3, (): 1}.
Terms: TypeAlias = dict[tuple[str, ...], Rational]


def multiplied_out(expression: Expression, deadline: Deadline) -> Terms | None:
    """None if the expression is not a polynomial, or might be undefined for some values."""
    stack: list[Any] = []
    for item in expression:
        if type(item) is not str:
            stack.append(item)
        elif item not in OPERATORS:
            stack.append({(item,): 1})
        else:
            deadline.remaining()
            last = stack.pop()
            if item == "*":
                value = _product(stack.pop(), last, deadline)
            elif item == "+":
                value = _sum(stack.pop(), last, 1)
            elif item == "-":
                value = _sum(stack.pop(), last, -1)
            elif item == "~":
                value = _product(-1, last, deadline)
            else:
                operands = [stack.pop(), last] if OPERATORS[item] == 2 else [last]
                value = _other(item, operands, deadline)
                if value is None:
                    return None
            stack.append(value)
    (value,) = stack
    if type(value) is not dict:
        return {(): value} if value else {}
    return value


def is_linear(terms: Terms) -> bool:
    return all(len(term) < 2 for term in terms)


def linear_terms(expression: Expression, deadline: Deadline) -> Terms | None:
    terms = multiplied_out(expression, deadline)
    return terms if terms is not None and is_linear(terms) else None


def too_high() -> LimitError:
    return LimitError("size", f"the degree is more than {MAX_DEGREE}", "use lower powers")


def too_many_terms() -> LimitError:
    message = f"multiplying out gives more than {MAX_TERMS:,} terms"
    return LimitError("size", message, "use lower powers or fewer unknowns")


# On the stack a value with no unknown left in it is a number, and no coefficient is zero.
def _sum(first: Any, second: Any, sign: int) -> Any:
    """Changes `first`."""
    if type(first) is not dict:
        if type(second) is not dict:
            return sized(first + sign * second)
        first = {(): first} if first else {}
    for term, coefficient in second.items() if type(second) is dict else [((), second)]:
        if term not in first:
            if coefficient:
                first[term] = sign * coefficient
        elif total := first[term] + sign * coefficient:
            first[term] = sized(total)
        else:
            del first[term]
    return first if any(first) else first.get((), 0)


def _product(first: Any, second: Any, deadline: Deadline) -> Any:
    if type(second) is not dict:
        if type(first) is not dict:
            return sized(first * second)
        first, second = second, first
    if type(first) is not dict:
        for term, coefficient in second.items():
            second[term] = sized(first * coefficient)
        return second if first else 0
    if max(map(len, first)) + max(map(len, second)) > MAX_DEGREE:
        raise too_high()
    product: Terms = {}
    for left, a in first.items():
        for right, b in second.items():
            deadline.remaining()
            term = tuple(sorted(left + right))
            product[term] = sized(product.get(term, 0) + a * b)
        if len(product) > MAX_TERMS:
            raise too_many_terms()
    return {term: coefficient for term, coefficient in product.items() if coefficient}


def _other(symbol: str, operands: list[Any], deadline: Deadline) -> Any:
    first, last = operands[0], operands[-1]
    if type(last) is dict:
        return None
    if type(first) is not dict:
        value = apply(symbol, *operands)
        return None if isinstance(value, Surd) else value
    if symbol == "/":
        return _product(apply("/", 1, last), first, deadline)
    if symbol != "^" or last.denominator != 1 or last < 1:
        return None
    if last * max(map(len, first)) > MAX_DEGREE:
        raise too_high()
    power = first
    for _ in range(int(last) - 1):
        power = _product(power, first, deadline)
    return power
