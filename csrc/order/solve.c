/* Sends a problem down the polynomial path if it can, and to the search otherwise. */
#include "solve.h"

#include <string.h>

#include "schedule.h"
#include "search.h"
#include "tiny.h"
#include "tiny_grid.h"

/* A restart may lead back to the first solution, which then counts as a dead end. */
static vfr_status find_other(vfr_search *search, const int32_t *order, int32_t *other) {
    vfr_status status;
    do status = vfr_search_next(search, other);
    while (status == VFR_OK && !memcmp(order, other, (size_t)search->state.size * sizeof *order));
    return status;
}

static vfr_status solve_by_search(const vfr_problem *problem, const vfr_shape *shape,
                                  const vfr_guide *guide, vfr_watch *watch, int32_t *order,
                                  int32_t *other, vfr_report *report) {
    report->engine = VFR_ENGINE_SEARCH;
    report->obstacle = shape->obstacle;
    int found = guide ? -1 : vfr_solve_tiny_grid(problem, order, other, &report->failures);
    if (found >= 0) return (report->solutions = found) ? VFR_OK : VFR_UNSAT;
    vfr_search search;
    vfr_status status = vfr_search_open(&search, problem, shape, watch);
    if (status != VFR_OK) return status;
    if (guide) search.guide = *guide;
    status = vfr_search_next(&search, order);
    report->solutions = status == VFR_OK;
    if (status == VFR_OK && other) {
        status = find_other(&search, order, other);
        report->solutions += status == VFR_OK;
        if (status == VFR_UNSAT) status = VFR_OK;
    }
    report->failures = search.failures;
    vfr_search_close(&search);
    return status;
}

vfr_status vfr_solve_watched(const vfr_problem *problem, vfr_watch *watch, int32_t *order,
                             int32_t *other, vfr_report *report) {
    *report = (vfr_report){0};
    if (!problem || !order) return VFR_INVALID;
    int found = vfr_solve_tiny(problem, order, other);
    if (found >= 0) return (report->solutions = found) ? VFR_OK : VFR_UNSAT;
    vfr_shape shape;
    vfr_status status = vfr_inspect(problem, &shape);
    if (status != VFR_OK) return status;
    if (!shape.needs_search) return vfr_schedule(problem, watch, order, other, report);
    return solve_by_search(problem, &shape, NULL, watch, order, other, report);
}

vfr_status vfr_solve(const vfr_problem *problem, const vfr_limits *limits, int32_t *order,
                     int32_t *other, vfr_report *report) {
    vfr_report unread;
    vfr_watch watch = vfr_watch_start(limits);
    return vfr_solve_watched(problem, &watch, order, other, report ? report : &unread);
}

vfr_status vfr_solve_guided(const vfr_problem *problem, const vfr_guide *guide,
                            const vfr_limits *limits, int32_t *order, int32_t *other,
                            vfr_report *report) {
    vfr_shape shape;
    if (!guide || !order || vfr_inspect(problem, &shape) != VFR_OK ||
        !(shape.needs_search || guide->predicate))
        return vfr_solve(problem, limits, order, other, report);
    vfr_report made = {0};
    vfr_watch watch = vfr_watch_start(limits);
    vfr_status status = solve_by_search(problem, &shape, guide, &watch, order, other, &made);
    if (report) *report = made;
    return status;
}
