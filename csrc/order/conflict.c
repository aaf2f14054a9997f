/* Explains why precedences and windows cannot all hold: a cycle, or an overfull interval.
 *
 * Once each vertex takes on the windows of those before and after it, the edges can be ignored,
 * since swapping two entities that are out of order keeps both within their windows. The kinds of
 * conflict are tried in an order such that no kind can contain an earlier one. */
#include <string.h>

#include "crowd.h"
#include "schedule.h"

typedef struct {
    const vfr_problem *problem;
    vfr_watch *watch;
    vfr_graph graph;
    vfr_slots slots;
    vfr_interval *spread;
    int32_t *first, *second; /* Scratch: two more numbers each than there are vertices. */
    uint8_t *blamed;
} inquiry;

static void blame(inquiry *q, int32_t reason) {
    if (reason != VFR_NO_REASON) q->blamed[reason] = 1;
}

static int32_t *zeroed(inquiry *q) {
    return memset(q->first, 0, ((size_t)q->graph.vertex_count + 2) * sizeof *q->first);
}

/* Every vertex that is still waiting has a predecessor that is too. */
static vfr_status blame_cycle(inquiry *q) {
    vfr_graph *graph = &q->graph;
    int32_t *predecessor = q->first, *reason = q->second, start = 0;
    for (int32_t v = 0; v < graph->vertex_count; v++) {
        if (!graph->vertices[v].waiting) continue;
        start = v;
        for (int32_t edge = graph->vertices[v].first_edge; edge < vfr_edges_end(graph, v); edge++) {
            predecessor[graph->targets[edge]] = v;
            reason[graph->targets[edge]] = graph->edge_reasons[edge];
        }
    }
    vfr_status status = VFR_OK;
    for (; status == VFR_OK && graph->vertices[start].waiting; start = predecessor[start]) {
        graph->vertices[start].waiting = 0;
        status = vfr_watch_spend(q->watch, 4);
    }
    for (int32_t v = start; status == VFR_OK; status = vfr_watch_spend(q->watch, 4)) {
        blame(q, reason[v]);
        if ((v = predecessor[v]) == start) return VFR_UNSAT;
    }
    return status;
}

/* One entity at two positions, or two at one. */
static bool blame_pins(inquiry *q) {
    const vfr_graph *graph = &q->graph;
    int32_t *holder = zeroed(q);
    for (int32_t v = 0; v < graph->size; v++) {
        vfr_vertex vertex = graph->vertices[v];
        if (vertex.low < vertex.high) continue;
        int32_t rival = vertex.low > vertex.high ? v : holder[vertex.low] - 1;
        holder[vertex.low] = v + 1;
        if (rival < 0) continue;
        blame(q, graph->low_reasons[v]);
        blame(q, graph->high_reasons[v]);
        blame(q, graph->low_reasons[rival]);
        blame(q, graph->high_reasons[rival]);
        return true;
    }
    return false;
}

static void spread_windows(inquiry *q) {
    const vfr_graph *graph = &q->graph;
    vfr_interval *spread = q->spread;
    for (int32_t v = 0; v < graph->vertex_count; v++)
        spread[v] = (vfr_interval){graph->vertices[v].low, graph->vertices[v].high};
    for (int32_t i = 0; i < graph->vertex_count; i++) {
        int32_t v = graph->sorted[i];
        for (int32_t edge = graph->vertices[v].first_edge; edge < vfr_edges_end(graph, v); edge++) {
            vfr_interval *target = &spread[graph->targets[edge]];
            target->low = vfr_max(target->low, spread[v].low);
        }
    }
    for (int32_t i = graph->vertex_count - 1; i >= 0; i--) {
        int32_t v = graph->sorted[i];
        for (int32_t edge = graph->vertices[v].first_edge; edge < vfr_edges_end(graph, v); edge++)
            spread[v].high = vfr_min(spread[v].high, spread[graph->targets[edge]].high);
    }
}

/* The shortest overfull interval that ends at `high`; its `low` is 0 if there is none. */
static vfr_interval crowded_up_to(inquiry *q, int32_t high) {
    int32_t *starting = zeroed(q), low = high;
    for (int32_t v = 0; v < q->graph.size; v++)
        if (q->spread[v].high <= high) starting[q->spread[v].low]++;
    for (int32_t count = 0; low > 0 && (count += starting[low]) <= high - low + 1;) low--;
    return (vfr_interval){low, high};
}

/* The shortest overfull interval that reaches either end; its `low` is 0 if there is none. */
static vfr_interval crowded_end(inquiry *q) {
    int32_t size = q->graph.size, *ending = zeroed(q);
    for (int32_t v = 0; v < size; v++) ending[q->spread[v].high]++;
    for (int32_t high = 1, count = 0; high < size; high++)
        if ((count += ending[high]) > high) return (vfr_interval){1, high};
    return crowded_up_to(q, size);
}

