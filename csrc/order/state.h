/* What the search knows: a set of positions for each entity, and a partial order.
 *
 * Positions count from 0 here. Knowledge only grows, and every change goes through the trail, so
 * that it can be undone. A function that returns bool returns false on a contradiction.
 *
 * A grid is searched as one long order, in which each group has a block of positions to itself.
 * So no two entities ever share a position here, and the partial order stays within groups. Only
 * the constraints count from the start of a block. */
#ifndef VFR_STATE_H
#define VFR_STATE_H

#include "arena.h"
#include "kernels.h"
#include "problem.h"
#include "watch.h"

#define VFR_MAX_WORDS (VFR_MAX_SEARCH_ENTITIES / 64)

/* What happened to an entity since propagation last looked at it. */
enum { VFR_SHRUNK = 1, VFR_LOW_ROSE = 2, VFR_HIGH_FELL = 4, VFR_FIXED = 8, VFR_ORDERED = 16 };

typedef enum { VFR_FALSE = 0, VFR_TRUE = 1, VFR_OPEN = 2 } vfr_truth;

typedef union {
    struct {
        int32_t low, high;
    };
    word both;
} vfr_bounds;

typedef struct {
    word *address, value;
} vfr_change;

typedef struct {
    int32_t constraint, events;
} vfr_listener;

/* A ring of distinct numbers, with a power of two for its capacity. */
typedef struct {
    int32_t *items;
    uint32_t head, tail, mask;
} vfr_queue;

typedef struct {
    const vfr_problem *problem;
    const vfr_kernels *kernels;
    vfr_watch *watch;
    vfr_status stopped; /* The limit that cut propagation short, if any. */
    int size, words, stride, constraint_count;
    int width;    /* The length of a group's block. */
    bool is_grid; /* There are several. */

    word *domains; /* Word w of entity e is at w * stride + e, for the kernels. */
    vfr_bounds *bounds;
    word *placed, *taken;  /* The fixed entities, and their positions. */
    word *later, *earlier; /* The transitive closure: a row of `words` for each entity. */
    word *successors, *predecessors; /* The edges that it came from. */
    word *settled;                   /* The constraints that can no longer fail. */
    vfr_change *trail, *trail_top;

    const vfr_node **constraints;
    int32_t *listener_starts;
    vfr_listener *listeners;

    uint8_t *events, *pending; /* For each entity, and for each constraint. */
    vfr_queue entity_queue, constraint_queue;
    int32_t *scratch; /* 2 * size + 2 numbers. */

    /* Who was involved in the last contradiction; -1 for none. */
    int32_t failed_entity, failed_constraint;
} vfr_state;

static inline void vfr_push(vfr_queue *queue, int32_t item) {
    queue->items[queue->tail++ & queue->mask] = item;
}
static inline int32_t vfr_pop(vfr_queue *queue) { return queue->items[queue->head++ & queue->mask]; }
static inline bool vfr_is_empty(const vfr_queue *queue) { return queue->head == queue->tail; }

static inline void vfr_set(vfr_state *state, word *address, word value) {
    *state->trail_top++ = (vfr_change){address, *address};
    *address = value;
}

static inline void vfr_set_bit(vfr_state *state, word *set, int index) {
    vfr_set(state, &set[index >> 6], set[index >> 6] | bit(index));
}

static inline void vfr_undo(vfr_state *state, vfr_change *mark) {
    for (vfr_change *change = state->trail_top; change > mark; change--)
        *change[-1].address = change[-1].value;
    state->trail_top = mark;
}

static inline void vfr_notify(vfr_state *state, int entity, int events) {
    if (!state->events[entity]) vfr_push(&state->entity_queue, entity);
    state->events[entity] |= (uint8_t)events;
}

static inline word *vfr_domain(const vfr_state *state, int entity, int w) {
    return &state->domains[w * state->stride + entity];
}

static inline word *vfr_row(const vfr_state *state, word *matrix, int entity) {
    return matrix + entity * state->words;
}

/* The first position of the block of the entity's group. */
static inline int vfr_block_start(const vfr_state *state, int entity) {
    return state->is_grid ? entity - entity % state->width : 0;
}

static inline word vfr_word_or_zero(const vfr_state *state, int entity, int w) {
    return (unsigned)w < (unsigned)state->words ? *vfr_domain(state, entity, w) : 0;
}

/* Word w of an entity's domain, once every position is moved up by `shift`, or down if negative.
 * The shift must be shorter than the order. */
