/* One allocation, carved into arrays. A small one lives in the struct, and so on the stack.
 *
 * Run the same carving code twice: once to measure, then vfr_arena_open, then again for real. */
#ifndef VFR_ARENA_H
#define VFR_ARENA_H

#include <stdlib.h>

#include "vfr.h"

typedef struct {
    char *base;
    size_t used;
    uint64_t local[256];
} vfr_arena;

/* As malloc. */
void *vfr_arena_allocate(size_t size);

static inline void vfr_arena_measure(vfr_arena *arena) {
    arena->base = NULL;
    arena->used = 0;
}

static inline void *vfr_arena_take(vfr_arena *arena, size_t count, size_t item_size) {
    size_t start = arena->used;
    arena->used += (count * item_size + 7) & ~(size_t)7;
    return arena->base ? arena->base + start : NULL;
}

static inline vfr_status vfr_arena_open(vfr_arena *arena, const vfr_limits *limits) {
    size_t size = arena->used;
    if (limits->memory_bytes && size > limits->memory_bytes) return VFR_MEMORY_LIMIT;
    arena->base = size <= sizeof arena->local ? (char *)arena->local : vfr_arena_allocate(size);
    arena->used = 0;
    return arena->base ? VFR_OK : VFR_NO_MEMORY;
}

static inline void vfr_arena_close(vfr_arena *arena) {
    if (arena->base != (char *)arena->local) free(arena->base);
    arena->base = NULL;
}

#endif
