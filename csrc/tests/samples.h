/* Random ordering problems, and an oracle for them that shares no code with the library. */
#ifndef VFR_TESTS_SAMPLES_H
#define VFR_TESTS_SAMPLES_H

#include "check.h"
#include "vfr.h"

enum { MOST_ENTITIES = 520, MOST_NODES = 16384, TYPES = 4, MOST_MEMBERS = 3 };

/* The problem points into the sample, so a sample cannot be copied. */
typedef struct {
    vfr_problem problem;
    vfr_node nodes[MOST_NODES];
    int32_t type_starts[TYPES + 1], type_members[TYPES * MOST_MEMBERS];
    int32_t planted[MOST_ENTITIES];  /* an order */
    int32_t position[MOST_ENTITIES]; /* of each entity in it, from 1 */
    int32_t loose[MOST_ENTITIES];    /* the entities that are not pinned where they were planted */
    int32_t loose_count, pin_count;  /* The pins are the first constraints. */
} sample;

/* ---- The oracle ---- */

static inline bool types_hold(const vfr_problem *p, const int32_t *at, vfr_node n) {
    for (int32_t i = p->type_starts[n.a]; i < p->type_starts[n.a + 1]; i++)
        for (int32_t j = p->type_starts[n.b]; j < p->type_starts[n.b + 1]; j++)
            if (at[p->type_members[i]] >= at[p->type_members[j]]) return false;
    return true;
}

/* Whether the constraint at node `*next` holds of the positions `at`. Moves `*next` past it. */
static inline bool holds(const vfr_problem *p, const int32_t *at, size_t *next) {
    vfr_node n = p->nodes[(*next)++];
    switch (n.op) {
    case VFR_BEFORE: return at[n.a] < at[n.b];
    case VFR_AFTER: return at[n.a] > at[n.b];
    case VFR_POSITION: return at[n.a] == n.b;
    case VFR_TYPE_BEFORE: return types_hold(p, at, n);
    case VFR_NEXT: return at[n.b] - at[n.a] == 1;
    case VFR_ADJACENT: return abs(at[n.b] - at[n.a]) == 1;
    case VFR_DISTANCE: return abs(at[n.b] - at[n.a]) == n.c;
    case VFR_BETWEEN: return (at[n.b] - at[n.a]) * (at[n.c] - at[n.b]) > 0;
    case VFR_SAME: return at[n.a] == at[n.b];
    case VFR_OFFSET: return at[n.b] - at[n.a] == n.c;
    case VFR_WITHIN: return n.b <= at[n.a] && at[n.a] <= n.c;
    }
    bool result = holds(p, at, next);
    for (int32_t i = 1; i < n.a; i++) {
        bool operand = holds(p, at, next);
        result = n.op == VFR_AND   ? result && operand
                 : n.op == VFR_OR  ? result || operand
                 : n.op == VFR_XOR ? result != operand
                                   : !result || operand;
    }
    return n.op == VFR_NOT ? !result : result;
}

/* From node `next` on. If `chosen` is not NULL, only the constraints that it flags count. */
static inline bool all_hold(const vfr_problem *p, const int32_t *at, size_t next,
                            const uint8_t *chosen) {
    for (size_t number = next; next < p->node_count; number++)
        if (!holds(p, at, &next) && (!chosen || chosen[number])) return false;
    return true;
}

static inline bool is_valid(const vfr_problem *p, const int32_t *order) {
    int32_t at[MOST_ENTITIES] = {0};
    for (int32_t i = 0; i < p->size; i++) {
        if (order[i] < 0 || order[i] >= p->size || at[order[i]]) return false;
        at[order[i]] = i + 1;
    }
    return all_hold(p, at, 0, NULL);
}

static inline void swap(int32_t *a, int32_t *b) {
    int32_t kept = *a;
    *a = *b;
    *b = kept;
}

static inline int count_from(sample *s, int32_t depth, const uint8_t *chosen) {
    if (depth == s->loose_count)
        return all_hold(&s->problem, s->position, (size_t)s->pin_count, chosen);
    int count = 0;
    for (int32_t i = depth; i < s->loose_count && count < 2; i++) {
        swap(&s->position[s->loose[depth]], &s->position[s->loose[i]]);
        count += count_from(s, depth + 1, chosen);
        swap(&s->position[s->loose[depth]], &s->position[s->loose[i]]);
    }
    return count < 2 ? count : 2;
}

/* 0, 1, or 2 for several, by trying every arrangement of the loose entities. */
static inline int brute_force(sample *s, const uint8_t *chosen) { return count_from(s, 0, chosen); }

/* ---- Drawing problems ---- */

static inline void shuffle(int32_t *items, int32_t count) {
    for (int32_t i = 1; i < count; i++) swap(&items[i], &items[below((size_t)i + 1)]);
}

static inline void add_node(sample *s, int32_t op, int32_t a, int32_t b, int32_t c) {
    if (s->problem.node_count == MOST_NODES) abort();
    s->nodes[s->problem.node_count++] = (vfr_node){op, a, b, c};
}