static inline word vfr_shifted(const vfr_state *state, int entity, int w, int shift) {
    if (state->words == 1)
        return shift > 0 ? state->domains[entity] << shift : state->domains[entity] >> -shift;
    int start = 64 * w - shift + VFR_MAX_SEARCH_ENTITIES; /* Made positive, to round down. */
    int source = start / 64 - VFR_MAX_WORDS, offset = start % 64;
    word bits = vfr_word_or_zero(state, entity, source) >> offset;
    return offset ? bits | vfr_word_or_zero(state, entity, source + 1) << (64 - offset) : bits;
}

static inline bool vfr_is_fixed(const vfr_state *state, int entity) {
    return state->bounds[entity].low == state->bounds[entity].high;
}

/* Of the entities in word `group` of a set, those whose domain meets `mask` in its word `w`. */
static inline word vfr_holders(const vfr_state *state, int group, int w, word mask) {
    int count = state->stride - 64 * group;
    return state->kernels->holders(vfr_domain(state, 64 * group, w), count < 64 ? count : 64, mask);
}

/* Whether a is before b. Two entities never share a position, so touching bounds decide it. */
static inline vfr_truth vfr_precedes(const vfr_state *state, int a, int b) {
    if (a == b || state->bounds[b].high <= state->bounds[a].low) return VFR_FALSE;
    if (state->bounds[a].high <= state->bounds[b].low) return VFR_TRUE;
    if (has_bit(vfr_row(state, state->later, a), b)) return VFR_TRUE;
    return has_bit(vfr_row(state, state->earlier, a), b) ? VFR_FALSE : VFR_OPEN;
}

/* ---- state.c ---- */

void vfr_state_carve(vfr_state *state, const vfr_problem *problem, const vfr_shape *shape,
                     vfr_arena *arena);

/* Opens every position of its block to every entity, and queues every constraint. */
void vfr_state_start(vfr_state *state, vfr_watch *watch);

/* ---- domains.c ---- */

bool vfr_keep_range(vfr_state *state, int entity, int low, int high);
bool vfr_remove_range(vfr_state *state, int entity, int low, int high);
bool vfr_remove(vfr_state *state, int entity, int position);
bool vfr_meets_range(const vfr_state *state, int entity, int low, int high);

/* `allowed` need only be filled in for the words that the entity's bounds span. */
bool vfr_keep(vfr_state *state, int entity, const word *allowed);

/* ---- precedence.c ---- */

bool vfr_order(vfr_state *state, int first, int second);

/* Puts `entity` on the same side as a and b of every other entity that has both on one side. */
bool vfr_order_like(vfr_state *state, int entity, int a, int b);

/* Leaves a position free for each entity known to be before this one, and after it. */
bool vfr_make_room(vfr_state *state, int entity);

/* Passes a change of an entity's bounds along its edges. */
bool vfr_push_bounds(vfr_state *state, int entity, int events);

/* ---- permutation.c ---- */

/* Takes a newly fixed entity's position away from the others. */
bool vfr_claim_position(vfr_state *state, int entity);

/* Fixes each entity that alone can take some position. */
bool vfr_fill_lone_positions(vfr_state *state);

/* Keeps other entities out of any interval that is needed by those confined to it. */
bool vfr_prune_full_intervals(vfr_state *state);

/* ---- constraints.c ---- */

typedef enum { VFR_BROKEN = 0, VFR_PENDING = 1, VFR_SETTLED = 2 } vfr_progress;

/* Never VFR_OPEN once the node's entities are fixed. */
vfr_truth vfr_evaluate(const vfr_state *state, const vfr_node *node);

/* Draws the consequences of the node being true, or false. */
vfr_progress vfr_enforce(vfr_state *state, const vfr_node *node, bool asserted);

/* ---- across.c ---- */

/* Whether the node is a relation that may compare entities of different groups. */
bool vfr_is_across(const vfr_state *state, const vfr_node *node);

/* As vfr_evaluate and vfr_enforce, for such a node, and for VFR_SAME and VFR_OFFSET anywhere. */
vfr_truth vfr_evaluate_across(const vfr_state *state, const vfr_node *node);
vfr_progress vfr_enforce_across(vfr_state *state, const vfr_node *node, bool asserted);

/* ---- propagate.c ---- */

/* Runs to a fixed point. False is a contradiction, unless `stopped` is set. */
bool vfr_propagate(vfr_state *state);

/* Forgets the queued work, after a contradiction. */
void vfr_clear_queues(vfr_state *state);

#endif
