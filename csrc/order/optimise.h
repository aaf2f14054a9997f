/* Finds the valid order that breaks the least weight of preferences.
 *
 * A core is a set of preferences that no valid order keeps together, so one of them must go. The
 * search finds cores, the cores give a lower bound, local search gives good orders, and a branch
 * and bound over which preferences to keep closes the gap: the implicit hitting set method.
 * Preferences are numbered from 0 here. */
#ifndef VFR_OPTIMISE_H
#define VFR_OPTIMISE_H

#include "search.h"

/* Bounds are whole multiples of 1 / VFR_SCALE, so that rounding never makes one unsound. With the
 * limits on weights, preferences and cells, no sum of them overflows. */
enum { VFR_SCALE = 1024, VFR_MOST_CELLS = 1 << 22 };

typedef enum { VFR_UNDECIDED = 0, VFR_KEPT, VFR_DROPPED } vfr_fate;

typedef struct {
    int32_t start, length; /* In the store's `members`. */
    int64_t price;         /* Its Lagrange multiplier. */
    int64_t last_used;     /* The number of a node. */
} vfr_core;

typedef struct {
    vfr_core *cores;
    int32_t *members;
    int32_t count, used, capacity; /* There is room for a quarter as many cores as members. */
} vfr_store;

/* A core that no dropped preference has paid for, cut down to its undecided members. */
typedef struct {
    int32_t core, length;
    const int32_t *members;
    int64_t price;
    float slope;
} vfr_unpaid;

typedef struct {
    vfr_unpaid *rows;
    int32_t *members, *undecided;
    int32_t row_count, cell_count, undecided_count;
    int64_t *margins; /* For each preference: its scaled weight, less the prices of its rows. */
    float *shares;    /* How much of it the relaxation drops, from 0 to 1. */
    int64_t bound;    /* Scaled. */
} vfr_relaxation;

typedef struct {
    double key;
    int32_t preference;
} vfr_ranked;

typedef struct {
    vfr_ranked *ranked;
    int32_t *wanted, *switched_on, *ranks, *first_row, *next_row, *order;
    uint8_t *is_wanted;
    int32_t on_count;
    uint64_t patience; /* The dead ends allowed to one search. */
} vfr_prober;

typedef struct {
    int32_t *order, *places;
    uint8_t *broken, *is_relative;
    uint32_t *marks, mark;
    int64_t penalty, faults, fault_weight, work, sweeps;
    uint64_t random;
} vfr_annealer;

typedef struct {
    vfr_search search;
    vfr_watch watch;
    vfr_status stopped;
    uint64_t failures, failure_limit;
    int64_t work, nodes;

    const int32_t *weights;
    int32_t count, first; /* Preference i is constraint first + i. */
    int64_t unit;         /* Divides every weight. */

    int32_t *best, *places;
    bool found;
    int64_t to_beat, lower_bound, enough;

    uint8_t *fates;
    int32_t *decided, decided_count; /* In the order of deciding. */

    vfr_store store;
    vfr_relaxation relaxation;
    vfr_prober prober;
    vfr_annealer annealer;
} vfr_optimiser;

static inline bool vfr_is_over(const vfr_optimiser *o) {
    return o->stopped != VFR_OK || o->to_beat <= o->lower_bound ||
           (o->found && o->to_beat <= o->enough);
}

/* The highest penalty that would be an improvement. */
static inline int64_t vfr_cutoff(const vfr_optimiser *o) {
    return o->to_beat > 0 ? (o->to_beat - 1) / o->unit * o->unit : -1;
}

static inline void vfr_decide(vfr_optimiser *o, int32_t preference, vfr_fate fate) {
    o->fates[preference] = (uint8_t)fate;
    o->decided[o->decided_count++] = preference;
}

/* ---- optimise.c ---- */

/* Reports work on the proof, and gives local search its turn when that is due. */
void vfr_account(vfr_optimiser *o, int64_t work);

/* ---- penalty.c ---- */

/* `places` has each entity's position in its group, from 0. */
bool vfr_holds_at(const vfr_problem *problem, const vfr_node *node, const int32_t *places);

void vfr_fill_places(const vfr_state *state, const int32_t *order, int32_t *places);

/* Takes an order that meets the constraints as the best, if it is, and the predicate agrees. */
void vfr_offer(vfr_optimiser *o, const int32_t *order);

/* ---- optimise_local.c ---- */

void vfr_annealer_carve(vfr_optimiser *o, vfr_arena *arena);
void vfr_annealer_start(vfr_optimiser *o, const int32_t *order);

/* One run, longer than the last. */
void vfr_anneal(vfr_optimiser *o);

/* ---- optimise_bound.c ---- */

void vfr_relaxation_carve(vfr_optimiser *o, vfr_arena *arena);

/* Bounds the penalty under the decisions so far, and makes those that follow from the bound.
 * False if they leave no better order. */
bool vfr_relax(vfr_optimiser *o, int steps);

/* ---- optimise_cores.c ---- */

void vfr_prober_carve(vfr_optimiser *o, vfr_arena *arena);

/* Switches the preferences off, and offers a first valid order, left in the prober's `order`. */
vfr_status vfr_prober_start(vfr_optimiser *o);

/* Forgets cores that have been of no use. It spoils the relaxation. */
void vfr_tidy_store(vfr_optimiser *o);

/* Tries to keep what the relaxation keeps. Stores the cores in the way, at most `most`, and offers
 * any order found. Returns whether relaxing again could tell more. */
bool vfr_probe(vfr_optimiser *o, int most);

#endif
