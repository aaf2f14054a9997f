/* The loops that run over every entity's domain. A column holds the same word of each domain.
 * The portable forms are the definition, and the others match them bit for bit. */
#ifndef VFR_KERNELS_H
#define VFR_KERNELS_H

#include <stddef.h>

#include "bits.h"

/* A column is padded with zeros to a multiple of this, so that no kernel has a tail. */
#define VFR_COLUMN_STEP 4

typedef struct {
    word once, twice;
} vfr_cover;

typedef struct {
    const char *name;
    /* The bits set in at least one word, and in at least two. */
    vfr_cover (*cover)(const word *column, int count);
    /* Bit i of the result says whether column[i] meets `mask`; `count` is at most 64. */
    word (*holders)(const word *column, int count, word mask);
    /* Adds the number of bits in column[i] to sizes[i]. */
    void (*add_sizes)(const word *column, int count, word *sizes);
} vfr_kernels;

static inline vfr_cover vfr_cover_join(vfr_cover a, vfr_cover b) {
    return (vfr_cover){a.once | b.once, a.twice | b.twice | (a.once & b.once)};
}

/* NULL where the build or the CPU has no such form. */
const vfr_kernels *vfr_kernels_portable(void);
const vfr_kernels *vfr_kernels_avx2(void);
const vfr_kernels *vfr_kernels_neon(void);

const vfr_kernels *vfr_kernels_chosen(void);

#endif
