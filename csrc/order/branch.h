/* Chooses what the search tries next, and learns from its dead ends where the trouble lies. */
#ifndef VFR_BRANCH_H
#define VFR_BRANCH_H

#include "state.h"

/* Entity a is before entity b or, if not `on_order`, at position b. */
typedef struct {
    bool on_order;
    int32_t a, b;
} vfr_decision;

typedef struct {
    bool orders_first;
    bool suits_orders; /* More constraints compare entities than count positions. */
    float *weights;    /* For each entity: its constraints, and the dead ends it was part of. */
    word *sizes;
    uint64_t random;
} vfr_brancher;

void vfr_brancher_carve(vfr_brancher *brancher, const vfr_state *state, vfr_arena *arena);
void vfr_brancher_start(vfr_brancher *brancher, const vfr_state *state);

/* False if every entity is placed. The state must be at a fixed point. */
bool vfr_choose(vfr_brancher *brancher, const vfr_state *state, vfr_decision *decision);

/* Call after a contradiction that followed `decision`, or its opposite. */
void vfr_blame(vfr_brancher *brancher, const vfr_state *state, vfr_decision decision);

#endif
