/* The state of one run of vfr_check_derivation. The checker*.c files use nothing of the chainer:
 * they read the theory, look facts up and join in ways of their own. */
#ifndef VFR_HORN_CHECKER_H
#define VFR_HORN_CHECKER_H

#include <stdbool.h>

#include "vfr.h"
#include "watch.h"

/* An atom is a pointer into the theory: the predicate, then the terms. */
typedef const int32_t *check_atom;

typedef struct {
    int32_t variable_count, body_count, unless_count;
    check_atom head;
    check_atom body; /* The first; the others, then the `unless` atoms, follow it. */
} check_rule;

/* Shelf s holds the facts members[starts[s] .. starts[s + 1]). Several keys may share a shelf. */
typedef struct {
    size_t count;
    size_t *starts;
    int32_t *members;
} check_shelves;

typedef struct {
    const int32_t *first, *end;
} check_range;

typedef struct {
    const vfr_theory *theory;
    const vfr_derivation *derivation;
    vfr_watch watch;
    size_t bytes_spent;
    vfr_status status;

    check_atom *stated;
    check_rule *rules;
    size_t stated_count, rule_count;
    check_shelves by_predicate, by_argument, by_atom;

    /* One of each for a variable: its value, and the 1-based step that bound it, or 0. */
    int32_t *values, *bound_at;
} checker;

/* Counts work, and says whether to go on. */
static inline bool check_continues(checker *c, size_t work) {
    if (c->status == VFR_OK) c->status = vfr_watch_spend(&c->watch, (int64_t)work);
    return c->status == VFR_OK;
}

static inline int32_t check_arity(const checker *c, check_atom atom) {
    return c->theory->arities[atom[0]];
}

static inline check_atom check_next_atom(const checker *c, check_atom atom) {
    return atom + 1 + check_arity(c, atom);
}

static inline const int32_t *check_arguments(const checker *c, int32_t fact) {
    return c->derivation->cells + c->derivation->facts[fact].start;
}

/* The value of a term, or -1 for a variable that is not bound. */
static inline int32_t check_value(const checker *c, int32_t term) {
    if (term >= 0) return term;
    return c->bound_at[-1 - term] ? c->values[-1 - term] : -1;
}

/* Zeroed memory within the limit, or NULL with `status` set. */
void *vfr_check_allocate(checker *c, size_t count, size_t size);

/* Validates the theory, and fills in `stated`, `rules` and the room for variables. */
bool vfr_check_read_theory(checker *c);

/* Shelves the facts, which must be in range. */
bool vfr_check_shelve(checker *c);

/* Facts among which are all that match the atom under the present bindings. */
check_range vfr_check_candidates(const checker *c, check_atom atom);

/* Whether the fact matches the atom. Binds free variables at `step`, even if it does not. */
bool vfr_check_match(checker *c, check_atom atom, int32_t fact, int32_t step);

/* Whether some fact is this atom, all of whose variables are bound. */
bool vfr_check_is_listed(checker *c, check_atom atom);

/* Whether a fact is the same as an earlier one. */
bool vfr_check_is_duplicate(const checker *c, int32_t fact);

#endif
