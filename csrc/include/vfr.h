/* vfr: exact solvers for orders, Horn rules and Sudoku, verifiers that share no code with them,
 * and a text router.
 *
 * The caller owns every input and output buffer. No function prints, exits or keeps global state
 * that a caller can change, so any number of threads may call at once, each with 256 KB of stack.
 * Zero-initialise the structs: later versions add fields at the end, and zero always means "as
 * before". Source stays compatible but objects do not, so compile against the header that came
 * with the library.
 */
#ifndef VFR_H
#define VFR_H

#include <stddef.h>
#include <stdint.h>

/* CMake, pkg-config and the Python package all take the version from this line. */
#define VFR_VERSION "0.1.0"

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
    VFR_NO_MEMORY = 8,     /* An allocation failed. */
    VFR_REJECTED = 9,      /* The verifier rejected a solver's order: a bug in this library. */
    VFR_BAD_PREDICATE = 10 /* The caller's predicate reported an error. */
} vfr_status;

/* A few words for a message, such as "out of memory". Never NULL; the wording may change. */
const char *vfr_status_text(vfr_status status);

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
    VFR_SAME = 9,        /* a and b are at the same position */
    VFR_OFFSET = 10,     /* b's position is a's plus c, which may be any number */
    /* A connective applies to the `a` constraints that follow it. */
    VFR_NOT = 11,    /* one operand */
    VFR_AND = 12,    /* one or more */
    VFR_OR = 13,     /* one or more */
    VFR_XOR = 14,    /* two */
    VFR_IMPLIES = 15 /* two */
} vfr_op;

typedef struct {
    int32_t op, a, b, c;
} vfr_node;

/* `nodes` holds the constraints one after another, each in prefix form; they are numbered from 0
 * in that order. Type t has the members type_members[type_starts[t] .. type_starts[t + 1]), and
 * at least one; type_starts[0] is 0.
 *
 * A `group_count` above 1 makes a grid. It must divide `size`: the entities are numbered group by
 * group, and each group fills the positions from 1 to size / group_count, so entities of different
 * groups may share one. An order is then each group's order in turn. A grid always needs search. */
typedef struct {
    int32_t size;
    const vfr_node *nodes;
    size_t node_count;
    const int32_t *type_starts;
    const int32_t *type_members;
    int32_t type_count;
    int32_t group_count;
} vfr_problem;

typedef enum { VFR_ENGINE_PRECEDENCE = 0, VFR_ENGINE_SEARCH = 1 } vfr_engine;

typedef struct {
    int32_t solutions; /* How many orders were written; one may be, even at a limit. */
    vfr_engine engine;
    uint64_t failures;
    size_t obstacle; /* With VFR_ENGINE_SEARCH, the first constraint that needs search, or 0. */
} vfr_report;

/* Writes a valid order, `size` entities from first to last, to `order`. Unless `other` is NULL it
 * looks for a second one too, and VFR_OK with one solution means that the order is unique.
 * `report` may be NULL. The orders are not verified: that is vfr_verify's job. */
vfr_status vfr_solve(const vfr_problem *problem, const vfr_limits *limits, int32_t *order,
                     int32_t *other, vfr_report *report);

/* Explains VFR_UNSAT from VFR_ENGINE_PRECEDENCE, usually in linear time. `blamed` has room for
 * `node_count` flags. With VFR_UNSAT, blamed[i] is 1 for constraints that cannot all hold, and
 * `*minimal` is 1 if each of them is known to be needed. VFR_OK: there is a valid order.
 * VFR_INVALID also for a problem that needs search. */
vfr_status vfr_conflict(const vfr_problem *problem, const vfr_limits *limits, uint8_t *blamed,
                        int *minimal);

/* Checks `order` in time linear in the problem. VFR_OK: it is valid. VFR_UNSAT: it breaks
 * `*broken_count` constraints, and the numbers of the first `capacity` are written to `broken`.
 * VFR_INVALID: the problem is ill-formed or past VFR_MAX_ENTITIES, or `order` is not a permutation
 * of each group. `broken_count` may be NULL. */
vfr_status vfr_verify(const vfr_problem *problem, const int32_t *order, size_t *broken,
                      size_t capacity, size_t *broken_count);

/* Solves `count` problems, looking for a second order of each, and verifies every order found.
 * Problem i has sizes[i] entities in one group, no types, and the nodes from starts[i] up to
 * starts[i + 1].
 * Row i of `orders`, of `width` cells, gets an order, and -1 in the rest. solutions[i] gets 0, 1,
 * or 2 for several. The time limit covers the whole call. At a limit the outputs are unfinished. */
vfr_status vfr_solve_many(size_t count, const int32_t *sizes, const int64_t *starts,
                          const vfr_node *nodes, const vfr_limits *limits, int32_t *orders,
                          size_t width, uint8_t *solutions);

