/* The set of known facts, numbered in the order they were found. */
#ifndef VFR_HORN_FACTS_H
#define VFR_HORN_FACTS_H

#include "budget.h"

typedef struct horn_slot {
    uint32_t hash;
    int32_t entry; /* the fact's number plus one, or 0 in an empty slot */
} horn_slot;

typedef struct horn_facts {
    VECTOR(vfr_fact) list;
    horn_cells cells;
    horn_slot *slots; /* open addressing, at most half full */
    size_t slot_count;
} horn_facts;

/* A fact on its way into the set. */
typedef struct horn_claim {
    int32_t predicate, arity, source, premise_count;
    uint32_t hash;
} horn_claim;

/* A set of columns. The last bit stands for all the columns from the 64th on. */
typedef uint64_t horn_columns;

static inline horn_columns horn_column(int32_t column) {
    return (horn_columns)1 << (column < 63 ? column : 63);
}

static inline horn_columns horn_all_columns(int32_t arity) {
    return arity < 64 ? ((horn_columns)1 << arity) - 1 : ~(horn_columns)0;
}

/* Hashes an atom, leaving out the `open` columns. Rules tend to meet individuals in the order
 * they were stated, so atoms whose first value is in one run get slots side by side. */
static inline uint32_t horn_hash(int32_t predicate, const int32_t *args, int32_t arity,
                                 horn_columns open) {
    const uint64_t golden = 0x9E3779B97F4A7C15u;
    uint64_t hash = (open * golden + (uint64_t)predicate + 1) * golden;
    uint32_t offset = 0, low_bits = HORN_RUN - 1;
    for (int32_t column = 0; column < arity; column++) {
        if (open && (open & horn_column(column))) continue;
        offset |= (uint32_t)args[column] & low_bits;
        hash = ((hash ^ hash >> 32) + ((uint32_t)args[column] & ~low_bits)) * golden;
        low_bits = 0;
    }
    return (uint32_t)((hash ^ hash >> 32) * golden >> 32) + offset;
}

static inline const int32_t *horn_args(const horn_facts *facts, int32_t fact) {
    return facts->cells.items + facts->list.items[fact].start;
}

static inline void horn_prefetch(const void *address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

/* Makes room in the hash table for `count` facts in all. Call it before anything else. */
bool vfr_horn_expect_facts(horn_facts *facts, size_t count, horn_budget *budget);

/* The fact's number, or NONE. */
int32_t vfr_horn_find_fact(const horn_facts *facts, int32_t predicate, const int32_t *args,
                           int32_t arity);

/* Adds a fact, or marks it as repeated. `cells` holds its arguments and then its premises.
 * Returns its number, or NONE on failure. */
int32_t vfr_horn_add_fact(horn_facts *facts, const horn_claim *claim, const int32_t *cells,
                          horn_budget *budget);

void vfr_horn_free_facts(horn_facts *facts);

#endif
