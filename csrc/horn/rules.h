/* A theory's rules, validated and laid out for random access. */
#ifndef VFR_HORN_RULES_H
#define VFR_HORN_RULES_H

#include "budget.h"

typedef struct horn_atom {
    const int32_t *terms;
    int32_t predicate, arity;
    int32_t rule;
} horn_atom;

typedef struct horn_rule {
    horn_atom head;
    int32_t first; /* in `conditions`: the body, then the `unless` atoms */
    int32_t body_count, unless_count, variable_count;
} horn_rule;

typedef struct horn_rules {
    VECTOR(horn_rule) list;
    VECTOR(horn_atom) conditions;
    size_t most_variables, most_terms, longest_body;
    bool negation;
} horn_rules;

/* Validates the whole theory, its facts too. The result points into the theory. */
bool vfr_horn_read_rules(horn_rules *rules, const vfr_theory *theory, horn_budget *budget);
void vfr_horn_free_rules(horn_rules *rules);

static inline int32_t horn_variable(int32_t term) { return -1 - term; }

/* Writes the atom's arguments under `values`; an unbound variable gives NONE. */
static inline void horn_instantiate(const horn_atom *atom, const int32_t *values, int32_t *args) {
    for (int32_t column = 0; column < atom->arity; column++) {
        int32_t term = atom->terms[column];
        args[column] = term >= 0 ? term : values[horn_variable(term)];
    }
}

#endif
