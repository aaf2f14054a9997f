/* Keeps the partial order transitively closed, and the bounds in step with it. */
#include "state.h"

/* Adds `target` and its row to the row of `source` and of everything in `sources`. */
static void extend_rows(vfr_state *state, word *matrix, const word *sources, int source,
                        int target) {
    int words = state->words;
    const word *added = vfr_row(state, matrix, target);
    for (int group = 0; group < words; group++)
        for (word rest = sources[group] | (group == source >> 6 ? bit(source) : 0); rest;) {
            int entity = 64 * group + take_lowest(&rest);
            word *row = vfr_row(state, matrix, entity);
            if (has_bit(row, target)) continue;
            for (int w = 0; w < words; w++) {
                word grown = row[w] | added[w] | (w == target >> 6 ? bit(target) : 0);
                if (grown != row[w]) vfr_set(state, &row[w], grown);
            }
            vfr_notify(state, entity, VFR_ORDERED);
            state->watch->credit -= words;
        }
}

bool vfr_order(vfr_state *state, int first, int second) {
    vfr_truth known = vfr_precedes(state, first, second);
    if (known != VFR_OPEN) return known == VFR_TRUE;
    extend_rows(state, state->later, vfr_row(state, state->earlier, first), first, second);
    extend_rows(state, state->earlier, vfr_row(state, state->later, second), second, first);
    vfr_set_bit(state, vfr_row(state, state->successors, first), second);
    vfr_set_bit(state, vfr_row(state, state->predecessors, second), first);
    return vfr_remove_range(state, second, 0, state->bounds[first].low) &&
           vfr_remove_range(state, first, state->bounds[second].high, state->size - 1);
}

bool vfr_order_like(vfr_state *state, int entity, int a, int b) {
    int words = state->words;
    for (int w = 0; w < words; w++) {
        const word *later = state->later + w, *earlier = state->earlier + w;
        word others = w == entity >> 6 ? ~bit(entity) : ~(word)0;
        word rest = later[a * words] & later[b * words] & ~later[entity * words] & others;
        while (rest)
            if (!vfr_order(state, entity, 64 * w + take_lowest(&rest))) return false;
        rest = earlier[a * words] & earlier[b * words] & ~earlier[entity * words] & others;
        while (rest)
            if (!vfr_order(state, 64 * w + take_lowest(&rest), entity)) return false;
    }
    return true;
}

bool vfr_make_room(vfr_state *state, int entity) {
    int before = 0, after = 0;
    for (int w = 0; w < state->words; w++) {
        before += count_bits(vfr_row(state, state->earlier, entity)[w]);
        after += count_bits(vfr_row(state, state->later, entity)[w]);
    }
    int start = vfr_block_start(state, entity);
    return vfr_keep_range(state, entity, start + before, start + state->width - 1 - after);
}

bool vfr_push_bounds(vfr_state *state, int entity, int events) {
    vfr_bounds bounds = state->bounds[entity];
    for (int w = 0; events & VFR_LOW_ROSE && w < state->words; w++)
        for (word rest = vfr_row(state, state->successors, entity)[w]; rest;) {
            int next = 64 * w + take_lowest(&rest);
            if (state->bounds[next].low > bounds.low) continue;
            if (!vfr_remove_range(state, next, 0, bounds.low)) return false;
        }
    for (int w = 0; events & VFR_HIGH_FELL && w < state->words; w++)
        for (word rest = vfr_row(state, state->predecessors, entity)[w]; rest;) {
            int previous = 64 * w + take_lowest(&rest);
            if (state->bounds[previous].high < bounds.high) continue;
            if (!vfr_remove_range(state, previous, bounds.high, state->size - 1)) return false;
        }
    return true;
}
