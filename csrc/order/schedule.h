/* The polynomial path: precedences and windows are unit-time scheduling on one machine. */
#ifndef VFR_SCHEDULE_H
#define VFR_SCHEDULE_H

#include "graph.h"

typedef struct {
    int32_t *by_deadline, *next_free;
} vfr_slots;

void vfr_slots_carve(vfr_slots *slots, int32_t size, vfr_arena *arena);

/* Gives each entity a position within its window, ignoring the edges, and writes the `order`.
 * Returns -1, or else an entity that found its window full, with the earliest deadline. */
int32_t vfr_fill_slots(const vfr_graph *graph, const vfr_slots *slots, int32_t *order);

/* As vfr_solve, for a problem that needs no search. */
vfr_status vfr_schedule(const vfr_problem *problem, vfr_watch *watch, int32_t *order,
                        int32_t *other, vfr_report *report);

#endif
