#include "branch.h"

#include <string.h>

void vfr_brancher_carve(vfr_brancher *brancher, const vfr_state *state, vfr_arena *arena) {
    *brancher = (vfr_brancher){.random = 1};
    brancher->weights = vfr_arena_take(arena, (size_t)state->size, sizeof(float));
    brancher->sizes = vfr_arena_take(arena, (size_t)state->stride, sizeof(word));
}

void vfr_brancher_start(vfr_brancher *brancher, const vfr_state *state) {
    for (int entity = 0; entity < state->size; entity++)
        brancher->weights[entity] =
            (float)(1 + state->listener_starts[entity + 1] - state->listener_starts[entity]);
    int64_t balance = 0;
    for (size_t i = 0; i < state->problem->node_count; i++) {
        int32_t op = state->problem->nodes[i].op;
        balance += op == VFR_BETWEEN || op > VFR_AND;
        balance -= op == VFR_NEXT || op == VFR_ADJACENT || op == VFR_DISTANCE ||
                   op == VFR_SAME || op == VFR_OFFSET;
    }
    brancher->orders_first = brancher->suits_orders = balance > 0;
}

/* Always taking the earliest would crowd one end, and fail only after many more choices. The
 * sequence is fixed, so a problem always gets the same solution. */
static int random_position(vfr_brancher *brancher, const vfr_state *state, int entity) {
    brancher->random = brancher->random * 6364136223846793005u + 1442695040888963407u;
    vfr_bounds bounds = state->bounds[entity];
    word width = (word)(bounds.high - bounds.low + 1);
    int start = bounds.low + (int)((brancher->random >> 32) * width >> 32);
    int w = start >> 6;
    word open = *vfr_domain(state, entity, w) & bits_from(start);
    while (!open) open = *vfr_domain(state, entity, ++w);
    return 64 * w + lowest_bit(open);
}

/* The entity with the fewest positions for its weight. */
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
            float score = brancher->weights[entity] / (float)(int)brancher->sizes[entity];
            if (score <= best_score) continue;
            best = entity;
            best_score = score;
        }
    if (best < 0) return false;
    *decision = (vfr_decision){false, best, random_position(brancher, state, best)};
    return true;
}

static int middle(const vfr_state *state, int entity) {
    return state->bounds[entity].low + state->bounds[entity].high;
}

/* Zero for a node that the order of its first two entities does little to settle. `between` counts
 * for most, since one choice decides all three of its pairs. */
static float weight_of(const vfr_brancher *brancher, const vfr_node *node, bool is_root) {
    const float *weights = brancher->weights;
    switch (node->op) {
    case VFR_BEFORE:
    case VFR_AFTER: return weights[node->a] + weights[node->b];
    case VFR_BETWEEN: return 1.5f * (weights[node->a] + weights[node->b] + weights[node->c]);
    case VFR_ADJACENT:
    case VFR_DISTANCE: return is_root ? weights[node->a] + weights[node->b] : 0;
    default: return 0;
    }
}

/* The heaviest undecided pair of an unsettled constraint, the way its windows lean. */
static bool choose_order(const vfr_brancher *brancher, const vfr_state *state,
                         vfr_decision *decision) {
    const vfr_node *best = NULL;
    float best_weight = 0;
    int last = state->constraint_count - 1;
    for (int group = 0; 64 * group <= last; group++)
        for (word rest = ~state->settled[group] & range_in_word(group, 0, last); rest;) {
            const vfr_node *const *root = &state->constraints[64 * group + take_lowest(&rest)];
            for (const vfr_node *node = root[0]; node < root[1]; node++) {
                float weight = weight_of(brancher, node, node == *root);
                if (weight <= best_weight || vfr_precedes(state, node->a, node->b) != VFR_OPEN)
                    continue;
                best = node;
                best_weight = weight;
            }
        }
    if (!best) return false;
    int far = best->op == VFR_BETWEEN ? best->c : best->b;
    bool forwards = middle(state, best->a) <= middle(state, far);
    *decision = (vfr_decision){true, forwards ? best->a : best->b, forwards ? best->b : best->a};
    return true;
}

bool vfr_choose(vfr_brancher *brancher, const vfr_state *state, vfr_decision *decision) {
    return (brancher->orders_first && choose_order(brancher, state, decision)) ||
           choose_position(brancher, state, decision);
}

static void blame_constraint(vfr_brancher *brancher, const vfr_state *state, int number) {
    const vfr_node *end = state->constraints[number + 1];
    for (const vfr_node *node = state->constraints[number]; node < end; node++) {
        if (vfr_is_connective(node) || node->op == VFR_TYPE_BEFORE) continue;
        brancher->weights[node->a] += 2;
        if (node->op != VFR_POSITION && node->op != VFR_WITHIN) brancher->weights[node->b] += 2;
        if (node->op == VFR_BETWEEN) brancher->weights[node->c] += 2;
    }
}

void vfr_blame(vfr_brancher *brancher, const vfr_state *state, vfr_decision decision) {
    brancher->weights[decision.a]++;
    if (decision.on_order) brancher->weights[decision.b]++;
    if (state->failed_entity >= 0) brancher->weights[state->failed_entity]++;
    if (state->failed_constraint >= 0) blame_constraint(brancher, state, state->failed_constraint);
}
