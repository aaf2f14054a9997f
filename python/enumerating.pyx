# cython: boundscheck=False, wraparound=False
"""Bindings for listing orders, checking them in bulk, and spelling them out."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

cimport vfr
from support cimport limits_of, raise_for
from unpacking cimport problem_of
from vfr_enumerating cimport vfr_enumerate, vfr_enumerator, vfr_enumerator_free, vfr_enumerator_new


cdef class Enumerator:
    cdef object packed  # `problem` points into it.
    cdef vfr.vfr_problem problem
    cdef vfr_enumerator *handle
    cdef readonly bint too_large

    def __cinit__(self, packed, deadline):
        cdef vfr.vfr_limits limits = limits_of(deadline)
        cdef vfr.vfr_status status
        self.packed = packed
        self.problem = problem_of(packed)
        with nogil:
            status = vfr_enumerator_new(&self.problem, &limits, &self.handle)
        raise_for(status, deadline)
        self.too_large = status != vfr.VFR_OK

    def __dealloc__(self):
        vfr_enumerator_free(self.handle)

    def fill(self, block, deadline):
        cdef uint8_t[::1] cells = memoryview(block).cast("B")
        cdef size_t cell_bytes = block.itemsize
        cdef size_t capacity = cells.shape[0] // (cell_bytes * self.problem.size)
        cdef size_t written
        cdef vfr.vfr_limits limits = limits_of(deadline)
        cdef vfr.vfr_status status
        with nogil:
            status = vfr_enumerate(self.handle, &limits, &cells[0], cell_bytes, capacity, &written)
        # Orders found in time are handed over; the next call meets the same limit.
        if not (written and status == vfr.VFR_TIME_LIMIT):
            raise_for(status, deadline)
        return written


def all_valid(packed, const int32_t[:, ::1] orders):
    cdef vfr.vfr_problem problem = problem_of(packed)
    cdef vfr.vfr_status status = vfr.VFR_OK
    cdef Py_ssize_t row = 0
    if orders.shape[1] != problem.size:
        return False
    with nogil:
        while row < orders.shape[0] and status == vfr.VFR_OK:
            status = vfr.vfr_verify(&problem, &orders[row, 0], NULL, 0, NULL)
            row += 1
    if status == vfr.VFR_NO_MEMORY:
        raise MemoryError()
    return status == vfr.VFR_OK


def concatenate(bytes text, const int64_t[::1] starts, const int32_t[::1] pieces):
    cdef Py_ssize_t i, length, total = 0
    for i in range(pieces.shape[0]):
        if not 0 <= pieces[i] < starts.shape[0] - 1:
            raise IndexError("no such piece")
        if not 0 <= starts[pieces[i]] <= starts[pieces[i] + 1] <= len(text):
            raise IndexError("a piece lies outside the text")
        total += starts[pieces[i] + 1] - starts[pieces[i]]
    joined = PyBytes_FromStringAndSize(NULL, total)
    cdef char *target = PyBytes_AS_STRING(joined)
    cdef const char *source = text
    for i in range(pieces.shape[0]):
        length = starts[pieces[i] + 1] - starts[pieces[i]]
        memcpy(target, source + starts[pieces[i]], length)
        target += length
    return joined
