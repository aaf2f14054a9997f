/* Visits every order of a problem that needs no search, with no dead ends and in linear memory.
 *
 * Entities are ranked by deadline, and orders come in the lexicographic order of those ranks. */
#ifndef VFR_WALK_H
#define VFR_WALK_H

#include "schedule.h"

/* Enough levels of 64-bit words for VFR_MAX_ENTITIES. */
#define VFR_WALK_LEVELS 4

typedef struct {
    vfr_graph graph; /* `waiting` also counts a window that has not yet opened. */
    vfr_slots slots;
    int32_t *rank, *order;
    int32_t *first_opening, *next_opening; /* Lists of entities, by the start of their window. */
    /* The first position p such that order[i .. p) holds only entities that are due by p. */
    int32_t *full_until;
    /* The ranks that could be placed next. Each level marks the non-zero words of the one below. */
    uint64_t *ready[VFR_WALK_LEVELS];
    int levels;
    int64_t work; /* Steps taken, for the caller to report and reset. */
} vfr_walk;

void vfr_walk_carve(vfr_walk *walk, const vfr_problem *problem, vfr_arena *arena);

/* Puts the first order in `order`, or returns VFR_UNSAT or a limit. */
vfr_status vfr_walk_start(vfr_walk *walk, const vfr_problem *problem, vfr_watch *watch);

/* Moves to the next order that differs within the first `head` cells, and returns how many leading
 * cells stayed as they were. After -1, which means that there is none, the walk is over. */
int32_t vfr_walk_next(vfr_walk *walk, int32_t head);

#endif
