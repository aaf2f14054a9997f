# cython: boundscheck=False, wraparound=False
"""Reads a run of plain constraints from program text. vfr_fast.program.plain says what is plain."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject_GenericSetAttr
from cpython.unicode cimport Py_UNICODE_ISALNUM, Py_UNICODE_ISSPACE
from cython cimport final

from vfr_fast.limits import MAX_NESTING
from vfr_fast.program.spelling import number_or_name
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES, Constraint, Span

cdef extern from "Python.h":
    object PyType_GenericAlloc(type, Py_ssize_t)

cdef dict _LEAVES = SIGNATURES, _CONNECTIVES = CONNECTIVES
cdef int _MAX_NESTING = MAX_NESTING
cdef set _FIELDS = {"op", "args", "span"}
cdef object _new_tuple = tuple.__new__
cdef dict _NUMBER_AT = {"position": 1, "distance": 2, "offset": 2}


cdef inline bint _in_word(Py_UCS4 c) noexcept:
    if c >= 128:
        return Py_UNICODE_ISALNUM(c)
    return "a" <= c <= "z" or "0" <= c <= "9" or "A" <= c <= "Z" or c == "_"


@final
cdef class _Reader:
    """Each method that reads something gives None if the text at `at` is not plain."""

    cdef str source
    cdef Py_ssize_t at

    cdef inline Py_UCS4 peek(self) noexcept:
        if self.at >= len(self.source):
            return 0
        return self.source[self.at]

    cdef void skip_gap(self) noexcept:
        cdef bint comment = False
        cdef Py_UCS4 c
        while self.at < len(self.source):
            c = self.peek()
            comment = c == "%" or (comment and c != "\n")
            if not comment and not Py_UNICODE_ISSPACE(c):
                return
            self.at += 1

    cdef bint accept(self, Py_UCS4 mark) noexcept:
        self.skip_gap()
        if self.peek() != mark:
            return False
        self.at += 1
        return True

    cdef str word(self):
        cdef Py_ssize_t start = self.at
        while _in_word(self.peek()):
            self.at += 1
        return self.source[start : self.at] if self.at > start else None

    cdef str name(self):
        if not self.accept('"'):
            return self.word()
        cdef Py_ssize_t start = self.at
        while self.peek() not in '"\\\n\0\u00a0\u2007\u202f':
            self.at += 1
        if self.peek() != '"':
            return None
        self.at += 1
        return self.source[start : self.at - 1]

    cdef object constraint(self, int depth):
        cdef Py_ssize_t start = self.at
        cdef list args = []
        op = self.word()
        if op is None or not self.accept("("):
            return None
        if op not in _LEAVES and op not in _CONNECTIVES:
            op = op.lower()
        cdef bint leaf = op in _LEAVES
        if not leaf and (op not in _CONNECTIVES or depth == _MAX_NESTING):
            return None
        cdef Py_ssize_t number_at = _NUMBER_AT.get(op, -1)
        while not args or self.accept(","):
            self.skip_gap()
            if not leaf:
                arg = self.constraint(depth + 1)
            elif len(args) != number_at:
                arg = self.name()
            elif type(arg := number_or_name(self.word() or "")) is str:
                return None
            if arg is None:
                return None
            args.append(arg)
        if not self.accept(")") or (depth == 0 and not self.accept(".")):
            return None
        span = None if depth else _new_tuple(Span, (start, self.at))
        # What `model_construct` does, in a fraction of its time.
        node = PyType_GenericAlloc(<type>Constraint, 0)
        PyObject_GenericSetAttr(node, "__dict__", {"op": op, "args": tuple(args), "span": span})
        PyObject_GenericSetAttr(node, "__pydantic_fields_set__", _FIELDS)
        PyObject_GenericSetAttr(node, "__pydantic_extra__", None)
        PyObject_GenericSetAttr(node, "__pydantic_private__", None)
        return node


def read_constraints(str source not None, Py_ssize_t offset, list constraints not None):
    cdef _Reader reader = _Reader()
    reader.source, reader.at = source, max(offset, 0)
    for _ in range(100_000):  # Then the parser looks at the clock, and calls again.
        PyErr_CheckSignals()
        reader.skip_gap()
        node = reader.constraint(0)
        if node is None:
            break
        constraints.append(node)
        offset = reader.at
    return offset
