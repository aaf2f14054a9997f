/* Matches one rule's body against the facts. There is no fixed plan: at each level the join takes
 * the atom with the fewest candidates under the bindings so far, so the written order hardly
 * matters. An index is built when it is first asked for, and catches up only when it is used. */
#include "chainer.h"

horn_view *vfr_horn_view(horn_chainer *chainer, int32_t *first, horn_columns open) {
    for (int32_t view = *first; view != NONE; view = chainer->views.items[view].next)
        if (chainer->views.items[view].open == open) return &chainer->views.items[view];
    if (!RESERVE(&chainer->budget, chainer->views, 1)) return NULL;
    chainer->views.items[chainer->views.count] = (horn_view){open, *first, NONE};
    *first = (int32_t)chainer->views.count++;
    return &chainer->views.items[*first];
}

static bool update_index(horn_chainer *chainer, const horn_atom *atom, horn_columns open) {
    horn_predicate *predicate = &chainer->predicates[atom->predicate];
    horn_buckets *indexes = &chainer->indexes;
    horn_view *view = vfr_horn_view(chainer, &predicate->indexes, open);
    if (!view) return false;
    while (view->indexed != predicate->facts.last && horn_spend(&chainer->budget, 1)) {
        uint32_t hashes[HORN_BATCH];
        int32_t facts[HORN_BATCH];
        int count = 0;
        for (; count < HORN_BATCH && view->indexed != predicate->facts.last; count++) {
            view->indexed = view->indexed == NONE ? predicate->facts.first
                                                  : indexes->links.items[view->indexed].next;
            facts[count] = indexes->links.items[view->indexed].value;
            const int32_t *args = horn_args(&chainer->facts, facts[count]);
            hashes[count] = horn_hash(atom->predicate, args, atom->arity, open);
            horn_prefetch(&indexes->slots[hashes[count] & (indexes->slot_count - 1)]);
        }
        for (int i = 0; i < count; i++)
            if (!vfr_horn_file_under(indexes, hashes[i], facts[i], &chainer->budget)) return false;
    }
    return horn_ok(&chainer->budget);
}

/* Points `step` at the facts that may match the atom, and returns how many there are. */
static int32_t find_candidates(horn_chainer *chainer, const horn_atom *atom, horn_step *step) {
    const horn_bucket *bucket = &chainer->predicates[atom->predicate].facts;
    step->only = step->link = NONE;
    if (!bucket->count) return 0;

    horn_columns open = horn_open_columns(atom, chainer->values, chainer->args);
    if (!open) {
        step->only =
            vfr_horn_find_fact(&chainer->facts, atom->predicate, chainer->args, atom->arity);
        return step->only != NONE;
    }
    if (open != horn_all_columns(atom->arity)) {
        if (!update_index(chainer, atom, open)) return 0;
        uint32_t hash = horn_hash(atom->predicate, chainer->args, atom->arity, open);
        bucket = horn_bucket_of(&chainer->indexes, hash);
    }
    step->link = horn_first_link(bucket);
    return bucket->count;
}

/* Brings the cheapest of the remaining atoms to `depth`. */
static void open_step(horn_chainer *chainer, const horn_atom *body, int32_t depth, int32_t end) {
    horn_step *steps = chainer->steps;
    int32_t best = depth, fewest = INT32_MAX;
    for (int32_t i = depth; i < end && fewest > 1; i++) {
        int32_t count = find_candidates(chainer, &body[steps[i].position], &steps[i]);
        if (count < fewest) {
            fewest = count;
            best = i;
        }
    }
    if (best != depth) {
        horn_step chosen = steps[best];
        steps[best] = steps[depth];
        steps[depth] = chosen;
    }
    steps[depth].trail_count = chainer->trail_count;
}

static int32_t next_candidate(const horn_chainer *chainer, horn_step *step) {
    if (step->link != NONE) {
        horn_link link = chainer->indexes.links.items[step->link];
        step->link = link.next;
        return link.value;
    }
    int32_t fact = step->only;
    step->only = NONE;
    return fact;
}

/* Binds the atom's variables to the fact. A mismatch may leave some bound. */
static inline bool match(horn_chainer *chainer, const horn_atom *atom, int32_t fact) {
    if (chainer->facts.list.items[fact].predicate != atom->predicate) return false;
    const int32_t *args = horn_args(&chainer->facts, fact);
    for (int32_t column = 0; column < atom->arity; column++) {
        int32_t term = atom->terms[column];
        int32_t value = term >= 0 ? term : chainer->values[horn_variable(term)];
        if (value == NONE) {
            chainer->values[horn_variable(term)] = args[column];
            chainer->trail[chainer->trail_count++] = horn_variable(term);
        } else if (value != args[column]) {
            return false;
        }
    }
    return true;
}

static void unbind(horn_chainer *chainer, size_t trail_count) {
    while (chainer->trail_count > trail_count)
        chainer->values[chainer->trail[--chainer->trail_count]] = NONE;
}

static void fire(horn_chainer *chainer, int32_t number) {
    const horn_rule *rule = &chainer->rules.list.items[number];
    horn_instantiate(&rule->head, chainer->values, chainer->args);
    horn_claim claim = {rule->head.predicate, rule->head.arity, number, rule->body_count, 0};
    vfr_horn_submit(chainer, claim, chainer->args);
}

/* Backtracks over the body atoms other than the trigger. */
static void search(horn_chainer *chainer, int32_t number, int32_t trigger) {
    const horn_rule *rule = &chainer->rules.list.items[number];
    int32_t end = 0;
    for (int32_t position = 0; position < rule->body_count; position++)
        if (position != trigger) chainer->steps[end++].position = position;
    if (!end) {
        fire(chainer, number);
        return;
    }
    const horn_atom *body = &chainer->rules.conditions.items[rule->first];
    open_step(chainer, body, 0, end);
    if (trigger != NONE) {
        horn_predicate *predicate = &chainer->predicates[body[trigger].predicate];
        predicate->last_woken = &body[trigger];
        predicate->last_sought = &body[chainer->steps[0].position];
    }
    for (int32_t depth = 0; depth >= 0 && horn_spend(&chainer->budget, (size_t)(end - depth));) {
        horn_step *step = &chainer->steps[depth];
        unbind(chainer, step->trail_count);
        int32_t fact = next_candidate(chainer, step);
        if (fact == NONE) {
            depth--;
            continue;
        }
        /* Keeping the newest fact out of earlier positions finds each instance only once. */
        if (fact > chainer->newest - (step->position < trigger)) continue;
        if (!match(chainer, &body[step->position], fact)) continue;
        chainer->premises[step->position] = fact;
        if (depth + 1 == end)
            fire(chainer, number);
        else
            open_step(chainer, body, ++depth, end);
    }
}

void vfr_horn_join(horn_chainer *chainer, int32_t rule, int32_t trigger) {
    if (trigger == NONE) {
        search(chainer, rule, NONE);
    } else {
        int32_t condition = chainer->rules.list.items[rule].first + trigger;
        chainer->premises[trigger] = chainer->newest;
        if (match(chainer, &chainer->rules.conditions.items[condition], chainer->newest))
            search(chainer, rule, trigger);
    }
    unbind(chainer, 0);
}