/* ---- Hints, predicates and preferences ---- */

/* Either part may be NULL. */
typedef struct {
    /* `size` cells in the form of an order, whose placements a search tries first. It may break
     * constraints, and a cell may hold any number. It never changes a verdict. */
    const int32_t *hint;
    /* An order is valid only if this returns 1 for each of its prefixes, from one cell to all.
     * It is called with a prefix only once the shorter ones have passed, on the calling thread.
     * 0 rejects the prefix; a negative number ends the call with VFR_BAD_PREDICATE. */
    int32_t (*predicate)(const int32_t *prefix, int32_t length, void *context);
    void *context;
} vfr_guide;

/* As vfr_solve. With a predicate, every problem needs search. */
vfr_status vfr_solve_guided(const vfr_problem *problem, const vfr_guide *guide,
                            const vfr_limits *limits, int32_t *order, int32_t *other,
                            vfr_report *report);

#define VFR_MAX_WEIGHT 1000000000
#define VFR_MAX_PREFERENCES 1000000

/* The last `count` constraints of a problem may be broken, each at its weight, which is from 1 to
 * VFR_MAX_WEIGHT. An order's penalty is the sum over those it breaks; vfr_verify lists them. */
typedef struct {
    const int32_t *weights;
    size_t count;
    int64_t enough;   /* Stop at an order whose penalty is at most this. */
    int64_t too_much; /* Unless it is 0, an order with this penalty or more is not valid. */
} vfr_preferences;

typedef struct {
    int64_t penalty;     /* Of the order written, or -1 if none was. */
    int64_t lower_bound; /* No valid order has a lower penalty. */
} vfr_optimum;

/* Writes the valid order of least penalty. At a limit, it writes the best so far, if there is one.
 * `guide` may be NULL. The limits of search apply. */
vfr_status vfr_optimise(const vfr_problem *problem, const vfr_preferences *preferences,
                        const vfr_guide *guide, const vfr_limits *limits, int32_t *order,
                        vfr_optimum *optimum);

/* ---- All orders ---- */

typedef struct vfr_enumerator vfr_enumerator;

/* The problem and its arrays must outlive the enumerator. One with no order is not an error. */
vfr_status vfr_enumerator_new(const vfr_problem *problem, const vfr_limits *limits,
                              vfr_enumerator **enumerator);

/* Writes up to `capacity` further orders, as rows of `size` unsigned integers of `cell_bytes`
 * (1, 2 or 4) each. Each order is written once, and VFR_OK with none written is the end. After any
 * other status, the `*written` rows are still valid, but the enumerator can only be freed. */
vfr_status vfr_enumerate(vfr_enumerator *enumerator, const vfr_limits *limits, void *rows,
                         size_t cell_bytes, size_t capacity, size_t *written);

void vfr_enumerator_free(vfr_enumerator *enumerator);

/* ---- Counts and possible positions ---- */

typedef struct vfr_counter vfr_counter;

/* Counts the orders, in a table that stays within `memory_bytes`. Constraints and types may mention
 * only the first `named` entities, at most VFR_MAX_SEARCH_ENTITIES. The others are kept in
 * ascending order, and cost little. A problem with no order is not an error.
 * For a grid, `named` must be `size`. The table then lists, for each set of groups that constraints
 * link, the ways to place the entities that they mention. */
vfr_status vfr_counter_new(const vfr_problem *problem, int32_t named, const vfr_limits *limits,
                           vfr_counter **counter);

/* The count, as `*limbs` digits in base 2^64, least significant first. The counter owns them. */
const uint64_t *vfr_counter_total(const vfr_counter *counter, size_t *limbs);

/* Writes an order; each rank below the count gives a different one, and any other VFR_INVALID.
 * `rank` has as many limbs as the count, and is overwritten. One thread may call at a time. */
vfr_status vfr_counter_order(vfr_counter *counter, uint64_t *rank, int32_t *order);

void vfr_counter_free(vfr_counter *counter);

/* Writes a row of (size + 7) / 8 bytes for each entity. Bit p - 1, counting from the lowest of the
 * first byte, says whether some valid order has it at position p. VFR_UNSAT if there is no order;
 * VFR_INVALID also for a problem that needs search. */
vfr_status vfr_positions(const vfr_problem *problem, const vfr_limits *limits, uint8_t *possible);

/* ---- Horn rules ---- */

#define VFR_MAX_CONDITIONS 1024 /* in the body of one rule */

/* Facts and rules over numbered predicates and constants.
 *
 * An atom is a predicate followed by as many terms as its arity. A term is a constant (0 or more)
 * or a variable: -1 is the first of its rule, -2 the second, and so on.
 * `facts` holds atoms without variables, end to end. `rules` holds, for each rule: the numbers of
 * variables, of body atoms and of `unless` atoms; the head; the body; the `unless` atoms.
 * Every variable must occur in the body. The head holds when all of the body is derived and none
 * of the `unless` atoms is. */
