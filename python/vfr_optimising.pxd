# Mirrors the part of csrc/include/vfr.h on hints, predicates and preferences.

from libc.stdint cimport int32_t, int64_t

from vfr cimport vfr_limits, vfr_problem, vfr_report, vfr_status

ctypedef int32_t (*predicate_function)(const int32_t *, int32_t, void *) noexcept nogil


cdef extern from "vfr.h" nogil:
    const vfr_status VFR_BAD_PREDICATE

    ctypedef struct vfr_guide:
        const int32_t *hint
        predicate_function predicate
        void *context

    ctypedef struct vfr_preferences:
        const int32_t *weights
        size_t count
        int64_t enough
        int64_t too_much

    ctypedef struct vfr_optimum:
        int64_t penalty
        int64_t lower_bound

    vfr_status vfr_solve_guided(const vfr_problem *problem, const vfr_guide *guide,
                                const vfr_limits *limits, int32_t *order, int32_t *other,
                                vfr_report *report)
    vfr_status vfr_optimise(const vfr_problem *problem, const vfr_preferences *preferences,
                            const vfr_guide *guide, const vfr_limits *limits, int32_t *order,
                            vfr_optimum *optimum)
