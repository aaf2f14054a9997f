# Mirrors the counting part of csrc/include/vfr.h.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from vfr cimport vfr_limits, vfr_problem, vfr_status


cdef extern from "vfr.h" nogil:
    ctypedef struct vfr_counter:
        pass

    vfr_status vfr_counter_new(const vfr_problem *problem, int32_t named, const vfr_limits *limits,
                               vfr_counter **counter)
    const uint64_t *vfr_counter_total(const vfr_counter *counter, size_t *limbs)
    vfr_status vfr_counter_order(vfr_counter *counter, uint64_t *rank, int32_t *order)
    void vfr_counter_free(vfr_counter *counter)
    vfr_status vfr_positions(const vfr_problem *problem, const vfr_limits *limits,
                             uint8_t *possible)
