/* Narrows the set of positions open to one entity. */
#include "state.h"

static inline bool intersect(vfr_state *state, int entity, int w, word allowed) {
    word *domain = vfr_domain(state, entity, w);
    if (!(*domain & ~allowed)) return false;
    vfr_set(state, domain, *domain & allowed);
    return true;
}

/* Brings the bounds up to date after the domain shrank, and tells propagation. */
static inline bool shrunk(vfr_state *state, int entity) {
    vfr_bounds old = state->bounds[entity];
    int first = old.low >> 6, last = old.high >> 6;
    while (!*vfr_domain(state, entity, first))
        if (first++ == last) {
            state->failed_entity = entity;
            return false;
        }
    while (!*vfr_domain(state, entity, last)) last--;
    vfr_bounds new = {.low = 64 * first + lowest_bit(*vfr_domain(state, entity, first)),
                      .high = 64 * last + highest_bit(*vfr_domain(state, entity, last))};
    int events = VFR_SHRUNK;
    if (new.both != old.both) {
        vfr_set(state, &state->bounds[entity].both, new.both);
        events |= (new.low != old.low) * VFR_LOW_ROSE | (new.high != old.high) * VFR_HIGH_FELL |
                  (new.low == new.high) * VFR_FIXED;
    }
    vfr_notify(state, entity, events);
    return true;
}

bool vfr_keep(vfr_state *state, int entity, const word *allowed) {
    vfr_bounds bounds = state->bounds[entity];
    bool changed = false;
    for (int w = bounds.low >> 6; w <= bounds.high >> 6; w++)
        changed |= intersect(state, entity, w, allowed[w]);
    return !changed || shrunk(state, entity);
}

bool vfr_remove(vfr_state *state, int entity, int position) {
    if (position < 0 || position >= state->size) return true;
    return !intersect(state, entity, position >> 6, ~bit(position)) || shrunk(state, entity);
}

bool vfr_remove_range(vfr_state *state, int entity, int low, int high) {
    vfr_bounds bounds = state->bounds[entity];
    if (low < bounds.low) low = bounds.low;
    if (high > bounds.high) high = bounds.high;
    if (low > high) return true;
    bool changed = false;
    for (int w = low >> 6; w <= high >> 6; w++)
        changed |= intersect(state, entity, w, ~range_in_word(w, low, high));
    return !changed || shrunk(state, entity);
}

bool vfr_keep_range(vfr_state *state, int entity, int low, int high) {
    return vfr_remove_range(state, entity, 0, low - 1) &&
           vfr_remove_range(state, entity, high + 1, state->size - 1);
}

bool vfr_meets_range(const vfr_state *state, int entity, int low, int high) {
    for (int w = low >> 6; low <= high && w <= high >> 6; w++)
        if (*vfr_domain(state, entity, w) & range_in_word(w, low, high)) return true;
    return false;
}
