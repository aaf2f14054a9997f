/* Too many entities confined to one interval, and the fewest constraints that keep it so. */
#ifndef VFR_CROWD_H
#define VFR_CROWD_H

#include "graph.h"

typedef struct {
    int32_t low, high;
} vfr_interval;

/* The graph must be sorted and have its reasons, and `spread` holds, for each vertex, the tightest
 * ends among the windows of the vertices before it and after it, its own included. More entities
 * than fit must have their spread within `interval`, which may be empty.
 * Marks constraints that confine too many, none of which is spare, and counts those entities. */
vfr_status vfr_blame_crowd(const vfr_graph *graph, const vfr_interval *spread,
                           vfr_interval interval, vfr_watch *watch, uint8_t *blamed,
                           int32_t *crowd_size);

#endif
