/* Ordering problems from a fuzzer's bytes, and their orders by brute force. */
#ifndef VFR_FUZZ_PROBLEMS_H
#define VFR_FUZZ_PROBLEMS_H

#include "input.h"

enum { MOST_LISTED = 720 };

typedef struct {
    vfr_problem problem;
    int32_t width;
    int32_t named;     /* Unless it is damaged, the problem mentions only entities below this. */
    int32_t *planted;  /* An order, which may be valid. */
    int32_t *position; /* Of each entity in it, from 1. */
    int32_t loose;     /* The entities from this one up are pinned where they were planted, */
    size_t pin_count;  /* by the first constraints. */
    bool damaged;
} instance;

typedef struct {
    int32_t *rows;
    size_t count;
    bool complete;
} orders;

/* It may be ill-formed, but its size and groups are sound. */
instance take_instance(void);

/* vfr_verify, again if an allocation fails. */
vfr_status verify(const vfr_problem *problem, const int32_t *order, size_t *broken, size_t capacity,
                  size_t *broken_count);

bool is_valid(const vfr_problem *problem, const int32_t *order);

/* The valid orders of a problem that has the instance's pins. If there are too many arrangements
 * to try, only the planted one is tried. */
orders brute_force(const instance *given, const vfr_problem *problem);

/* Where the constraint that starts at node `first` ends. */
size_t past_constraint(const vfr_problem *problem, size_t first);

#endif
