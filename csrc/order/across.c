/* The meaning of relations whose entities may share a position, as those of different groups do.
 * Positions are compared as places: counted from the start of each entity's own block. */
#include "state.h"

static bool same_group(const vfr_state *state, int a, int b) {
    return vfr_block_start(state, a) == vfr_block_start(state, b);
}

static vfr_bounds places_of(const vfr_state *state, int entity) {
    int start = vfr_block_start(state, entity);
    vfr_bounds bounds = state->bounds[entity];
    return (vfr_bounds){.low = bounds.low - start, .high = bounds.high - start};
}

static bool keep_places(vfr_state *state, int entity, int low, int high) {
    int start = vfr_block_start(state, entity);
    return vfr_keep_range(state, entity, start + low, start + high);
}

/* ---- Fixed gaps: same, offset, next, adjacent and distance ---- */

/* b's position is a's plus one of two shifts, which may be equal. */
typedef struct {
    int a, b, shifts[2];
    bool possible;
} gap;

static gap gap_of(const vfr_state *state, const vfr_node *node) {
    int32_t op = node->op;
    int steps = op == VFR_DISTANCE || op == VFR_OFFSET ? node->c : op != VFR_SAME;
    int skew = vfr_block_start(state, node->b) - vfr_block_start(state, node->a);
    if (steps >= state->width || steps <= -state->width ||
        (skew == 0 && (steps == 0) != (node->a == node->b)))
        return (gap){.possible = false};
    int other = op == VFR_ADJACENT || op == VFR_DISTANCE ? -steps : steps;
    return (gap){node->a, node->b, {skew + steps, skew + other}, true};
}

static gap reversed(gap g) { return (gap){g.b, g.a, {-g.shifts[0], -g.shifts[1]}, g.possible}; }

/* Word w of the positions that a leaves to b. */
static word reach(const vfr_state *state, gap g, int w) {
    return vfr_shifted(state, g.a, w, g.shifts[0]) | vfr_shifted(state, g.a, w, g.shifts[1]);
}

static vfr_truth evaluate_gap(const vfr_state *state, gap g) {
    if (!g.possible) return VFR_FALSE;
    if (g.a == g.b) return VFR_TRUE;
    for (int w = state->bounds[g.b].low >> 6; w <= state->bounds[g.b].high >> 6; w++)
        if (*vfr_domain(state, g.b, w) & reach(state, g, w))
            return vfr_is_fixed(state, g.a) && vfr_is_fixed(state, g.b) ? VFR_TRUE : VFR_OPEN;
    return VFR_FALSE;
}

static bool keep_in_reach(vfr_state *state, gap g) {
    word allowed[VFR_MAX_WORDS];
    for (int w = state->bounds[g.b].low >> 6; w <= state->bounds[g.b].high >> 6; w++)
        allowed[w] = reach(state, g, w);
    return vfr_keep(state, g.b, allowed);
}

static bool assert_gap(vfr_state *state, gap g) {
    /* The partial order finds a cycle within a group at once. */
    if (same_group(state, g.a, g.b) && g.shifts[0] == g.shifts[1] &&
        !(g.shifts[0] > 0 ? vfr_order(state, g.a, g.b) : vfr_order(state, g.b, g.a)))
        return false;
    return keep_in_reach(state, g) && keep_in_reach(state, reversed(g));
}

static bool deny_gap(vfr_state *state, gap g) {
    if (!vfr_is_fixed(state, g.a)) g = reversed(g);
    if (!vfr_is_fixed(state, g.a)) return true;
    int position = state->bounds[g.a].low;
    return vfr_remove(state, g.b, position + g.shifts[0]) &&
           vfr_remove(state, g.b, position + g.shifts[1]);
}

/* ---- Order: before, between and type_before ---- */

static vfr_truth is_lower(vfr_bounds a, vfr_bounds b) {
    return a.high < b.low ? VFR_TRUE : a.low >= b.high ? VFR_FALSE : VFR_OPEN;
}

static vfr_truth evaluate_before(const vfr_state *state, int a, int b) {
    if (same_group(state, a, b)) return vfr_precedes(state, a, b);
    return is_lower(places_of(state, a), places_of(state, b));
}

/* The denial allows a tie. */
static bool enforce_before(vfr_state *state, int a, int b, bool asserted) {
    int first = asserted ? a : b, second = asserted ? b : a;
    if (same_group(state, a, b)) return a == b ? !asserted : vfr_order(state, first, second);
    return keep_places(state, second, places_of(state, first).low + asserted, state->width - 1) &&
           keep_places(state, first, 0, places_of(state, second).high - asserted);
}

