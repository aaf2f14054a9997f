#include "graph.h"

/* The constraints are walked twice: to count each vertex's edges, then to store them. */
typedef struct {
    vfr_graph *graph;
    bool storing;
    int32_t reason;
} builder;

/* Once the graph outgrows the cache, memory is asked for this many steps before it is needed. */
enum { LOOKAHEAD = 32 };

/* GCC drops a call to a function that only prefetches, unless it is inlined first. */
#define PREFETCHER static inline __attribute__((always_inline)) void

static bool is_large(const vfr_graph *graph) { return graph->vertex_count > 50000; }

static int32_t gate_before(const vfr_graph *graph, int32_t type) { return graph->size + 2 * type; }
static int32_t gate_after(const vfr_graph *graph, int32_t type) {
    return gate_before(graph, type) + 1;
}

static inline void add_edge(const builder *build, int32_t from, int32_t to) {
    vfr_graph *graph = build->graph;
    if (!build->storing) {
        graph->vertices[from].first_edge++;
        graph->vertices[to].waiting++;
        return;
    }
    int32_t edge = --graph->vertices[from].first_edge;
    graph->targets[edge] = to;
    if (graph->edge_reasons) graph->edge_reasons[edge] = build->reason;
}

static void add_window(const builder *build, int32_t entity, int32_t low, int32_t high) {
    vfr_graph *graph = build->graph;
    vfr_vertex *vertex = &graph->vertices[entity];
    if (graph->edge_reasons && low > vertex->low) graph->low_reasons[entity] = build->reason;
    if (graph->edge_reasons && high < vertex->high) graph->high_reasons[entity] = build->reason;
    vertex->low = vfr_max(vertex->low, low);
    vertex->high = vfr_min(vertex->high, high);
}

static void add_precedence(const builder *build, int32_t first, int32_t second, bool asserted) {
    if (asserted) add_edge(build, first, second);
    else if (first != second) add_edge(build, second, first);
}

/* Returns the node after the constraint. */
static const vfr_node *add_constraint(const builder *build, const vfr_node *node, bool asserted) {
    switch (node->op) {
    case VFR_BEFORE: add_precedence(build, node->a, node->b, asserted); return node + 1;
    case VFR_AFTER: add_precedence(build, node->b, node->a, asserted); return node + 1;
    case VFR_POSITION: add_window(build, node->a, node->b, node->b); return node + 1;
    case VFR_WITHIN: add_window(build, node->a, node->b, node->c); return node + 1;
    case VFR_TYPE_BEFORE:
        add_edge(build, gate_after(build->graph, node->a), gate_before(build->graph, node->b));
        return node + 1;
    default: break;
    }
    const vfr_node *operand = node + 1;
    for (int32_t i = 0; i < node->a; i++) {
        bool flipped = node->op == VFR_NOT || (node->op == VFR_IMPLIES && i == 0);
        operand = add_constraint(build, operand, asserted != flipped);
    }
    return operand;
}

PREFETCHER expect_edges(const vfr_graph *graph, const vfr_node *node, bool storing) {
    const vfr_node *far = node + LOOKAHEAD, *near = node + LOOKAHEAD / 2;
    if (far->op != VFR_BEFORE || near->op != VFR_BEFORE) return;
    __builtin_prefetch(&graph->vertices[far->a]);
    if (storing) __builtin_prefetch(&graph->targets[graph->vertices[near->a].first_edge]);
    else __builtin_prefetch(&graph->vertices[far->b]);
}

static inline void add_everything(vfr_graph *graph, const vfr_problem *problem, bool storing) {
    builder build = {graph, storing, VFR_NO_REASON};
    for (int32_t type = 0; type < problem->type_count; type++)
        for (int32_t i = 0; i < vfr_member_count(problem, type); i++) {
            add_edge(&build, gate_before(graph, type), vfr_members(problem, type)[i]);
            add_edge(&build, vfr_members(problem, type)[i], gate_after(graph, type));
        }
    for (size_t next = 0; next < problem->node_count;) {
        const vfr_node *node = problem->nodes + next++;
        if (is_large(graph) && next + LOOKAHEAD < problem->node_count)
            expect_edges(graph, node, storing);
        build.reason++;
        if (node->op == VFR_BEFORE) add_edge(&build, node->a, node->b);
        else next = (size_t)(add_constraint(&build, node, true) - problem->nodes);
    }
}

