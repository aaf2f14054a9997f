#define _POSIX_C_SOURCE 200809L
#include "watch.h"

#include <time.h>

/* The callback may have to wait for a lock, such as Python's, so it is called sparingly. */
#define SECONDS_BETWEEN_CALLBACKS 0.05

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

vfr_status vfr_watch_poll(vfr_watch *watch) {
    const vfr_limits *limits = &watch->limits;
    double time = now();
    if (watch->started == 0) watch->started = watch->polled = time;
    if (limits->seconds > 0 && time - watch->started >= limits->seconds) return VFR_TIME_LIMIT;
    if (limits->interrupted && time - watch->polled >= SECONDS_BETWEEN_CALLBACKS) {
        if (limits->interrupted(limits->context)) return VFR_INTERRUPTED;
        watch->polled = time;
    }
    watch->credit = VFR_WATCH_CREDIT;
    return VFR_OK;
}
