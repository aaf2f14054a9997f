/* Sets up the search's state, and works out which events wake which constraint. */
#include "state.h"

#include <string.h>

static void carve_queue(vfr_queue *queue, int count, vfr_arena *arena) {
    uint32_t capacity = 1;
    while (capacity < (uint32_t)count) capacity *= 2;
    *queue = (vfr_queue){vfr_arena_take(arena, capacity, sizeof(int32_t)), 0, 0, capacity - 1};
}

static size_t most_listeners(const vfr_problem *problem) {
    size_t count = 0;
    for (size_t i = 0; i < problem->node_count; i++) {
        const vfr_node *node = &problem->nodes[i];
        if (node->op != VFR_TYPE_BEFORE) count += 3;
        else count += (size_t)vfr_member_count(problem, node->a) +
                      (size_t)vfr_member_count(problem, node->b);
    }
    return count;
}

void vfr_state_carve(vfr_state *state, const vfr_problem *problem, const vfr_shape *shape,
                     vfr_arena *arena) {
    *state = (vfr_state){.problem = problem, .size = problem->size};
    state->words = words_for(state->size);
    state->width = vfr_width(problem);
    state->is_grid = state->width != state->size;
    state->constraint_count = (int)shape->constraint_count;
    state->stride = (state->size + VFR_COLUMN_STEP - 1) / VFR_COLUMN_STEP * VFR_COLUMN_STEP;
    /* Columns a power of two apart would compete for the same cache lines. */
    if (state->size > 128 && state->stride % 64 == 0) state->stride += 8;
    size_t size = (size_t)state->size, words = (size_t)state->words;
    size_t constraints = shape->constraint_count;

    /* Those that start as zero come first, up to `constraints`. */
    state->domains = vfr_arena_take(arena, words * (size_t)state->stride, sizeof(word));
    state->placed = vfr_arena_take(arena, words, sizeof(word));
    state->taken = vfr_arena_take(arena, words, sizeof(word));
    state->later = vfr_arena_take(arena, size * words, sizeof(word));
    state->earlier = vfr_arena_take(arena, size * words, sizeof(word));
    state->successors = vfr_arena_take(arena, size * words, sizeof(word));
    state->predecessors = vfr_arena_take(arena, size * words, sizeof(word));
    state->settled = vfr_arena_take(arena, constraints / 64 + 1, sizeof(word));
    state->events = vfr_arena_take(arena, size, sizeof(uint8_t));
    state->listener_starts = vfr_arena_take(arena, size + 1, sizeof(int32_t));

    state->constraints = vfr_arena_take(arena, constraints + 1, sizeof *state->constraints);
    state->pending = vfr_arena_take(arena, constraints, sizeof(uint8_t));
    state->bounds = vfr_arena_take(arena, size, sizeof(vfr_bounds));
    state->listeners = vfr_arena_take(arena, most_listeners(problem), sizeof(vfr_listener));
    state->scratch = vfr_arena_take(arena, 2 * size + 2, sizeof(int32_t));
    carve_queue(&state->entity_queue, state->size, arena);
    carve_queue(&state->constraint_queue, state->constraint_count, arena);
    /* Each change adds or removes at least a bit, or moves a bound: size² each for the domains,
     * the bounds, the closure and the edges. Only the part in use is ever touched. */
    state->trail = vfr_arena_take(arena, 4 * size * size + 2 * size + constraints,
                                  sizeof(vfr_change));
}

static int events_of(const vfr_node *node, bool only_denied) {
    int bounds = VFR_LOW_ROSE | VFR_HIGH_FELL;
    switch (node->op) {
    case VFR_BEFORE:
    case VFR_AFTER:
    case VFR_BETWEEN: return bounds | VFR_ORDERED;
    case VFR_TYPE_BEFORE: return bounds;
    default: return only_denied ? VFR_FIXED : VFR_SHRUNK | VFR_ORDERED;
    }
}

/* Counts a listener or, when `storing`, stores it. `scratch` holds each entity's last constraint,
 * so that one that names an entity twice listens once. */
static void listen(vfr_state *state, int entity, vfr_listener listener, bool storing) {
    int32_t *start = &state->listener_starts[entity];
    bool repeated = state->scratch[entity] == listener.constraint;
    state->scratch[entity] = listener.constraint;
    if (!storing) *start += !repeated;
    else if (repeated) state->listeners[*start].events |= listener.events;
    else state->listeners[--*start] = listener;
}

static void listen_to_type(vfr_state *state, int type, vfr_listener listener, bool storing) {
    for (int i = 0; i < vfr_member_count(state->problem, type); i++)
        listen(state, vfr_members(state->problem, type)[i], listener, storing);
}

static void listen_to_all(vfr_state *state, bool storing) {
    memset(state->scratch, -1, (size_t)state->size * sizeof *state->scratch);
    for (int32_t number = 0; number < state->constraint_count; number++) {
        const vfr_node *root = state->constraints[number];
        for (const vfr_node *node = root; node < state->constraints[number + 1]; node++) {
            if (vfr_is_connective(node)) continue;
            vfr_listener listener = {number, events_of(node, root->op == VFR_NOT && node == root + 1)};
            if (node->op == VFR_TYPE_BEFORE) {
                listen_to_type(state, node->a, listener, storing);
                listen_to_type(state, node->b, listener, storing);
                continue;
            }
            listen(state, node->a, listener, storing);
            if (node->op == VFR_POSITION || node->op == VFR_WITHIN) continue;
            listen(state, node->b, listener, storing);
            if (node->op == VFR_BETWEEN) listen(state, node->c, listener, storing);
        }
    }
}

void vfr_state_start(vfr_state *state, vfr_watch *watch) {
    memset(state->domains, 0, (size_t)((char *)state->constraints - (char *)state->domains));
    state->kernels = vfr_kernels_chosen();
    state->watch = watch;
    state->failed_entity = state->failed_constraint = -1;
    state->trail_top = state->trail;
    for (int entity = 0; entity < state->size; entity++) {
        int low = vfr_block_start(state, entity), high = low + state->width - 1;
        state->bounds[entity] = (vfr_bounds){.low = low, .high = high};
        for (int w = low >> 6; w <= high >> 6; w++)
            *vfr_domain(state, entity, w) = range_in_word(w, low, high);
        if (low == high) vfr_notify(state, entity, VFR_FIXED);
    }

    state->constraints[0] = state->problem->nodes;
    for (int32_t number = 0; number < state->constraint_count; number++) {
        state->constraints[number + 1] = vfr_skip(state->constraints[number]);
        state->pending[number] = 1;
        vfr_push(&state->constraint_queue, number);
    }
    listen_to_all(state, false);
    for (int entity = 0; entity < state->size; entity++)
        state->listener_starts[entity + 1] += state->listener_starts[entity];
    listen_to_all(state, true);
}
