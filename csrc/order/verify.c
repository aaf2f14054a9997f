/* The verifier. It shares only vfr.h with the solvers, and so checks its own input again. */
#include <stdbool.h>
#include <stdlib.h>

#include "vfr.h"

enum { STACK_CELLS = 256 };

typedef struct {
    const vfr_problem *problem;
    int32_t width;                /* the number of positions */
    int32_t *position;            /* of each entity, from 1 */
    int32_t *earliest, *latest;   /* among the members of each type */
    size_t next;                  /* the node to read */
    bool ill_formed;
} checker;

static int32_t ranged(checker *check, int32_t value, int32_t low, int32_t high) {
    if (value >= low && value <= high) return value;
    check->ill_formed = true;
    return low;
}

static int32_t position_of(checker *check, int32_t entity) {
    return check->position[ranged(check, entity, 0, check->problem->size - 1)];
}

static bool type_precedes(checker *check, int32_t first, int32_t second) {
    ranged(check, first, 0, check->problem->type_count - 1);
    ranged(check, second, 0, check->problem->type_count - 1);
    return !check->ill_formed && check->latest[first] < check->earliest[second];
}

static inline bool relation_holds(checker *check, const vfr_node *node) {
    if (node->op == VFR_TYPE_BEFORE) return type_precedes(check, node->a, node->b);
    int32_t a = position_of(check, node->a);
    if (node->op == VFR_POSITION) return a == ranged(check, node->b, 1, check->width);
    if (node->op == VFR_WITHIN) {
        int32_t low = ranged(check, node->b, 1, check->width);
        int32_t high = ranged(check, node->c, 1, check->width);
        return low <= a && a <= high;
    }
    int32_t b = position_of(check, node->b);
    if (node->op == VFR_BEFORE) return a < b;
    if (node->op == VFR_AFTER) return a > b;
    if (node->op == VFR_NEXT) return b == a + 1;
    if (node->op == VFR_ADJACENT) return abs(a - b) == 1;
    if (node->op == VFR_DISTANCE) return abs(a - b) == ranged(check, node->c, 1, INT32_MAX);
    if (node->op == VFR_SAME) return a == b;
    if (node->op == VFR_OFFSET) return b - a == node->c;
    int32_t c = position_of(check, node->c);
    return (a < b && b < c) || (c < b && b < a);
}

static bool connective_holds(checker *check, const vfr_node *node, int depth);

static inline bool next_holds(checker *check, int depth) {
    if (check->next == check->problem->node_count) {
        check->ill_formed = true;
        return false;
    }
    const vfr_node *node = &check->problem->nodes[check->next++];
    ranged(check, node->op, VFR_BEFORE, VFR_IMPLIES);
    return node->op < VFR_NOT ? relation_holds(check, node) : connective_holds(check, node, depth);
}

static bool connective_holds(checker *check, const vfr_node *node, int depth) {
    int32_t fewest = node->op == VFR_XOR || node->op == VFR_IMPLIES ? 2 : 1;
    ranged(check, node->a, fewest, node->op == VFR_AND || node->op == VFR_OR ? INT32_MAX : fewest);
    ranged(check, depth, 0, VFR_MAX_NESTING - 1);
    int32_t held = 0;
    bool first = false, last = false;
    for (int32_t i = 0; i < node->a && !check->ill_formed; i++) {
        last = next_holds(check, depth + 1);
        if (i == 0) first = last;
        held += last;
    }
    switch (node->op) {
    case VFR_NOT: return held == 0;
    case VFR_AND: return held == node->a;
    case VFR_OR: return held > 0;
    case VFR_XOR: return held == 1;
    default: return !first || last;
    }
}

static bool place_entities(checker *check, const int32_t *order) {
    int32_t size = check->problem->size;
    for (int32_t entity = 0; entity < size; entity++) check->position[entity] = 0;
    uint32_t width = (uint32_t)check->width;
    int32_t *position = check->position;
    for (int32_t first = 0; first < size; first += (int32_t)width, order += width)
        for (uint32_t i = 0; i < width; i++) {
            if ((uint32_t)order[i] - (uint32_t)first >= width || position[order[i]]) return false;
            position[order[i]] = (int32_t)i + 1;
        }
    return true;
}

static bool place_types(checker *check) {
    const vfr_problem *problem = check->problem;
    if (problem->type_count && problem->type_starts[0] != 0) return false;
    for (int32_t type = 0; type < problem->type_count; type++) {
        int32_t start = problem->type_starts[type], end = problem->type_starts[type + 1];
        if (end <= start || end > problem->type_starts[problem->type_count]) return false;
        check->earliest[type] = problem->size;
        check->latest[type] = 1;
        for (int32_t i = start; i < end; i++) {
            int32_t position = position_of(check, problem->type_members[i]);
            if (position < check->earliest[type]) check->earliest[type] = position;
            if (position > check->latest[type]) check->latest[type] = position;
        }
    }
    return !check->ill_formed;
}

static bool has_its_arrays(const vfr_problem *problem) {
    if (problem->size < 1 || problem->size > VFR_MAX_ENTITIES || problem->type_count < 0)
        return false;
    if (problem->type_count && !(problem->type_starts && problem->type_members)) return false;
    return problem->nodes || !problem->node_count;
}

vfr_status vfr_verify(const vfr_problem *problem, const int32_t *order, size_t *broken,
                      size_t capacity, size_t *broken_count) {
    if (broken_count) *broken_count = 0;
    if (!problem || !order || (capacity && !broken) || !has_its_arrays(problem)) return VFR_INVALID;
    int32_t width = problem->size, groups = problem->group_count;
    if (groups != 0 && groups != 1) {
        if (groups < 0 || width % groups) return VFR_INVALID;
        width /= groups;
    }

    int32_t on_stack[STACK_CELLS];
    size_t cell_count = (size_t)problem->size + 2 * (size_t)problem->type_count;
    int32_t *cells = cell_count <= STACK_CELLS ? on_stack : calloc(cell_count, sizeof *cells);
    if (!cells) return VFR_NO_MEMORY;
    checker check = {.problem = problem,
                     .width = width,
                     .position = cells,
                     .earliest = cells + problem->size,
                     .latest = cells + problem->size + problem->type_count};
    check.ill_formed = !place_entities(&check, order) || !place_types(&check);

    size_t count = 0;
    for (size_t number = 0; check.next < problem->node_count && !check.ill_formed; number++) {
        if (next_holds(&check, 0)) continue;
        if (count < capacity) broken[count] = number;
        count++;
    }
    if (cells != on_stack) free(cells);
    if (check.ill_formed) return VFR_INVALID;
    if (broken_count) *broken_count = count;
    return count ? VFR_UNSAT : VFR_OK;
}