static vfr_truth evaluate_ascent(const vfr_state *state, int a, int b, int c) {
    vfr_truth left = evaluate_before(state, a, b), right = evaluate_before(state, b, c);
    if (a == c || left == VFR_FALSE || right == VFR_FALSE) return VFR_FALSE;
    return left == VFR_TRUE && right == VFR_TRUE ? VFR_TRUE : VFR_OPEN;
}

static bool enforce_ascent(vfr_state *state, int a, int b, int c, bool asserted) {
    if (asserted) return enforce_before(state, a, b, true) && enforce_before(state, b, c, true);
    if (evaluate_before(state, a, b) == VFR_TRUE) return enforce_before(state, b, c, false);
    return evaluate_before(state, b, c) != VFR_TRUE || enforce_before(state, a, b, false);
}

static vfr_truth evaluate_between(const vfr_state *state, int a, int b, int c) {
    vfr_truth forwards = evaluate_ascent(state, a, b, c);
    vfr_truth backwards = evaluate_ascent(state, c, b, a);
    return forwards == VFR_FALSE || backwards == VFR_TRUE ? backwards : forwards;
}

static bool enforce_between(vfr_state *state, int a, int b, int c, bool asserted) {
    if (!asserted)
        return enforce_ascent(state, a, b, c, false) && enforce_ascent(state, c, b, a, false);
    if (evaluate_ascent(state, a, b, c) == VFR_FALSE) return enforce_ascent(state, c, b, a, true);
    if (evaluate_ascent(state, c, b, a) == VFR_FALSE) return enforce_ascent(state, a, b, c, true);
    return keep_places(state, b, 1, state->width - 2);
}

/* The bounds on the place of a type's last member, or of its first. */
static vfr_bounds places_of_extreme(const vfr_state *state, int type, bool last) {
    const int32_t *members = vfr_members(state->problem, type);
    vfr_bounds extreme = places_of(state, members[0]);
    for (int i = 1; i < vfr_member_count(state->problem, type); i++) {
        vfr_bounds places = places_of(state, members[i]);
        if ((places.low > extreme.low) == last) extreme.low = places.low;
        if ((places.high > extreme.high) == last) extreme.high = places.high;
    }
    state->watch->credit -= vfr_member_count(state->problem, type);
    return extreme;
}

static bool keep_members(vfr_state *state, int type, int low, int high) {
    for (int i = 0; i < vfr_member_count(state->problem, type); i++)
        if (!keep_places(state, vfr_members(state->problem, type)[i], low, high)) return false;
    return true;
}

static bool assert_types(vfr_state *state, int first, int second) {
    int low = places_of_extreme(state, first, true).low + 1;
    int high = places_of_extreme(state, second, false).high - 1;
    return keep_members(state, second, low, state->width - 1) &&
           keep_members(state, first, 0, high);
}

/* ---- Dispatch ---- */

bool vfr_is_across(const vfr_state *state, const vfr_node *node) {
    if (vfr_is_connective(node) || node->op == VFR_POSITION || node->op == VFR_WITHIN) return false;
    return node->op == VFR_TYPE_BEFORE || !same_group(state, node->a, node->b) ||
           (node->op == VFR_BETWEEN && !same_group(state, node->a, node->c));
}

vfr_truth vfr_evaluate_across(const vfr_state *state, const vfr_node *node) {
    switch (node->op) {
    case VFR_BEFORE: return evaluate_before(state, node->a, node->b);
    case VFR_AFTER: return evaluate_before(state, node->b, node->a);
    case VFR_BETWEEN: return evaluate_between(state, node->a, node->b, node->c);
    case VFR_TYPE_BEFORE:
        return is_lower(places_of_extreme(state, node->a, true),
                        places_of_extreme(state, node->b, false));
    default: return evaluate_gap(state, gap_of(state, node));
    }
}

/* For a node that is still open. */
static bool narrow(vfr_state *state, const vfr_node *node, bool asserted) {
    switch (node->op) {
    case VFR_BEFORE: return enforce_before(state, node->a, node->b, asserted);
    case VFR_AFTER: return enforce_before(state, node->b, node->a, asserted);
    case VFR_BETWEEN: return enforce_between(state, node->a, node->b, node->c, asserted);
    case VFR_TYPE_BEFORE: return !asserted || assert_types(state, node->a, node->b);
    default: return (asserted ? assert_gap : deny_gap)(state, gap_of(state, node));
    }
}

vfr_progress vfr_enforce_across(vfr_state *state, const vfr_node *node, bool asserted) {
    vfr_truth truth = vfr_evaluate_across(state, node);
    if (truth == VFR_OPEN) {
        if (!narrow(state, node, asserted)) return VFR_BROKEN;
        truth = vfr_evaluate_across(state, node);
    }
    if (truth == VFR_OPEN) return VFR_PENDING;
    return truth == (vfr_truth)asserted ? VFR_SETTLED : VFR_BROKEN;
}
