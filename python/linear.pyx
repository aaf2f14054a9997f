# cython: overflowcheck=True
"""Solves the commonest linear systems in machine integers. vfr_fast.solving.maths solves all."""

from fractions import Fraction

from vfr_fast.program.maths import OPERATORS
from vfr_fast.program.solutions import Point, Solutions

cdef enum:
    MOST = 6  # unknowns
    DEEPEST = 16
    LONGEST = 200  # steps on one side of an equation

cdef struct Form:
    bint varies
    long long terms[MOST + 1]  # the constant is at MOST

# An equation's form, then how much of each equation as given has gone into it.
cdef struct Row:
    long long cells[2 * MOST + 1]

cdef dict _OPERATORS = OPERATORS
cdef object _new_tuple = tuple.__new__


cdef bint expand(tuple expression, dict columns, Form *result) except -1:
    """False for anything but sums and constant multiples, in whole numbers."""
    cdef Form stack[DEEPEST]
    cdef Form *first
    cdef Form *last
    cdef int depth = 0, i, column
    cdef long long factor
    if len(expression) > LONGEST:
        return False
    for item in expression:
        if type(item) is int or type(item) is str and item not in _OPERATORS:
            if depth == DEEPEST:
                return False
            last = &stack[depth]
            depth += 1
            for i in range(MOST + 1):
                last.terms[i] = 0
            last.varies = type(item) is str
            if not last.varies:
                last.terms[MOST] = item
            elif (column := columns.setdefault(item, len(columns))) < MOST:
                last.terms[column] = 1
            else:
                return False
        elif type(item) is not str or depth == 0:
            return False
        elif <str>item == "~":
            for i in range(MOST + 1):
                stack[depth - 1].terms[i] *= -1
        elif depth == 1:
            return False
        else:
            depth -= 1
            first, last = &stack[depth - 1], &stack[depth]
            if <str>item == "*" and not (first.varies and last.varies):
                factor = first.terms[MOST] if last.varies else last.terms[MOST]
                if last.varies:
                    first[0] = last[0]
                for i in range(MOST + 1):
                    first.terms[i] *= factor
            elif <str>item == "+" or <str>item == "-":
                factor = 1 if <str>item == "+" else -1
                first.varies |= last.varies
                for i in range(MOST + 1):
                    first.terms[i] += factor * last.terms[i]
            else:
                return False
    if depth == 1:
        result[0] = stack[0]
    return depth == 1


cdef bint eliminate(Row *rows, int n) except -1:
    """Bareiss's method, which leaves only the diagonal. False if the system is singular."""
    cdef long long previous = 1, keep, take
    cdef int column, row, i
    for column in range(n):
        for row in range(column, n):
            if rows[row].cells[column]:
                rows[row], rows[column] = rows[column], rows[row]
                break
        else:
            return False
        keep = rows[column].cells[column]
        for row in range(n):
            if row != column:
                take = rows[row].cells[column]
                for i in range(MOST + 1 + n):
                    rows[row].cells[i] = (
                        keep * rows[row].cells[i] - take * rows[column].cells[i]
                    ) // previous
        previous = keep
    return True


cdef object solve(tuple equations, tuple wanted):
    cdef int n = len(equations), row, i
    cdef Row rows[MOST]
    cdef Form left, right
    cdef dict columns = {}, values = {}, fixing = {}, multipliers
    cdef list asked = []
    cdef long long top, bottom
    for row in range(n):
        equation = equations[row]
        if not (expand(equation[0], columns, &left) and expand(equation[1], columns, &right)):
            return None
        for i in range(MOST + 1):
            rows[row].cells[i] = left.terms[i] - right.terms[i]
        for i in range(n):
            rows[row].cells[MOST + 1 + i] = i == row
    if len(columns) != n or not eliminate(rows, n):
        return None
    for name, row in columns.items():
        top, bottom = -1 * rows[row].cells[MOST], rows[row].cells[row]
        values[name] = Fraction(top, bottom) if top % bottom else <object>(top // bottom)
    for expression in wanted:
        if len(expression) != 1 or expression[0] not in columns:
            return None
        row = columns[expression[0]]
        asked.append(values[expression[0]])
        fixing[expression] = multipliers = {}
        for i in range(n):
            multipliers[i] = rows[row].cells[MOST + 1 + i]
    point = _new_tuple(Point, (values, tuple(asked), None))
    return _new_tuple(Solutions, ("elimination", (point,), True, fixing, None, None))


def solve_small(tuple equations, tuple wanted):
    try:
        return solve(equations, wanted) if len(equations) <= MOST else None
    except OverflowError:
        return None