typedef struct {
    const int32_t *arities;
    size_t predicate_count;
    const int32_t *facts;
    size_t fact_cells;
    const int32_t *rules;
    size_t rule_cells;
} vfr_theory;

typedef struct {
    int32_t predicate;
    int32_t source;   /* the rule that derived it, or -1 - k for the k-th stated fact */
    int32_t start;    /* in `cells`: its arguments, then the fact that matched each body atom */
    int32_t repeated; /* 0 if no other statement or rule instance could give it, else 1 */
} vfr_fact;

/* Distinct facts, the stated ones first, each after its premises. */
typedef struct {
    vfr_fact *facts;
    size_t fact_count;
    int32_t *cells;
    size_t cell_count;
    int32_t circular; /* 0, unless vfr_chain says otherwise */
} vfr_derivation;

/* Derives every fact that follows from the theory, into buffers that it allocates.
 *
 * No ground atom may depend on its own absence, among the rule instances that could fire if
 * `unless` were ignored. If one does, the status is VFR_INVALID, and `derivation` holds only that
 * atom, with the rule that needs its absence as `source` and with `circular` set to 1.
 * Any other failure leaves `derivation` empty: VFR_INVALID for an ill-formed theory,
 * VFR_SIZE_LIMIT past VFR_MAX_CONDITIONS or 2^31 cells, or the status of a limit.
 * Whatever the status, release `derivation` with vfr_derivation_free. */
vfr_status vfr_chain(const vfr_theory *theory, const vfr_limits *limits,
                     vfr_derivation *derivation);

/* Releases what vfr_chain put into `derivation`, which may be NULL, and leaves it empty. */
void vfr_derivation_free(vfr_derivation *derivation);

typedef enum {
    VFR_FLAW_NONE,
    VFR_FLAW_MALFORMED,   /* fact `index` is out of range or is listed twice */
    VFR_FLAW_UNJUSTIFIED, /* fact `index` does not follow from its source and premises */
    VFR_FLAW_OMITTED,     /* the stated fact `index` is missing */
    VFR_FLAW_NOT_CLOSED   /* rule `index` gives a fact that is missing */
} vfr_flaw_kind;

typedef struct {
    vfr_flaw_kind kind;
    size_t index;
} vfr_flaw;

/* Replays a derivation against the theory, and checks that no rule gives anything more.
 *
 * VFR_OK means that the check ran to its end, and `flaw` holds the verdict. A derivation without
 * a flaw is a stable model; that it is the only one rests on vfr_chain's search for cycles.
 * Ignores `repeated` and `circular`. Fails as vfr_chain does; the two share only the clock. */
vfr_status vfr_check_derivation(const vfr_theory *theory, const vfr_derivation *derivation,
                                const vfr_limits *limits, vfr_flaw *flaw);

/* ---- Sudoku ---- */

#define VFR_SUDOKU_MAX_SIDE 25

/* The shape of a box, at least 2 by 2. A grid has rows * columns cells a side, and is stored row
 * by row: a digit from 1 up, or 0 for a blank. Outputs may not overlap inputs. */
typedef struct {
    int32_t rows, columns;
} vfr_box;

/* Writes a solution to `first`. Unless `second` is NULL it looks for another too, and VFR_OK with
 * one solution means that it is unique. `*solutions` says how many were written; one may be, even
 * at a limit. `hint` is NULL, or a grid of any values whose digits are tried first, so that a hint
 * which is a solution comes back as `first`. VFR_INVALID also for a given past the side. */
vfr_status vfr_sudoku_solve(vfr_box box, const uint8_t *givens, const uint8_t *hint,
                            const vfr_limits *limits, uint8_t *first, uint8_t *second,
                            int32_t *solutions);

/* Solves `count` grids, looking for a second solution of each, and verifies every one found.
 * solutions[i] gets 0, 1, or 2 for several, and grid i of `solved` a solution or else zeros.
 * The time limit covers the whole call. Unless it returns VFR_OK the outputs are unfinished. */
vfr_status vfr_sudoku_solve_many(vfr_box box, size_t count, const uint8_t *givens,
                                 const vfr_limits *limits, uint8_t *solved, uint8_t *solutions);

typedef enum {
    VFR_FAULT_BLANK,
    VFR_FAULT_RANGE,   /* `cell` holds more than the side */
    VFR_FAULT_CHANGED, /* `cell` holds a digit other than its given */
    VFR_FAULT_ROW,     /* `cell` repeats the digit of the earlier cell `other` in its row */
    VFR_FAULT_COLUMN,
    VFR_FAULT_BOX      /* unless the same two cells are already named for a row or a column */
} vfr_fault_kind;

