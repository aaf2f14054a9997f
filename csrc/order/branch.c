#include "branch.h"

#include <string.h>

void vfr_brancher_carve(vfr_brancher *brancher, const vfr_state *state, vfr_arena *arena) {
    *brancher = (vfr_brancher){.random = 1};
    brancher->entity_weights = vfr_arena_take(arena, (size_t)state->size, sizeof(float));
    brancher->sizes = vfr_arena_take(arena, (size_t)state->stride, sizeof(word));
}

void vfr_brancher_start(vfr_brancher *brancher, const vfr_state *state) {
    for (int entity = 0; entity < state->size; entity++)
        brancher->entity_weights[entity] =
            (float)(1 + state->listener_starts[entity + 1] - state->listener_starts[entity]);
}

/* The entity with the fewest positions for its weight, at its earliest. */
static bool choose_position(vfr_brancher *brancher, const vfr_state *state,
                            vfr_decision *decision) {
    memset(brancher->sizes, 0, (size_t)state->stride * sizeof(word));
    for (int w = 0; w < state->words; w++)
        state->kernels->add_sizes(vfr_domain(state, 0, w), state->stride, brancher->sizes);
    int best = -1;
    float best_score = 0;
    for (int group = 0; group < state->words; group++)
        for (word rest = ~state->placed[group] & range_in_word(group, 0, state->size - 1); rest;) {
            int entity = 64 * group + take_lowest(&rest);
            float score = brancher->entity_weights[entity] / (float)(int)brancher->sizes[entity];
            if (score <= best_score) continue;
            best = entity;
            best_score = score;
        }
    if (best < 0) return false;
    *decision = (vfr_decision){false, best, state->bounds[best].low};
    return true;
}

static int middle(const vfr_state *state, int entity) {
    return state->bounds[entity].low + state->bounds[entity].high;
}

/* The heaviest undecided pair that an unsettled constraint compares, the way its windows lean. */
static bool choose_order(const vfr_brancher *brancher, const vfr_state *state,
                         vfr_decision *decision) {
    float best_score = 0;
    for (int number = 0; number < state->constraint_count; number++) {
        if (has_bit(state->settled, number)) continue;
        const vfr_node *end = state->constraints[number + 1];
        for (const vfr_node *node = state->constraints[number]; node < end; node++) {
            if (node->op != VFR_BEFORE && node->op != VFR_AFTER && node->op != VFR_BETWEEN) continue;
            int a = node->a, b = node->b;
            float score = brancher->entity_weights[a] + brancher->entity_weights[b];
            if (score <= best_score || vfr_precedes(state, a, b) != VFR_OPEN) continue;
            best_score = score;
            bool forwards = middle(state, a) <= middle(state, b);
            *decision = (vfr_decision){true, forwards ? a : b, forwards ? b : a};
        }
    }
    return best_score > 0;
}

bool vfr_choose(vfr_brancher *brancher, const vfr_state *state, vfr_decision *decision) {
    return (brancher->orders_first && choose_order(brancher, state, decision)) ||
           choose_position(brancher, state, decision);
}

void vfr_blame(vfr_brancher *brancher, const vfr_state *state, vfr_decision decision) {
    brancher->entity_weights[decision.a]++;
    if (decision.on_order) brancher->entity_weights[decision.b]++;
    if (state->failed_entity >= 0) brancher->entity_weights[state->failed_entity]++;
}
