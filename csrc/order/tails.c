#include "tails.h"

#include <string.h>

enum {
    STORE_BYTES = 4 << 20,
    TABLE_BITS = 12,
    TABLE_SIZE = 1 << TABLE_BITS,
    LONGEST_TAIL = 1024,
    /* Stepping the walk over one cell of a tail costs about as much as copying this many rows. */
    ORDERS_PER_CELL = 24,
    RUNS_TO_JUDGE = 32,
};

void vfr_tails_carve(vfr_tails *tails, vfr_arena *arena) {
    tails->runs = vfr_arena_take(arena, TABLE_SIZE, sizeof(vfr_run));
    tails->store = vfr_arena_take(arena, STORE_BYTES + VFR_TAILS_SLACK, 1);
}

static void forget(vfr_tails *tails) {
    memset(tails->runs, 0, TABLE_SIZE * sizeof(vfr_run));
    tails->used = tails->stored_runs = 0;
    tails->recording = NULL;
}

static void set_length(vfr_tails *tails, int32_t length) {
    forget(tails);
    tails->length = length;
    tails->runs_met = tails->orders_met = 0;
}

void vfr_tails_start(vfr_tails *tails, int32_t size, size_t cell_bytes) {
    tails->size = size;
    tails->cell_bytes = cell_bytes;
    set_length(tails, size > 4 ? 4 : size - 1);
}

static size_t tail_bytes(const vfr_tails *tails) {
    return (size_t)tails->length * tails->cell_bytes;
}

static size_t head_bytes(const vfr_tails *tails) {
    return (size_t)(tails->size - tails->length) * tails->cell_bytes;
}

/* The orders that the runs so far should have held, to be worth the walk between them. */
static uint64_t orders_wanted(const vfr_tails *tails) {
    return tails->runs_met * ORDERS_PER_CELL * (uint64_t)tails->length;
}

static void lengthen_if_runs_are_short(vfr_tails *tails, int32_t kept) {
    if (tails->runs_met < RUNS_TO_JUDGE || tails->orders_met >= orders_wanted(tails)) return;
    int32_t longer = tails->length + 1 + tails->length / 16;
    /* This order has to start a run of the longer tails too. */
    if (longer <= LONGEST_TAIL && kept < tails->size - longer) set_length(tails, longer);
}

/* The run that starts with `tail`, or the empty entry for it. */
static vfr_run *find(const vfr_tails *tails, const uint8_t *tail) {
    size_t bytes = tail_bytes(tails);
    uint32_t hash = 0;
    for (size_t i = 0; i < bytes; i++) hash = (hash + tail[i]) * 0x9E3779B1u;
    for (hash >>= 32 - TABLE_BITS;; hash = (hash + 1) % TABLE_SIZE) {
        vfr_run *run = &tails->runs[hash];
        if (!run->count || !memcmp(tails->store + run->start, tail, bytes)) return run;
    }
}

static void record(vfr_tails *tails, const uint8_t *row) {
    size_t bytes = tail_bytes(tails);
    if (tails->used + bytes <= STORE_BYTES) {
        memcpy(tails->store + tails->used, row + head_bytes(tails), bytes);
        tails->used += bytes;
        tails->recording->count++;
    } else if (tails->recording->start == 0 || tails->orders_met > 8 * orders_wanted(tails)) {
        set_length(tails, tails->length - 1); /* The runs are too long to keep many. */
    } else {
        forget(tails);
    }
}

vfr_run vfr_tails_meet(vfr_tails *tails, const uint8_t *row, int32_t kept) {
    if (kept < tails->size - tails->length) {
        tails->recording = NULL;
        lengthen_if_runs_are_short(tails, kept);
        if (tails->stored_runs == TABLE_SIZE / 2) forget(tails);
        vfr_run *run = find(tails, row + head_bytes(tails));
        tails->runs_met++;
        tails->orders_met += run->count;
        if (run->count) return *run;
        run->start = (uint32_t)tails->used;
        tails->recording = run;
        tails->stored_runs++;
    }
    tails->orders_met++;
    if (tails->recording) record(tails, row);
    return (vfr_run){0};
}

/* Copies a constant `span` of bytes for each part, which compiles to a few vector moves on any
 * CPU. What spills past a part is overwritten by the next. */
static inline void join_spilling(uint8_t *restrict rows, const uint8_t *restrict row, size_t head,
                                 const uint8_t *restrict from, size_t tail, size_t count,
                                 size_t span) {
    for (; count; count--, rows += head + tail, from += tail) {
        memcpy(rows, row, span);
        memcpy(rows + head, from, span);
    }
}

size_t vfr_tails_join(const vfr_tails *tails, vfr_run *run, const uint8_t *row, uint8_t *rows,
                      size_t room) {
    size_t head = head_bytes(tails), tail = tail_bytes(tails), width = head + tail;
    size_t count = run->count < room ? run->count : room;
    const uint8_t *from = tails->store + run->start;
    size_t longest = head > tail ? head : tail, span = longest <= 16 ? 16 : longest <= 32 ? 32 : 64;
    /* The last rows are copied exactly, so that nothing spills past them. */
    size_t exact = longest <= span ? (span + width - 1) / width : count;
    size_t quick = count > exact ? count - exact : 0;
    if (span == 16) join_spilling(rows, row, head, from, tail, quick, 16);
    else if (span == 32) join_spilling(rows, row, head, from, tail, quick, 32);
    else join_spilling(rows, row, head, from, tail, quick, 64);
    for (size_t i = quick; i < count; i++) {
        memcpy(rows + i * width, row, head);
        memcpy(rows + i * width + head, from + i * tail, tail);
    }
    run->start += (uint32_t)(count * tail);
    run->count -= (uint32_t)count;
    return count;
}
