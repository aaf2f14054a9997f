/* Counts and numbers the solutions of a grid, as a product of independent choices.
 *
 * Groups that constraints link form a part, and search lists the ways to place each part's
 * mentioned entities. The others then fill the gaps of their group in any order. */
#include <string.h>

#include "counter.h"
#include "search.h"
#include "solve.h"

/* Chunk k of a list holds 2^k rows, so a row never moves. */
enum { CHUNKS = 32 };

typedef struct {
    int32_t *entities, count; /* the mentioned ones */
    uint32_t ways;
    uint16_t *chunks[CHUNKS]; /* A row has the cell of the order for each of those. */
} part;

struct vfr_grid_table {
    int32_t size, width, part_count;
    part *parts;
    bool *mentioned;
};

/* ---- Finding the parts ---- */

typedef struct {
    vfr_grid_table *table;
    const vfr_problem *problem;
    int32_t *leaders; /* A union-find forest of the groups. */
    int32_t linked;   /* A group of the constraint being read, or -1. */
} linker;

static int32_t leader_of(int32_t *leaders, int32_t group) {
    while (leaders[group] != group) group = leaders[group] = leaders[leaders[group]];
    return group;
}

static void mention(linker *links, int32_t entity) {
    links->table->mentioned[entity] = true;
    int32_t leader = leader_of(links->leaders, entity / links->table->width);
    if (links->linked < 0) links->linked = leader;
    links->leaders[leader] = links->linked;
}

static void mention_type(linker *links, int32_t type) {
    for (int32_t i = 0; i < vfr_member_count(links->problem, type); i++)
        mention(links, vfr_members(links->problem, type)[i]);
}

/* Joins the groups of the constraint from `node` up to `end`, and returns their leader. */
static int32_t link_constraint(linker *links, const vfr_node *node, const vfr_node *end) {
    for (links->linked = -1; node < end; node++) {
        if (node->op == VFR_TYPE_BEFORE) {
            mention_type(links, node->a);
            mention_type(links, node->b);
        } else if (!vfr_is_connective(node)) {
            mention(links, node->a);
            if (node->op != VFR_POSITION && node->op != VFR_WITHIN) mention(links, node->b);
            if (node->op == VFR_BETWEEN) mention(links, node->c);
        }
    }
    return links->linked;
}

/* Writes the constraints of the groups that `leader` leads, and returns how many nodes. More are
 * added to leave one order for the part's unmentioned entities, and one for every other group. */
static size_t nodes_of_part(linker *links, int32_t leader, part *listed, vfr_node *nodes) {
    const vfr_problem *problem = links->problem;
    int32_t width = links->table->width;
    size_t count = 0;
    for (size_t next = 0; next < problem->node_count;) {
        const vfr_node *root = problem->nodes + next, *end = vfr_skip(root);
        next = (size_t)(end - problem->nodes);
        if (link_constraint(links, root, end) == leader)
            while (root < end) nodes[count++] = *root++;
    }
    for (int32_t entity = 0, previous = -1; entity < problem->size; entity++) {
        if (entity % width == 0) previous = -1;
        if (leader_of(links->leaders, entity / width) != leader) {
            nodes[count++] = (vfr_node){VFR_POSITION, entity, entity % width + 1, 0};
        } else if (links->table->mentioned[entity]) {
            listed->entities[listed->count++] = entity;
        } else {
            if (previous >= 0) nodes[count++] = (vfr_node){VFR_BEFORE, previous, entity, 0};
            previous = entity;
        }
    }
    return count;
}

/* ---- Listing a part ---- */

static uint16_t *row_of(const part *listed, uint32_t way) {
    int chunk = highest_bit((word)way + 1);
    return listed->chunks[chunk] + ((word)way + 1 - bit(chunk)) * (size_t)listed->count;
}

static vfr_status add_way(vfr_counter *counter, part *listed, const vfr_state *solved) {
    if (listed->ways == UINT32_MAX) return VFR_MEMORY_LIMIT;
    int chunk = highest_bit((word)listed->ways + 1);
    if (!listed->chunks[chunk]) {
        size_t row_bytes = (size_t)listed->count * sizeof(uint16_t);
        listed->chunks[chunk] = vfr_counter_take(counter, (size_t)bit(chunk), row_bytes);
        if (!listed->chunks[chunk]) return counter->shortage;
    }
    uint16_t *row = row_of(listed, listed->ways++);
    for (int32_t i = 0; i < listed->count; i++)
        row[i] = (uint16_t)solved->bounds[listed->entities[i]].low;
    return VFR_OK;
}