static void swap_windows(inquiry *q) {
    for (int32_t v = 0; v < q->graph.size; v++) {
        vfr_vertex *vertex = &q->graph.vertices[v];
        vfr_interval own = {vertex->low, vertex->high};
        vertex->low = q->spread[v].low;
        vertex->high = q->spread[v].high;
        q->spread[v] = own;
    }
}

/* An overfull interval with no other inside it; its `low` is 0 if there is none. */
static vfr_interval crowded_middle(inquiry *q) {
    swap_windows(q);
    int32_t homeless = vfr_fill_slots(&q->graph, &q->slots, q->second);
    swap_windows(q);
    return homeless < 0 ? (vfr_interval){0, 0} : crowded_up_to(q, q->spread[homeless].high);
}

/* Whether a chain of so many entities overflows an end from one of the blamed windows alone. */
static bool overflows_an_end(const inquiry *q, int32_t length) {
    const vfr_graph *graph = &q->graph;
    for (int32_t v = 0; v < graph->size; v++) {
        int32_t low = graph->low_reasons[v], high = graph->high_reasons[v];
        if (low >= 0 && q->blamed[low] && graph->vertices[v].low + length > graph->size + 1)
            return true;
        if (high >= 0 && q->blamed[high] && length > graph->vertices[v].high) return true;
    }
    return false;
}

static vfr_status blame_windows(inquiry *q) {
    spread_windows(q);
    vfr_interval crowded = crowded_end(q);
    int32_t length, v = 0;
    while (v < q->graph.size && q->spread[v].low <= q->spread[v].high) v++;
    vfr_status status;
    if (v < q->graph.size) { /* A chain that runs backwards is usually the shortest explanation. */
        status = vfr_blame_crowd(&q->graph, q->spread, q->spread[v], q->watch, q->blamed, &length);
        if (status != VFR_OK) return status;
        if (!crowded.low || !overflows_an_end(q, length)) return VFR_UNSAT;
        memset(q->blamed, 0, q->problem->node_count);
    }
    if (!crowded.low) crowded = crowded_middle(q);
    if (!crowded.low) return VFR_OK;
    status = vfr_blame_crowd(&q->graph, q->spread, crowded, q->watch, q->blamed, &length);
    return status == VFR_OK ? VFR_UNSAT : status;
}

static vfr_status inquire(inquiry *q) {
    vfr_graph_build(&q->graph, q->problem);
    vfr_status status = vfr_graph_sort(&q->graph, false, q->watch);
    if (status == VFR_UNSAT) return blame_cycle(q);
    if (status != VFR_OK) return status;
    return blame_pins(q) ? VFR_UNSAT : blame_windows(q);
}

/* A constraint that stands for several edges may make others spare. */
static bool blames_only_simple(const vfr_problem *problem, const uint8_t *blamed) {
    const vfr_node *node = problem->nodes;
    for (; node < problem->nodes + problem->node_count; node = vfr_skip(node))
        if (*blamed++ && node->op != VFR_BEFORE && node->op != VFR_AFTER && node->op != VFR_POSITION)
            return false;
    return true;
}

static void carve(inquiry *q, vfr_arena *arena) {
    vfr_graph_carve(&q->graph, q->problem, true, arena);
    vfr_slots_carve(&q->slots, q->problem->size, arena);
    size_t count = (size_t)q->graph.vertex_count + 2;
    q->spread = vfr_arena_take(arena, count, sizeof(vfr_interval));
    q->first = vfr_arena_take(arena, count, sizeof(int32_t));
    q->second = vfr_arena_take(arena, count, sizeof(int32_t));
}

vfr_status vfr_conflict(const vfr_problem *problem, const vfr_limits *limits, uint8_t *blamed,
                        int *minimal) {
    vfr_shape shape;
    vfr_status status = blamed && minimal ? vfr_inspect(problem, &shape) : VFR_INVALID;
    if (status != VFR_OK) return status;
    if (shape.needs_search) return VFR_INVALID;

    vfr_watch watch = vfr_watch_start(limits);
    inquiry q = {.problem = problem, .watch = &watch, .blamed = blamed};
    vfr_arena arena;
    vfr_arena_measure(&arena);
    carve(&q, &arena);
    status = vfr_arena_open(&arena, &watch.limits);
    if (status != VFR_OK) return status;
    carve(&q, &arena);
    memset(blamed, 0, problem->node_count);
    status = inquire(&q);
    *minimal = status == VFR_UNSAT && blames_only_simple(problem, blamed);
    vfr_arena_close(&arena);
    return status;
}
