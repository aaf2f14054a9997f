/* Both ordering engines, their conflicts and the verifier, against brute force. */
#include "samples.h"

#ifndef EFFORT /* Build with -DEFFORT=20 for a long run. */
#define EFFORT 1
#endif

static const int32_t BOUNDARY_SIZES[] = {63, 64, 65, 127, 128, 129, 130, 200, 520};

static sample s;
static int32_t order[MOST_ENTITIES], other[MOST_ENTITIES];

static bool same(const int32_t *a, const int32_t *b) {
    return !memcmp(a, b, (size_t)s.problem.size * sizeof *a);
}

static void check_orders(vfr_report report) {
    if (report.solutions >= 1) CHECK(is_valid(&s.problem, order));
    if (report.solutions >= 1) CHECK(vfr_verify(&s.problem, order, NULL, 0, NULL) == VFR_OK);
    if (report.solutions == 2) CHECK(is_valid(&s.problem, other) && !same(order, other));
}

static vfr_engine check_solve(int expected) {
    vfr_status verdict = expected ? VFR_OK : VFR_UNSAT;
    vfr_report report;
    CHECK(vfr_solve(&s.problem, NULL, order, NULL, &report) == verdict);
    CHECK(report.solutions == (expected > 0));
    check_orders(report);
    CHECK(vfr_solve(&s.problem, NULL, order, other, &report) == verdict);
    CHECK(report.solutions == expected);
    check_orders(report);
    return report.engine;
}

/* Adds a constraint that is always true, but takes the problem off the polynomial path. */
static void force_search(void) {
    add_node(&s, VFR_NOT, 1, 0, 0);
    add_node(&s, VFR_NEXT, 0, 0, 0);
}

static int check_against_brute_force(shape wanted) {
    add_close_call(&s, wanted);
    int expected = brute_force(&s, NULL);
    vfr_engine engine = check_solve(expected);
    if (wanted == ASSERTED) {
        CHECK(engine == VFR_ENGINE_PRECEDENCE);
        force_search();
        CHECK(check_solve(expected) == VFR_ENGINE_SEARCH);
    }
    return expected;
}

static bool has_every_verdict(const int *verdicts, int samples) {
    return verdicts[0] > samples / 10 && verdicts[1] > samples / 10 && verdicts[2] > samples / 10;
}

static void test_small_problems(shape wanted) {
    int verdicts[3] = {0}, samples = 3000 * EFFORT;
    for (int i = 0; i < samples; i++) {
        reseed((uint64_t)i);
        start(&s, 1 + below(i % 16 ? 6 : 7));
        verdicts[check_against_brute_force(wanted)]++;
    }
    CHECK(has_every_verdict(verdicts, samples));
}

/* The loose positions lie either side of a word boundary, side by side or far apart. */
static void test_small_problems_inside_large_ones(shape wanted) {
    static const int32_t steps[] = {1, 1, 1, 2, 21, 63, 64, 65};
    int verdicts[3] = {0}, samples = 200 * EFFORT;
    for (int i = 0; i < samples; i++) {
        reseed((uint64_t)i);
        int32_t size = BOUNDARY_SIZES[below(COUNT(BOUNDARY_SIZES) - (i % 8 != 0))];
        int32_t count = 3 + below(4), step = steps[below(COUNT(steps))];
        if ((count - 1) * step >= size) step = 1;
        int32_t span = (count - 1) * step, boundary = 64 * (1 + below((size_t)size / 63));
        int32_t first = boundary - 1 - below((size_t)span);
        if (first + span >= size) first = size - 1 - span;
        start_pinned(&s, size, count, first < 0 ? 0 : first, step);
        verdicts[check_against_brute_force(wanted)]++;
    }
    CHECK(has_every_verdict(verdicts, samples));
}

/* Too large for brute force, but there is an order, and a unique one must be the planted one. */
static void test_planted_problems(shape wanted) {
    vfr_limits limits = {.failures = 100};
    for (size_t k = 0; k < COUNT(BOUNDARY_SIZES); k++) {
        int32_t size = BOUNDARY_SIZES[k];
        int solved = 0;
        for (int i = 0; i < (size > 130 ? 2 : 4) * EFFORT; i++) {
            reseed((uint64_t)(1000 * i + size));
            start(&s, size);
            static const int32_t per_two_entities[] = {1, 12, 3, 6};
            for (int32_t left = size * per_two_entities[i % 4] / 2; left; left--)
                add_constraint(&s, wanted, true);
            vfr_report report;
            vfr_status status = vfr_solve(&s.problem, &limits, order, other, &report);
            CHECK(status == VFR_OK || (status == VFR_FAILURE_LIMIT && wanted == ANY));
            check_orders(report);
            if (status != VFR_OK) continue;
            CHECK(report.solutions == 2 || (report.solutions == 1 && same(order, s.planted)));
            solved++;
        }
        CHECK(solved > 0);
    }
}

/* Hard enough to restart. Each relation reads the same backwards, so the planted order and its
 * reverse are both valid, and there are enough clauses that few others are. */
