/* Counts orders by dynamic programming, filling one position at a time.
 *
 * A state is a key, which starts with the set of entities still to place, and the number of
 * positions left. Its value is the number of ways to finish. A method says what the states are. */
#ifndef VFR_COUNTER_H
#define VFR_COUNTER_H

#include "natural.h"
#include "problem.h"
#include "watch.h"

/* The states with one number of positions left: a hash table, and the one being summed. */
typedef struct {
    word *slots; /* A key, then a value of `limbs`. A key of zeros marks an empty slot. */
    size_t capacity, used;
    word *key, *moves, *sum;
    int32_t limbs, caller;
} vfr_layer;

/* A move is the entity to place next; `named` stands for the next of the unnamed ones. */
typedef struct {
    /* Sets `key_words` and `backwards`, and whatever the method keeps in `data`. VFR_UNSAT
     * means that there is plainly no order. */
    vfr_status (*open)(vfr_counter *counter, const vfr_problem *problem, vfr_watch *watch);
    void (*list_moves)(const vfr_counter *counter, const word *key, int left, word *moves);
    /* Writes the state after a move to `next`, and its value to `term`, and returns 0. If another
     * state is needed first, writes that to `missing` and returns its number of positions left. */
    int (*weigh)(vfr_counter *counter, const word *key, int left, int move);
    /* If not NULL, lists a new state's moves instead, and may add some to its sum at once. */
    void (*begin)(vfr_counter *counter, vfr_layer *layer, int left);
} vfr_method;

extern const vfr_method vfr_downsets; /* for VFR_BEFORE alone, with every entity named */
extern const vfr_method vfr_prefixes; /* for anything */

typedef struct vfr_block vfr_block;
typedef struct vfr_grid_table vfr_grid_table;

struct vfr_counter {
    const vfr_method *method;
    void *data;
    vfr_grid_table *grid; /* A grid has this instead of a method and layers. */
    word *total;
    int32_t limbs;
    int size, named, words, key_words;
    bool backwards; /* The last position is filled first. */
    int64_t move_cost;
    vfr_layer *layers;
    word *first, *next, *missing, *scratch;
    vfr_natural term;
    size_t room; /* The bytes left of the budget. */
    vfr_block *blocks;
    vfr_status shortage; /* Why an allocation failed, if one did. */
};

/* Zeros that live as long as the counter; NULL sets `shortage`. */
void *vfr_counter_take(vfr_counter *counter, size_t count, size_t item_size);

/* ---- grid_count.c ---- */

/* Sets `grid`, `total` and `limbs`. */
vfr_status vfr_count_grids(vfr_counter *counter, const vfr_problem *problem, vfr_watch *watch);

/* The rank must be below the total. */
void vfr_grid_of_rank(const vfr_grid_table *table, vfr_natural *rank, int32_t *order);

static inline word *vfr_home(const vfr_layer *layer, const word *key, int key_words) {
    word hash = 0;
    for (int w = 0; w < key_words; w++) {
        hash ^= key[w];
        hash = (hash ^ hash >> 29) * 0xd6e8feb86659fd93;
    }
    size_t index = (size_t)((hash >> 32) * layer->capacity >> 32);
    return layer->slots + index * (size_t)(key_words + layer->limbs);
}

static inline bool vfr_is_zero(const word *set, int words) {
    for (int w = 0; w < words; w++)
        if (set[w]) return false;
    return true;
}

static inline bool vfr_same(const word *a, const word *b, int words) {
    for (int w = 0; w < words; w++)
        if (a[w] != b[w]) return false;
    return true;
}

/* The key's slot, or else the empty one where it belongs. */
static inline word *vfr_probe(const vfr_layer *layer, word *home, const word *key, int key_words) {
    size_t stride = (size_t)(key_words + layer->limbs);
    word *slot = home, *end = layer->slots + layer->capacity * stride;
    while (!vfr_same(slot, key, key_words) && !vfr_is_zero(slot, key_words))
        if ((slot += stride) == end) slot = layer->slots;
    return slot;
}

static inline word *vfr_slot(const vfr_layer *layer, const word *key, int key_words) {
    return vfr_probe(layer, vfr_home(layer, key, key_words), key, key_words);
}

static inline bool vfr_recall(const vfr_layer *layer, const word *key, int key_words,
                              vfr_natural *value) {
    if (!layer->used) return false;
    word *slot = vfr_slot(layer, key, key_words);
    if (vfr_is_zero(slot, key_words)) return false;
    *value = vfr_trimmed(slot + key_words, layer->limbs);
    return true;
}

#endif
