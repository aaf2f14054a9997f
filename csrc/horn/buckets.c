#include "buckets.h"

#include <stdlib.h>

bool vfr_horn_expect_buckets(horn_buckets *buckets, size_t count, horn_budget *budget) {
    horn_buckets grown = *buckets;
    grown.slot_count = 32;
    while (grown.slot_count / 2 < count && grown.slot_count <= SIZE_MAX / 2) grown.slot_count *= 2;
    if (grown.slot_count <= buckets->slot_count) return true;
    grown.slots = vfr_horn_zeros(budget, grown.slot_count, sizeof *grown.slots);
    if (!grown.slots) return false;
    for (size_t old = 0; old < buckets->slot_count; old++)
        if (buckets->slots[old].count)
            *horn_bucket_of(&grown, buckets->slots[old].hash) = buckets->slots[old];
    vfr_horn_release(budget, buckets->slots, buckets->slot_count, sizeof *grown.slots);
    *buckets = grown;
    return true;
}

bool vfr_horn_file_under(horn_buckets *buckets, uint32_t hash, int32_t value, horn_budget *budget) {
    if (buckets->used >= buckets->slot_count / 2 &&
        !vfr_horn_expect_buckets(buckets, buckets->used + 1, budget))
        return false;
    horn_bucket *bucket = horn_bucket_of(buckets, hash);
    bucket->hash = hash;
    buckets->used += !bucket->count;
    return horn_append(buckets, bucket, value, budget);
}

void vfr_horn_free_buckets(horn_buckets *buckets) {
    free(buckets->links.items);
    free(buckets->slots);
}