static void test_restarts_lose_no_order(void) {
    static const int32_t symmetric[] = {VFR_BETWEEN, VFR_BETWEEN, VFR_ADJACENT};
    int restarted = 0, samples = 16 * EFFORT;
    for (int i = 0; i < samples; i++) {
        reseed((uint64_t)i);
        int32_t size = 12 + below(4);
        start(&s, size);
        for (int32_t left = 8 * size; left;) {
            size_t root = s.problem.node_count, next = root;
            add_node(&s, VFR_OR, 3, 0, 0);
            for (int k = 0; k < 3; k++)
                add_node(&s, symmetric[below(COUNT(symmetric))], draw_entity(&s), draw_entity(&s),
                         draw_entity(&s));
            if (holds(&s.problem, s.position, &next)) left--;
            else s.problem.node_count = root;
        }
        vfr_report report;
        CHECK(vfr_solve(&s.problem, NULL, order, other, &report) == VFR_OK);
        CHECK(report.solutions == 2);
        check_orders(report);
        restarted += report.failures > 32; /* The first restart comes at 16. */
    }
    CHECK(restarted > samples / 4);
}

static void test_conflicts(void) {
    static uint8_t blamed[MOST_NODES];
    int minimal_count = 0, samples = 3000 * EFFORT;
    for (int i = 0; i < samples; i++) {
        reseed((uint64_t)i);
        start(&s, 1 + below(6));
        if (i % 2) add_close_call(&s, ASSERTED);
        else /* Only for these is a conflict promised to be minimal. */
            for (int32_t left = below(9); left; left--) draw_relation(&s, below(VFR_POSITION + 1));
        int minimal;
        vfr_status status = vfr_conflict(&s.problem, NULL, blamed, &minimal);
        CHECK(status == (brute_force(&s, NULL) ? VFR_OK : VFR_UNSAT));
        if (status != VFR_UNSAT) continue;
        CHECK(brute_force(&s, blamed) == 0);
        CHECK(minimal || i % 2);
        minimal_count += minimal;
        for (size_t dropped = 0; minimal && dropped < s.problem.node_count; dropped++) {
            if (!blamed[dropped]) continue;
            blamed[dropped] = 0;
            CHECK(brute_force(&s, blamed) > 0);
            blamed[dropped] = 1;
        }
    }
    CHECK(minimal_count > samples / 10);
}

static void test_the_verifier_lists_what_is_broken(void) {
    enum { CONSTRAINTS = 12 };
    for (int i = 0; i < 1000 * EFFORT; i++) {
        reseed((uint64_t)i);
        start(&s, i % 20 ? 1 + below(9) : 240 + below(20)); /* Either side of its stack buffer. */
        size_t expected[CONSTRAINTS], expected_count = 0;
        for (size_t number = 0; number < CONSTRAINTS; number++) {
            bool is_true = below(6);
            add_constraint(&s, ANY, is_true);
            if (!is_true) expected[expected_count++] = number;
        }
        size_t broken[CONSTRAINTS], count, capacity = (size_t)below(5);
        memset(broken, -1, sizeof broken);
        vfr_status status = vfr_verify(&s.problem, s.planted, broken, capacity, &count);
        CHECK(status == (expected_count ? VFR_UNSAT : VFR_OK) && count == expected_count);
        for (size_t k = 0; k < CONSTRAINTS; k++)
            CHECK(broken[k] == (k < capacity && k < expected_count ? expected[k] : SIZE_MAX));
    }
}

/* Small problems may take a path of their own, so the sizes vary widely within one call. */
static void test_many_problems_in_one_call(void) {
    enum { PROBLEMS = 600, WIDTH = 70 };
    static vfr_node nodes[PROBLEMS * 200];
    static int32_t sizes[PROBLEMS], orders[PROBLEMS][WIDTH];
    static int64_t starts[PROBLEMS + 1];
    static uint8_t expected[PROBLEMS], solutions[PROBLEMS];
    for (int round = 0; round < 2 * EFFORT; round++) {
        for (int i = 0; i < PROBLEMS; i++) {
            reseed((uint64_t)(round * PROBLEMS + i));
            int32_t count = 1 + below(6), pins = below(2) ? 0 : below(i % 4 ? 13 : WIDTH - 5);
            start_pinned(&s, count + pins, count, below((size_t)pins + 1), 1);
            s.problem.type_count = 0;
            if (i % 3) add_close_call(&s, i % 3 == 1 ? ANY : ASSERTED);
            else
                for (int32_t left = below(6); left; left--)
                    draw_relation(&s, below(4) ? VFR_BEFORE : VFR_POSITION);
            expected[i] = (uint8_t)brute_force(&s, NULL);
            sizes[i] = s.problem.size;
            memcpy(nodes + starts[i], s.nodes, s.problem.node_count * sizeof *nodes);
            starts[i + 1] = starts[i] + (int64_t)s.problem.node_count;
        }
        memset(orders, 0, sizeof orders);
        CHECK(vfr_solve_many(PROBLEMS, sizes, starts, nodes, NULL, *orders, WIDTH, solutions) ==
              VFR_OK);
        for (int i = 0; i < PROBLEMS; i++) {
            seed = (uint64_t)(round * PROBLEMS + i);
            vfr_problem problem = {.size = sizes[i],
                                   .nodes = nodes + starts[i],
                                   .node_count = (size_t)(starts[i + 1] - starts[i])};
            CHECK(solutions[i] == expected[i]);
            if (expected[i]) CHECK(is_valid(&problem, orders[i]));
            for (int k = expected[i] ? sizes[i] : 0; k < WIDTH; k++) CHECK(orders[i][k] == -1);
        }
    }
}

int main(void) {
    for (shape wanted = ANY; wanted <= ASSERTED; wanted++) {
        test_small_problems(wanted);
        test_small_problems_inside_large_ones(wanted);
        test_planted_problems(wanted);
    }
    test_restarts_lose_no_order();
    test_conflicts();
    test_the_verifier_lists_what_is_broken();
    test_many_problems_in_one_call();
    return exit_status();
}
