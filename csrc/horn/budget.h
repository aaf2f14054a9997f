/* The time and memory that one run of the chainer may spend. The first failure sticks. */
#ifndef VFR_HORN_BUDGET_H
#define VFR_HORN_BUDGET_H

#include <stdbool.h>

#include "vfr.h"
#include "watch.h"

enum { NONE = -1 };

/* Hashes come in runs of neighbours, so a probe steps over a whole run. An odd step reaches every
 * slot of a table. */
enum { HORN_RUN = 32, HORN_PROBE = HORN_RUN + 1 };

typedef struct horn_budget {
    vfr_watch watch;
    size_t bytes_left;
    vfr_status status;
} horn_budget;

void vfr_horn_budget_start(horn_budget *budget, const vfr_limits *limits);

/* Zeroed memory, or NULL after any failure. */
void *vfr_horn_zeros(horn_budget *budget, size_t count, size_t size);

/* Frees memory in the middle of a run, so that its bytes can be spent again. */
void vfr_horn_release(horn_budget *budget, void *items, size_t count, size_t size);

/* Room for `needed` items, all of which an int32_t can number. On failure, `items` as it was. */
void *vfr_horn_grow(horn_budget *budget, void *items, size_t *capacity, size_t needed, size_t size);

static inline bool horn_ok(const horn_budget *budget) { return budget->status == VFR_OK; }

static inline bool horn_fail(horn_budget *budget, vfr_status status) {
    if (horn_ok(budget)) budget->status = status;
    return false;
}

/* Counts some small steps of work, and says whether to go on. */
static inline bool horn_spend(horn_budget *budget, size_t steps) {
    if (horn_ok(budget)) budget->status = vfr_watch_spend(&budget->watch, (int64_t)steps);
    return horn_ok(budget);
}

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Whether there is room for `extra` more items. Afterwards `items` is never NULL. */
#define RESERVE(budget, vector, extra)                                                             \
    ((vector).count + (extra) < (vector).capacity ||                                               \
     ((vector).items = vfr_horn_grow(budget, (vector).items, &(vector).capacity,                   \
                                     (vector).count + (extra), sizeof *(vector).items),            \
      horn_ok(budget)))

typedef VECTOR(int32_t) horn_cells;

#endif
