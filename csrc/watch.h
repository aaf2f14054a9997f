/* Keeps a long computation within its caller's time limit, and lets the caller interrupt it. */
#ifndef VFR_WATCH_H
#define VFR_WATCH_H

#include "vfr.h"

typedef struct {
    vfr_limits limits;
    int64_t credit; /* Work left before the next look at the clock. */
    double started, polled;
} vfr_watch;

/* Reading the clock is put off for this much work, so a small problem never reads it. */
#define VFR_WATCH_CREDIT 20000

static inline vfr_watch vfr_watch_start(const vfr_limits *limits) {
    vfr_watch watch = {.credit = VFR_WATCH_CREDIT};
    if (limits) watch.limits = *limits;
    return watch;
}

vfr_status vfr_watch_poll(vfr_watch *watch);

/* Reports `work` steps of a few nanoseconds each. Returns VFR_OK, VFR_TIME_LIMIT or
 * VFR_INTERRUPTED. */
static inline vfr_status vfr_watch_spend(vfr_watch *watch, int64_t work) {
    watch->credit -= work;
    return watch->credit > 0 ? VFR_OK : vfr_watch_poll(watch);
}

#endif
