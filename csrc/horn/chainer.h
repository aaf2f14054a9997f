/* The state of one run of vfr_chain. */
#ifndef VFR_HORN_CHAINER_H
#define VFR_HORN_CHAINER_H

#include "buckets.h"
#include "facts.h"
#include "rules.h"

/* One way to look at a predicate: by the values in all but the `open` columns. */
typedef struct horn_view {
    horn_columns open;
    int32_t next;    /* the predicate's next view, or NONE */
    int32_t indexed; /* for an index: the last link of the predicate's facts that it holds */
} horn_view;

typedef struct horn_predicate {
    horn_bucket facts; /* those that joins may use so far */
    int32_t indexes;   /* the first view by which its facts are indexed, or NONE */
    int32_t triggers;  /* the first view by which the body atoms that use it are filed, or NONE */
    horn_bucket plain_triggers; /* the body atoms without constants, which need no filing */
    /* The body atom that one of its facts last matched, and the one looked up next; or NULL. */
    const horn_atom *last_woken, *last_sought;
    bool derivable;
} horn_predicate;

/* One level of a join: a body atom, and the facts still to be tried for it. */
typedef struct horn_step {
    int32_t position;
    int32_t only; /* the one candidate of a fully bound atom, or NONE */
    int32_t link; /* otherwise the next candidate, or NONE */
    size_t trail_count;
} horn_step;

/* Adding facts in small batches lets their cache misses overlap. */
enum { HORN_BATCH = 16 };

/* Looking ahead is done for this many facts at a time, once the indexes outgrow the near caches. */
enum { HORN_AHEAD = 32, HORN_LARGE_INDEX = 1 << 14 };

typedef struct horn_chainer {
    const vfr_theory *theory;
    horn_budget budget;
    horn_rules rules;
    horn_facts facts;
    horn_predicate *predicates;
    VECTOR(horn_view) views;
    horn_buckets indexes;  /* of facts */
    horn_buckets triggers; /* of rules.conditions */
    int32_t newest;        /* the last fact that joins may use */

    horn_step *steps;
    int32_t *values; /* of the variables, NONE while unbound */
    int32_t *trail;  /* the bound variables, in order */
    size_t trail_count;
    int32_t *premises;
    int32_t *args; /* room for any one atom of a rule */

    horn_claim batch[HORN_BATCH];
    size_t batch_count;
    horn_cells batch_cells;
    horn_cells instances; /* only with negation: the rule, head and premises of every firing */
} horn_chainer;

/* As horn_instantiate, and returns the columns that are left unbound. */
static inline horn_columns horn_open_columns(const horn_atom *atom, const int32_t *values,
                                             int32_t *args) {
    horn_columns open = 0;
    for (int32_t column = 0, arity = atom->arity; column < arity; column++) {
        int32_t term = atom->terms[column];
        args[column] = term >= 0 ? term : values[horn_variable(term)];
        if (args[column] == NONE) open |= horn_column(column);
    }
    return open;
}

/* The predicate's view with these open columns, added to the list at `first` if it is new.
 * NULL on failure. */
horn_view *vfr_horn_view(horn_chainer *chainer, int32_t *first, horn_columns open);

/* Fires every instance of a rule over the facts up to `newest`. With a `trigger` other than NONE,
 * only the instances in which that body position is the first to match `newest`. */
void vfr_horn_join(horn_chainer *chainer, int32_t rule, int32_t trigger);

/* Warms the cache for the joins of the HORN_AHEAD facts from `newest` on. */
void vfr_horn_look_ahead(horn_chainer *chainer);

/* Puts a fact into the batch, with as many of `premises` as it claims. */
void vfr_horn_submit(horn_chainer *chainer, horn_claim claim, const int32_t *args);

/* Adds the batch to the facts. */
void vfr_horn_flush(horn_chainer *chainer);

/* Given all that follows when `unless` is ignored, keeps the facts that really follow.
 * Returns false, with just the culprit in `facts`, if an atom depends on its own absence. */
bool vfr_horn_apply_negation(horn_chainer *chainer, size_t stated_count);

#endif
