#include "budget.h"

#include <stdlib.h>

void vfr_horn_budget_start(horn_budget *budget, const vfr_limits *limits) {
    budget->watch = vfr_watch_start(limits);
    budget->bytes_left = limits && limits->memory_bytes ? limits->memory_bytes : SIZE_MAX;
    budget->status = VFR_OK;
}

static bool charge(horn_budget *budget, size_t count, size_t size) {
    if (count > budget->bytes_left / size) return horn_fail(budget, VFR_MEMORY_LIMIT);
    budget->bytes_left -= count * size;
    return horn_ok(budget);
}

void *vfr_horn_zeros(horn_budget *budget, size_t count, size_t size) {
    if (!charge(budget, count, size)) return NULL;
    void *items = calloc(count ? count : 1, size);
    if (!items) horn_fail(budget, VFR_NO_MEMORY);
    return items;
}

void vfr_horn_release(horn_budget *budget, void *items, size_t count, size_t size) {
    budget->bytes_left += count * size;
    free(items);
}

void *vfr_horn_grow(horn_budget *budget, void *items, size_t *capacity, size_t needed,
                    size_t size) {
    if (needed >= INT32_MAX) horn_fail(budget, VFR_SIZE_LIMIT);
    size_t wanted = needed < INT32_MAX / 2 - 16 ? 2 * needed + 16 : INT32_MAX;
    if (!charge(budget, wanted - *capacity, size)) return items;
    void *grown = realloc(items, wanted * size);
    if (!grown) {
        horn_fail(budget, VFR_NO_MEMORY);
        return items;
    }
    *capacity = wanted;
    return grown;
}
