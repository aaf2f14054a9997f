/* What the ordering calls refuse, and each limit that stops them. */
#include "samples.h"

enum { LONG = 100000 };

static sample s;
static vfr_node chain_nodes[LONG];
static int32_t order[LONG], other[LONG];
static uint8_t blamed[LONG];
static int minimal;

static vfr_status solve(const vfr_problem *problem, vfr_limits limits) {
    return vfr_solve(problem, &limits, order, other, NULL);
}

/* As a batch of one. */
static vfr_status solve_many(const vfr_problem *problem, vfr_limits limits) {
    int64_t starts[] = {0, (int64_t)problem->node_count};
    uint8_t solutions;
    size_t width = problem->size > 0 ? (size_t)problem->size : 1;
    return vfr_solve_many(1, &problem->size, starts, problem->nodes, &limits, order, width,
                          &solutions);
}

static bool is_refused(const vfr_problem *problem) {
    static const int32_t identity[] = {0, 1, 2};
    return vfr_solve(problem, NULL, order, other, NULL) == VFR_INVALID &&
           vfr_conflict(problem, NULL, blamed, &minimal) == VFR_INVALID &&
           vfr_verify(problem, identity, NULL, 0, NULL) == VFR_INVALID &&
           (!problem || problem->type_count || solve_many(problem, (vfr_limits){0}) == VFR_INVALID);
}

static void test_ill_formed_nodes(void) {
    static const vfr_node bad[] = {
        {-1, 0, 1, 0},           {VFR_IMPLIES + 1, 1, 0, 0}, {VFR_BEFORE, -1, 0, 0},
        {VFR_BEFORE, 0, 3, 0},   {VFR_AFTER, 3, 0, 0},       {VFR_POSITION, 0, 0, 0},
        {VFR_POSITION, 0, 4, 0}, {VFR_POSITION, 3, 1, 0},    {VFR_TYPE_BEFORE, 0, 0, 0},
        {VFR_NEXT, 0, -1, 0},    {VFR_ADJACENT, 3, 0, 0},    {VFR_DISTANCE, 0, 1, 0},
        {VFR_BETWEEN, 0, 1, 3},  {VFR_WITHIN, 0, 0, 2},      {VFR_WITHIN, 0, 1, 4},
        {VFR_NOT, 2, 0, 0},      {VFR_AND, 0, 0, 0},         {VFR_OR, -1, 0, 0},
        {VFR_XOR, 1, 0, 0},      {VFR_IMPLIES, 1, 0, 0},     {VFR_OR, 3, 0, 0},
        {VFR_AND, INT32_MAX, 0, 0}, {VFR_BEFORE, INT32_MIN, INT32_MAX, 0},
    };
    vfr_node good = {VFR_BEFORE, 0, 1, 0}, impossible = {VFR_BEFORE, 0, 0, 0};
    vfr_node roots[] = {good, impossible, {VFR_NOT, 1, 0, 0}, {VFR_OR, 1, 0, 0}};
    for (seed = 0; seed < COUNT(bad); seed++)
        for (size_t i = 0; i < COUNT(roots); i++) {
            vfr_node nodes[] = {roots[i], bad[seed], good, good};
            CHECK(is_refused(&(vfr_problem){.size = 3, .nodes = nodes, .node_count = 4}));
        }
}

static void test_ill_formed_problems(void) {
    const int32_t members[] = {0, 3}, one[] = {0, 1}, two[] = {0, 2}, none[] = {0, 0};
    CHECK(is_refused(NULL));
    CHECK(is_refused(&(vfr_problem){.size = 0}));
    CHECK(is_refused(&(vfr_problem){.size = -1}));
    CHECK(is_refused(&(vfr_problem){.size = 3, .node_count = 1}));
    CHECK(!is_refused(&(vfr_problem){3, NULL, 0, one, members, 1, 0}));
    CHECK(is_refused(&(vfr_problem){3, NULL, 0, one, members, -1, 0}));
    CHECK(is_refused(&(vfr_problem){3, NULL, 0, NULL, members, 1, 0}));
    CHECK(is_refused(&(vfr_problem){3, NULL, 0, one, NULL, 1, 0}));
    CHECK(is_refused(&(vfr_problem){3, NULL, 0, two, members, 1, 0}));
    CHECK(is_refused(&(vfr_problem){3, NULL, 0, none, members, 1, 0}));
}

