/* Lists every order: by the walk and its remembered tails if it can, and by search otherwise. */
#include <string.h>

#include "search.h"
#include "tails.h"
#include "walk.h"

struct vfr_enumerator {
    int32_t size;
    size_t cell_bytes; /* The narrowest that holds every entity. */
    vfr_status state;  /* VFR_OK while there may be more, and VFR_UNSAT at the end. */
    bool searching, started;
    vfr_watch watch;
    vfr_arena arena;

    vfr_search search;
    int32_t *found;

    vfr_walk walk;
    vfr_tails tails;
    uint8_t *row;  /* The walk's order, in narrow cells. */
    vfr_run run;   /* The tails still to be joined to its head. */
    int32_t head;  /* The walk's next order must differ within this many cells. */
};

static inline void put_cell(void *cells, size_t cell_bytes, size_t index, int32_t entity) {
    if (cell_bytes == 1) ((uint8_t *)cells)[index] = (uint8_t)entity;
    else if (cell_bytes == 2) ((uint16_t *)cells)[index] = (uint16_t)entity;
    else ((uint32_t *)cells)[index] = (uint32_t)entity;
}

static void put_order(void *row, size_t cell_bytes, const int32_t *order, int32_t from,
                      int32_t size) {
    for (int32_t i = from; i < size; i++) put_cell(row, cell_bytes, (size_t)i, order[i]);
}

/* In place, and so from the end. */
static void widen(uint8_t *cells, size_t count, size_t narrow, size_t wide) {
    while (count--) {
        uint16_t entity = cells[count];
        if (narrow == 2) memcpy(&entity, cells + 2 * count, sizeof entity);
        put_cell(cells, wide, count, entity);
    }
}

static void carve(vfr_enumerator *self, const vfr_problem *problem) {
    size_t size = (size_t)self->size;
    if (self->searching) {
        self->found = vfr_arena_take(&self->arena, size, sizeof(int32_t));
        return;
    }
    vfr_walk_carve(&self->walk, problem, &self->arena);
    self->row = vfr_arena_take(&self->arena, size * self->cell_bytes + VFR_TAILS_SLACK, 1);
    vfr_tails_carve(&self->tails, &self->arena);
}

static vfr_status start(vfr_enumerator *self, const vfr_problem *problem, const vfr_shape *shape) {
    if (self->searching) return vfr_search_open(&self->search, problem, shape, &self->watch);
    vfr_tails_start(&self->tails, self->size, self->cell_bytes);
    self->state = vfr_walk_start(&self->walk, problem, &self->watch);
    return self->state == VFR_UNSAT ? VFR_OK : self->state;
}

vfr_status vfr_enumerator_new(const vfr_problem *problem, const vfr_limits *limits,
                              vfr_enumerator **enumerator) {
    if (!enumerator) return VFR_INVALID;
    *enumerator = NULL;
    vfr_shape shape;
    vfr_status status = vfr_inspect(problem, &shape);
    if (status != VFR_OK) return status;
    vfr_enumerator *self = calloc(1, sizeof *self);
    if (!self) return VFR_NO_MEMORY;
    self->size = problem->size;
    self->cell_bytes = problem->size <= 1 << 8 ? 1 : problem->size <= 1 << 16 ? 2 : 4;
    self->searching = shape.needs_search;
    self->watch = vfr_watch_start(limits);

    vfr_arena_measure(&self->arena);
    carve(self, problem);
    status = vfr_arena_open(&self->arena, &self->watch.limits);
    if (status == VFR_OK) {
        carve(self, problem);
        status = start(self, problem, &shape);
    }
    if (status == VFR_OK) {
        *enumerator = self;
    } else {
        vfr_arena_close(&self->arena);
        free(self);
    }
    return status;
}

void vfr_enumerator_free(vfr_enumerator *self) {
    if (!self) return;
    if (self->searching) vfr_search_close(&self->search);
    vfr_arena_close(&self->arena);
    free(self);
}

/* Each of these two writes at least one row and at most `room`, or else ends the enumeration. */

static size_t write_by_search(vfr_enumerator *self, uint8_t *rows) {
    self->state = vfr_search_next(&self->search, self->found);
    if (self->state != VFR_OK) return 0;
    /* Restarts help to find the first order. After it, they would lead back to it. */
    self->search.restarting = false;
    put_order(rows, self->cell_bytes, self->found, 0, self->size);
    self->state = vfr_watch_spend(&self->watch, self->size);
    return 1;
}

static size_t write_by_walk(vfr_enumerator *self, uint8_t *rows, size_t room) {
    if (!self->run.count) {
        int32_t kept = self->started ? vfr_walk_next(&self->walk, self->head) : 0;
        self->started = true;
        if (kept < 0) {
            self->state = VFR_UNSAT;
            return 0;
        }
        put_order(self->row, self->cell_bytes, self->walk.order, kept, self->size);
        self->run = vfr_tails_meet(&self->tails, self->row, kept);
        self->head = self->run.count ? self->size - self->tails.length : self->size;
    }
    size_t count = 1, width = (size_t)self->size * self->cell_bytes;
    if (self->run.count) count = vfr_tails_join(&self->tails, &self->run, self->row, rows, room);
    else memcpy(rows, self->row, width);
    self->state = vfr_watch_spend(&self->watch, self->walk.work + (int64_t)(count * width / 32));
    self->walk.work = 0;
    return count;
}

vfr_status vfr_enumerate(vfr_enumerator *self, const vfr_limits *limits, void *rows,
                         size_t cell_bytes, size_t capacity, size_t *written) {
    if (written) *written = 0;
    if (!self || !rows || !capacity || !written) return VFR_INVALID;
    if (cell_bytes < self->cell_bytes || cell_bytes == 3 || cell_bytes > 4) return VFR_INVALID;
    self->watch = vfr_watch_start(limits);
    size_t count = 0, size = (size_t)self->size;
    while (count < capacity && self->state == VFR_OK) {
        uint8_t *next = (uint8_t *)rows + count * size * self->cell_bytes;
        count += self->searching ? write_by_search(self, next)
                                 : write_by_walk(self, next, capacity - count);
    }
    if (cell_bytes > self->cell_bytes) widen(rows, count * size, self->cell_bytes, cell_bytes);
    *written = count;
    return self->state == VFR_UNSAT ? VFR_OK : self->state;
}
