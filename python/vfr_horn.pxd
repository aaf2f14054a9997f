# Mirrors the Horn part of csrc/include/vfr.h.

from libc.stdint cimport int32_t

from vfr cimport vfr_limits, vfr_status


cdef extern from "vfr.h" nogil:
    ctypedef struct vfr_theory:
        const int32_t *arities
        size_t predicate_count
        const int32_t *facts
        size_t fact_cells
        const int32_t *rules
        size_t rule_cells

    ctypedef struct vfr_fact:
        int32_t predicate, source, start, repeated

    ctypedef struct vfr_derivation:
        vfr_fact *facts
        size_t fact_count
        int32_t *cells
        size_t cell_count
        int32_t circular

    ctypedef enum vfr_flaw_kind:
        VFR_FLAW_NONE
        VFR_FLAW_MALFORMED
        VFR_FLAW_UNJUSTIFIED
        VFR_FLAW_OMITTED
        VFR_FLAW_NOT_CLOSED

    ctypedef struct vfr_flaw:
        vfr_flaw_kind kind
        size_t index

    vfr_status vfr_chain(const vfr_theory *theory, const vfr_limits *limits,
                         vfr_derivation *derivation)
    void vfr_derivation_free(vfr_derivation *derivation)
    vfr_status vfr_check_derivation(const vfr_theory *theory, const vfr_derivation *derivation,
                                    const vfr_limits *limits, vfr_flaw *flaw)
