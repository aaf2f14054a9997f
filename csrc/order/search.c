#include "search.h"

/* A hint that leads to this many dead ends is a poor one, and is given up. */
enum { FIRST_RESTART = 16, HINT_PATIENCE = 64, PREDICATE_WORK = 200 };

static void carve(vfr_search *search, const vfr_problem *problem, const vfr_shape *shape) {
    vfr_state_carve(&search->state, problem, shape, &search->arena);
    vfr_brancher_carve(&search->brancher, &search->state, &search->arena);
    /* A decision places an entity, or orders a pair that some node names. */
    size_t most_levels = (size_t)problem->size + 2 * problem->node_count;
    search->levels = vfr_arena_take(&search->arena, most_levels, sizeof(vfr_level));
    search->prefix = vfr_arena_take(&search->arena, (size_t)problem->size, sizeof(int32_t));
}

static void begin(vfr_search *search) {
    search->depth = search->accepted = 0;
    search->at_solution = false;
    search->failures = 0;
    search->restart_at = FIRST_RESTART;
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
    search->restarting = true;
    search->guide = (vfr_guide){0};
    begin(search);
    return VFR_OK;
}

void vfr_search_close(vfr_search *search) { vfr_arena_close(&search->arena); }

void vfr_search_rewind(vfr_search *search, vfr_change *mark) {
    vfr_clear_queues(&search->state);
    vfr_undo(&search->state, mark);
    begin(search);
}

/* Of the entities that can take a position, the one that has to be placed soonest. */
static int most_urgent(const vfr_state *state, int position) {
    int best = -1;
    for (int group = 0; group < state->words; group++)
        for (word rest = vfr_holders(state, group, position >> 6, bit(position)); rest;) {
            int entity = 64 * group + take_lowest(&rest);
            if (best < 0 || state->bounds[entity].high < state->bounds[best].high) best = entity;
        }
    return best;
}

/* Shows the predicate each entity that has joined the run of filled positions. */
static bool passes_predicate(vfr_search *search) {
    vfr_state *state = &search->state;
    for (; search->accepted < state->size && has_bit(state->taken, search->accepted);
         search->accepted++) {
        search->prefix[search->accepted] = most_urgent(state, search->accepted);
        int32_t verdict =
            search->guide.predicate(search->prefix, search->accepted + 1, search->guide.context);
        state->stopped =
            verdict < 0 ? VFR_BAD_PREDICATE : vfr_watch_spend(state->watch, PREDICATE_WORK);
        if (!verdict || state->stopped != VFR_OK) return false;
    }
    return true;
}

static bool follow_hint(const vfr_search *search, vfr_decision *decision) {
    const vfr_state *state = &search->state;
    for (int position = 0; position < state->size; position++) {
        int32_t entity = search->guide.hint[position];
        if (entity < 0 || entity >= state->size || vfr_is_fixed(state, entity) ||
            !vfr_meets_range(state, entity, position, position))
            continue;
        *decision = (vfr_decision){false, entity, position};
        return true;
    }
    return false;
}

/* A predicate can prune only if the positions are filled from the first on. */
static bool choose(vfr_search *search, vfr_decision *decision) {
    vfr_state *state = &search->state;
    if (search->guide.hint && search->failures < HINT_PATIENCE && follow_hint(search, decision))
        return true;
    if (!search->guide.predicate) return vfr_choose(&search->brancher, state, decision);
    if (search->accepted == state->size) return false;
    *decision = (vfr_decision){false, most_urgent(state, search->accepted), search->accepted};
    return true;
}

static bool apply(vfr_state *state, vfr_decision decision, bool holds) {
    int a = decision.a, b = decision.b;
    state->failed_entity = state->failed_constraint = -1;
    bool consistent = decision.on_order ? vfr_order(state, holds ? a : b, holds ? b : a)
                      : holds           ? vfr_keep_range(state, a, b, b)
                                        : vfr_remove(state, a, b);
    return consistent && vfr_propagate(state);
}

static bool branch(vfr_search *search, vfr_decision decision) {
    search->levels[search->depth++] =
        (vfr_level){decision, search->state.trail_top, search->accepted};
    return apply(&search->state, decision, true);
}

/* Undoes the last decision, and takes its opposite as a consequence of those before it. */
static bool backtrack(vfr_search *search) {
    vfr_level level = search->levels[--search->depth];
    vfr_clear_queues(&search->state);
    vfr_undo(&search->state, level.mark);
    search->accepted = level.accepted;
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
        if (search->guide.predicate) {
            consistent = passes_predicate(search);
            if (!consistent) continue;
        } else if (search->restarting && search->failures >= search->restart_at) {
            restart(search);
        }
        if (!choose(search, &decision)) break;
        consistent = branch(search, decision);
    }
    for (int entity = 0; entity < state->size; entity++) order[state->bounds[entity].low] = entity;
    search->at_solution = true;
    return VFR_OK;
}
