/* Draws consequences until there are no more, the cheapest kind first. */
#include "state.h"

static bool visit_entity(vfr_state *state, int entity) {
    int events = state->events[entity];
    state->events[entity] = 0;
    if (events & VFR_FIXED && !vfr_claim_position(state, entity)) return false;
    if (events & (VFR_LOW_ROSE | VFR_HIGH_FELL) && !vfr_push_bounds(state, entity, events))
        return false;
    if (events & VFR_ORDERED && !vfr_make_room(state, entity)) return false;
    int32_t start = state->listener_starts[entity], end = state->listener_starts[entity + 1];
    for (int32_t i = start; i < end; i++) {
        int32_t constraint = state->listeners[i].constraint;
        if (!(state->listeners[i].events & events) || state->pending[constraint] ||
            has_bit(state->settled, constraint))
            continue;
        state->pending[constraint] = 1;
        vfr_push(&state->constraint_queue, constraint);
    }
    state->watch->credit -= end - start + state->words;
    return true;
}

static bool visit_constraint(vfr_state *state, int constraint) {
    state->pending[constraint] = 0;
    const vfr_node *node = state->constraints[constraint];
    vfr_progress progress = vfr_enforce(state, node, true);
    if (progress == VFR_SETTLED) vfr_set_bit(state, state->settled, constraint);
    if (progress == VFR_BROKEN) state->failed_constraint = constraint;
    state->watch->credit -= state->constraints[constraint + 1] - node;
    return progress != VFR_BROKEN;
}

static bool drain_queues(vfr_state *state) {
    for (;;) {
        while (!vfr_is_empty(&state->entity_queue))
            if (!visit_entity(state, vfr_pop(&state->entity_queue))) return false;
        if (vfr_is_empty(&state->constraint_queue)) return true;
        if (!visit_constraint(state, vfr_pop(&state->constraint_queue))) return false;
        state->stopped = vfr_watch_spend(state->watch, 4);
        if (state->stopped != VFR_OK) return false;
    }
}

bool vfr_propagate(vfr_state *state) {
    do {
        state->stopped = vfr_watch_spend(state->watch, state->size * state->words);
        if (state->stopped != VFR_OK) return false;
        if (!drain_queues(state) || !vfr_fill_lone_positions(state)) return false;
        if (vfr_is_empty(&state->entity_queue) && !vfr_prune_full_intervals(state)) return false;
    } while (!vfr_is_empty(&state->entity_queue));
    return true;
}

void vfr_clear_queues(vfr_state *state) {
    while (!vfr_is_empty(&state->entity_queue)) state->events[vfr_pop(&state->entity_queue)] = 0;
    while (!vfr_is_empty(&state->constraint_queue))
        state->pending[vfr_pop(&state->constraint_queue)] = 0;
}
