/* vfr: exact ordering and Horn chaining, with verifiers that share no code with the solvers.
 *
 * The caller owns every input and output buffer. No function prints, exits or keeps global state
 * that a caller can change, so any number of threads may call at once. Zero-initialise the
 * structs: later versions add fields at the end, and zero always means "as before".
 */
#ifndef VFR_H
#define VFR_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Outcomes and limits ---- */

typedef enum {
    VFR_OK = 0,
    VFR_UNSAT = 1,         /* Complete search showed that there is no solution. */
    VFR_TIME_LIMIT = 2,    /* A limit says nothing about whether there is a solution. */
    VFR_SIZE_LIMIT = 3,
    VFR_MEMORY_LIMIT = 4,
    VFR_FAILURE_LIMIT = 5,
    VFR_INTERRUPTED = 6,
    VFR_INVALID = 7,       /* The arguments are ill-formed. */
    VFR_NO_MEMORY = 8      /* An allocation failed. */
} vfr_status;

/* Zero, or a NULL pointer to the whole struct, means no limit. */
typedef struct {
    double seconds;
    size_t memory_bytes;
    uint64_t failures; /* Dead ends that a search may meet. */
    /* Polled about twenty times a second on the calling thread; nonzero stops the call. */
    int (*interrupted)(void *context);
    void *context;
} vfr_limits;

/* ---- Kernels ---- */

/* "portable", "avx2" or "neon": the best form that this CPU runs, unless the environment variable
 * VFR_KERNELS names another that it runs. Chosen once, at first use. */
const char *vfr_kernels_in_use(void);

/* The name of the index-th form that this CPU runs, or NULL past the last. */
const char *vfr_kernels_available(size_t index);

/* ---- Ordering problems ---- */

#define VFR_MAX_ENTITIES 10000000
#define VFR_MAX_SEARCH_ENTITIES 2048
#define VFR_MAX_NESTING 72

/* Entities and types count from 0, and positions from 1. */
typedef enum {
    VFR_BEFORE = 0,      /* a is somewhere before b */
    VFR_AFTER = 1,       /* a is somewhere after b */
    VFR_POSITION = 2,    /* a is at position b */
    VFR_TYPE_BEFORE = 3, /* every member of type a is before every member of type b */
    VFR_NEXT = 4,        /* b directly follows a */
    VFR_ADJACENT = 5,    /* a and b are neighbours */
    VFR_DISTANCE = 6,    /* the positions of a and b differ by c, which is at least 1 */
    VFR_BETWEEN = 7,     /* b lies between a and c, either way round */
    VFR_WITHIN = 8,      /* a is at a position from b to c */
    /* A connective applies to the `a` constraints that follow it. */
    VFR_NOT = 9,     /* one operand */
    VFR_AND = 10,    /* one or more */
    VFR_OR = 11,     /* one or more */
    VFR_XOR = 12,    /* two */
    VFR_IMPLIES = 13 /* two */
} vfr_op;

typedef struct {
    int32_t op, a, b, c;
} vfr_node;

/* `nodes` holds the constraints one after another, each in prefix form; they are numbered from 0
 * in that order. Type t has the members type_members[type_starts[t] .. type_starts[t + 1]), and
 * at least one. */
typedef struct {
    int32_t size;
    const vfr_node *nodes;
    size_t node_count;
    const int32_t *type_starts;
    const int32_t *type_members;
    int32_t type_count;
} vfr_problem;

typedef enum { VFR_ENGINE_PRECEDENCE = 0, VFR_ENGINE_SEARCH = 1 } vfr_engine;

typedef struct {
    int32_t solutions; /* How many orders were written; one may be, even at a limit. */
    vfr_engine engine;
    uint64_t failures;
    size_t obstacle; /* With VFR_ENGINE_SEARCH, the first constraint that made search necessary. */
} vfr_report;

/* Writes a valid order, `size` entities from first to last, to `order`. Unless `other` is NULL it
 * looks for a second one too, and VFR_OK with one solution means that the order is unique.
 * `report` may be NULL. */
vfr_status vfr_solve(const vfr_problem *problem, const vfr_limits *limits, int32_t *order,
                     int32_t *other, vfr_report *report);

/* Checks `order` in time linear in the problem. VFR_OK: it is valid. VFR_UNSAT: it breaks
 * `*broken_count` constraints, and the numbers of the first `capacity` are written to `broken`.
 * VFR_INVALID: the problem is ill-formed, or `order` is not a permutation. `broken_count` may be
 * NULL. */
vfr_status vfr_verify(const vfr_problem *problem, const int32_t *order, size_t *broken,
                      size_t capacity, size_t *broken_count);

#ifdef __cplusplus
}
#endif

#endif
