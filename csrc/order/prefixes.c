/* The states of any problem: the entities left, and what each constraint must remember of those
 * placed. A decided constraint forgets why, which lets different beginnings share a state. */
#include <stdlib.h>
#include <string.h>

#include "counter.h"

/* A node's memory. Past HOLDS, it is the steps until a gap must close. */
typedef uint16_t cell;
enum { OPEN = 0, FAILS = 1, HOLDS = 2, LONGEST_GAP = UINT16_MAX - HOLDS };

/* Plain precedences and windows only restrict the moves. The other nodes have a cell each. */
typedef struct {
    vfr_problem problem; /* Its nodes are those with cells. */
    word *earlier;
    int32_t *low, *high, *ends;
    cell *cells;
} rules;

typedef struct {
    const rules *rules;
    const word *left; /* after the move */
    int entity, position;
} placement;

static cell verdict(bool holds) { return holds ? HOLDS : FAILS; }
static bool is_decided(cell memory) { return memory == FAILS || memory == HOLDS; }

/* The positions that a node puts between its two entities, if it is a gap. */
static int64_t gap_of(const vfr_node *node) {
    if (node->op == VFR_DISTANCE || node->op == VFR_OFFSET) return llabs(node->c);
    return node->op != VFR_SAME;
}

static cell advance_gap(const placement *step, const vfr_node *node, cell memory) {
    bool involved = step->entity == node->a || step->entity == node->b;
    if (memory == HOLDS + 1) return verdict(involved);
    if (memory != OPEN) return involved ? FAILS : memory - 1;
    int64_t gap = gap_of(node);
    if (gap == 0) return verdict(node->a == node->b);
    if (node->a == node->b || gap > step->rules->problem.size - step->position) return FAILS;
    if (node->op == VFR_NEXT && step->entity == node->b) return FAILS;
    if (node->op == VFR_OFFSET && step->entity == (node->c > 0 ? node->b : node->a)) return FAILS;
    return involved ? (cell)(HOLDS + gap) : OPEN;
}

static cell advance_window(const placement *step, int entity, int low, int high) {
    if (step->entity == entity) return verdict(low <= step->position && step->position <= high);
    return step->position >= high ? FAILS : OPEN;
}

static cell advance_types(const placement *step, int first, int second) {
    const vfr_problem *problem = &step->rules->problem;
    for (int32_t i = 0; i < vfr_member_count(problem, second); i++)
        if (vfr_members(problem, second)[i] == step->entity) return FAILS;
    for (int32_t i = 0; i < vfr_member_count(problem, first); i++)
        if (has_bit(step->left, vfr_members(problem, first)[i])) return OPEN;
    return HOLDS;
}

static cell advance_leaf(const placement *step, const vfr_node *node, cell memory) {
    int entity = step->entity, a = node->a, b = node->b, c = node->c;
    switch (node->op) {
    case VFR_BEFORE: return entity == b ? FAILS : entity == a ? HOLDS : OPEN;
    case VFR_AFTER: return entity == a ? FAILS : entity == b ? HOLDS : OPEN;
    case VFR_POSITION: return advance_window(step, a, b, b);
    case VFR_WITHIN: return advance_window(step, a, b, c);
    case VFR_TYPE_BEFORE: return advance_types(step, a, b);
    case VFR_BETWEEN: {
        int ends_left = has_bit(step->left, a) + has_bit(step->left, c);
        if (entity == b) return verdict(a != b && c != b && ends_left == 1);
        return ends_left ? OPEN : FAILS;
    }
    default: return advance_gap(step, node, memory);
    }
}

/* Recursion is bounded by VFR_MAX_NESTING. */
static cell advance(const placement *step, int32_t index) {
    const vfr_node *node = &step->rules->problem.nodes[index];
    const int32_t *ends = step->rules->ends;
    cell *cells = step->rules->cells, result;
    if (is_decided(cells[index])) return cells[index];
    if (!vfr_is_connective(node)) return cells[index] = advance_leaf(step, node, cells[index]);

    int holding = 0, failing = 0;
    for (int32_t operand = index + 1; operand < ends[index]; operand = ends[operand]) {
        cell memory = advance(step, operand);
        bool flipped = operand == index + 1 && (node->op == VFR_NOT || node->op == VFR_IMPLIES);
        holding += memory == (flipped ? FAILS : HOLDS);
        failing += memory == (flipped ? HOLDS : FAILS);
    }
    if (node->op == VFR_XOR) result = holding + failing < 2 ? OPEN : verdict(holding == 1);
    else if (node->op == VFR_AND) result = failing ? FAILS : holding == node->a ? HOLDS : OPEN;
    else result = holding ? HOLDS : failing == node->a ? FAILS : OPEN;
    if (result != OPEN) memset(cells + index, 0, (size_t)(ends[index] - index) * sizeof *cells);
    return cells[index] = result;
}

