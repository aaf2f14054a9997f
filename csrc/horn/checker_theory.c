/* The checker's own reading of a theory. */
#include <stdlib.h>

#include "checker.h"

static bool fail(checker *c, vfr_status status) {
    if (c->status == VFR_OK) c->status = status;
    return false;
}

void *vfr_check_allocate(checker *c, size_t count, size_t size) {
    size_t limit = c->watch.limits.memory_bytes ? c->watch.limits.memory_bytes : SIZE_MAX;
    if (count > (limit - c->bytes_spent) / size) fail(c, VFR_MEMORY_LIMIT);
    if (c->status != VFR_OK) return NULL;
    c->bytes_spent += count * size;
    void *items = calloc(count ? count : 1, size);
    if (!items) fail(c, VFR_NO_MEMORY);
    return items;
}

/* Steps `at` over one atom of `cells`, if there is a well-formed one. */
static bool skip_atom(const checker *c, const int32_t *cells, size_t length, size_t *at,
                      int32_t variable_count) {
    if (*at >= length) return false;
    int32_t predicate = cells[(*at)++];
    if (predicate < 0 || (size_t)predicate >= c->theory->predicate_count) return false;
    for (int32_t left = c->theory->arities[predicate]; left > 0; left--)
        if (*at >= length || cells[(*at)++] < -variable_count) return false;
    return true;
}

/* Counts the stated facts and, once there is room, lists them. */
static bool walk_facts(checker *c) {
    const vfr_theory *theory = c->theory;
    c->stated_count = 0;
    for (size_t at = 0; at < theory->fact_cells; c->stated_count++) {
        if (c->stated) c->stated[c->stated_count] = theory->facts + at;
        if (!skip_atom(c, theory->facts, theory->fact_cells, &at, 0)) return fail(c, VFR_INVALID);
    }
    return true;
}

/* Counts the rules and, once there is room, lists them. */
static bool walk_rules(checker *c) {
    const int32_t *cells = c->theory->rules;
    size_t length = c->theory->rule_cells;
    c->rule_count = 0;
    for (size_t at = 0; at < length; c->rule_count++) {
        if (length - at < 3) return fail(c, VFR_INVALID);
        check_rule rule = {cells[at], cells[at + 1], cells[at + 2], cells + at + 3, NULL};
        at += 3;
        if (rule.variable_count < 0 || rule.body_count < 0 || rule.unless_count < 0 ||
            (size_t)rule.variable_count > length - at)
            return fail(c, VFR_INVALID);
        for (int64_t i = 0; i <= (int64_t)rule.body_count + rule.unless_count; i++)
            if (!skip_atom(c, cells, length, &at, rule.variable_count)) return fail(c, VFR_INVALID);
        if (rule.body_count > VFR_MAX_CONDITIONS) return fail(c, VFR_SIZE_LIMIT);
        rule.body = check_next_atom(c, rule.head);
        if (c->rules) c->rules[c->rule_count] = rule;
    }
    return true;
}

static bool is_safe(checker *c, const check_rule *rule) {
    check_atom atom = rule->body;
    for (int32_t i = 0; i < rule->body_count; i++, atom = check_next_atom(c, atom))
        for (int32_t k = 1; k <= check_arity(c, atom); k++)
            if (atom[k] < 0) c->bound_at[-1 - atom[k]] = 1;
    bool safe = true;
    for (int32_t variable = 0; variable < rule->variable_count; variable++) {
        safe = safe && c->bound_at[variable];
        c->bound_at[variable] = 0;
    }
    return safe;
}

bool vfr_check_read_theory(checker *c) {
    const vfr_theory *theory = c->theory;
    if ((theory->predicate_count && !theory->arities) || (theory->fact_cells && !theory->facts) ||
        (theory->rule_cells && !theory->rules))
        return fail(c, VFR_INVALID);
    size_t widest = 0;
    for (size_t predicate = 0; predicate < theory->predicate_count; predicate++) {
        if (theory->arities[predicate] < 0) return fail(c, VFR_INVALID);
        size_t arity = (size_t)theory->arities[predicate];
        if (arity > widest && arity < theory->rule_cells) widest = arity;
    }
    if (!walk_facts(c) || !walk_rules(c)) return false;
    c->stated = vfr_check_allocate(c, c->stated_count, sizeof *c->stated);
    c->rules = vfr_check_allocate(c, c->rule_count, sizeof *c->rules);
    if (c->status != VFR_OK || !walk_facts(c) || !walk_rules(c)) return false;

    int32_t most = 0;
    for (size_t i = 0; i < c->rule_count; i++)
        if (c->rules[i].variable_count > most) most = c->rules[i].variable_count;
    c->values = vfr_check_allocate(c, (size_t)most, sizeof *c->values);
    c->bound_at = vfr_check_allocate(c, (size_t)most, sizeof *c->bound_at);
    c->row = vfr_check_allocate(c, widest, sizeof *c->row);
    c->heads = vfr_check_allocate(c, widest, CHECK_HEADS * sizeof *c->heads);
    for (size_t i = 0; i < c->rule_count && c->status == VFR_OK; i++)
        if (!is_safe(c, &c->rules[i])) fail(c, VFR_INVALID);
    return c->status == VFR_OK;
}
