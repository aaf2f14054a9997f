/* In a large index, finding a fact is four cache misses in a row: the slot, the link, the fact and
 * its arguments. A fact will probably start the same look-up as the last one of its predicate did,
 * so this makes those look-ups for a batch of waiting facts side by side. It changes no result. */
#include "chainer.h"

/* The hash of the first look-up that the fact is likely to start, if there is one. */
static bool guess_look_up(horn_chainer *chainer, int32_t fact, uint32_t *hash, bool *whole) {
    const horn_predicate *predicate = &chainer->predicates[chainer->facts.list.items[fact].predicate];
    const horn_atom *woken = predicate->last_woken, *sought = predicate->last_sought;
    if (!woken) return false;
    const int32_t *args = horn_args(&chainer->facts, fact);
    for (int32_t column = 0; column < woken->arity; column++)
        if (woken->terms[column] < 0)
            chainer->values[horn_variable(woken->terms[column])] = args[column];
    horn_columns open = horn_open_columns(sought, chainer->values, chainer->args);
    for (int32_t column = 0; column < woken->arity; column++)
        if (woken->terms[column] < 0) chainer->values[horn_variable(woken->terms[column])] = NONE;
    *hash = horn_hash(sought->predicate, chainer->args, sought->arity, open);
    *whole = !open;
    return true;
}

void vfr_horn_look_ahead(horn_chainer *chainer) {
    const horn_facts *facts = &chainer->facts;
    const horn_buckets *indexes = &chainer->indexes;
    uint32_t hashes[HORN_AHEAD];
    int32_t found[HORN_AHEAD];
    size_t sought = 0, count = 0, first = (size_t)chainer->newest;
    for (size_t fact = first; fact < first + HORN_AHEAD && fact < facts->list.count; fact++) {
        uint32_t hash;
        bool whole;
        if (!guess_look_up(chainer, (int32_t)fact, &hash, &whole)) continue;
        if (whole) {
            horn_prefetch(&facts->slots[hash & (facts->slot_count - 1)]);
        } else {
            horn_prefetch(&indexes->slots[hash & (indexes->slot_count - 1)]);
            hashes[sought++] = hash;
        }
    }
    for (size_t i = 0; i < sought; i++) {
        found[count] = horn_first_link(horn_bucket_of(indexes, hashes[i]));
        if (found[count] != NONE) horn_prefetch(&indexes->links.items[found[count++]]);
    }
    for (size_t i = 0; i < count; i++) {
        found[i] = indexes->links.items[found[i]].value;
        horn_prefetch(&facts->list.items[found[i]]);
    }
    for (size_t i = 0; i < count; i++) horn_prefetch(horn_args(facts, found[i]));
}
