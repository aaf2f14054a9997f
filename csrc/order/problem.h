/* What every solver needs to know of a problem before it starts. */
#ifndef VFR_PROBLEM_H
#define VFR_PROBLEM_H

#include <stdbool.h>

#include "vfr.h"

typedef struct {
    size_t constraint_count;
    bool needs_search; /* A grid, or a constraint is more than precedences and windows. */
    size_t obstacle;   /* The first such constraint. */
} vfr_shape;

/* VFR_OK, VFR_INVALID or VFR_SIZE_LIMIT. The solvers assume a problem that passed. */
vfr_status vfr_inspect(const vfr_problem *problem, vfr_shape *shape);

/* The number of positions. */
static inline int32_t vfr_width(const vfr_problem *problem) {
    return problem->group_count > 1 ? problem->size / problem->group_count : problem->size;
}

static inline bool vfr_is_connective(const vfr_node *node) { return node->op >= VFR_NOT; }

/* The node that follows a whole constraint. */
static inline const vfr_node *vfr_skip(const vfr_node *node) {
    for (int64_t open = 1; open > 0; node++) open += vfr_is_connective(node) ? node->a - 1 : -1;
    return node;
}

static inline const int32_t *vfr_members(const vfr_problem *problem, int32_t type) {
    return problem->type_members + problem->type_starts[type];
}

static inline int32_t vfr_member_count(const vfr_problem *problem, int32_t type) {
    return problem->type_starts[type + 1] - problem->type_starts[type];
}

#endif
