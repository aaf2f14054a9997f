/* Semi-naive forward chaining, a fact at a time. Every rule runs once over the stated facts. After
 * that the list of facts is its own queue, and each derived fact wakes only the body atoms whose
 * predicate and constants it matches. */
#include <stdlib.h>

#include "chainer.h"

static bool allocate(horn_chainer *chainer) {
    horn_budget *budget = &chainer->budget;
    const horn_rules *rules = &chainer->rules;
    size_t predicate_count = chainer->theory->predicate_count;
    chainer->predicates = vfr_horn_zeros(budget, predicate_count, sizeof(horn_predicate));
    chainer->steps = vfr_horn_zeros(budget, rules->longest_body, sizeof(horn_step));
    chainer->premises = vfr_horn_zeros(budget, rules->longest_body, sizeof(int32_t));
    chainer->values = vfr_horn_zeros(budget, rules->most_variables, sizeof(int32_t));
    chainer->trail = vfr_horn_zeros(budget, rules->most_variables, sizeof(int32_t));
    chainer->args = vfr_horn_zeros(budget, rules->most_terms, sizeof(int32_t));
    vfr_horn_expect_facts(&chainer->facts, chainer->theory->fact_cells / 4, budget);
    vfr_horn_expect_buckets(&chainer->indexes, 0, budget);
    vfr_horn_expect_buckets(&chainer->triggers, 0, budget);
    if (!horn_ok(budget)) return false;
    for (size_t i = 0; i < predicate_count; i++)
        chainer->predicates[i].indexes = chainer->predicates[i].triggers = NONE;
    for (size_t i = 0; i < rules->most_variables; i++) chainer->values[i] = NONE;
    return true;
}

static void release(horn_chainer *chainer) {
    vfr_horn_free_rules(&chainer->rules);
    vfr_horn_free_facts(&chainer->facts);
    vfr_horn_free_buckets(&chainer->indexes);
    vfr_horn_free_buckets(&chainer->triggers);
    free(chainer->predicates);
    free(chainer->views.items);
    free(chainer->steps);
    free(chainer->premises);
    free(chainer->values);
    free(chainer->trail);
    free(chainer->args);
    free(chainer->batch_cells.items);
    free(chainer->instances.items);
}

static void file_trigger(horn_chainer *chainer, int32_t condition) {
    const horn_atom *atom = &chainer->rules.conditions.items[condition];
    horn_predicate *predicate = &chainer->predicates[atom->predicate];
    if (!predicate->derivable) return;
    horn_columns open = 0;
    for (int32_t column = 0; column < atom->arity; column++)
        if (atom->terms[column] < 0) open |= horn_column(column);
    if (open == horn_all_columns(atom->arity)) {
        horn_append(&chainer->triggers, &predicate->plain_triggers, condition, &chainer->budget);
        return;
    }
    uint32_t hash = horn_hash(atom->predicate, atom->terms, atom->arity, open);
    if (vfr_horn_view(chainer, &predicate->triggers, open))
        vfr_horn_file_under(&chainer->triggers, hash, condition, &chainer->budget);
}

static void file_triggers(horn_chainer *chainer) {
    const horn_rule *rules = chainer->rules.list.items;
    for (size_t i = 0; i < chainer->rules.list.count; i++)
        chainer->predicates[rules[i].head.predicate].derivable = true;
    for (size_t i = 0; i < chainer->rules.list.count; i++)
        for (int32_t k = 0; k < rules[i].body_count && horn_spend(&chainer->budget, 1); k++)
            file_trigger(chainer, rules[i].first + k);
}

/* Lets joins use the next fact. */
static void admit(horn_chainer *chainer) {
    int32_t predicate = chainer->facts.list.items[++chainer->newest].predicate;
    horn_bucket *facts = &chainer->predicates[predicate].facts;
    horn_append(&chainer->indexes, facts, chainer->newest, &chainer->budget);
}

static bool is_waiting(const horn_chainer *chainer) {
    return (size_t)(chainer->newest + 1) < chainer->facts.list.count;
}

