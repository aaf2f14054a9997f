#ifndef VFR_SOLVE_H
#define VFR_SOLVE_H

#include "watch.h"

/* As vfr_solve, under a watch that may already be running. `report` may not be NULL. */
vfr_status vfr_solve_watched(const vfr_problem *problem, vfr_watch *watch, int32_t *order,
                             int32_t *other, vfr_report *report);

#endif
