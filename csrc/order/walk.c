/* With the windows tightened along the edges, a start can be completed exactly when the entities
 * left fit their windows, and always taking the earliest deadline then does it. So an entity may
 * go next unless the positions up to some earlier deadline are all needed by others. */
#include "walk.h"

#include <string.h>

enum { NONE = -1 };

/* With a spare word, so that a look one bit past the end finds nothing. */
static size_t words_on_level(int32_t size, int level) {
    return ((size_t)size >> 6 * (level + 1)) + 2;
}

void vfr_walk_carve(vfr_walk *walk, const vfr_problem *problem, vfr_arena *arena) {
    size_t size = (size_t)problem->size;
    vfr_graph_carve(&walk->graph, problem, false, arena);
    vfr_slots_carve(&walk->slots, problem->size, arena);
    walk->rank = vfr_arena_take(arena, size, sizeof(int32_t));
    walk->order = vfr_arena_take(arena, size, sizeof(int32_t));
    walk->first_opening = vfr_arena_take(arena, size + 2, sizeof(int32_t));
    walk->next_opening = vfr_arena_take(arena, size, sizeof(int32_t));
    walk->full_until = vfr_arena_take(arena, size, sizeof(int32_t));
    for (walk->levels = 1; (size - 1) >> 6 * walk->levels;) walk->levels++;
    for (int level = 0; level < walk->levels; level++)
        walk->ready[level] =
            vfr_arena_take(arena, words_on_level(problem->size, level), sizeof(uint64_t));
}

static inline void toggle_ready(vfr_walk *walk, int32_t entity) {
    uint32_t index = (uint32_t)walk->rank[entity];
    for (int level = 0; level < walk->levels; level++, index /= 64) {
        uint64_t bit = (uint64_t)1 << index % 64;
        if ((walk->ready[level][index / 64] ^= bit) & ~bit) return;
    }
}

/* The ready entity with the lowest rank from `rank` up, or NONE. */
static inline int32_t ready_from(const vfr_walk *walk, int32_t rank) {
    uint32_t index = (uint32_t)rank;
    for (int level = 0; level < walk->levels; level++, index = index / 64 + 1) {
        uint64_t later = walk->ready[level][index / 64] >> index % 64;
        if (!later) continue;
        index += (uint32_t)__builtin_ctzll(later);
        while (level--) index = 64 * index + (uint32_t)__builtin_ctzll(walk->ready[level][index]);
        return walk->slots.by_deadline[index];
    }
    return NONE;
}

static void pass_gate(vfr_walk *walk, int32_t gate, int32_t change);

/* `change` is -1 or 1. */
static inline void add_waiting(vfr_walk *walk, int32_t vertex, int32_t change) {
    int32_t was = walk->graph.vertices[vertex].waiting;
    walk->graph.vertices[vertex].waiting = was + change;
    if (was != (change < 0)) return;
    if (vertex < walk->graph.size) toggle_ready(walk, vertex);
    else pass_gate(walk, vertex, change);
}

static inline void tell_successors(vfr_walk *walk, int32_t vertex, int32_t change) {
    int32_t first = walk->graph.vertices[vertex].first_edge;
    int32_t end = vfr_edges_end(&walk->graph, vertex);
    for (int32_t edge = first; edge < end; edge++)
        add_waiting(walk, walk->graph.targets[edge], change);
    walk->work += 4 + end - first;
}

/* At most two gates lie between two entities, which bounds the recursion. */
static void pass_gate(vfr_walk *walk, int32_t gate, int32_t change) {
    tell_successors(walk, gate, change);
}

static inline void tell_openings(vfr_walk *walk, int32_t position, int32_t change) {
    for (int32_t v = walk->first_opening[position]; v != NONE; v = walk->next_opening[v])
        add_waiting(walk, v, change);
}

static inline void place(vfr_walk *walk, int32_t index, int32_t entity) {
    walk->order[index] = entity;
    toggle_ready(walk, entity);
    tell_successors(walk, entity, -1);
    tell_openings(walk, index + 2, -1);
}

static inline void unplace(vfr_walk *walk, int32_t index) {
    tell_openings(walk, index + 2, 1);
    tell_successors(walk, walk->order[index], 1);
    toggle_ready(walk, walk->order[index]);
}

static void complete(vfr_walk *walk, int32_t index) {
    for (; index < walk->graph.size; index++) place(walk, index, ready_from(walk, 0));
}

vfr_status vfr_walk_start(vfr_walk *walk, const vfr_problem *problem, vfr_watch *watch) {
    vfr_graph *graph = &walk->graph;
    vfr_vertex *vertices = graph->vertices;
    vfr_graph_build(graph, problem);
    vfr_status status = vfr_graph_sort(graph, true, watch);
    if (status != VFR_OK) return status;
    if (vfr_fill_slots(graph, &walk->slots, walk->order) >= 0) return VFR_UNSAT;

    walk->work = 0;
    for (int level = 0; level < walk->levels; level++)
        memset(walk->ready[level], 0, words_on_level(graph->size, level) * sizeof(uint64_t));
    for (int32_t position = 0; position <= graph->size + 1; position++)
        walk->first_opening[position] = NONE;
    for (int32_t v = 0; v < graph->size; v++) {
        walk->rank[walk->slots.by_deadline[v]] = v;
        walk->next_opening[v] = walk->first_opening[vertices[v].low];
        walk->first_opening[vertices[v].low] = v;
    }
    for (int32_t v = 0; v < graph->vertex_count; v++) vertices[v].waiting = 1;
    for (int32_t edge = 0; edge < vertices[graph->vertex_count].first_edge; edge++)
        vertices[graph->targets[edge]].waiting++;
    for (int32_t gate = graph->size; gate < graph->vertex_count; gate++)
        add_waiting(walk, gate, -1);
    tell_openings(walk, 1, -1);
    complete(walk, 0);
    return VFR_OK;
}

int32_t vfr_walk_next(vfr_walk *walk, int32_t head) {
    const vfr_vertex *vertices = walk->graph.vertices;
    for (int32_t index = walk->graph.size - 1; index >= 0; index--) {
        int32_t entity = walk->order[index], full = index + 1;
        unplace(walk, index);
        while (full < vertices[entity].high) full = walk->full_until[full];
        walk->full_until[index] = full;
        if (index >= head) continue;
        int32_t other = ready_from(walk, walk->rank[entity] + 1);
        if (other == NONE || vertices[other].high > full) continue;
        place(walk, index, other);
        complete(walk, index + 1);
        return index;
    }
    return NONE;
}