/* The last start is the number of members, so a larger one must not be followed. */
static void test_ill_formed_type_starts(void) {
    const int32_t members[] = {0, 1}, overshooting[] = {0, INT32_MAX, 2}, late[] = {1, 2};
    CHECK(is_refused(&(vfr_problem){3, NULL, 0, overshooting, members, 2, 0}));
    CHECK(is_refused(&(vfr_problem){3, NULL, 0, late, members, 1, 0}));
}

static void test_ill_formed_arguments(void) {
    vfr_problem problem = {.size = 3};
    CHECK(vfr_solve(&problem, NULL, NULL, NULL, NULL) == VFR_INVALID);
    CHECK(vfr_conflict(&problem, NULL, NULL, &minimal) == VFR_INVALID);
    CHECK(vfr_conflict(&problem, NULL, blamed, NULL) == VFR_INVALID);
    CHECK(vfr_verify(&problem, NULL, NULL, 0, NULL) == VFR_INVALID);
    CHECK(vfr_verify(&problem, (int32_t[]){0, 1, 2}, NULL, 1, NULL) == VFR_INVALID);
    CHECK(vfr_verify(&problem, (int32_t[]){0, 1, 1}, NULL, 0, NULL) == VFR_INVALID);
    CHECK(vfr_verify(&problem, (int32_t[]){0, 1, 3}, NULL, 0, NULL) == VFR_INVALID);
    CHECK(vfr_verify(&problem, (int32_t[]){0, -1, 2}, NULL, 0, NULL) == VFR_INVALID);

    vfr_node node = {VFR_NEXT, 0, 1, 0};
    problem = (vfr_problem){.size = 3, .nodes = &node, .node_count = 1};
    CHECK(vfr_conflict(&problem, NULL, blamed, &minimal) == VFR_INVALID);
    int32_t size = 3;
    int64_t rising[] = {0, 1}, falling[] = {1, 0};
    uint8_t solutions;
    CHECK(vfr_solve_many(1, &size, rising, &node, NULL, order, 3, &solutions) == VFR_OK);
    CHECK(vfr_solve_many(1, &size, rising, &node, NULL, order, 2, &solutions) == VFR_INVALID);
    CHECK(vfr_solve_many(1, &size, falling, &node, NULL, order, 3, &solutions) == VFR_INVALID);
}

static void test_the_nesting_limit(void) {
    for (int32_t depth = VFR_MAX_NESTING; depth <= VFR_MAX_NESTING + 1; depth++)
        for (int32_t op = VFR_NOT; op <= VFR_OR; op++) {
            start(&s, 3);
            s.problem.type_count = 0;
            for (int32_t i = 0; i < depth; i++) add_node(&s, op, 1, 0, 0);
            add_node(&s, VFR_BEFORE, 2, 0, 0);
            if (depth > VFR_MAX_NESTING) {
                CHECK(is_refused(&s.problem));
                continue;
            }
            CHECK(solve(&s.problem, (vfr_limits){0}) == VFR_OK && is_valid(&s.problem, order));
            CHECK(vfr_verify(&s.problem, order, NULL, 0, NULL) == VFR_OK);
        }
}

/* Each entity comes before the one numbered below it. */
static vfr_problem chain(int32_t size) {
    for (int32_t i = 0; i < size; i++)
        chain_nodes[i] = (vfr_node){VFR_BEFORE, (i + 1) % size, i, 0};
    return (vfr_problem){.size = size, .nodes = chain_nodes, .node_count = (size_t)size - 1};
}

static void test_a_long_chain_and_its_cycle(void) {
    vfr_problem problem = chain(LONG);
    vfr_report report;
    CHECK(vfr_solve(&problem, NULL, order, other, &report) == VFR_OK && report.solutions == 1);
    for (int32_t i = 0; i < LONG; i++) CHECK(order[i] == LONG - 1 - i);
    problem.node_count++;
    CHECK(solve(&problem, (vfr_limits){0}) == VFR_UNSAT);
    CHECK(vfr_conflict(&problem, NULL, blamed, &minimal) == VFR_UNSAT && minimal);
    CHECK(!memchr(blamed, 0, LONG));
}

