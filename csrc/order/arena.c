#define _DEFAULT_SOURCE
#include "arena.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

/* A large graph or table is read at random, and with small pages most reads would also miss the TLB. */
void *vfr_arena_allocate(size_t size) {
    char *block = malloc(size);
#ifdef MADV_HUGEPAGE
    const size_t huge = (size_t)2 << 20;
    if (block && size >= 2 * huge) {
        size_t skipped = -(uintptr_t)block % huge;
        madvise(block + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
    }
#endif
    return block;
}
