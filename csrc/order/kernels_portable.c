#include "kernels.h"

static vfr_cover cover(const word *column, int count) {
    vfr_cover total = {0, 0};
    for (int i = 0; i < count; i++) total = vfr_cover_join(total, (vfr_cover){column[i], 0});
    return total;
}

static word holders(const word *column, int count, word mask) {
    word found = 0;
    for (int i = 0; i < count; i++) found |= (word)((column[i] & mask) != 0) << i;
    return found;
}

static void add_sizes(const word *column, int count, word *sizes) {
    for (int i = 0; i < count; i++) sizes[i] += (word)count_bits(column[i]);
}

const vfr_kernels *vfr_kernels_portable(void) {
    static const vfr_kernels kernels = {"portable", cover, holders, add_sizes};
    return &kernels;
}