/* Seldom a pinned one. */
static inline int32_t draw_entity(const sample *s) {
    return below(10) ? s->loose[below((size_t)s->loose_count)] : below((size_t)s->problem.size);
}

/* Plants an order, and pins all but `count` entities: those at `first`, `first + step` and so on,
 * counting positions from 0. */
static inline void start_pinned(sample *s, int32_t size, int32_t count, int32_t first,
                                int32_t step) {
    s->problem = (vfr_problem){size, s->nodes, 0, s->type_starts, s->type_members, TYPES, 0};
    for (int32_t i = 0; i < size; i++) s->planted[i] = i;
    shuffle(s->planted, size);
    s->loose_count = 0;
    s->pin_count = size - count;
    for (int32_t i = 0; i < size; i++) {
        s->position[s->planted[i]] = i + 1;
        if (s->loose_count < count && i == first + s->loose_count * step)
            s->loose[s->loose_count++] = s->planted[i];
        else add_node(s, VFR_POSITION, s->planted[i], i + 1, 0);
    }
    s->type_starts[0] = 0;
    for (int type = 0; type < TYPES; type++) {
        s->type_starts[type + 1] = s->type_starts[type] + 1 + below(MOST_MEMBERS);
        for (int32_t i = s->type_starts[type]; i < s->type_starts[type + 1]; i++)
            s->type_members[i] = draw_entity(s);
    }
}

static inline void start(sample *s, int32_t size) { start_pinned(s, size, size, 0, 1); }

static inline int32_t clamp(const sample *s, int32_t position) {
    return position < 1 ? 1 : position > s->problem.size ? s->problem.size : position;
}

/* Half lean to the planted order, since a narrow relation is hardly ever true by chance. */
static inline void draw_relation(sample *s, int32_t op) {
    int32_t a = draw_entity(s), b = draw_entity(s), c = draw_entity(s);
    const int32_t *at = s->position;
    bool leaning = below(2);
    if (op == VFR_TYPE_BEFORE) {
        a = below(TYPES);
        b = below(TYPES);
    } else if (op == VFR_POSITION) {
        b = at[leaning ? a : b];
    } else if (op == VFR_WITHIN) {
        size_t slack = 1 + (size_t)s->loose_count / 2;
        b = leaning ? clamp(s, at[a] - below(slack)) : at[b];
        c = leaning ? clamp(s, at[a] + below(slack)) : at[c];
    } else if (op == VFR_DISTANCE) {
        c = abs(at[a] - at[leaning ? b : c]);
        if (c == 0) c = below(2) ? s->problem.size : INT32_MAX;
    } else if (op == VFR_OFFSET) {
        c = below(20) ? at[leaning ? b : c] - at[a] : below(2) ? INT32_MIN : INT32_MAX;
    } else if (leaning && op != VFR_BETWEEN) {
        b = s->planted[clamp(s, at[a] + (op == VFR_NEXT || below(2) ? 1 : -1)) - 1];
    }
    add_node(s, op, a, b, op >= VFR_DISTANCE ? c : 0);
}

typedef enum { ANY, ASSERTED, DENIED } shape; /* The last two keep to the polynomial path. */

static inline bool suits(int32_t op, shape wanted) {
    if (wanted == ANY || op == VFR_BEFORE || op == VFR_AFTER || op == VFR_NOT) return true;
    if (wanted == DENIED) return op == VFR_OR || op == VFR_IMPLIES;
    return op == VFR_POSITION || op == VFR_WITHIN || op == VFR_TYPE_BEFORE || op == VFR_AND;
}

static inline void draw_tree(sample *s, shape wanted, int depth) {
    int32_t op;
    do op = below(depth ? VFR_IMPLIES + 1 : VFR_NOT);
    while (!suits(op, wanted) || (op == VFR_TYPE_BEFORE && !s->problem.type_count));
    if (op < VFR_NOT) {
        draw_relation(s, op);
        return;
    }
    int32_t operands = op == VFR_NOT ? 1 : op >= VFR_XOR ? 2 : 1 + below(3);
    add_node(s, op, operands, 0, 0);
    shape opposite = wanted == ANY ? ANY : wanted == DENIED ? ASSERTED : DENIED;
    for (int32_t i = 0; i < operands; i++)
        draw_tree(s, op == VFR_NOT || (op == VFR_IMPLIES && i == 0) ? opposite : wanted, depth - 1);
}

static inline void add_constraint(sample *s, shape wanted, bool true_of_planted) {
    for (size_t root = s->problem.node_count;; s->problem.node_count = root) {
        draw_tree(s, wanted, below(4));
        size_t next = root;
        if (holds(&s->problem, s->position, &next) == true_of_planted) return;
    }
}

/* True constraints, and in half the problems a false one among them: near the edge, so that
 * problems with no order, one and several are all common. */
static inline void add_close_call(sample *s, shape wanted) {
    int32_t count = below(3 * (size_t)s->loose_count), false_one = below(2 * (size_t)count + 1);
    for (int32_t i = 0; i < count; i++) add_constraint(s, wanted, i != false_one);
}

#endif
