# cython: boundscheck=False, wraparound=False
"""Reads plain symbolic maths. vfr_fast.reading.maths.plain says what is plain."""

from cython cimport final

from fractions import Fraction

from vfr_fast.limits import MAX_NESTING
from vfr_fast.program.maths import Equation
from vfr_fast.program.terms import Span

cdef int _MAX_NESTING = MAX_NESTING
cdef int _MOST_DIGITS = 18  # what a long long holds
cdef object _new_tuple = tuple.__new__


@final
cdef class _Reader:
    """Each method that reads something appends its steps, or gives False if it is not plain."""

    cdef str source
    cdef Py_ssize_t at, end
    cdef list steps
    cdef dict unknowns

    cdef inline Py_UCS4 peek(self) noexcept:
        if self.at >= self.end:
            return 0
        return self.source[self.at]

    cdef inline Py_UCS4 ahead(self) noexcept:
        while self.peek() == " ":
            self.at += 1
        return self.peek()

    cdef inline bint at_letter(self) noexcept:
        cdef Py_UCS4 c = self.peek()
        return "a" <= c <= "z" or "A" <= c <= "Z"

    cdef bint number(self) except -1:
        cdef long long value = 0, scale = 0
        cdef int digits = 0
        cdef Py_UCS4 c = self.peek()
        while "0" <= c <= "9" or (c == "." and not scale):
            if c == ".":
                scale = 1
            elif digits == _MOST_DIGITS or (digits and not value and not scale):
                return False
            else:
                value, scale, digits = value * 10 + (<int>c - 48), scale * 10, digits + 1
            self.at += 1
            c = self.peek()
        self.steps.append(Fraction(value, scale) if scale else value)
        return scale != 1

    cdef bint atom(self, int depth) except -1:
        cdef Py_UCS4 c = self.ahead()
        if "0" <= c <= "9":
            return self.number()
        if self.at_letter():
            name = self.source[self.at : self.at + 1]
            self.steps.append(name)
            self.unknowns[name] = None
            self.at += 1
            return True
        self.at += 1
        if c != "(" or not self.sum(depth + 1) or self.ahead() != ")":
            return False
        self.at += 1
        return True

    cdef bint factor(self, int depth, bint leading) except -1:
        """Only the `leading` factor of a term may have a coefficient, as in 2x."""
        if depth >= _MAX_NESTING:
            return False
        cdef Py_UCS4 c = self.ahead()
        if c == "-":
            self.at += 1
            c, first = self.ahead(), len(self.steps)
            if c == "-" or not self.factor(depth + 1, leading):
                return False
            last = self.steps[len(self.steps) - 1]
            if type(last) is not str or ("0" <= c <= "9" and last == "*"):
                self.steps[first] = -self.steps[first]  # a number, or a coefficient
            else:
                self.steps.append("~")
            return True
        if not self.atom(depth):
            return False
        if leading and "0" <= c <= "9" and self.at_letter() and self.peek() not in "eE":
            if not self.factor(depth + 1, False):
                return False
            self.steps.append("*")
        elif self.ahead() == "^" or (
            self.peek() == "*" and self.at + 1 < self.end and self.source[self.at + 1] == "*"
        ):
            self.at += 1 if self.peek() == "^" else 2
            if not self.factor(depth + 1, False):
                return False
            if self.ahead() == "/" and self.steps[len(self.steps) - 1] in (1, -1):  # as in 8^1/3
                return False
            self.steps.append("^")
        return True

    cdef bint product(self, int depth) except -1:
        if not self.factor(depth, True):
            return False
        cdef Py_UCS4 c = self.ahead()
        while c in "*/":
            if c == "/" and self.source[self.at - 1] == " ":  # 1/2 / 1/4 is not read left to right
                return False
            self.at += 1
            if not self.factor(depth, False):
                return False
            self.steps.append("*" if c == "*" else "/")
            c = self.ahead()
        return True

    cdef bint sum(self, int depth) except -1:
        if not self.product(depth):
            return False
        cdef Py_UCS4 c = self.ahead()
        while c in "+-":
            self.at += 1
            if not self.product(depth):
                return False
            self.steps.append("+" if c == "+" else "-")
            c = self.ahead()
        return True

    cdef tuple expression(self):
        self.steps = []
        return tuple(self.steps) if self.sum(0) else None

    cdef object equation(self):
        self.ahead()
        cdef Py_ssize_t start = self.at
        left = self.expression()
        if left is None or self.peek() != "=":
            return None
        self.at += 1
        right = self.expression()
        if right is None:
            return None
        cdef Py_ssize_t end = self.at
        while self.source[end - 1] == " ":
            end -= 1
        return _new_tuple(Equation, (left, right, _new_tuple(Span, (start, end))))


cdef _Reader _reader(str source, Py_ssize_t start, Py_ssize_t end):
    cdef _Reader reader = _Reader.__new__(_Reader)
    reader.source, reader.unknowns = source, {}
    reader.at, reader.end = max(start, 0), min(end, len(source))
    return reader


def plain_sum(str source not None, Py_ssize_t start, Py_ssize_t end):
    cdef _Reader reader = _reader(source, start, end)
    expression = reader.expression()
    return expression if reader.at == reader.end and not reader.unknowns else None


def plain_equations(str source not None, Py_ssize_t start, Py_ssize_t end):
    cdef _Reader reader = _reader(source, start, end)
    cdef list equations = []
    while (equation := reader.equation()) is not None:
        equations.append(equation)
        if reader.at == reader.end:
            return tuple(equations), reader.unknowns
        if reader.peek() not in ",;":
            break
        reader.at += 1
        if reader.peek() != " ":
            break
    return None
