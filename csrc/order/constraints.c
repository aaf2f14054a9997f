/* The meaning of each kind of constraint, for the search. */
#include "state.h"

static vfr_truth negated(vfr_truth truth) { return truth == VFR_OPEN ? truth : (vfr_truth)!truth; }
static vfr_progress settled_if(bool consistent) { return consistent ? VFR_SETTLED : VFR_BROKEN; }

/* ---- Fixed gaps: next, adjacent and distance ---- */

/* b lies `steps` after a or, if `either_way`, that far before it. */
typedef struct {
    int a, b, steps;
    bool either_way;
} gap;

static gap gap_of(const vfr_node *node) {
    return (gap){node->a, node->b, node->op == VFR_DISTANCE ? node->c : 1, node->op != VFR_NEXT};
}

/* Word w of the positions that lie `shift` from one of the entity's. */
static inline word reach(const vfr_state *state, int entity, int w, int shift, bool either_way) {
    return vfr_shifted(state, entity, w, shift) |
           (either_way ? vfr_shifted(state, entity, w, -shift) : 0);
}

static bool is_impossible(const vfr_state *state, gap g) {
    return g.a == g.b || g.steps >= state->width;
}

static vfr_truth evaluate_gap(const vfr_state *state, gap g) {
    if (is_impossible(state, g)) return VFR_FALSE;
    for (int w = state->bounds[g.b].low >> 6; w <= state->bounds[g.b].high >> 6; w++)
        if (*vfr_domain(state, g.b, w) & reach(state, g.a, w, g.steps, g.either_way))
            return vfr_is_fixed(state, g.a) && vfr_is_fixed(state, g.b) ? VFR_TRUE : VFR_OPEN;
    return VFR_FALSE;
}

static inline bool keep_in_reach(vfr_state *state, int entity, int anchor, int shift,
                                 bool either_way) {
    word allowed[VFR_MAX_WORDS], lost = 0;
    for (int w = state->bounds[entity].low >> 6; w <= state->bounds[entity].high >> 6; w++) {
        allowed[w] = reach(state, anchor, w, shift, either_way);
        lost |= *vfr_domain(state, entity, w) & ~allowed[w];
    }
    return !lost || vfr_keep(state, entity, allowed);
}

static vfr_progress assert_gap(vfr_state *state, gap g) {
    if (is_impossible(state, g)) return VFR_BROKEN;
    vfr_truth forwards = vfr_precedes(state, g.a, g.b);
    if (!g.either_way) {
        if (forwards != VFR_TRUE && !vfr_order(state, g.a, g.b)) return VFR_BROKEN;
    } else if (forwards != VFR_OPEN) {
        g = forwards ? (gap){g.a, g.b, g.steps, false} : (gap){g.b, g.a, g.steps, false};
    }
    /* Nothing can come between neighbours. */
    if (g.steps == 1 &&
        !(vfr_order_like(state, g.a, g.b, g.b) && vfr_order_like(state, g.b, g.a, g.a)))
        return VFR_BROKEN;
    if (!keep_in_reach(state, g.b, g.a, g.steps, g.either_way) ||
        !keep_in_reach(state, g.a, g.b, -g.steps, g.either_way))
        return VFR_BROKEN;
    bool fixed = vfr_is_fixed(state, g.a) || vfr_is_fixed(state, g.b);
    return fixed ? VFR_SETTLED : VFR_PENDING;
}

static vfr_progress deny_gap(vfr_state *state, gap g) {
    if (is_impossible(state, g)) return VFR_SETTLED;
    if (!vfr_is_fixed(state, g.a)) {
        if (!vfr_is_fixed(state, g.b)) return VFR_PENDING;
        g = (gap){g.b, g.a, -g.steps, g.either_way};
    }
    int position = state->bounds[g.a].low;
    return settled_if(vfr_remove(state, g.b, position + g.steps) &&
                      (!g.either_way || vfr_remove(state, g.b, position - g.steps)));
}

/* ---- Order: before, between and type_before ---- */

static vfr_progress enforce_before(vfr_state *state, int a, int b, bool asserted) {
    return settled_if(asserted ? vfr_order(state, a, b) : a == b || vfr_order(state, b, a));
}

static bool names_one_twice(const vfr_node *node) {
    return node->a == node->b || node->b == node->c || node->a == node->c;
}

/* b lies between a and c exactly when "a before b" and "b before c" agree. */
static vfr_truth evaluate_between(const vfr_state *state, const vfr_node *node) {
    if (names_one_twice(node)) return VFR_FALSE;
    vfr_truth left = vfr_precedes(state, node->a, node->b);
    vfr_truth right = vfr_precedes(state, node->b, node->c);
    return left == VFR_OPEN || right == VFR_OPEN ? VFR_OPEN : (vfr_truth)(left == right);
}

