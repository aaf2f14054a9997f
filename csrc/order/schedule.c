/* Once the windows are tightened along the edges, an entity's window starts and ends before those
 * of its successors. Placing by earliest deadline, each in its earliest free slot, then respects
 * the edges without looking at them (Garey and Johnson, 1976). */
#include "schedule.h"

#include <string.h>

void vfr_slots_carve(vfr_slots *slots, int32_t size, vfr_arena *arena) {
    slots->by_deadline = vfr_arena_take(arena, (size_t)size, sizeof(int32_t));
    slots->next_free = vfr_arena_take(arena, (size_t)size + 2, sizeof(int32_t));
}

/* A counting sort. Every window must be non-empty. */
static void sort_by_deadline(const vfr_graph *graph, const vfr_slots *slots) {
    int32_t size = graph->size, *starts = slots->next_free;
    memset(starts, 0, ((size_t)size + 2) * sizeof *starts);
    for (int32_t v = 0; v < size; v++) starts[graph->vertices[v].high + 1]++;
    for (int32_t high = 1; high <= size; high++) starts[high + 1] += starts[high];
    for (int32_t v = 0; v < size; v++) slots->by_deadline[starts[graph->vertices[v].high]++] = v;
}

/* Union-find with path halving. */
static int32_t earliest_free(int32_t *next_free, int32_t slot) {
    while (next_free[slot] != slot) slot = next_free[slot] = next_free[next_free[slot]];
    return slot;
}

int32_t vfr_fill_slots(const vfr_graph *graph, const vfr_slots *slots, int32_t *order) {
    int32_t size = graph->size;
    for (int32_t v = 0; v < size; v++)
        if (graph->vertices[v].low > graph->vertices[v].high) return v;
    sort_by_deadline(graph, slots);
    for (int32_t slot = 0; slot <= size + 1; slot++) slots->next_free[slot] = slot;
    for (int32_t i = 0; i < size; i++) {
        if (i + 16 < size) __builtin_prefetch(&graph->vertices[slots->by_deadline[i + 16]]);
        int32_t v = slots->by_deadline[i];
        int32_t slot = earliest_free(slots->next_free, graph->vertices[v].low);
        if (slot > graph->vertices[v].high) return v;
        slots->next_free[slot] = slot + 1;
        order[slot - 1] = v;
    }
    return -1;
}

/* Narrows each window to where its entity could go while its neighbours stay put. An entity's
 * position is kept in `waiting`; a gate passes on the nearest position on either side. */
static void narrow_to_order(vfr_graph *graph, const int32_t *order) {
    vfr_vertex *vertices = graph->vertices;
    for (int32_t i = 0; i < graph->size; i++) vertices[order[i]].waiting = i + 1;
    for (int32_t i = 0; i < graph->vertex_count; i++) {
        int32_t v = graph->sorted[i];
        int32_t earliest = v < graph->size ? vertices[v].waiting + 1 : vertices[v].low;
        for (int32_t edge = vertices[v].first_edge; edge < vfr_edges_end(graph, v); edge++) {
            vfr_vertex *target = &vertices[graph->targets[edge]];
            target->low = vfr_max(target->low, earliest);
        }
    }
    for (int32_t i = graph->vertex_count - 1; i >= 0; i--) {
        int32_t v = graph->sorted[i], nearest = graph->size + 1;
        for (int32_t edge = vertices[v].first_edge; edge < vfr_edges_end(graph, v); edge++)
            nearest = vfr_min(nearest, vertices[graph->targets[edge]].waiting);
        if (v < graph->size) vertices[v].high = vfr_min(vertices[v].high, nearest - 1);
        else vertices[v].waiting = nearest;
    }
}

/* If there is any other order, there is one that differs by swapping two entities. The stack
 * holds the earlier positions whose entity could still move as far as the current one. */
static bool find_other(vfr_graph *graph, int32_t *stack, const int32_t *order, int32_t *other) {
    narrow_to_order(graph, order);
    int32_t depth = 0;
    for (int32_t late = 0; late < graph->size; late++) {
        while (depth && graph->vertices[order[stack[depth - 1]]].high <= late) depth--;
        if (depth && graph->vertices[order[late]].low <= stack[depth - 1] + 1) {
            int32_t early = stack[depth - 1];
            memcpy(other, order, (size_t)graph->size * sizeof *order);
            other[early] = order[late];
            other[late] = order[early];
            return true;
        }
        stack[depth++] = late;
    }
    return false;
}

static void carve(vfr_graph *graph, vfr_slots *slots, const vfr_problem *problem,
                  vfr_arena *arena) {
    vfr_graph_carve(graph, problem, false, arena);
    vfr_slots_carve(slots, problem->size, arena);
}

vfr_status vfr_schedule(const vfr_problem *problem, vfr_watch *watch, int32_t *order,
                        int32_t *other, vfr_report *report) {
    vfr_graph graph;
    vfr_slots slots;
    vfr_arena arena;
    vfr_arena_measure(&arena);
    carve(&graph, &slots, problem, &arena);
    vfr_status status = vfr_arena_open(&arena, &watch->limits);
    if (status != VFR_OK) return status;
    carve(&graph, &slots, problem, &arena);

    vfr_graph_build(&graph, problem);
    status = vfr_graph_sort(&graph, true, watch);
    if (status == VFR_OK && vfr_fill_slots(&graph, &slots, order) >= 0) status = VFR_UNSAT;
    if (status == VFR_OK)
        report->solutions = 1 + (other && find_other(&graph, slots.by_deadline, order, other));
    vfr_arena_close(&arena);
    return status;
}
