/* Solves and verifies many problems in one call. */
#include <stdlib.h>

#include "solve.h"

static vfr_status solve_one(const vfr_problem *problem, vfr_watch *watch, int32_t *order,
                            int32_t *other, uint8_t *solutions) {
    vfr_report report;
    vfr_status status = vfr_solve_watched(problem, watch, order, other, &report);
    *solutions = (uint8_t)report.solutions;
    if (status != VFR_OK) return status == VFR_UNSAT ? VFR_OK : status;
    status = vfr_verify(problem, order, NULL, 0, NULL);
    if (status == VFR_OK && report.solutions == 2) status = vfr_verify(problem, other, NULL, 0, NULL);
    return status == VFR_OK || status == VFR_NO_MEMORY ? status : VFR_REJECTED;
}

vfr_status vfr_solve_many(size_t count, const int32_t *sizes, const int64_t *starts,
                          const vfr_node *nodes, const vfr_limits *limits, int32_t *orders,
                          size_t width, uint8_t *solutions) {
    if (count == 0) return VFR_OK;
    if (!sizes || !starts || !orders || !solutions || width == 0) return VFR_INVALID;
    if (width > VFR_MAX_ENTITIES) return VFR_SIZE_LIMIT;
    int32_t *other = malloc(width * sizeof *other);
    vfr_status status = other ? VFR_OK : VFR_NO_MEMORY;
    vfr_watch watch = vfr_watch_start(limits);
    for (size_t i = 0; i < count && status == VFR_OK; i++) {
        if ((size_t)sizes[i] > width || starts[i] < 0 || starts[i + 1] < starts[i]) {
            status = VFR_INVALID;
            break;
        }
        vfr_problem problem = {.size = sizes[i],
                               .nodes = nodes ? nodes + starts[i] : NULL,
                               .node_count = (size_t)(starts[i + 1] - starts[i])};
        int32_t *order = orders + i * width;
        status = solve_one(&problem, &watch, order, other, &solutions[i]);
        for (size_t cell = solutions[i] ? (size_t)sizes[i] : 0; cell < width; cell++)
            order[cell] = -1;
        if (status == VFR_OK) status = vfr_watch_spend(&watch, (int64_t)problem.node_count + 1);
    }
    free(other);
    return status;
}