/* Whether a is before c, given that they have an entity between them. */
static vfr_truth precedes_with_room(const vfr_state *state, int a, int c) {
    if (state->bounds[c].high < state->bounds[a].low + 2) return VFR_FALSE;
    if (state->bounds[a].high < state->bounds[c].low + 2) return VFR_TRUE;
    return vfr_precedes(state, a, c);
}

/* What follows for the middle entity whichever way round the other two are. */
static bool keep_between(vfr_state *state, const vfr_node *node) {
    vfr_bounds a = state->bounds[node->a], c = state->bounds[node->c];
    int low = a.low < c.low ? a.low : c.low, high = a.high > c.high ? a.high : c.high;
    return vfr_keep_range(state, node->b, low + 1, high - 1) &&
           vfr_order_like(state, node->b, node->a, node->c);
}

static vfr_progress enforce_between(vfr_state *state, const vfr_node *node, bool asserted) {
    if (names_one_twice(node)) return settled_if(!asserted);
    vfr_truth left = vfr_precedes(state, node->a, node->b);
    if (left == VFR_OPEN) {
        vfr_truth right = vfr_precedes(state, node->b, node->c);
        left = asserted ? right : negated(right);
    }
    if (left == VFR_OPEN && asserted) left = precedes_with_room(state, node->a, node->c);
    if (left == VFR_OPEN) return !asserted || keep_between(state, node) ? VFR_PENDING : VFR_BROKEN;
    return settled_if(enforce_before(state, node->a, node->b, left) &&
                      enforce_before(state, node->b, node->c, left == (vfr_truth)asserted));
}

/* The bounds on the position of a type's last member, or of its first. */
static vfr_bounds bounds_of_extreme(const vfr_state *state, int type, bool last) {
    const int32_t *members = vfr_members(state->problem, type);
    vfr_bounds extreme = state->bounds[members[0]];
    for (int i = 1; i < vfr_member_count(state->problem, type); i++) {
        vfr_bounds bounds = state->bounds[members[i]];
        if ((bounds.low > extreme.low) == last) extreme.low = bounds.low;
        if ((bounds.high > extreme.high) == last) extreme.high = bounds.high;
    }
    state->watch->credit -= vfr_member_count(state->problem, type);
    return extreme;
}

static vfr_truth evaluate_types(const vfr_state *state, const vfr_node *node) {
    vfr_bounds last = bounds_of_extreme(state, node->a, true);
    vfr_bounds first = bounds_of_extreme(state, node->b, false);
    return last.high < first.low ? VFR_TRUE : last.low >= first.high ? VFR_FALSE : VFR_OPEN;
}

static vfr_progress enforce_types(vfr_state *state, const vfr_node *node, bool asserted) {
    const vfr_problem *problem = state->problem;
    int count = vfr_member_count(problem, node->b);
    for (int i = 0; i < vfr_member_count(problem, node->a); i++) {
        int first = vfr_members(problem, node->a)[i];
        for (int j = 0; j < count; j++) {
            int second = vfr_members(problem, node->b)[j];
            if (asserted && !vfr_order(state, first, second)) return VFR_BROKEN;
            if (asserted) continue;
            vfr_truth truth = vfr_precedes(state, first, second);
            if (truth != VFR_TRUE) return truth == VFR_FALSE ? VFR_SETTLED : VFR_PENDING;
        }
        state->stopped = vfr_watch_spend(state->watch, count);
        if (state->stopped != VFR_OK) return VFR_BROKEN;
    }
    return settled_if(asserted);
}

/* ---- Windows: position and within ---- */

static vfr_bounds window_of(const vfr_state *state, const vfr_node *node) {
    int zero = vfr_block_start(state, node->a) - 1;
    return (vfr_bounds){.low = zero + node->b,
                        .high = zero + (node->op == VFR_WITHIN ? node->c : node->b)};
}

static vfr_truth evaluate_window(const vfr_state *state, int entity, vfr_bounds window) {
    vfr_bounds bounds = state->bounds[entity];
    if (window.low <= bounds.low && bounds.high <= window.high) return VFR_TRUE;
    return vfr_meets_range(state, entity, window.low, window.high) ? VFR_OPEN : VFR_FALSE;
}

static vfr_progress enforce_window(vfr_state *state, int entity, vfr_bounds window, bool asserted) {
    return settled_if(asserted ? vfr_keep_range(state, entity, window.low, window.high)
                               : vfr_remove_range(state, entity, window.low, window.high));
}

/* ---- Connectives ----
 * `or`, `implies` and the denial of `and` are clauses: some operand must take its sign. */

static bool sign_in_clause(const vfr_node *node, int operand) {
    return node->op == VFR_OR || (node->op == VFR_IMPLIES && operand == 1);
}