void vfr_graph_carve(vfr_graph *graph, const vfr_problem *problem, bool with_reasons,
                     vfr_arena *arena) {
    size_t members = problem->type_count ? (size_t)problem->type_starts[problem->type_count] : 0;
    size_t edges = problem->node_count + 2 * members;
    *graph = (vfr_graph){.size = problem->size};
    graph->vertex_count = problem->size + 2 * problem->type_count;
    size_t vertices = (size_t)graph->vertex_count;
    graph->vertices = vfr_arena_take(arena, vertices + 1, sizeof(vfr_vertex));
    graph->targets = vfr_arena_take(arena, edges, sizeof(int32_t));
    graph->sorted = vfr_arena_take(arena, vertices + 1, sizeof(int32_t));
    if (!with_reasons) return;
    graph->edge_reasons = vfr_arena_take(arena, edges, sizeof(int32_t));
    graph->low_reasons = vfr_arena_take(arena, vertices, sizeof(int32_t));
    graph->high_reasons = vfr_arena_take(arena, vertices, sizeof(int32_t));
}

void vfr_graph_build(vfr_graph *graph, const vfr_problem *problem) {
    for (int32_t v = 0; v <= graph->vertex_count; v++)
        graph->vertices[v] = (vfr_vertex){.low = 1, .high = graph->size + 1 - vfr_length(graph, v)};
    for (int32_t v = 0; graph->edge_reasons && v < graph->vertex_count; v++)
        graph->low_reasons[v] = graph->high_reasons[v] = VFR_NO_REASON;
    add_everything(graph, problem, false);
    for (int32_t v = 0; v < graph->vertex_count; v++)
        graph->vertices[v + 1].first_edge += graph->vertices[v].first_edge;
    add_everything(graph, problem, true);
}

/* Visiting a vertex reads it, then its edges, then their targets: three cache misses in a row on a
 * large graph. Each is started for a vertex further along `sorted`, `step` being 1 or -1. */
PREFETCHER look_ahead(const vfr_graph *graph, const int32_t *current, int step) {
    const vfr_vertex *vertices = graph->vertices;
    __builtin_prefetch(&vertices[current[step * LOOKAHEAD]]);
    __builtin_prefetch(&graph->targets[vertices[current[step * LOOKAHEAD / 2]].first_edge]);
    int32_t v = current[step * LOOKAHEAD / 4];
    for (int32_t edge = vertices[v].first_edge; edge < vfr_edges_end(graph, v); edge++)
        __builtin_prefetch(&vertices[graph->targets[edge]]);
}

static vfr_status tighten_highs(vfr_graph *graph, vfr_watch *watch) {
    for (int32_t i = graph->vertex_count - 1; i >= 0; i--) {
        if (is_large(graph) && i >= LOOKAHEAD) look_ahead(graph, &graph->sorted[i], -1);
        int32_t v = graph->sorted[i], end = vfr_edges_end(graph, v);
        vfr_vertex *vertex = &graph->vertices[v];
        int32_t latest = graph->size + 1;
        for (int32_t edge = vertex->first_edge; edge < end; edge++)
            latest = vfr_min(latest, graph->vertices[graph->targets[edge]].high);
        vertex->high = vfr_min(vertex->high, latest - vfr_length(graph, v));
    }
    return vfr_watch_spend(watch, graph->vertices[graph->vertex_count].first_edge);
}

/* Kahn's algorithm. Writing past the tail and then deciding whether to keep it avoids a branch. */
vfr_status vfr_graph_sort(vfr_graph *graph, bool tighten, vfr_watch *watch) {
    vfr_vertex *vertices = graph->vertices;
    int32_t *sorted = graph->sorted, tail = 0;
    for (int32_t v = 0; v < graph->vertex_count; v++) {
        sorted[tail] = v;
        tail += vertices[v].waiting == 0;
    }
    for (int32_t head = 0; head < tail; head++) {
        if (is_large(graph) && head + LOOKAHEAD < tail) look_ahead(graph, &sorted[head], 1);
        int32_t v = sorted[head], end = vfr_edges_end(graph, v);
        int32_t earliest = tighten ? vertices[v].low + vfr_length(graph, v) : 0;
        for (int32_t edge = vertices[v].first_edge; edge < end; edge++) {
            vfr_vertex *target = &vertices[graph->targets[edge]];
            target->low = vfr_max(target->low, earliest);
            sorted[tail] = graph->targets[edge];
            tail += --target->waiting == 0;
        }
        vfr_status status = vfr_watch_spend(watch, 4);
        if (status != VFR_OK) return status;
    }
    if (tail < graph->vertex_count) return VFR_UNSAT;
    return tighten ? tighten_highs(graph, watch) : VFR_OK;
}