/* Cells count from 0, row by row. `other` is -1 if the fault has only one. */
typedef struct {
    vfr_fault_kind kind;
    int32_t cell, other;
} vfr_fault;

/* Checks `candidate` in time linear in its cells. VFR_OK: it is a solution. VFR_UNSAT: it has
 * `*fault_count` faults, at most four a cell, and the first `capacity` are written to `faults`.
 * `fault_count` may be NULL. */
vfr_status vfr_sudoku_verify(vfr_box box, const uint8_t *givens, const uint8_t *candidate,
                             vfr_fault *faults, size_t capacity, size_t *fault_count);

/* valid[i] gets 1 if grid i of `candidates` solves grid i of `givens`, and otherwise 0. */
vfr_status vfr_sudoku_verify_many(vfr_box box, size_t count, const uint8_t *givens,
                                  const uint8_t *candidates, uint8_t *valid);

/* ---- Routing ---- */

#define VFR_MAX_CLASSES 64
#define VFR_MAX_CUT 1024
#define VFR_MAX_DFAS 16
#define VFR_MAX_STATES 65535
#define VFR_MAX_LISTED 65535 /* words and suffixes */
#define VFR_MAX_WORD_BYTES 16
#define VFR_MAX_SUFFIX_BYTES 8
#define VFR_NO_CLASS 255 /* Such a token is passed over. */

/* What a token looks like. docs/routing.md gives the rules. */
typedef enum {
    VFR_SHAPE_WORD, VFR_SHAPE_OPENING, VFR_SHAPE_NAME, VFR_SHAPE_LETTER, VFR_SHAPE_CAPITAL,
    VFR_SHAPE_CODE, VFR_SHAPE_NUMBER, VFR_SHAPE_ORDINAL, VFR_SHAPE_TERM, VFR_SHAPE_TIME,
    VFR_SHAPE_CELLS, VFR_SHAPE_OPERATOR, VFR_SHAPE_EQUALS, VFR_SHAPE_COMPARISON, VFR_SHAPE_OPEN,
    VFR_SHAPE_CLOSE, VFR_SHAPE_PERCENT, VFR_SHAPE_CURRENCY, VFR_SHAPE_COMMA, VFR_SHAPE_COLON,
    VFR_SHAPE_STOP, VFR_SHAPE_QUESTION, VFR_SHAPE_QUOTE, VFR_SHAPE_OPTION, VFR_SHAPE_BULLET,
    VFR_SHAPE_LINE, VFR_SHAPE_SYMBOL, VFR_SHAPE_COUNT
} vfr_token_shape;

#define VFR_KEEP_ALL (-1)
#define VFR_KEEP_ONE_OF_A_RUN (-2)

/* Each list is a NUL-terminated UTF-8 string with spaces between its entries, or NULL. */
typedef struct {
    const char *words;
    const char *suffixes;
    int32_t keep; /* VFR_KEEP_*, or how many tokens of the class are kept in one text */
} vfr_class;

typedef struct {
    const vfr_class *classes;
    size_t class_count;
    const uint8_t *shapes; /* the class of each of the VFR_SHAPE_COUNT shapes, or VFR_NO_CLASS */
    size_t cut;            /* reading stops after this many kept tokens */
} vfr_alphabet;

/* State 0 starts. Class c leads from state s to table[s * class_count + c]. */
typedef struct {
    const uint16_t *table;
    const uint8_t *accepting;
    size_t state_count;
} vfr_dfa;

typedef struct {
    size_t start, end; /* in bytes */
    uint8_t shape, token_class, kept;
} vfr_token;

/* Never changed once made, so threads may share one. */
typedef struct vfr_router vfr_router;

/* Copies what it needs. The DFAs come in priority order; there may be none. VFR_INVALID also for
 * an entry that is too long or is listed twice; VFR_SIZE_LIMIT past VFR_MAX_LISTED. */
vfr_status vfr_router_new(const vfr_alphabet *alphabet, const vfr_dfa *dfas, size_t dfa_count,
                          vfr_router **router);

void vfr_router_free(vfr_router *router);

/* The number of the first DFA that accepts the text's classes, or `dfa_count` if none does.
 * A text is UTF-8; any other bytes are read as symbols. Time is linear in what is read. */
size_t vfr_route(const vfr_router *router, const char *text, size_t length);

void vfr_route_many(const vfr_router *router, const char *const *texts, const size_t *lengths,
                    size_t count, uint8_t *choices);

/* Writes the classes that the DFAs are given, at most `cut`, and returns how many. */
size_t vfr_route_classes(const vfr_router *router, const char *text, size_t length,
                         uint8_t *classes);

/* Returns the number of tokens up to the cut, kept or not, and writes the first `capacity`. */
size_t vfr_route_tokens(const vfr_router *router, const char *text, size_t length,
                        vfr_token *tokens, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
