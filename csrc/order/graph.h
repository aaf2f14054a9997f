/* A problem that needs no search, as a precedence graph with a window on each entity.
 *
 * Vertices below `size` are the entities. Each type adds two gates, which take up no position:
 * one before all its members and one after them. A type rule is then a single edge. */
#ifndef VFR_GRAPH_H
#define VFR_GRAPH_H

#include "arena.h"
#include "problem.h"
#include "watch.h"

typedef struct {
    int32_t first_edge; /* Its edges end where the next vertex's begin. */
    int32_t waiting;    /* Predecessors not yet sorted; free for other use afterwards. */
    int32_t low, high;  /* Positions, from 1. */
} vfr_vertex;

#define VFR_NO_REASON (-1)

typedef struct {
    int32_t size, vertex_count;
    vfr_vertex *vertices; /* With one more at the end, to close the last list of edges. */
    int32_t *targets;
    int32_t *sorted; /* The vertices in a topological order, once sorted. */
    /* The constraint behind each edge and each end of a window; NULL unless asked for. */
    int32_t *edge_reasons, *low_reasons, *high_reasons;
} vfr_graph;

/* Takes the graph's arrays from the arena. */
void vfr_graph_carve(vfr_graph *graph, const vfr_problem *problem, bool with_reasons,
                     vfr_arena *arena);

void vfr_graph_build(vfr_graph *graph, const vfr_problem *problem);

/* VFR_UNSAT if there is a cycle: the vertices on or after one are then still `waiting`.
 * With `tighten`, each window is narrowed to leave room for the chains before and after it. */
vfr_status vfr_graph_sort(vfr_graph *graph, bool tighten, vfr_watch *watch);

static inline int32_t vfr_edges_end(const vfr_graph *graph, int32_t vertex) {
    return graph->vertices[vertex + 1].first_edge;
}

/* The positions that a vertex takes up. */
static inline int32_t vfr_length(const vfr_graph *graph, int32_t vertex) {
    return vertex < graph->size;
}

static inline int32_t vfr_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t vfr_max(int32_t a, int32_t b) { return a > b ? a : b; }

#endif
