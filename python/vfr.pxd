# Mirrors the shared and the ordering parts of csrc/include/vfr.h.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t


cdef extern from "vfr.h" nogil:
    ctypedef enum vfr_status:
        VFR_OK
        VFR_UNSAT
        VFR_TIME_LIMIT
        VFR_SIZE_LIMIT
        VFR_MEMORY_LIMIT
        VFR_FAILURE_LIMIT
        VFR_INTERRUPTED
        VFR_INVALID
        VFR_NO_MEMORY
        VFR_REJECTED

    ctypedef struct vfr_limits:
        double seconds
        size_t memory_bytes
        uint64_t failures
        int (*interrupted)(void *context) noexcept nogil
        void *context

    const char *vfr_kernels_in_use()
    const char *vfr_kernels_available(size_t index)

    enum:
        VFR_MAX_SEARCH_ENTITIES

    ctypedef struct vfr_node:
        int32_t op, a, b, c

    ctypedef struct vfr_problem:
        int32_t size
        const vfr_node *nodes
        size_t node_count
        const int32_t *type_starts
        const int32_t *type_members
        int32_t type_count
        int32_t group_count

    ctypedef enum vfr_engine:
        VFR_ENGINE_PRECEDENCE
        VFR_ENGINE_SEARCH

    ctypedef struct vfr_report:
        int32_t solutions
        vfr_engine engine
        uint64_t failures
        size_t obstacle

    vfr_status vfr_solve(const vfr_problem *problem, const vfr_limits *limits, int32_t *order,
                         int32_t *other, vfr_report *report)
    vfr_status vfr_conflict(const vfr_problem *problem, const vfr_limits *limits, uint8_t *blamed,
                            int *minimal)
    vfr_status vfr_verify(const vfr_problem *problem, const int32_t *order, size_t *broken,
                          size_t capacity, size_t *broken_count)
    vfr_status vfr_solve_many(size_t count, const int32_t *sizes, const int64_t *starts,
                              const vfr_node *nodes, const vfr_limits *limits, int32_t *orders,
                              size_t width, uint8_t *solutions)
