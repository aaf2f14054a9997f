/* What a finished order costs. This is the optimiser's own reckoning, apart from the verifier's. */
#include <string.h>

#include "optimise.h"

static bool types_hold(const vfr_problem *problem, const vfr_node *node, const int32_t *places) {
    int32_t last = 0;
    for (int i = 0; i < vfr_member_count(problem, node->a); i++) {
        int32_t place = places[vfr_members(problem, node->a)[i]];
        if (place > last) last = place;
    }
    for (int i = 0; i < vfr_member_count(problem, node->b); i++)
        if (places[vfr_members(problem, node->b)[i]] <= last) return false;
    return true;
}

static bool connective_holds(const vfr_problem *problem, const vfr_node *node,
                             const int32_t *places) {
    const vfr_node *operand = node + 1;
    bool truth = vfr_holds_at(problem, operand, places);
    if (node->op == VFR_NOT) return !truth;
    if (node->op == VFR_XOR) return truth != vfr_holds_at(problem, vfr_skip(operand), places);
    if (node->op == VFR_IMPLIES) return !truth || vfr_holds_at(problem, vfr_skip(operand), places);
    for (int i = 1; i < node->a && truth == (node->op == VFR_AND); i++)
        truth = vfr_holds_at(problem, operand = vfr_skip(operand), places);
    return truth;
}

bool vfr_holds_at(const vfr_problem *problem, const vfr_node *node, const int32_t *places) {
    if (vfr_is_connective(node)) return connective_holds(problem, node, places);
    if (node->op == VFR_TYPE_BEFORE) return types_hold(problem, node, places);
    int32_t place = places[node->a];
    if (node->op == VFR_POSITION) return place + 1 == node->b;
    if (node->op == VFR_WITHIN) return node->b <= place + 1 && place + 1 <= node->c;
    int32_t gap = places[node->b] - place;
    switch (node->op) {
    case VFR_BEFORE: return gap > 0;
    case VFR_AFTER: return gap < 0;
    case VFR_NEXT: return gap == 1;
    case VFR_ADJACENT: return abs(gap) == 1;
    case VFR_DISTANCE: return abs(gap) == node->c;
    case VFR_SAME: return gap == 0;
    case VFR_OFFSET: return gap == node->c;
    default: return gap * (places[node->c] - places[node->b]) > 0;
    }
}

void vfr_fill_places(const vfr_state *state, const int32_t *order, int32_t *places) {
    for (int start = 0; start < state->size; start += state->width)
        for (int place = 0; place < state->width; place++) places[order[start + place]] = place;
}

static bool passes_predicate(vfr_optimiser *o, const int32_t *order) {
    const vfr_guide *guide = &o->search.guide;
    for (int length = 1; guide->predicate && length <= o->search.state.size; length++) {
        int32_t verdict = guide->predicate(order, length, guide->context);
        o->stopped = verdict < 0 ? VFR_BAD_PREDICATE : vfr_watch_spend(&o->watch, 200);
        if (!verdict || o->stopped != VFR_OK) return false;
    }
    return true;
}

void vfr_offer(vfr_optimiser *o, const int32_t *order) {
    const vfr_state *state = &o->search.state;
    if (o->stopped != VFR_OK) return;
    vfr_fill_places(state, order, o->places);
    int64_t penalty = 0;
    for (int32_t i = 0; i < o->count; i++)
        if (!vfr_holds_at(state->problem, state->constraints[o->first + i], o->places))
            penalty += o->weights[i];
    o->watch.credit -= o->count;
    if (penalty >= o->to_beat || !passes_predicate(o, order)) return;
    memcpy(o->best, order, (size_t)state->size * sizeof *order);
    o->to_beat = penalty;
    o->found = true;
}
