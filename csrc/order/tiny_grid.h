/* A short cut for grids of up to eight groups of eight, whose clues each relate at most two
 * entities. */
#ifndef VFR_TINY_GRID_H
#define VFR_TINY_GRID_H

#include "problem.h"

/* Writes orders as vfr_solve does, and returns how many; or -1 to leave the problem to the general
 * search. It must have passed vfr_inspect. Adds the dead ends met to `*failures`. */
int vfr_solve_tiny_grid(const vfr_problem *problem, int32_t *order, int32_t *other,
                        uint64_t *failures);

#endif
