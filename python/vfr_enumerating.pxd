# Mirrors the "All orders" part of csrc/include/vfr.h.

from vfr cimport vfr_limits, vfr_problem, vfr_status


cdef extern from "vfr.h" nogil:
    ctypedef struct vfr_enumerator:
        pass

    vfr_status vfr_enumerator_new(const vfr_problem *problem, const vfr_limits *limits,
                                  vfr_enumerator **enumerator)
    vfr_status vfr_enumerate(vfr_enumerator *enumerator, const vfr_limits *limits, void *rows,
                             size_t cell_bytes, size_t capacity, size_t *written)
    void vfr_enumerator_free(vfr_enumerator *enumerator)