static vfr_status list_ways(vfr_counter *counter, const vfr_problem *problem, vfr_watch *watch,
                            part *listed, int32_t *order) {
    vfr_shape shape;
    vfr_search search;
    vfr_status status = vfr_inspect(problem, &shape);
    if (status == VFR_OK) status = vfr_search_open(&search, problem, &shape, watch);
    if (status != VFR_OK) return status;
    while (status == VFR_OK && (status = vfr_search_next(&search, order)) == VFR_OK) {
        search.restarting = false;
        status = add_way(counter, listed, &search.state);
    }
    vfr_search_close(&search);
    return status == VFR_UNSAT ? VFR_OK : status;
}

/* ---- Counting and numbering ---- */

static vfr_status list_parts(vfr_counter *counter, const vfr_problem *problem, vfr_watch *watch) {
    vfr_grid_table *table = counter->grid;
    size_t size = (size_t)problem->size, groups = (size_t)problem->group_count;
    linker links = {table, problem, vfr_counter_take(counter, groups, sizeof(int32_t)), -1};
    vfr_node *nodes = vfr_counter_take(counter, problem->node_count + size, sizeof *nodes);
    int32_t *entities = vfr_counter_take(counter, size, sizeof *entities);
    int32_t *order = vfr_counter_take(counter, size, sizeof *order);
    if (counter->shortage != VFR_OK) return counter->shortage;

    /* With no solution at all, listing a large part first would be wasted. */
    vfr_report report;
    vfr_status status = vfr_solve_watched(problem, watch, order, NULL, &report);
    if (status != VFR_OK) return status;

    for (int32_t group = 0; group < problem->group_count; group++) links.leaders[group] = group;
    for (size_t next = 0; next < problem->node_count;) {
        const vfr_node *root = problem->nodes + next, *end = vfr_skip(root);
        link_constraint(&links, root, end);
        next = (size_t)(end - problem->nodes);
    }
    for (int32_t group = 0; group < problem->group_count && status == VFR_OK; group++) {
        if (links.leaders[group] != group) continue;
        part *listed = &table->parts[table->part_count];
        listed->entities = entities;
        vfr_problem alone = *problem;
        alone.nodes = nodes;
        alone.node_count = nodes_of_part(&links, group, listed, nodes);
        status = vfr_watch_spend(watch, (int64_t)(problem->node_count + size));
        if (status != VFR_OK || !listed->count) continue;
        entities += listed->count;
        table->part_count++;
        status = list_ways(counter, &alone, watch, listed, order);
    }
    return status;
}

vfr_status vfr_count_grids(vfr_counter *counter, const vfr_problem *problem, vfr_watch *watch) {
    int32_t size = problem->size, width = vfr_width(problem);
    /* The count is at most `width` to the power of `size`. */
    counter->limbs = size * (highest_bit((word)width) + 1) / 64 + 1;
    counter->total = vfr_counter_take(counter, (size_t)counter->limbs, sizeof(word));
    vfr_grid_table *table = counter->grid = vfr_counter_take(counter, 1, sizeof *table);
    if (counter->shortage != VFR_OK) return counter->shortage;
    table->size = size;
    table->width = width;
    table->parts = vfr_counter_take(counter, (size_t)problem->group_count, sizeof(part));
    table->mentioned = vfr_counter_take(counter, (size_t)size, sizeof(bool));
    vfr_status status = list_parts(counter, problem, watch);
    if (status != VFR_OK) return status == VFR_UNSAT ? VFR_OK : status;

    vfr_natural total = {counter->total, 1};
    total.limbs[0] = 1;
    for (int32_t i = 0; i < table->part_count; i++) vfr_scale(&total, table->parts[i].ways);
    for (int32_t entity = 0, unmentioned = 0; entity < size; entity++) {
        if (entity % width == 0) unmentioned = 0;
        if (!table->mentioned[entity]) vfr_scale(&total, (word)++unmentioned);
    }
    return VFR_OK;
}

/* Each digit of the rank picks one of the empty cells, of which a group has ever fewer. */
static void fill_group(const vfr_grid_table *table, int32_t first, vfr_natural *rank,
                       int32_t *order) {
    uint32_t empty = 0;
    for (int32_t cell = first; cell < first + table->width; cell++) empty += order[cell] < 0;
    for (int32_t entity = first; empty; entity++) {
        if (table->mentioned[entity]) continue;
        int32_t cell = first;
        for (uint32_t skipped = vfr_divide(rank, empty--); order[cell] >= 0 || skipped--;) cell++;
        order[cell] = entity;
    }
}

void vfr_grid_of_rank(const vfr_grid_table *table, vfr_natural *rank, int32_t *order) {
    memset(order, -1, (size_t)table->size * sizeof *order);
    for (const part *listed = table->parts; listed < table->parts + table->part_count; listed++) {
        const uint16_t *row = row_of(listed, vfr_divide(rank, listed->ways));
        for (int32_t i = 0; i < listed->count; i++) order[row[i]] = listed->entities[i];
    }
    for (int32_t first = 0; first < table->size; first += table->width)
        fill_group(table, first, rank, order);
}
