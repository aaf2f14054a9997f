/* Complete search, for the problems that are more than precedences and windows. */
#ifndef VFR_SEARCH_H
#define VFR_SEARCH_H

#include "branch.h"

typedef struct {
    vfr_decision decision;
    vfr_change *mark; /* The trail just before it. */
    int accepted;
} vfr_level;

/* It points into itself, so it must stay where it was opened. */
typedef struct {
    vfr_state state;
    vfr_brancher brancher;
    vfr_level *levels;
    int depth;
    bool at_solution;
    bool restarting; /* On at first. Turn it off to meet each solution exactly once. */
    uint64_t failures, restart_at;
    vfr_guide guide; /* Empty at first. Set it before the first solution is asked for. */
    int32_t *prefix; /* The first `accepted` entities of the order, which the predicate passed. */
    int accepted;
    vfr_arena arena;
} vfr_search;

/* The problem and the watch must outlive the search. Close it only if this returns VFR_OK. */
vfr_status vfr_search_open(vfr_search *search, const vfr_problem *problem, const vfr_shape *shape,
                           vfr_watch *watch);
void vfr_search_close(vfr_search *search);

/* Writes the next solution. VFR_UNSAT means that there are no more. After that or a limit, the
 * search can only be closed or rewound. */
vfr_status vfr_search_next(vfr_search *search, int32_t *order);

/* Goes back to a point of the trail from before the first decision, and searches afresh. */
void vfr_search_rewind(vfr_search *search, vfr_change *mark);

#endif