static vfr_truth evaluate_clause(const vfr_state *state, const vfr_node *node) {
    vfr_truth clause = VFR_FALSE;
    const vfr_node *operand = node + 1;
    for (int i = 0; i < node->a; i++, operand = vfr_skip(operand)) {
        vfr_truth truth = vfr_evaluate(state, operand);
        if (truth == (vfr_truth)sign_in_clause(node, i)) return VFR_TRUE;
        if (truth == VFR_OPEN) clause = VFR_OPEN;
    }
    return clause;
}

static vfr_progress assert_clause(vfr_state *state, const vfr_node *node) {
    const vfr_node *operand = node + 1, *last_hope = NULL;
    int open = 0;
    bool sign = false;
    for (int i = 0; i < node->a; i++, operand = vfr_skip(operand)) {
        vfr_truth truth = vfr_evaluate(state, operand);
        if (truth == (vfr_truth)sign_in_clause(node, i)) return VFR_SETTLED;
        if (truth != VFR_OPEN) continue;
        open++;
        last_hope = operand;
        sign = sign_in_clause(node, i);
    }
    return open == 0 ? VFR_BROKEN : open == 1 ? vfr_enforce(state, last_hope, sign) : VFR_PENDING;
}

static vfr_progress deny_clause(vfr_state *state, const vfr_node *node) {
    vfr_progress least = VFR_SETTLED;
    const vfr_node *operand = node + 1;
    for (int i = 0; i < node->a && least != VFR_BROKEN; i++, operand = vfr_skip(operand)) {
        vfr_progress progress = vfr_enforce(state, operand, !sign_in_clause(node, i));
        if (progress < least) least = progress;
    }
    return least;
}

static vfr_truth evaluate_xor(const vfr_state *state, const vfr_node *node) {
    vfr_truth left = vfr_evaluate(state, node + 1), right = vfr_evaluate(state, vfr_skip(node + 1));
    return left == VFR_OPEN || right == VFR_OPEN ? VFR_OPEN : (vfr_truth)(left != right);
}

static vfr_progress enforce_xor(vfr_state *state, const vfr_node *node, bool asserted) {
    const vfr_node *left = node + 1, *right = vfr_skip(left);
    vfr_truth truth = vfr_evaluate(state, left);
    if (truth != VFR_OPEN) return vfr_enforce(state, right, truth != (vfr_truth)asserted);
    truth = vfr_evaluate(state, right);
    return truth == VFR_OPEN ? VFR_PENDING : vfr_enforce(state, left, truth != (vfr_truth)asserted);
}

/* ---- Dispatch ---- */

vfr_truth vfr_evaluate(const vfr_state *state, const vfr_node *node) {
    if (state->is_grid && vfr_is_across(state, node)) return vfr_evaluate_across(state, node);
    switch (node->op) {
    case VFR_BEFORE: return vfr_precedes(state, node->a, node->b);
    case VFR_AFTER: return vfr_precedes(state, node->b, node->a);
    case VFR_POSITION:
    case VFR_WITHIN: return evaluate_window(state, node->a, window_of(state, node));
    case VFR_TYPE_BEFORE: return evaluate_types(state, node);
    case VFR_BETWEEN: return evaluate_between(state, node);
    case VFR_SAME:
    case VFR_OFFSET: return vfr_evaluate_across(state, node);
    case VFR_NOT: return negated(vfr_evaluate(state, node + 1));
    case VFR_AND: return negated(evaluate_clause(state, node));
    case VFR_OR:
    case VFR_IMPLIES: return evaluate_clause(state, node);
    case VFR_XOR: return evaluate_xor(state, node);
    default: return evaluate_gap(state, gap_of(node));
    }
}

vfr_progress vfr_enforce(vfr_state *state, const vfr_node *node, bool asserted) {
    if (state->is_grid && vfr_is_across(state, node))
        return vfr_enforce_across(state, node, asserted);
    switch (node->op) {
    case VFR_BEFORE: return enforce_before(state, node->a, node->b, asserted);
    case VFR_AFTER: return enforce_before(state, node->b, node->a, asserted);
    case VFR_POSITION:
    case VFR_WITHIN: return enforce_window(state, node->a, window_of(state, node), asserted);
    case VFR_TYPE_BEFORE: return enforce_types(state, node, asserted);
    case VFR_BETWEEN: return enforce_between(state, node, asserted);
    case VFR_SAME:
    case VFR_OFFSET: return vfr_enforce_across(state, node, asserted);
    case VFR_NOT: return vfr_enforce(state, node + 1, !asserted);
    case VFR_AND: return asserted ? deny_clause(state, node) : assert_clause(state, node);
    case VFR_OR:
    case VFR_IMPLIES: return asserted ? assert_clause(state, node) : deny_clause(state, node);
    case VFR_XOR: return enforce_xor(state, node, asserted);
    default: return asserted ? assert_gap(state, gap_of(node)) : deny_gap(state, gap_of(node));
    }
}
