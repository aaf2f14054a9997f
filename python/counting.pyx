"""Bindings for counting orders, numbering them, and finding possible positions."""

import struct

from libc.stdint cimport int32_t, uint8_t, uint64_t

cimport vfr
cimport vfr_counting as c
from support cimport limits_of, raise_for
from unpacking cimport problem_of

cdef object LIMB_MASK = 0xFFFF_FFFF_FFFF_FFFF


cdef class Table:
    cdef c.vfr_counter *counter
    cdef size_t limbs
    cdef int32_t size
    cdef readonly object total

    def __dealloc__(self):
        c.vfr_counter_free(self.counter)

    def write_orders(self, ranks, int32_t[:, ::1] rows, deadline):
        cdef uint64_t[::1] limbs = memoryview(bytearray(8 * self.limbs)).cast("Q")
        cdef vfr.vfr_status status
        cdef Py_ssize_t row
        if not self.counter or rows.shape[1] != self.size:
            raise ValueError("the rows do not match the table")
        for row, rank in enumerate(ranks):
            deadline.remaining()
            for i in range(self.limbs):
                limbs[i] = rank & LIMB_MASK
                rank >>= 64
            with nogil:
                status = c.vfr_counter_order(self.counter, &limbs[0], &rows[row, 0])
            raise_for(status, deadline)


def table(packed, int32_t named, size_t memory, deadline):
    cdef vfr.vfr_problem problem = problem_of(packed)
    cdef vfr.vfr_limits limits = limits_of(deadline)
    cdef vfr.vfr_status status
    cdef Table result = Table()
    limits.memory_bytes = memory
    with nogil:
        status = c.vfr_counter_new(&problem, named, &limits, &result.counter)
    if status == vfr.VFR_SIZE_LIMIT:
        return "size"
    if status == vfr.VFR_MEMORY_LIMIT:
        return "memory"
    raise_for(status, deadline)
    cdef const uint64_t *limbs = c.vfr_counter_total(result.counter, &result.limbs)
    digits = struct.pack(f"<{result.limbs}Q", *[limbs[i] for i in range(result.limbs)])
    result.total = int.from_bytes(digits, "little")
    result.size = problem.size
    return result


def positions(packed, deadline):
    cdef vfr.vfr_problem problem = problem_of(packed)
    cdef vfr.vfr_limits limits = limits_of(deadline)
    cdef vfr.vfr_status status
    cdef bytearray rows = bytearray(packed.size * ((packed.size + 7) // 8))
    cdef uint8_t *possible = rows
    with nogil:
        status = c.vfr_positions(&problem, &limits, possible)
    raise_for(status, deadline)
    return rows
