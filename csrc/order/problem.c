#include "problem.h"

/* Keeps every count of edges and vertices within 32 bits. */
#define MAX_ITEMS (1 << 28)

static bool below(int32_t value, int32_t bound) { return (uint32_t)value < (uint32_t)bound; }

static bool is_position(const vfr_problem *problem, int32_t value) {
    return value >= 1 && value <= vfr_width(problem);
}

static inline bool well_formed(const vfr_problem *problem, const vfr_node *node) {
    int32_t size = problem->size;
    switch (node->op) {
    case VFR_BEFORE:
    case VFR_AFTER:
    case VFR_NEXT:
    case VFR_SAME:
    case VFR_OFFSET:
    case VFR_ADJACENT: return below(node->a, size) && below(node->b, size);
    case VFR_DISTANCE: return below(node->a, size) && below(node->b, size) && node->c >= 1;
    case VFR_BETWEEN: return below(node->a, size) && below(node->b, size) && below(node->c, size);
    case VFR_POSITION: return below(node->a, size) && is_position(problem, node->b);
    case VFR_WITHIN:
        return below(node->a, size) && is_position(problem, node->b) &&
               is_position(problem, node->c);
    case VFR_TYPE_BEFORE:
        return below(node->a, problem->type_count) && below(node->b, problem->type_count);
    case VFR_NOT: return node->a == 1;
    case VFR_AND:
    case VFR_OR: return node->a >= 1;
    case VFR_XOR:
    case VFR_IMPLIES: return node->a == 2;
    default: return false;
    }
}

/* Whether asserting (or denying) this node leaves no choice to be made. */
static bool is_conjunctive(const vfr_node *node, bool asserted) {
    switch (node->op) {
    case VFR_BEFORE:
    case VFR_AFTER:
    case VFR_NOT: return true;
    case VFR_POSITION:
    case VFR_WITHIN:
    case VFR_TYPE_BEFORE:
    case VFR_AND: return asserted;
    case VFR_OR:
    case VFR_IMPLIES: return !asserted;
    default: return false;
    }
}

/* Returns the node after the constraint, or NULL if it is ill-formed. */
static const vfr_node *inspect_constraint(const vfr_problem *problem, const vfr_node *node,
                                          bool asserted, int depth, bool *conjunctive) {
    if (node == problem->nodes + problem->node_count || !well_formed(problem, node)) return NULL;
    *conjunctive &= is_conjunctive(node, asserted);
    if (!vfr_is_connective(node)) return node + 1;
    if (depth == VFR_MAX_NESTING) return NULL;
    const vfr_node *operand = node + 1;
    for (int32_t i = 0; operand && i < node->a; i++) {
        bool flipped = node->op == VFR_NOT || (node->op == VFR_IMPLIES && i == 0);
        operand = inspect_constraint(problem, operand, asserted != flipped, depth + 1, conjunctive);
    }
    return operand;
}

static vfr_status inspect_types(const vfr_problem *problem) {
    if (problem->type_count == 0) return VFR_OK;
    if (problem->type_count < 0 || !problem->type_starts || !problem->type_members ||
        problem->type_starts[0] != 0)
        return VFR_INVALID;
    for (int32_t type = 0; type < problem->type_count; type++)
        if (problem->type_starts[type + 1] <= problem->type_starts[type]) return VFR_INVALID;
    int32_t members = problem->type_starts[problem->type_count];
    if (members > MAX_ITEMS) return VFR_SIZE_LIMIT;
    for (int32_t i = 0; i < members; i++)
        if (!below(problem->type_members[i], problem->size)) return VFR_INVALID;
    return VFR_OK;
}

vfr_status vfr_inspect(const vfr_problem *problem, vfr_shape *shape) {
    *shape = (vfr_shape){0};
    if (!problem || problem->size < 1 || (problem->node_count && !problem->nodes))
        return VFR_INVALID;
    int32_t groups = problem->group_count;
    if (groups < 0 || (groups > 1 && problem->size % groups)) return VFR_INVALID;
    if (problem->size > VFR_MAX_ENTITIES || problem->node_count > MAX_ITEMS) return VFR_SIZE_LIMIT;
    vfr_status status = inspect_types(problem);
    if (status != VFR_OK) return status;

    size_t count = 0;
    for (size_t next = 0; next < problem->node_count; count++) {
        const vfr_node *node = problem->nodes + next;
        if (node->op == VFR_BEFORE && well_formed(problem, node)) { /* By far the commonest. */
            next++;
            continue;
        }
        bool conjunctive = true;
        node = inspect_constraint(problem, node, true, 0, &conjunctive);
        if (!node) return VFR_INVALID;
        if (!conjunctive && !shape->needs_search) {
            shape->needs_search = true;
            shape->obstacle = count;
        }
        next = (size_t)(node - problem->nodes);
    }
    shape->constraint_count = count;
    shape->needs_search |= groups > 1;
    return VFR_OK;
}
