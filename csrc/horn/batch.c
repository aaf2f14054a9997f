#include "chainer.h"

static void log_instance(horn_chainer *chainer, const horn_claim *claim, int32_t head,
                         const int32_t *premises) {
    horn_cells *log = &chainer->instances;
    if (!RESERVE(&chainer->budget, *log, 2 + (size_t)claim->premise_count)) return;
    log->items[log->count++] = claim->source;
    log->items[log->count++] = head;
    for (int32_t i = 0; i < claim->premise_count; i++) log->items[log->count++] = premises[i];
}

void vfr_horn_flush(horn_chainer *chainer) {
    const int32_t *cells = chainer->batch_cells.items;
    for (size_t i = 0; i < chainer->batch_count && horn_ok(&chainer->budget); i++) {
        const horn_claim *claim = &chainer->batch[i];
        int32_t fact = vfr_horn_add_fact(&chainer->facts, claim, cells, &chainer->budget);
        cells += claim->arity;
        if (chainer->rules.negation && claim->source >= 0)
            log_instance(chainer, claim, fact, cells);
        cells += claim->premise_count;
    }
    chainer->batch_count = chainer->batch_cells.count = 0;
}

void vfr_horn_submit(horn_chainer *chainer, horn_claim claim, const int32_t *args) {
    size_t width = (size_t)claim.arity + (size_t)claim.premise_count;
    if (!RESERVE(&chainer->budget, chainer->batch_cells, width)) return;
    int32_t *cells = chainer->batch_cells.items + chainer->batch_cells.count;
    for (int32_t column = 0; column < claim.arity; column++) *cells++ = args[column];
    for (int32_t i = 0; i < claim.premise_count; i++) *cells++ = chainer->premises[i];
    chainer->batch_cells.count += width;

    claim.hash = horn_hash(claim.predicate, args, claim.arity, 0);
    horn_prefetch(&chainer->facts.slots[claim.hash & (chainer->facts.slot_count - 1)]);
    chainer->batch[chainer->batch_count++] = claim;
    if (chainer->batch_count == HORN_BATCH) vfr_horn_flush(chainer);
}
