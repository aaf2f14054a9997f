/* Counts, numbered orders and possible positions, against the verifier on every permutation. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vfr.h"

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { MOST = 6, MOST_ORDERS = 720, MOST_NODES = 256 };

static int32_t draw(int32_t bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (int32_t)(state >> 33) % bound;
}

/* Uses the operations up to `last`. */
static vfr_node *draw_constraint(vfr_node *node, int32_t size, int32_t last) {
    int32_t op = draw(last + 1);
    *node = (vfr_node){op, draw(size), draw(size), draw(size)};
    if (op == VFR_POSITION || op == VFR_WITHIN) node->b++;
    if (op == VFR_DISTANCE || op == VFR_WITHIN) node->c++;
    if (op == VFR_OFFSET) node->c -= size / 2;
    if (op == VFR_TYPE_BEFORE) node->a %= 2, node->b %= 2;
    if (op < VFR_NOT) return node + 1;
    node->a = op == VFR_NOT ? 1 : 2;
    for (int32_t operands = node++->a; operands; operands--)
        node = draw_constraint(node, size, last == VFR_IMPLIES ? VFR_OR : VFR_OFFSET);
    return node;
}

static uint64_t brute_force(const vfr_problem *problem, int32_t *order, int32_t placed,
                            uint8_t *possible) {
    if (placed == problem->size) {
        if (vfr_verify(problem, order, NULL, 0, NULL) != VFR_OK) return 0;
        for (int32_t i = 0; i < placed; i++) possible[order[i]] |= (uint8_t)(1 << i);
        return 1;
    }
    uint64_t total = 0;
    for (int32_t i = placed, first = order[placed]; i < problem->size; i++) {
        order[placed] = order[i], order[i] = first;
        total += brute_force(problem, order, placed + 1, possible);
        order[i] = order[placed], order[placed] = first;
    }
    return total;
}

static void check_problem(const vfr_problem *problem) {
    static int32_t orders[MOST_ORDERS][MOST];
    int32_t order[MOST] = {0, 1, 2, 3, 4, 5};
    uint8_t expected[MOST] = {0}, possible[MOST] = {0};
    uint64_t total = brute_force(problem, order, 0, expected);
    vfr_counter *counter;
    size_t limbs;
    CHECK(vfr_counter_new(problem, problem->size, NULL, &counter) == VFR_OK);
    CHECK(*vfr_counter_total(counter, &limbs) == total && limbs == 1);
    for (uint64_t rank = 0; rank < total; rank++) {
        CHECK(vfr_counter_order(counter, &(uint64_t){rank}, orders[rank]) == VFR_OK);
        CHECK(vfr_verify(problem, orders[rank], NULL, 0, NULL) == VFR_OK);
        for (uint64_t other = 0; other < rank; other++)
            CHECK(memcmp(orders[rank], orders[other], (size_t)problem->size * sizeof *order));
    }
    CHECK(vfr_counter_order(counter, &(uint64_t){total}, order) == VFR_INVALID);
    vfr_counter_free(counter);

    vfr_report report;
    vfr_status solved = vfr_solve(problem, NULL, order, NULL, &report);
    int searched = report.engine == VFR_ENGINE_SEARCH;
    CHECK(vfr_positions(problem, NULL, possible) == (searched ? VFR_INVALID : solved));
    CHECK(searched || !memcmp(possible, expected, sizeof possible));
}

static void test_random_problems(void) {
    const int32_t kinds[] = {VFR_BEFORE, VFR_TYPE_BEFORE, VFR_WITHIN, VFR_IMPLIES};
    for (int round = 0; round < 1200; round++) {
        vfr_node nodes[MOST_NODES], *end = nodes;
        int32_t size = 1 + draw(MOST), starts[] = {0, 1, 3};
        int32_t members[] = {draw(size), draw(size), draw(size)};
        for (int count = draw(5); count; count--)
            end = draw_constraint(end, size, kinds[round % 4]);
        check_problem(&(vfr_problem){size, nodes, (size_t)(end - nodes), starts, members, 2, 0});
    }
}

/* The two methods must agree, limb for limb, and fail cleanly at any budget. */
static void test_long_counts(int32_t size) {
    vfr_node nodes[3 * MOST_NODES];
    size_t count = 0, limbs;
    for (int32_t i = 0; i + 3 < size; i++) {
        nodes[count++] = (vfr_node){VFR_BEFORE, i, i + 3, 0};
        if (i + 20 < size) nodes[count++] = (vfr_node){VFR_BEFORE, i, i + 13 + draw(8), 0};
    }
    nodes[count] = (vfr_node){VFR_WITHIN, 0, 1, size};
    vfr_problem poset = {.size = size, .nodes = nodes, .node_count = count}, windowed = poset;
    windowed.node_count++;
    vfr_counter *counters[2];
    for (int i = 0; i < 2; i++) {
        vfr_limits limits = {.memory_bytes = 1};
        vfr_status status;
        while ((status = vfr_counter_new(i ? &windowed : &poset, size, &limits, &counters[i]))) {
            CHECK(status == VFR_MEMORY_LIMIT && !counters[i]);
            limits.memory_bytes += 1 + limits.memory_bytes / 2;
        }
    }
    const uint64_t *total = vfr_counter_total(counters[0], &limbs);
    CHECK(total[1]);
    CHECK(!memcmp(total, vfr_counter_total(counters[1], &limbs), limbs * sizeof *total));
    vfr_counter_free(counters[0]);
    vfr_counter_free(counters[1]);
}

static void test_unnamed_entities(void) {
    vfr_node node = {VFR_ADJACENT, 0, 1, 0};
    vfr_problem problem = {.size = 100, .nodes = &node, .node_count = 1};
    vfr_counter *counter;
    size_t limbs;
    CHECK(vfr_counter_new(&problem, 1, NULL, &counter) == VFR_INVALID);
    CHECK(vfr_counter_new(&problem, 2, NULL, &counter) == VFR_OK);
    CHECK(*vfr_counter_total(counter, &limbs) == 2 * 99);
    vfr_counter_free(counter);
}

int main(void) {
    test_random_problems();
    test_long_counts(64);
    test_long_counts(130);
    test_unnamed_entities();
    return 0;
}
