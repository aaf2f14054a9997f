/* Simulated annealing, for good orders early. A broken constraint is a fault, which costs more than
 * any preference; only orders without one are offered. */
#include <string.h>

#include "optimise.h"

enum { FIRST_SWEEPS = 2, BOLDEST_SWEEPS = 400, LONGEST_SLIDE = 128, LONGEST_BLOCK = 24 };

void vfr_annealer_carve(vfr_optimiser *o, vfr_arena *arena) {
    size_t size = (size_t)o->search.state.size, all = (size_t)o->search.state.constraint_count;
    vfr_annealer *a = &o->annealer;
    *a = (vfr_annealer){.random = 1, .sweeps = FIRST_SWEEPS};
    a->order = vfr_arena_take(arena, size, sizeof(int32_t));
    a->places = vfr_arena_take(arena, size, sizeof(int32_t));
    a->broken = vfr_arena_take(arena, all, sizeof(uint8_t));
    a->is_relative = vfr_arena_take(arena, all, sizeof(uint8_t));
    a->marks = vfr_arena_take(arena, all, sizeof(uint32_t));
}

/* Such a constraint can change only when two of its own entities pass each other. */
static bool is_relative(const vfr_state *state, int number) {
    const vfr_node *node = state->constraints[number], *end = state->constraints[number + 1];
    while (node < end && (vfr_is_connective(node) || node->op == VFR_BEFORE ||
                          node->op == VFR_AFTER || node->op == VFR_BETWEEN))
        node++;
    return node == end && !state->is_grid;
}

void vfr_annealer_start(vfr_optimiser *o, const int32_t *order) {
    const vfr_state *state = &o->search.state;
    memcpy(o->annealer.order, order, (size_t)state->size * sizeof *order);
    for (int number = 0; number < state->constraint_count; number++) {
        o->annealer.is_relative[number] = is_relative(state, number);
        o->annealer.marks[number] = 0;
    }
}

static uint32_t draw(vfr_annealer *a) {
    a->random = a->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(a->random >> 32);
}

static int draw_below(vfr_annealer *a, int bound) {
    return (int)((word)draw(a) * (word)bound >> 32);
}

/* Close to an exponential variate, with no need of libm. */
static double noise(vfr_annealer *a, double heat) {
    word bits = draw(a) | 1;
    int top = highest_bit(bits);
    return heat * (33 - top - (double)bits / (double)((word)1 << top));
}

static int64_t cost(const vfr_annealer *a) { return a->penalty + a->faults * a->fault_weight; }

static inline void recheck(vfr_optimiser *o, int number) {
    vfr_annealer *a = &o->annealer;
    const vfr_state *state = &o->search.state;
    const vfr_node *node = state->constraints[number];
    int broken = !vfr_holds_at(state->problem, node, a->places);
    int change = broken - a->broken[number];
    a->broken[number] = (uint8_t)broken;
    a->work += 2 * (state->constraints[number + 1] - node);
    if (number < o->first) a->faults += change;
    else a->penalty += change * o->weights[number - o->first];
}

/* With `sliding`, the only relative constraints that matter are the marked ones. */
static inline void recheck_entity(vfr_optimiser *o, int entity, bool sliding, bool with_marked) {
    vfr_annealer *a = &o->annealer;
    const vfr_state *state = &o->search.state;
    int32_t start = state->listener_starts[entity], end = state->listener_starts[entity + 1];
    for (int32_t i = start; i < end; i++) {
        int number = state->listeners[i].constraint;
        if (!sliding || !a->is_relative[number] || (with_marked && a->marks[number] == a->mark))
            recheck(o, number);
    }
    a->work += 1 + (end - start) / 2;
}

static void trade(vfr_annealer *a, int left, int right) {
    int32_t x = a->order[left], y = a->order[right], place = a->places[x];
    a->order[left] = y;
    a->order[right] = x;
    a->places[x] = a->places[y];
    a->places[y] = place;
}

static void swap(vfr_optimiser *o, int left, int right) {
    trade(&o->annealer, left, right);
    recheck_entity(o, o->annealer.order[left], false, false);
    recheck_entity(o, o->annealer.order[right], false, false);
}

/* Moves the entity at `from`, whose constraints are marked, by one position. */
static int step(vfr_optimiser *o, int from, int to, bool counts_places) {
    vfr_annealer *a = &o->annealer;
    trade(a, from, to);
    recheck_entity(o, a->order[from], true, true);
    if (counts_places) recheck_entity(o, a->order[to], true, false);
    return to;
}

