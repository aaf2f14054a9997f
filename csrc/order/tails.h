/* Remembers the ways to finish an order, so that most rows are copied rather than worked out.
 *
 * The walk gives orders in runs that share a head and differ in the last `length` cells. Those
 * tails depend only on which entities are left, so the first tail of a run identifies them all. */
#ifndef VFR_TAILS_H
#define VFR_TAILS_H

#include "arena.h"

/* vfr_tails_join may read this many bytes past the end of a row. */
#define VFR_TAILS_SLACK 64

typedef struct {
    uint32_t start, count; /* The offset in the store, and the number of tails. */
} vfr_run;

typedef struct {
    int32_t size, length;
    size_t cell_bytes;
    uint8_t *store;
    size_t used;
    vfr_run *runs;      /* A hash table, keyed by the first tail. */
    vfr_run *recording; /* NULL if the current run is not being stored. */
    size_t stored_runs;
    uint64_t runs_met, orders_met; /* Since `length` last changed. */
} vfr_tails;

void vfr_tails_carve(vfr_tails *tails, vfr_arena *arena);
void vfr_tails_start(vfr_tails *tails, int32_t size, size_t cell_bytes);

/* Takes the walk's next order, whose first `kept` cells are those of the one before. If it starts
 * a run that is known, returns the whole run, which the walk must skip. If not, the count is 0. */
vfr_run vfr_tails_meet(vfr_tails *tails, const uint8_t *row, int32_t kept);

/* Writes up to `room` rows, each the head of `row` and then a tail, and takes those tails off
 * `run`. Returns how many. */
size_t vfr_tails_join(const vfr_tails *tails, vfr_run *run, const uint8_t *row, uint8_t *rows,
                      size_t room);

#endif
