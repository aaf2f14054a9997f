/* Chooses the form of the kernels. */
#include "kernels.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "vfr.h"

/* From the slowest to the fastest. */
static const vfr_kernels *available(size_t index) {
    const vfr_kernels *forms[] = {vfr_kernels_portable(), vfr_kernels_avx2(), vfr_kernels_neon()};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        if (forms[i] && index-- == 0) return forms[i];
    return NULL;
}

static const vfr_kernels *choose(void) {
    const char *wanted = getenv("VFR_KERNELS");
    const vfr_kernels *best = NULL;
    for (size_t i = 0; available(i); i++) {
        best = available(i);
        if (wanted && strcmp(wanted, best->name) == 0) break;
    }
    return best;
}

const vfr_kernels *vfr_kernels_chosen(void) {
    /* Threads that race here all store the same pointer. */
    static const vfr_kernels *_Atomic chosen;
    if (!chosen) chosen = choose();
    return chosen;
}

const char *vfr_kernels_in_use(void) { return vfr_kernels_chosen()->name; }

const char *vfr_kernels_available(size_t index) {
    const vfr_kernels *kernels = available(index);
    return kernels ? kernels->name : NULL;
}
