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

/* A table's rows, sorted onto shelves by one column. Shelf s has the rows from starts[s] up to
 * starts[s + 1]. Several values may share a shelf. */
typedef struct {
    size_t mask;
    uint32_t *starts;
    int32_t *rows;
} check_index;

/* The arguments of one predicate's facts. If it has any, it has either `bits` or `slots`. */
typedef struct {
    int32_t arity;
    size_t count;
    uint64_t values; /* one more than the largest */
    int32_t *rows;
    uint8_t *bits;
    int32_t *slots; /* Each is a row's complement, so that zero is an empty one. */
    size_t slot_mask;
    check_index *indexes; /* for each column */
} check_table;

/* `first` is NULL for an atom with nothing left to bind; `count` then says whether it is listed. */
typedef struct {
    const int32_t *first;
    size_t count;
} check_rows;

/* Looking heads up in small batches lets their cache misses overlap. */
enum { CHECK_HEADS = 16 };

typedef struct {
    const vfr_theory *theory;
    const vfr_derivation *derivation;
    vfr_watch watch;
    size_t bytes_spent;
    vfr_status status;

    check_atom *stated;
    check_rule *rules;
    size_t stated_count, rule_count;
    check_table *tables; /* for each predicate */
    int32_t *row;        /* room for any one atom of a rule */
    int32_t *heads;      /* room for CHECK_HEADS of them, which are yet to be looked up */
    size_t head_count;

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

/* Writes the values of the atom's terms, and says whether all are bound. */
static inline bool check_instantiate(const checker *c, check_atom atom, int32_t *row) {
    int32_t signs = 0, arity = check_arity(c, atom);
    for (int32_t column = 0; column < arity; column++)
        signs |= row[column] = check_value(c, atom[1 + column]);
    return signs >= 0;
}

/* Zeroed memory within the limit, or NULL with `status` set. */
void *vfr_check_allocate(checker *c, size_t count, size_t size);

/* Validates the theory, and fills in `stated`, `rules` and the room for variables and atoms. */
bool vfr_check_read_theory(checker *c);

/* Fills `tables` from the facts, which must be in range. Returns the first fact that is the same
 * as an earlier one, or else the number of facts. */
size_t vfr_check_tabulate(checker *c);

void vfr_check_free_tables(checker *c);

/* Rows among which are all that match the atom under the present bindings. */
check_rows vfr_check_candidates(checker *c, check_atom atom);

bool vfr_check_has_row(const check_table *table, const int32_t *row);

/* A hint that vfr_check_has_row will soon be asked about this row. */
void vfr_check_expect_row(const check_table *table, const int32_t *row);

#endif