static int weigh(vfr_counter *counter, const word *key, int left, int move) {
    const rules *known = counter->data;
    int words = counter->words, key_words = counter->key_words;
    size_t cell_bytes = (size_t)(key_words - words) * sizeof(word);
    memcpy(counter->next, key, (size_t)words * sizeof(word));
    memcpy(known->cells, key + words, cell_bytes);
    if (move < counter->named) counter->next[move >> 6] ^= bit(move);

    placement step = {known, counter->next, move, counter->size - left + 1};
    counter->term.length = 0;
    for (int32_t index = 0; (size_t)index < known->problem.node_count; index = known->ends[index])
        if (advance(&step, index) == FAILS) return 0;
    memcpy(counter->next + words, known->cells, cell_bytes);

    vfr_natural value = {&(word){1}, 1};
    if (left > 1 && !vfr_recall(&counter->layers[left - 1], counter->next, key_words, &value)) {
        memcpy(counter->missing, counter->next, (size_t)key_words * sizeof(word));
        return left - 1;
    }
    vfr_assign(&counter->term, value);
    return 0;
}

static void list_moves(const vfr_counter *counter, const word *key, int left, word *moves) {
    const rules *known = counter->data;
    int words = counter->words, position = counter->size - left + 1;
    int named_left = 0, due_count = 0, due = 0;
    memset(moves, 0, (size_t)words * sizeof(word));
    for (int entity = 0; entity < counter->named; entity++) {
        if (!has_bit(key, entity)) continue;
        named_left++;
        bool ready = known->low[entity] <= position && position <= known->high[entity];
        for (int w = 0; ready && w < words; w++)
            ready = !(known->earlier[entity * words + w] & key[w]);
        if (ready) add_bit(moves, entity);
        if (known->high[entity] <= position) due_count++, due = entity;
    }
    if (named_left < left) add_bit(moves, counter->named);
    for (int w = 0; due_count && w < words; w++)
        moves[w] &= due_count == 1 && w == due >> 6 ? bit(due) : 0;
}

/* False if the constraint needs cells. */
static bool restrict_moves(rules *known, const vfr_node *node, int words) {
    if (node->op == VFR_BEFORE) add_bit(known->earlier + node->b * words, node->a);
    if (node->op != VFR_POSITION && node->op != VFR_WITHIN) return node->op == VFR_BEFORE;
    int32_t high = node->op == VFR_POSITION ? node->b : node->c;
    if (node->b > known->low[node->a]) known->low[node->a] = node->b;
    if (high < known->high[node->a]) known->high[node->a] = high;
    return true;
}

static int32_t *copy_of(vfr_counter *counter, const int32_t *items, size_t count) {
    int32_t *copy = vfr_counter_take(counter, count, sizeof *copy);
    return copy ? memcpy(copy, items, count * sizeof *copy) : NULL;
}

static vfr_status open_rules(vfr_counter *counter, const vfr_problem *problem, vfr_watch *watch) {
    size_t named = (size_t)counter->named, total = problem->node_count, kept = 0, members = 0;
    rules *known = counter->data = vfr_counter_take(counter, 1, sizeof *known);
    vfr_node *nodes = vfr_counter_take(counter, total, sizeof *nodes);
    if (!known || !nodes) return counter->shortage;
    known->problem = *problem;
    known->earlier = vfr_counter_take(counter, named * (size_t)counter->words, sizeof(word));
    known->low = vfr_counter_take(counter, named, sizeof(int32_t));
    known->high = vfr_counter_take(counter, named, sizeof(int32_t));
    known->ends = vfr_counter_take(counter, total, sizeof(int32_t));
    known->cells = vfr_counter_take(counter, total + sizeof(word) / sizeof(cell), sizeof(cell));
    if (problem->type_count) {
        size_t types = (size_t)problem->type_count;
        members = (size_t)problem->type_starts[types];
        known->problem.type_starts = copy_of(counter, problem->type_starts, types + 1);
        known->problem.type_members = copy_of(counter, problem->type_members, members);
    }
    if (counter->shortage != VFR_OK) return counter->shortage;

    for (size_t entity = 0; entity < named; entity++) known->high[entity] = problem->size;
    for (size_t next = 0; next < total;) {
        size_t end = (size_t)(vfr_skip(problem->nodes + next) - problem->nodes);
        if (restrict_moves(known, problem->nodes + next, counter->words)) next = end;
        while (next < end) nodes[kept++] = problem->nodes[next++];
    }
    for (size_t i = 0; i < kept; i++) {
        if (gap_of(nodes + i) > LONGEST_GAP && gap_of(nodes + i) < problem->size)
            return VFR_SIZE_LIMIT;
        known->ends[i] = (int32_t)(vfr_skip(nodes + i) - nodes);
    }
    known->problem.nodes = nodes;
    known->problem.node_count = kept;
    counter->key_words = counter->words + (int)((kept * sizeof(cell) + 7) / sizeof(word));
    counter->move_cost = (int64_t)(8 + kept + named + members);
    return vfr_watch_spend(watch, (int64_t)total);
}

const vfr_method vfr_prefixes = {open_rules, list_moves, weigh, NULL};