static void state_facts(horn_chainer *chainer) {
    const vfr_theory *theory = chainer->theory;
    int32_t source = -1;
    for (size_t at = 0; at < theory->fact_cells && horn_spend(&chainer->budget, 1); source--) {
        int32_t predicate = theory->facts[at++], arity = theory->arities[predicate];
        vfr_horn_submit(chainer, (horn_claim){predicate, arity, source, 0, 0}, theory->facts + at);
        at += (size_t)arity;
    }
    vfr_horn_flush(chainer);
    while (is_waiting(chainer) && horn_ok(&chainer->budget)) admit(chainer);
}

static inline void wake_list(horn_chainer *chainer, const horn_bucket *conditions) {
    for (int32_t at = horn_first_link(conditions); at != NONE && horn_spend(&chainer->budget, 1);) {
        horn_link link = chainer->triggers.links.items[at];
        int32_t rule = chainer->rules.conditions.items[link.value].rule;
        vfr_horn_join(chainer, rule, link.value - chainer->rules.list.items[rule].first);
        at = link.next;
    }
}

static void wake_rules(horn_chainer *chainer) {
    int32_t predicate = chainer->facts.list.items[chainer->newest].predicate;
    wake_list(chainer, &chainer->predicates[predicate].plain_triggers);
    int32_t view = chainer->predicates[predicate].triggers;
    for (; view != NONE && horn_spend(&chainer->budget, 1); view = chainer->views.items[view].next) {
        uint32_t hash = horn_hash(predicate, horn_args(&chainer->facts, chainer->newest),
                                  chainer->theory->arities[predicate],
                                  chainer->views.items[view].open);
        wake_list(chainer, horn_bucket_of(&chainer->triggers, hash));
    }
}

static void reach_fixed_point(horn_chainer *chainer) {
    for (size_t rule = 0; rule < chainer->rules.list.count && horn_spend(&chainer->budget, 1); rule++)
        vfr_horn_join(chainer, (int32_t)rule, NONE);
    while (horn_spend(&chainer->budget, 1)) {
        if (!is_waiting(chainer)) vfr_horn_flush(chainer);
        if (!is_waiting(chainer)) return;
        admit(chainer);
        if (chainer->newest % HORN_AHEAD == 0 && chainer->indexes.used > HORN_LARGE_INDEX)
            vfr_horn_look_ahead(chainer);
        wake_rules(chainer);
    }
}

static void hand_over(horn_facts *facts, vfr_derivation *derivation) {
    derivation->facts = facts->list.items;
    derivation->fact_count = facts->list.count;
    derivation->cells = facts->cells.items;
    derivation->cell_count = facts->cells.count;
    facts->list.items = NULL;
    facts->cells.items = NULL;
}

vfr_status vfr_chain(const vfr_theory *theory, const vfr_limits *limits,
                     vfr_derivation *derivation) {
    if (!derivation) return VFR_INVALID;
    *derivation = (vfr_derivation){0};
    horn_chainer chainer = {.theory = theory, .newest = NONE};
    horn_budget *budget = &chainer.budget;
    vfr_horn_budget_start(budget, limits);
    if (vfr_horn_read_rules(&chainer.rules, theory, budget) && allocate(&chainer)) {
        file_triggers(&chainer);
        state_facts(&chainer);
        size_t stated_count = chainer.facts.list.count;
        reach_fixed_point(&chainer);
        bool stratified = !chainer.rules.negation || !horn_ok(budget) ||
                          vfr_horn_apply_negation(&chainer, stated_count);
        if (horn_ok(budget)) {
            hand_over(&chainer.facts, derivation);
            derivation->circular = !stratified;
            if (!stratified) horn_fail(budget, VFR_INVALID);
        }
    }
    release(&chainer);
    return budget->status;
}

void vfr_derivation_free(vfr_derivation *derivation) {
    if (!derivation) return;
    free(derivation->facts);
    free(derivation->cells);
    *derivation = (vfr_derivation){0};
}
