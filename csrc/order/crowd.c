/* A vertex stays confined while one link holds it from below and one from above. Links are cut one
 * at a time, along with all that this sets free, and a cut is undone if it frees too many. */
#include "crowd.h"

#include <string.h>

enum { NOBODY = -1 };
enum { KEPT, CUT, NEEDED };

/* An edge holds its source from above and its target from below. A window holds its own entity. */
typedef struct {
    int32_t capped, raised, reason, state;
} link;

typedef struct {
    int32_t caps, raises;
    int32_t first_link; /* In `incident`. Its links end where the next vertex's begin. */
    int32_t freed;
} hold;

typedef struct {
    const vfr_graph *graph;
    const vfr_interval *spread;
    vfr_interval interval;
    link *links;
    hold *holds;
    int32_t *incident, *log;
    int32_t link_count, log_size, spare;
} crowd;

static bool open_below(const crowd *c) { return c->interval.low == 1; }
static bool open_above(const crowd *c) { return c->interval.high == c->graph->size; }

static bool is_confined(const crowd *c, int32_t v) {
    return c->spread[v].low >= c->interval.low &&
           (open_above(c) || c->spread[v].high <= c->interval.high);
}

static bool is_loose(const crowd *c, int32_t v) {
    return (!open_below(c) && !c->holds[v].raises) || (!open_above(c) && !c->holds[v].caps);
}

static void add_link(crowd *c, int32_t capped, int32_t raised, int32_t reason) {
    if (c->links) c->links[c->link_count] = (link){capped, raised, reason, KEPT};
    c->link_count++;
}

/* In topological order, so that a cut along a chain meets the needed link before it at once. */
static void list_links(crowd *c) {
    const vfr_graph *graph = c->graph;
    c->link_count = 0;
    for (int32_t i = 0; i < graph->vertex_count; i++) {
        int32_t v = graph->sorted[i];
        if (!is_confined(c, v)) continue;
        bool raised = !open_below(c) && graph->vertices[v].low >= c->interval.low;
        bool capped = !open_above(c) && graph->vertices[v].high <= c->interval.high;
        if (raised && capped && graph->low_reasons[v] == graph->high_reasons[v]) {
            add_link(c, v, v, graph->low_reasons[v]);
        } else {
            if (raised) add_link(c, NOBODY, v, graph->low_reasons[v]);
            if (capped) add_link(c, v, NOBODY, graph->high_reasons[v]);
        }
        for (int32_t edge = graph->vertices[v].first_edge; edge < vfr_edges_end(graph, v); edge++)
            if (is_confined(c, graph->targets[edge]))
                add_link(c, v, graph->targets[edge], graph->edge_reasons[edge]);
    }
}

static void count_link(crowd *c, const link *l, int32_t change) {
    if (l->capped != NOBODY) c->holds[l->capped].caps += change;
    if (l->raised != NOBODY) c->holds[l->raised].raises += change;
}

static void index_links(crowd *c) {
    int32_t vertices = c->graph->vertex_count, total = 0;
    memset(c->holds, 0, ((size_t)vertices + 1) * sizeof *c->holds);
    for (int32_t i = 0; i < c->link_count; i++) count_link(c, &c->links[i], 1);
    for (int32_t v = 0; v <= vertices; v++)
        c->holds[v].first_link = total += c->holds[v].caps + c->holds[v].raises;
    for (int32_t i = 0; i < c->link_count; i++) {
        const link *l = &c->links[i];
        if (l->capped != NOBODY) c->incident[--c->holds[l->capped].first_link] = i;
        if (l->raised != NOBODY) c->incident[--c->holds[l->raised].first_link] = i;
    }
}

static void cut(crowd *c, int32_t index) {
    c->links[index].state = CUT;
    count_link(c, &c->links[index], -1);
    c->log[c->log_size++] = index;
}

/* False if that would leave too few entities, or cut a link that is known to be needed. */
static bool free_if_loose(crowd *c, int32_t v) {
    if (v == NOBODY || c->holds[v].freed || !is_loose(c, v)) return true;
    c->holds[v].freed = true;
    if ((c->spare -= vfr_length(c->graph, v)) < 0) return false;
    for (int32_t i = c->holds[v].first_link; i < c->holds[v + 1].first_link; i++) {
        int32_t state = c->links[c->incident[i]].state;
        if (state == NEEDED) return false;
        if (state == KEPT) cut(c, c->incident[i]);
    }
    return true;
}

static void try_cut(crowd *c, int32_t index) {
    int32_t spare = c->spare, done = 0;
    c->log_size = 0;
    cut(c, index);
    while (done < c->log_size && free_if_loose(c, c->links[c->log[done]].capped) &&
           free_if_loose(c, c->links[c->log[done]].raised))
        done++;
    if (done == c->log_size) return;
    for (int32_t i = 0; i < c->log_size; i++) {
        link *l = &c->links[c->log[i]];
        l->state = KEPT;
        count_link(c, l, 1);
        if (l->capped != NOBODY) c->holds[l->capped].freed = false;
        if (l->raised != NOBODY) c->holds[l->raised].freed = false;
    }
    c->spare = spare;
    c->links[index].state = NEEDED;
}

static void carve(crowd *c, vfr_arena *arena) {
    size_t links = (size_t)c->link_count;
    c->links = vfr_arena_take(arena, links, sizeof(link));
    c->holds = vfr_arena_take(arena, (size_t)c->graph->vertex_count + 1, sizeof(hold));
    c->incident = vfr_arena_take(arena, 2 * links, sizeof(int32_t));
    c->log = vfr_arena_take(arena, links, sizeof(int32_t));
}

vfr_status vfr_blame_crowd(const vfr_graph *graph, const vfr_interval *spread,
                           vfr_interval interval, vfr_watch *watch, uint8_t *blamed,
                           int32_t *crowd_size) {
    crowd c = {.graph = graph, .spread = spread, .interval = interval};
    list_links(&c);
    vfr_arena arena;
    vfr_arena_measure(&arena);
    carve(&c, &arena);
    vfr_status status = vfr_arena_open(&arena, &watch->limits);
    if (status != VFR_OK) return status;
    carve(&c, &arena);
    list_links(&c);
    index_links(&c);

    int32_t too_many = vfr_max(interval.high - interval.low + 2, 1);
    c.spare = -too_many;
    for (int32_t v = 0; v < graph->size; v++) c.spare += is_confined(&c, v);
    for (int32_t step = 0; step < c.link_count && status == VFR_OK; step++) {
        /* From the loose end, if there is one, where a cut frees the fewest. */
        int32_t i = open_above(&c) ? c.link_count - 1 - step : step;
        if (c.links[i].state != KEPT) continue;
        try_cut(&c, i);
        if (c.links[i].state == NEEDED && c.links[i].reason != VFR_NO_REASON)
            blamed[c.links[i].reason] = 1;
        status = vfr_watch_spend(watch, 4 * c.log_size);
    }
    *crowd_size = too_many + c.spare;
    vfr_arena_close(&arena);
    return status;
}
