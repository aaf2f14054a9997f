# Mirrors the Sudoku part of csrc/include/vfr.h.

from libc.stdint cimport int32_t, uint8_t

from vfr cimport vfr_limits, vfr_status


cdef extern from "vfr.h" nogil:
    enum:
        VFR_SUDOKU_MAX_SIDE

    ctypedef struct vfr_box:
        int32_t rows, columns

    ctypedef struct vfr_fault:
        int kind
        int32_t cell, other

    vfr_status vfr_sudoku_solve(vfr_box box, const uint8_t *givens, const uint8_t *hint,
                                const vfr_limits *limits, uint8_t *first, uint8_t *second,
                                int32_t *solutions)
    vfr_status vfr_sudoku_solve_many(vfr_box box, size_t count, const uint8_t *givens,
                                     const vfr_limits *limits, uint8_t *solved, uint8_t *solutions)
    vfr_status vfr_sudoku_verify(vfr_box box, const uint8_t *givens, const uint8_t *candidate,
                                 vfr_fault *faults, size_t capacity, size_t *fault_count)
    vfr_status vfr_sudoku_verify_many(vfr_box box, size_t count, const uint8_t *givens,
                                      const uint8_t *candidates, uint8_t *valid)
