/* Where each entity can be, for precedences and windows, in quadratic time.
 *
 * With tightened windows, there is an order exactly when no interval has more windows inside it
 * than positions. Pinning an entity can overfill an interval in three ways: by pulling its
 * ancestors forward, by pushing its descendants back, or by entering one that was already full. */
#include <string.h>

#include "schedule.h"

typedef struct {
    int32_t low, high;
} window;

typedef struct {
    vfr_graph graph;
    vfr_slots slots;
    window *windows[2];      /* As they are, and mirrored. */
    int32_t *by_deadline[2]; /* The same. */
    window *full;            /* For each position, the shortest full interval round it. */
    int32_t *numbers;
    bool *pulled;
} workspace;

static void carve(workspace *work, const vfr_problem *problem, vfr_arena *arena) {
    size_t size = (size_t)problem->size;
    vfr_graph_carve(&work->graph, problem, false, arena);
    vfr_slots_carve(&work->slots, problem->size, arena);
    for (int side = 0; side < 2; side++) {
        work->windows[side] = vfr_arena_take(arena, size, sizeof(window));
        work->by_deadline[side] = vfr_arena_take(arena, size, sizeof(int32_t));
    }
    work->full = vfr_arena_take(arena, size + 1, sizeof(window));
    work->numbers = vfr_arena_take(arena, size + 2, sizeof(int32_t));
    work->pulled = vfr_arena_take(arena, (size_t)work->graph.vertex_count, sizeof(bool));
}

static void sort_windows(workspace *work, bool mirrored) {
    int32_t size = work->graph.size, *starts = work->numbers;
    window *windows = work->windows[mirrored];
    memset(starts, 0, ((size_t)size + 2) * sizeof *starts);
    for (int32_t v = 0; v < size; v++) {
        int32_t low = work->graph.vertices[v].low, high = work->graph.vertices[v].high;
        windows[v] = mirrored ? (window){size + 1 - high, size + 1 - low} : (window){low, high};
        starts[windows[v].high + 1]++;
    }
    for (int32_t high = 1; high <= size; high++) starts[high + 1] += starts[high];
    for (int32_t v = 0; v < size; v++) work->by_deadline[mirrored][starts[windows[v].high]++] = v;
}

static vfr_status find_full_intervals(workspace *work, vfr_watch *watch) {
    int32_t size = work->graph.size, *ending = work->numbers;
    for (int32_t p = 1; p <= size; p++) work->full[p] = (window){1, size};
    for (int32_t low = 1; low <= size; low++) {
        memset(ending, 0, ((size_t)size + 1) * sizeof *ending);
        for (int32_t v = 0; v < size; v++)
            ending[work->windows[0][v].high] += work->windows[0][v].low >= low;
        for (int32_t high = low, inside = 0, position = low; high <= size; high++)
            for (inside += ending[high]; inside == high - low + 1 && position <= high; position++)
                work->full[position] = (window){low, vfr_min(high, work->full[position].high)};
        vfr_status status = vfr_watch_spend(watch, size);
        if (status != VFR_OK) return status;
    }
    return VFR_OK;
}

/* Marks the entity and its ancestors or, mirrored, its descendants. */
static void mark_pulled(workspace *work, int32_t entity, bool mirrored) {
    const vfr_graph *graph = &work->graph;
    bool *pulled = work->pulled;
    memset(pulled, 0, (size_t)graph->vertex_count * sizeof *pulled);
    pulled[entity] = true;
    for (int32_t i = 0; i < graph->vertex_count; i++) {
        int32_t v = graph->sorted[mirrored ? i : graph->vertex_count - 1 - i];
        if (mirrored != pulled[v]) continue;
        for (int32_t edge = graph->vertices[v].first_edge; edge < vfr_edges_end(graph, v); edge++)
            if (mirrored) pulled[graph->targets[edge]] = true;
            else pulled[v] |= pulled[graph->targets[edge]];
    }
}

/* Takes the first free position from `slot` on, by union-find. */
static int32_t take_slot(int32_t *next_free, int32_t slot) {
    while (next_free[slot] != slot) slot = next_free[slot] = next_free[next_free[slot]];
    next_free[slot] = slot + 1;
    return slot;
}

/* The first position p such that, for every b from p on, the entity, its ancestors and all that is
 * due by b fit within b. The positions taken do not depend on the order of taking them. */
static int32_t earliest(workspace *work, int32_t entity, bool mirrored) {
    int32_t size = work->graph.size, *next_free = work->numbers, last = 0;
    const window *windows = work->windows[mirrored];
    mark_pulled(work, entity, mirrored);
    for (int32_t slot = 0; slot <= size + 1; slot++) next_free[slot] = slot;
    for (int32_t v = 0; v < size; v++)
        if (work->pulled[v]) last = vfr_max(last, take_slot(next_free, windows[v].low));
    int32_t bound = last;
    for (int32_t i = 0; i < size; i++) {
        int32_t v = work->by_deadline[mirrored][i];
        if (windows[v].high >= windows[entity].high) break;
        if (work->pulled[v]) continue;
        last = vfr_max(last, take_slot(next_free, windows[v].low));
        if (last > windows[v].high) bound = last;
    }
    return bound;
}

static vfr_status mark_positions(workspace *work, vfr_watch *watch, uint8_t *possible) {
    int32_t size = work->graph.size;
    size_t row_bytes = ((size_t)size + 7) / 8;
    sort_windows(work, false);
    sort_windows(work, true);
    vfr_status status = find_full_intervals(work, watch);
    for (int32_t entity = 0; status == VFR_OK && entity < size; entity++) {
        window own = work->windows[0][entity];
        uint8_t *row = memset(possible + (size_t)entity * row_bytes, 0, row_bytes);
        int32_t last = size + 1 - earliest(work, entity, true);
        for (int32_t p = earliest(work, entity, false); p <= last; p++)
            if (work->full[p].low <= own.low && own.high <= work->full[p].high)
                row[(p - 1) >> 3] |= (uint8_t)(1 << ((p - 1) & 7));
        int64_t edges = work->graph.vertices[work->graph.vertex_count].first_edge;
        status = vfr_watch_spend(watch, 4 * (size + edges));
    }
    return status;
}

vfr_status vfr_positions(const vfr_problem *problem, const vfr_limits *limits, uint8_t *possible) {
    vfr_shape shape;
    vfr_status status = possible ? vfr_inspect(problem, &shape) : VFR_INVALID;
    if (status != VFR_OK) return status;
    if (shape.needs_search) return VFR_INVALID;

    vfr_watch watch = vfr_watch_start(limits);
    workspace work;
    vfr_arena arena;
    vfr_arena_measure(&arena);
    carve(&work, problem, &arena);
    status = vfr_arena_open(&arena, &watch.limits);
    if (status != VFR_OK) return status;
    carve(&work, problem, &arena);

    vfr_graph_build(&work.graph, problem);
    status = vfr_graph_sort(&work.graph, true, &watch);
    if (status == VFR_OK && vfr_fill_slots(&work.graph, &work.slots, work.numbers) >= 0)
        status = VFR_UNSAT;
    if (status == VFR_OK) status = mark_positions(&work, &watch, possible);
    vfr_arena_close(&arena);
    return status;
}
