/* A short cut for up to eight entities under `before` and `position`, held in two machine words. */
#ifndef VFR_TINY_H
#define VFR_TINY_H

#include "vfr.h"

/* Writes orders as vfr_solve does, and returns how many; or -1 to leave the problem, which may be
 * ill-formed, to the general path. */
int vfr_solve_tiny(const vfr_problem *problem, int32_t *order, int32_t *other);

#endif
