# cython: overflowcheck=True
"""Confirms a small linear system's solution in machine integers, with none of the solver's code.

It only evaluates the equations as stated. What it cannot confirm goes to vfr_fast.certifying.maths.
"""

from fractions import Fraction

cdef enum:
    CAPACITY = 16  # unknowns, equations, and the depth of an expression
    MOST_STEPS = 400

# The unknown at each place has the value numerators[place] / denominator.
cdef struct Place:
    long long numerators[CAPACITY]
    long long denominator


class _Unconfirmed(Exception):
    pass


cdef long long evaluate(tuple expression, dict places, Place *at) except? -1:
    """The value times the denominator. A product of unknowns is refused, so it is linear."""
    cdef long long values[CAPACITY]
    cdef bint scaled[CAPACITY]  # whether a value has an unknown in it, and so the denominator
    cdef int top = -1
    cdef long long a, b
    if len(expression) > MOST_STEPS:
        raise _Unconfirmed
    for step in expression:
        if type(step) is int and top + 1 < CAPACITY:
            top += 1
            values[top], scaled[top] = step, False
        elif type(step) is not str:
            raise _Unconfirmed
        elif <str>step == "*" and top > 0 and not (scaled[top] and scaled[top - 1]):
            top -= 1
            values[top] *= values[top + 1]
            scaled[top] |= scaled[top + 1]
        elif (<str>step == "+" or <str>step == "-") and top > 0:
            top -= 1
            a, b = values[top], values[top + 1]
            if scaled[top] and not scaled[top + 1]:
                b *= at.denominator
            elif scaled[top + 1] and not scaled[top]:
                a *= at.denominator
            values[top] = a + b if <str>step == "+" else a - b
            scaled[top] |= scaled[top + 1]
        elif <str>step == "~" and top >= 0:
            values[top] *= -1
        elif (place := places.get(step)) is not None and top + 1 < CAPACITY:
            top += 1
            values[top], scaled[top] = at.numerators[<int>place], True
        else:
            raise _Unconfirmed
    if top != 0:
        raise _Unconfirmed
    return values[0] if scaled[0] else values[0] * at.denominator


cdef long long difference(object equation, dict places, Place *at) except? -1:
    return evaluate(equation[0], places, at) - evaluate(equation[1], places, at)


cdef dict locate(dict values, Place *at):
    """Puts the values over one denominator, and gives each unknown's place."""
    cdef dict places = {}
    cdef long long top, bottom
    cdef int count = 0, i
    at.denominator = 1
    for name, value in values.items():
        if type(value) is int:
            top, bottom = value, 1
        elif type(value) is Fraction:
            top, bottom = value.as_integer_ratio()
        else:
            raise _Unconfirmed
        if at.denominator % bottom:
            at.denominator *= bottom
            for i in range(count):
                at.numerators[i] *= bottom
        at.numerators[count] = top * (at.denominator // bottom)
        places[name] = count
        count += 1
    return places


cdef bint confirm(tuple equations, tuple wanted, dict values, tuple answer, dict fixing) except -1:
    cdef Place at
    cdef dict places = locate(values, &at)
    cdef long long slopes[CAPACITY][CAPACITY]
    cdef long long total, multiplier
    cdef int place, index, count = len(equations)
    for equation in equations:
        if difference(equation, places, &at):
            return False
    # Each difference is zero at the solution, so one step from there shows its slope.
    for place in range(len(places)):
        at.numerators[place] += 1
        for index in range(count):
            slopes[index][place] = difference(equations[index], places, &at)
        at.numerators[place] -= 1
    for position, expression in enumerate(wanted):
        if len(expression) != 1 or values.get(expression[0]) is not answer[position]:
            return False
        # The sum must depend on the unknown that is asked for, and on no other.
        for name, place in places.items():
            total = 0
            for index, multiplier in (<dict?>fixing[expression]).items():
                if not 0 <= index < count:
                    return False
                total += multiplier * slopes[index][place]
            if (total != 0) != (name == expression[0]):
                return False
    return True


def confirms(tuple equations, tuple wanted, point, dict fixing not None):
    values, answer, _ = point
    if len(equations) > CAPACITY or len(values) > CAPACITY or len(answer) != len(wanted):
        return False
    try:
        return confirm(equations, wanted, values, answer, fixing)
    except (_Unconfirmed, OverflowError, KeyError):
        return False
