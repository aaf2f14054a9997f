/* All-different: no two entities share a position, and no position is left empty. */
#include <string.h>

#include "state.h"

bool vfr_claim_position(vfr_state *state, int entity) {
    int position = state->bounds[entity].low;
    vfr_set_bit(state, state->placed, entity);
    vfr_set_bit(state, state->taken, position);
    for (int group = 0; group < state->words; group++) {
        word rivals = vfr_holders(state, group, position >> 6, bit(position));
        for (rivals &= ~state->placed[group]; rivals;)
            if (!vfr_remove(state, 64 * group + take_lowest(&rivals), position)) return false;
    }
    return true;
}

bool vfr_fill_lone_positions(vfr_state *state) {
    for (int w = 0; w < state->words; w++) {
        vfr_cover cover = state->kernels->cover(vfr_domain(state, 0, w), state->stride);
        if (cover.once != range_in_word(w, 0, state->size - 1)) return false;
        word lone = cover.once & ~cover.twice & ~state->taken[w];
        for (int group = 0; lone && group < state->words; group++)
            for (word holders = vfr_holders(state, group, w, lone); holders;) {
                int entity = 64 * group + take_lowest(&holders);
                int position = 64 * w + lowest_bit(*vfr_domain(state, entity, w) & lone);
                if (!vfr_keep_range(state, entity, position, position)) return false;
            }
    }
    return true;
}

/* The first position not in `set`, from `start` upwards; at least `size` if there is none. */
static int gap_above(const word *set, int words, int start) {
    int w = start >> 6;
    word gaps = ~set[w] & bits_from(start);
    while (!gaps && ++w < words) gaps = ~set[w];
    return gaps ? 64 * w + lowest_bit(gaps) : 64 * words;
}

/* The same downwards; -1 if there is none. */
static int gap_below(const word *set, int start) {
    int w = start >> 6;
    word gaps = ~set[w] & bits_up_to(start);
    while (!gaps && --w >= 0) gaps = ~set[w];
    return gaps ? 64 * w + highest_bit(gaps) : -1;
}

/* Chains the unplaced entities by one end of their window: `first[end]`, then `next[entity]`.
 * `ends` becomes the set of the ends that have any. */
static void bucket_by_end(const vfr_state *state, bool by_high, int32_t *first, int32_t *next,
                          word *ends) {
    memset(first, -1, (size_t)state->size * sizeof *first);
    for (int w = 0; w < state->words; w++) ends[w] = 0;
    for (int group = 0; group < state->words; group++)
        for (word rest = ~state->placed[group] & range_in_word(group, 0, state->size - 1); rest;) {
            int entity = 64 * group + take_lowest(&rest);
            int end = by_high ? state->bounds[entity].high : state->bounds[entity].low;
            next[entity] = first[end];
            first[end] = entity;
            add_bit(ends, end);
        }
}

/* Places the entities greedily, by the far end of their window, each as near to its near end as
 * it can go. If that fills the far end, the whole run of used slots there belongs to entities
 * that can go nowhere else: a Hall interval, closed to all those that are placed afterwards. */
static inline bool sweep(vfr_state *state, bool upwards) {
    int32_t *first = state->scratch, *next = first + state->size;
    int words = state->words;
    word ends[VFR_MAX_WORDS], used[VFR_MAX_WORDS], open[VFR_MAX_WORDS];
    bucket_by_end(state, upwards, first, next, ends);
    for (int w = 0; w < words; w++) {
        used[w] = state->taken[w];
        open[w] = ~(word)0;
    }
    bool any_closed = false;
    for (int step = 0; step < words; step++)
        for (int w = upwards ? step : words - 1 - step; ends[w];) {
            int end = 64 * w + (upwards ? lowest_bit(ends[w]) : highest_bit(ends[w]));
            ends[w] ^= bit(end);
            for (int entity = first[end]; entity >= 0; entity = next[entity]) {
                if (any_closed && !vfr_keep(state, entity, open)) return false;
                int slot = upwards ? gap_above(used, words, state->bounds[entity].low)
                                   : gap_below(used, state->bounds[entity].high);
                if (upwards ? slot > end : slot < end) {
                    state->failed_entity = entity;
                    return false;
                }
                add_bit(used, slot);
            }
            if (!has_bit(used, end)) continue;
            int low = upwards ? gap_below(used, end) + 1 : end;
            int high = upwards ? end : gap_above(used, words, end) - 1;
            for (int i = low >> 6; i <= high >> 6; i++) open[i] &= ~range_in_word(i, low, high);
            any_closed = true;
        }
    return true;
}

bool vfr_prune_full_intervals(vfr_state *state) {
    return sweep(state, true) && (!vfr_is_empty(&state->entity_queue) || sweep(state, false));
}
