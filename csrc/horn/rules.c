#include "rules.h"

#include <stdlib.h>

typedef struct reader {
    const vfr_theory *theory;
    const int32_t *next;
    size_t left;
} reader;

static size_t larger(size_t known, int32_t other) {
    return (size_t)other > known ? (size_t)other : known;
}

static bool read_atom(reader *in, int32_t variable_count, horn_atom *atom) {
    if (!in->left || in->next[0] < 0 || (size_t)in->next[0] >= in->theory->predicate_count)
        return false;
    atom->predicate = in->next[0];
    atom->arity = in->theory->arities[atom->predicate];
    atom->terms = in->next + 1;
    if ((size_t)atom->arity >= in->left) return false;
    in->next += 1 + atom->arity;
    in->left -= 1 + (size_t)atom->arity;
    for (int32_t column = 0; column < atom->arity; column++)
        if (atom->terms[column] < -variable_count) return false;
    return true;
}

static bool well_formed_facts(const vfr_theory *theory) {
    for (size_t predicate = 0; predicate < theory->predicate_count; predicate++)
        if (theory->arities[predicate] < 0) return false;
    reader in = {theory, theory->facts, theory->fact_cells};
    horn_atom fact;
    while (in.left)
        if (!read_atom(&in, 0, &fact)) return false;
    return true;
}

static bool check_safety(const horn_rules *rules, const horn_rule *rule, horn_cells *seen,
                         horn_budget *budget) {
    int32_t unseen = rule->variable_count;
    if (!RESERVE(budget, *seen, (size_t)unseen)) return false;
    for (int32_t variable = 0; variable < unseen; variable++) seen->items[variable] = false;
    for (int32_t position = 0; position < rule->body_count; position++) {
        const horn_atom *atom = &rules->conditions.items[rule->first + position];
        for (int32_t column = 0; column < atom->arity; column++) {
            if (atom->terms[column] >= 0) continue;
            int32_t *mark = &seen->items[horn_variable(atom->terms[column])];
            unseen -= !*mark;
            *mark = true;
        }
    }
    return unseen == 0 || horn_fail(budget, VFR_INVALID);
}

static bool read_rule(horn_rules *rules, reader *in, horn_cells *seen, horn_budget *budget) {
    if (in->left < 3) return horn_fail(budget, VFR_INVALID);
    for (int i = 0; i < 3; i++)
        if (in->next[i] < 0 || (size_t)in->next[i] > in->left)
            return horn_fail(budget, VFR_INVALID);
    horn_rule rule = {.first = (int32_t)rules->conditions.count,
                      .variable_count = in->next[0],
                      .body_count = in->next[1],
                      .unless_count = in->next[2]};
    in->next += 3;
    in->left -= 3;
    if (rule.body_count > VFR_MAX_CONDITIONS) return horn_fail(budget, VFR_SIZE_LIMIT);
    if (!read_atom(in, rule.variable_count, &rule.head)) return horn_fail(budget, VFR_INVALID);
    rules->most_terms = larger(rules->most_terms, rule.head.arity);

    size_t count = (size_t)rule.body_count + (size_t)rule.unless_count;
    if (!RESERVE(budget, rules->conditions, count) || !RESERVE(budget, rules->list, 1))
        return false;
    while (count--) {
        horn_atom *atom = &rules->conditions.items[rules->conditions.count++];
        if (!read_atom(in, rule.variable_count, atom)) return horn_fail(budget, VFR_INVALID);
        atom->rule = (int32_t)rules->list.count;
        rules->most_terms = larger(rules->most_terms, atom->arity);
    }
    rules->list.items[rules->list.count++] = rule;
    rules->most_variables = larger(rules->most_variables, rule.variable_count);
    rules->longest_body = larger(rules->longest_body, rule.body_count);
    rules->negation |= rule.unless_count > 0;
    return check_safety(rules, &rule, seen, budget);
}

bool vfr_horn_read_rules(horn_rules *rules, const vfr_theory *theory, horn_budget *budget) {
    if (!theory || (theory->predicate_count && !theory->arities) ||
        (theory->fact_cells && !theory->facts) || (theory->rule_cells && !theory->rules))
        return horn_fail(budget, VFR_INVALID);
    if (theory->predicate_count > INT32_MAX || theory->fact_cells > INT32_MAX ||
        theory->rule_cells > INT32_MAX)
        return horn_fail(budget, VFR_SIZE_LIMIT);
    if (!well_formed_facts(theory)) return horn_fail(budget, VFR_INVALID);

    reader in = {theory, theory->rules, theory->rule_cells};
    horn_cells seen = {0};
    while (in.left && horn_spend(budget, 1)) read_rule(rules, &in, &seen, budget);
    vfr_horn_release(budget, seen.items, seen.capacity, sizeof *seen.items);
    return horn_ok(budget);
}

void vfr_horn_free_rules(horn_rules *rules) {
    free(rules->list.items);
    free(rules->conditions.items);
}
