#include "search.h"

enum { FIRST_RESTART = 16 };

static void carve(vfr_search *search, const vfr_problem *problem, const vfr_shape *shape) {
    vfr_state_carve(&search->state, problem, shape, &search->arena);
    vfr_brancher_carve(&search->brancher, &search->state, &search->arena);
    /* A decision places an entity, or orders a pair that some node names. */
    size_t most_levels = (size_t)problem->size + 2 * problem->node_count;
    search->levels = vfr_arena_take(&search->arena, most_levels, sizeof(vfr_level));
}

vfr_status vfr_search_open(vfr_search *search, const vfr_problem *problem, const vfr_shape *shape,
                           vfr_watch *watch) {
    if (problem->size > VFR_MAX_SEARCH_ENTITIES) return VFR_SIZE_LIMIT;
    vfr_arena_measure(&search->arena);
    carve(search, problem, shape);
    if (search->arena.used > INT32_MAX) return VFR_MEMORY_LIMIT;
    vfr_status status = vfr_arena_open(&search->arena, &watch->limits);
    if (status != VFR_OK) return status;
    carve(search, problem, shape);
    vfr_state_start(&search->state, watch);
    vfr_brancher_start(&search->brancher, &search->state);
    search->depth = 0;
    search->at_solution = false;
    search->restarting = true;
    search->failures = 0;
    search->restart_at = FIRST_RESTART;
    return VFR_OK;
}

void vfr_search_close(vfr_search *search) { vfr_arena_close(&search->arena); }

static bool apply(vfr_state *state, vfr_decision decision, bool holds) {
    int a = decision.a, b = decision.b;
    state->failed_entity = state->failed_constraint = -1;
    bool consistent = decision.on_order ? vfr_order(state, holds ? a : b, holds ? b : a)
                      : holds           ? vfr_keep_range(state, a, b, b)
                                        : vfr_remove(state, a, b);
    return consistent && vfr_propagate(state);
}

static bool branch(vfr_search *search, vfr_decision decision) {
    search->levels[search->depth++] = (vfr_level){decision, search->state.trail_top};
    return apply(&search->state, decision, true);
}

/* Undoes the last decision, and takes its opposite as a consequence of those before it. */
static bool backtrack(vfr_search *search) {
    vfr_level level = search->levels[--search->depth];
    vfr_clear_queues(&search->state);
    vfr_undo(&search->state, level.mark);
    return apply(&search->state, level.decision, false);
}

/* Branching on positions stalls on some problems, and branching on pairs on others, so the two
 * take turns, with longer runs for the one that suits the constraints. The runs grow without
 * bound, which keeps the search complete. */
static void restart(vfr_search *search) {
    if (search->depth) vfr_undo(&search->state, search->levels[0].mark);
    search->depth = 0;
    vfr_brancher *brancher = &search->brancher;
    brancher->orders_first = !brancher->orders_first;
    uint64_t run = FIRST_RESTART + search->failures / 8;
    if (brancher->orders_first != brancher->suits_orders) run /= 4;
    search->restart_at = search->failures + run;
}

vfr_status vfr_search_next(vfr_search *search, int32_t *order) {
    vfr_state *state = &search->state;
    uint64_t budget = state->watch->limits.failures;
    bool consistent = !search->at_solution && vfr_propagate(state);
    for (vfr_decision decision = {0};;) {
        while (!consistent) {
            if (state->stopped != VFR_OK) return state->stopped;
            if (search->depth == 0) return VFR_UNSAT;
            if (!search->at_solution) {
                if (++search->failures == budget) return VFR_FAILURE_LIMIT;
                vfr_blame(&search->brancher, state, decision);
            }
            search->at_solution = false;
            decision = search->levels[search->depth - 1].decision;
            consistent = backtrack(search);
        }
        if (search->restarting && search->failures >= search->restart_at) restart(search);
        if (!vfr_choose(&search->brancher, state, &decision)) break;
        consistent = branch(search, decision);
    }
    for (int entity = 0; entity < state->size; entity++) order[state->bounds[entity].low] = entity;
    search->at_solution = true;
    return VFR_OK;
}
