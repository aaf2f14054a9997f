#include "facts.h"

#include <stdlib.h>

static bool is_fact(const horn_facts *facts, int32_t fact, int32_t predicate, const int32_t *args,
                    int32_t arity) {
    if (facts->list.items[fact].predicate != predicate) return false;
    const int32_t *known = horn_args(facts, fact);
    for (int32_t column = 0; column < arity; column++)
        if (known[column] != args[column]) return false;
    return true;
}

/* The slot that holds the fact, or the empty one where it belongs. */
static horn_slot *slot_of(const horn_facts *facts, uint32_t hash, int32_t predicate,
                          const int32_t *args, int32_t arity) {
    for (size_t at = hash;; at += HORN_PROBE) {
        horn_slot *slot = &facts->slots[at & (facts->slot_count - 1)];
        if (!slot->entry ||
            (slot->hash == hash && is_fact(facts, slot->entry - 1, predicate, args, arity)))
            return slot;
    }
}

bool vfr_horn_expect_facts(horn_facts *facts, size_t count, horn_budget *budget) {
    size_t slot_count = 64;
    while (slot_count / 2 < count && slot_count <= SIZE_MAX / 2) slot_count *= 2;
    if (slot_count <= facts->slot_count) return true;
    horn_slot *slots = vfr_horn_zeros(budget, slot_count, sizeof *slots);
    if (!slots) return false;
    for (size_t old = 0; old < facts->slot_count; old++) {
        if (!facts->slots[old].entry) continue;
        size_t at = facts->slots[old].hash & (slot_count - 1);
        while (slots[at].entry) at = (at + HORN_PROBE) & (slot_count - 1);
        slots[at] = facts->slots[old];
    }
    vfr_horn_release(budget, facts->slots, facts->slot_count, sizeof *slots);
    facts->slots = slots;
    facts->slot_count = slot_count;
    return true;
}

int32_t vfr_horn_find_fact(const horn_facts *facts, int32_t predicate, const int32_t *args,
                           int32_t arity) {
    return slot_of(facts, horn_hash(predicate, args, arity, 0), predicate, args, arity)->entry - 1;
}

int32_t vfr_horn_add_fact(horn_facts *facts, const horn_claim *claim, const int32_t *cells,
                          horn_budget *budget) {
    size_t count = facts->list.count; /* A small table grows fourfold, to be refilled less often. */
    if (count >= facts->slot_count / 2 &&
        !vfr_horn_expect_facts(facts, count < 1 << 18 ? 4 * count : count + 1, budget))
        return NONE;
    horn_slot *slot = slot_of(facts, claim->hash, claim->predicate, cells, claim->arity);
    if (slot->entry) {
        facts->list.items[slot->entry - 1].repeated = 1;
        return slot->entry - 1;
    }
    size_t width = (size_t)claim->arity + (size_t)claim->premise_count;
    if (!RESERVE(budget, facts->list, 1) || !RESERVE(budget, facts->cells, width)) return NONE;
    facts->list.items[facts->list.count++] =
        (vfr_fact){claim->predicate, claim->source, (int32_t)facts->cells.count, 0};
    for (size_t i = 0; i < width; i++) facts->cells.items[facts->cells.count++] = cells[i];
    *slot = (horn_slot){claim->hash, (int32_t)facts->list.count};
    return slot->entry - 1;
}

void vfr_horn_free_facts(horn_facts *facts) {
    free(facts->list.items);
    free(facts->cells.items);
    free(facts->slots);
    *facts = (horn_facts){0};
}