static void test_the_size_limits(void) {
    CHECK(solve(&(vfr_problem){.size = VFR_MAX_ENTITIES + 1}, (vfr_limits){0}) == VFR_SIZE_LIMIT);

    /* Pins keep the search at the limit short; the gap spans every word. */
    enum { MOST = VFR_MAX_SEARCH_ENTITIES };
    for (int32_t i = 1; i < MOST - 1; i++) chain_nodes[i] = (vfr_node){VFR_POSITION, i, i + 1, 0};
    chain_nodes[0] = chain_nodes[1];
    chain_nodes[MOST - 1] = (vfr_node){VFR_DISTANCE, 0, MOST - 1, MOST - 1};
    vfr_problem problem = {.size = MOST, .nodes = chain_nodes, .node_count = MOST};
    vfr_report report;
    CHECK(vfr_solve(&problem, NULL, order, other, &report) == VFR_OK && report.solutions == 2);
    CHECK(vfr_verify(&problem, other, NULL, 0, NULL) == VFR_OK);
    problem.size++;
    CHECK(vfr_solve(&problem, NULL, order, other, &report) == VFR_SIZE_LIMIT);
    CHECK(report.engine == VFR_ENGINE_SEARCH && report.obstacle == MOST - 1);
    CHECK(solve_many(&problem, (vfr_limits){0}) == VFR_SIZE_LIMIT);
}

/* No order, and too many ways to find that out: of 41 entities, 22 may not be neighbours. */
static const vfr_problem *pigeonhole(void) {
    start(&s, 41);
    s.problem.type_count = 0;
    for (int32_t a = 0; a < 22; a++)
        for (int32_t b = 0; b < a; b++) {
            add_node(&s, VFR_NOT, 1, 0, 0);
            add_node(&s, VFR_ADJACENT, a, b, 0);
        }
    return &s.problem;
}

static int stop_at_second_call(void *calls) { return ++*(int *)calls >= 2; }

static void test_limits_stop_the_search(void) {
    const vfr_problem *hard = pigeonhole();
    vfr_report report;
    vfr_limits budget = {.failures = 50};
    CHECK(vfr_solve(hard, &budget, order, other, &report) == VFR_FAILURE_LIMIT);
    CHECK(report.failures == 50 && report.solutions == 0);
    vfr_status (*calls[])(const vfr_problem *, vfr_limits) = {solve, solve_many};
    for (seed = 0; seed < COUNT(calls); seed++) {
        CHECK(calls[seed](hard, (vfr_limits){.failures = 1}) == VFR_FAILURE_LIMIT);
        CHECK(calls[seed](hard, (vfr_limits){.seconds = 0.01}) == VFR_TIME_LIMIT);
        CHECK(calls[seed](hard, (vfr_limits){.memory_bytes = 1000}) == VFR_MEMORY_LIMIT);
        int polls = 0;
        vfr_limits limits = {.interrupted = stop_at_second_call, .context = &polls};
        CHECK(calls[seed](hard, limits) == VFR_INTERRUPTED && polls == 2);
    }
}

static void test_limits_stop_the_polynomial_path(void) {
    vfr_problem problem = chain(LONG);
    vfr_limits brief = {.seconds = 1e-9}, cramped = {.memory_bytes = LONG};
    CHECK(solve(&problem, brief) == VFR_TIME_LIMIT);
    CHECK(solve(&problem, cramped) == VFR_MEMORY_LIMIT);
    CHECK(solve(&problem, (vfr_limits){.memory_bytes = 64 * LONG, .failures = 1}) == VFR_OK);
    CHECK(vfr_conflict(&problem, &brief, blamed, &minimal) == VFR_TIME_LIMIT);
    CHECK(vfr_conflict(&problem, &cramped, blamed, &minimal) == VFR_MEMORY_LIMIT);
}

/* No one of these problems is long enough to look at the clock. */
static void test_the_time_limit_covers_a_whole_batch(void) {
    enum { PROBLEMS = LONG / 2 };
    static int32_t sizes[PROBLEMS];
    static int64_t starts[PROBLEMS + 1];
    static uint8_t solutions[PROBLEMS];
    for (int32_t i = 0; i < PROBLEMS; i++) {
        sizes[i] = 2;
        starts[i + 1] = i + 1;
        chain_nodes[i] = (vfr_node){VFR_BEFORE, 1, 0, 0};
    }
    vfr_limits brief = {.seconds = 1e-9};
    CHECK(vfr_solve_many(PROBLEMS, sizes, starts, chain_nodes, &brief, order, 2, solutions) ==
          VFR_TIME_LIMIT);
}

int main(void) {
    test_ill_formed_nodes();
    test_ill_formed_problems();
    test_ill_formed_type_starts();
    test_ill_formed_arguments();
    test_the_nesting_limit();
    test_a_long_chain_and_its_cycle();
    test_the_size_limits();
    test_limits_stop_the_search();
    test_limits_stop_the_polynomial_path();
    test_the_time_limit_covers_a_whole_batch();
    return exit_status();
}
