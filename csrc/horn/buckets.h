/* Lists of numbers, found by hash. Keys that share a hash share a list, so whoever reads a list
 * must test each member; in return no key is ever stored or compared. */
#ifndef VFR_HORN_BUCKETS_H
#define VFR_HORN_BUCKETS_H

#include "budget.h"

typedef struct horn_link {
    int32_t value;
    int32_t next; /* or NONE */
} horn_link;

/* Members stay in the order they were added. `first` and `last` mean nothing while it is empty. */
typedef struct horn_bucket {
    uint32_t hash;
    int32_t count, first, last;
} horn_bucket;

typedef struct horn_buckets {
    VECTOR(horn_link) links;
    horn_bucket *slots; /* open addressing, at most half full */
    size_t slot_count, used;
} horn_buckets;

/* The list for a hash, which may be empty. Needs one call of vfr_horn_expect_buckets first. */
static inline horn_bucket *horn_bucket_of(const horn_buckets *buckets, uint32_t hash) {
    for (size_t at = hash;; at += HORN_PROBE) {
        horn_bucket *slot = &buckets->slots[at & (buckets->slot_count - 1)];
        if (!slot->count || slot->hash == hash) return slot;
    }
}

static inline int32_t horn_first_link(const horn_bucket *bucket) {
    return bucket->count ? bucket->first : NONE;
}

/* Appends to a list, which need not be one of the table's own. */
static inline bool horn_append(horn_buckets *buckets, horn_bucket *bucket, int32_t value,
                               horn_budget *budget) {
    if (!RESERVE(budget, buckets->links, 1)) return false;
    int32_t link = (int32_t)buckets->links.count++;
    buckets->links.items[link] = (horn_link){value, NONE};
    if (bucket->count++)
        buckets->links.items[bucket->last].next = link;
    else
        bucket->first = link;
    bucket->last = link;
    return true;
}

/* Makes room for `count` lists in all. */
bool vfr_horn_expect_buckets(horn_buckets *buckets, size_t count, horn_budget *budget);

/* Appends to the list for a hash. */
bool vfr_horn_file_under(horn_buckets *buckets, uint32_t hash, int32_t value, horn_budget *budget);

void vfr_horn_free_buckets(horn_buckets *buckets);

#endif
