# Mirrors the routing part of csrc/include/vfr.h.

from libc.stdint cimport int32_t, uint8_t, uint16_t

from vfr cimport vfr_status


cdef extern from "vfr.h" nogil:
    enum:
        VFR_MAX_CLASSES
        VFR_MAX_CUT
        VFR_MAX_DFAS
        VFR_MAX_STATES
        VFR_MAX_WORD_BYTES
        VFR_MAX_SUFFIX_BYTES
        VFR_NO_CLASS
        VFR_SHAPE_COUNT
        VFR_KEEP_ALL
        VFR_KEEP_ONE_OF_A_RUN

    ctypedef struct vfr_class:
        const char *words
        const char *suffixes
        int32_t keep

    ctypedef struct vfr_alphabet:
        const vfr_class *classes
        size_t class_count
        const uint8_t *shapes
        size_t cut

    ctypedef struct vfr_dfa:
        const uint16_t *table
        const uint8_t *accepting
        size_t state_count

    ctypedef struct vfr_token:
        size_t start, end
        uint8_t shape, token_class, kept

    ctypedef struct vfr_router:
        pass

    vfr_status vfr_router_new(const vfr_alphabet *alphabet, const vfr_dfa *dfas, size_t dfa_count,
                              vfr_router **router)
    void vfr_router_free(vfr_router *router)
    size_t vfr_route(const vfr_router *router, const char *text, size_t length)
    void vfr_route_many(const vfr_router *router, const char *const *texts, const size_t *lengths,
                        size_t count, uint8_t *choices)
    size_t vfr_route_classes(const vfr_router *router, const char *text, size_t length,
                             uint8_t *classes)
    size_t vfr_route_tokens(const vfr_router *router, const char *text, size_t length,
                            vfr_token *tokens, size_t capacity)