/* Slides an entity along its group, and leaves it where it does best, give or take some noise. */
static void slide(vfr_optimiser *o, int at, double heat) {
    vfr_annealer *a = &o->annealer;
    const vfr_state *state = &o->search.state;
    int entity = a->order[at], start = at - a->places[entity], end = start + state->width - 1;
    int low = at - LONGEST_SLIDE > start ? at - LONGEST_SLIDE : start;
    int high = at + LONGEST_SLIDE < end ? at + LONGEST_SLIDE : end;
    bool counts_places = false;
    a->mark++;
    for (int32_t i = state->listener_starts[entity]; i < state->listener_starts[entity + 1]; i++) {
        a->marks[state->listeners[i].constraint] = a->mark;
        counts_places |= !a->is_relative[state->listeners[i].constraint];
    }
    while (at > low) at = step(o, at, at - 1, counts_places);
    int best = at;
    double least = (double)cost(a) - noise(a, heat);
    while (at < high) {
        at = step(o, at, at + 1, counts_places);
        double score = (double)cost(a) - noise(a, heat);
        if (score >= least) continue;
        least = score;
        best = at;
    }
    while (at > best) at = step(o, at, at - 1, counts_places);
}

static void try_swap(vfr_optimiser *o, int at, double heat) {
    vfr_annealer *a = &o->annealer;
    int other = at - a->places[a->order[at]] + draw_below(a, o->search.state.width);
    int64_t before = cost(a);
    swap(o, at, other);
    if ((double)(cost(a) - before) > noise(a, heat)) swap(o, at, other);
}

static void reverse(vfr_annealer *a, int low, int high) {
    while (low < high) trade(a, low++, high--);
}

/* Reverses a stretch, and then each side of `cut`, if there is one, which makes it a rotation. */
static void turn(vfr_optimiser *o, int low, int cut, int high) {
    vfr_annealer *a = &o->annealer;
    reverse(a, low, high);
    if (cut > low) reverse(a, low, cut - 1);
    if (cut > low) reverse(a, cut, high);
    for (int at = low; at <= high; at++) recheck_entity(o, a->order[at], false, false);
}

/* Neighbours that belong together can move only as a block. */
static void try_turn(vfr_optimiser *o, int low, double heat) {
    vfr_annealer *a = &o->annealer;
    int room = o->search.state.width - a->places[a->order[low]];
    int high = low + draw_below(a, room < LONGEST_BLOCK ? room : LONGEST_BLOCK);
    int cut = draw_below(a, 3) ? low + draw_below(a, high - low + 1) : low;
    int64_t before = cost(a);
    turn(o, low, cut, high);
    if ((double)(cost(a) - before) > noise(a, heat))
        turn(o, low, cut > low ? low + high + 1 - cut : low, high);
}

static void offer_if_better(vfr_optimiser *o) {
    if (!o->annealer.faults && o->annealer.penalty < o->to_beat) vfr_offer(o, o->annealer.order);
}

/* Starts from the best order, and returns the mean weight. */
static double set_out(vfr_optimiser *o) {
    vfr_annealer *a = &o->annealer;
    const vfr_state *state = &o->search.state;
    if (o->found) memcpy(a->order, o->best, (size_t)state->size * sizeof *a->order);
    vfr_fill_places(state, a->order, a->places);
    memset(a->broken, 0, (size_t)state->constraint_count);
    a->penalty = a->faults = 0;
    for (int number = 0; number < state->constraint_count; number++) recheck(o, number);
    int64_t total = 0, heaviest = 0;
    for (int32_t i = 0; i < o->count; i++) {
        total += o->weights[i];
        if (o->weights[i] > heaviest) heaviest = o->weights[i];
    }
    /* Light faults let a run cross invalid orders, and heavy ones make it end on a valid one. */
    a->fault_weight = heaviest << (a->sweeps == FIRST_SWEEPS ? 5 : 1 + draw_below(a, 4));
    return (double)total / o->count;
}

void vfr_anneal(vfr_optimiser *o) {
    vfr_annealer *a = &o->annealer;
    const vfr_state *state = &o->search.state;
    /* A short run can only polish the best order. A long one can afford to leave it behind. */
    int daring = a->sweeps < BOLDEST_SWEEPS ? (int)a->sweeps : BOLDEST_SWEEPS;
    double hottest = (0.15 + 0.6 * draw_below(a, daring) / BOLDEST_SWEEPS) * set_out(o);
    for (int64_t left = a->sweeps - 1; left >= 0; left--) {
        double heat = hottest * (double)left / (double)a->sweeps;
        if (left == a->sweeps / 8) a->fault_weight *= 4;
        for (int i = 0; i < state->size; i++) {
            if (vfr_is_over(o)) return;
            int64_t work = a->work;
            slide(o, draw_below(a, state->size), heat);
            offer_if_better(o);
            for (int swaps = 1 + state->width / 2; swaps > 0; swaps--)
                try_swap(o, draw_below(a, state->size), heat);
            try_turn(o, draw_below(a, state->size), heat);
            offer_if_better(o);
            if (o->stopped == VFR_OK) o->stopped = vfr_watch_spend(&o->watch, a->work - work);
        }
    }
    a->sweeps += 1 + a->sweeps / (a->sweeps < BOLDEST_SWEEPS ? 3 : 16);
}
