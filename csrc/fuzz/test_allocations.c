/* Fails each allocation in turn, in every call and engine that makes any. */
#include "faults.h"
#include "tests/check.h"
#include "vfr.h"

/* Large enough that nothing fits on the stack. */
enum { SIZE = 300, LOOSE = 5 };

static vfr_node nodes[SIZE + 1];
static vfr_problem problem;
static int32_t order[SIZE], other[SIZE];

/* All but the first few entities are in ascending order, after `first`. */
static void use_chain(vfr_node first) {
    size_t count = 0;
    nodes[count++] = first;
    for (int32_t entity = LOOSE; entity < SIZE; entity++)
        nodes[count++] = (vfr_node){VFR_BEFORE, entity - 1, entity, 0};
    problem = (vfr_problem){.size = SIZE, .nodes = nodes, .node_count = count};
}

static void use_grid(void) {
    static const vfr_node clues[] = {{VFR_SAME, 0, 10, 0}, {VFR_NEXT, 20, 21, 0}};
    problem = (vfr_problem){.size = 30, .nodes = clues, .node_count = 2, .group_count = 3};
}

/* ---- Orders ---- */

static vfr_status verify(void) { return vfr_verify(&problem, order, NULL, 0, NULL); }
static vfr_status solve(void) { return vfr_solve(&problem, NULL, order, other, NULL); }

static vfr_status solve_guided(void) {
    static const int32_t hint[SIZE];
    return vfr_solve_guided(&problem, &(vfr_guide){.hint = hint}, NULL, order, other, NULL);
}

static vfr_status solve_many(void) {
    int64_t starts[] = {0, (int64_t)problem.node_count};
    return vfr_solve_many(1, &problem.size, starts, nodes, NULL, order, SIZE, &(uint8_t){0});
}

static vfr_status conflict(void) {
    uint8_t blamed[COUNT(nodes)];
    return vfr_conflict(&problem, NULL, blamed, &(int){0});
}

static vfr_status positions(void) {
    static uint8_t possible[SIZE][(SIZE + 7) / 8];
    return vfr_positions(&problem, NULL, *possible);
}

static vfr_status optimise(void) {
    vfr_preferences last_one = {.weights = &(int32_t){1}, .count = 1, .enough = 1};
    vfr_optimum optimum;
    vfr_status status = vfr_optimise(&problem, &last_one, NULL, NULL, order, &optimum);
    CHECK((status == VFR_OK) == (optimum.penalty >= 0));
    return status;
}

static vfr_status enumerate(void) {
    vfr_enumerator *enumerator;
    vfr_status status = vfr_enumerator_new(&problem, NULL, &enumerator);
    CHECK((status == VFR_OK) == (enumerator != NULL));
    if (enumerator) status = vfr_enumerate(enumerator, NULL, order, 4, 1, &(size_t){0});
    vfr_enumerator_free(enumerator);
    return status;
}

static vfr_status count(void) {
    vfr_counter *counter;
    vfr_status status = vfr_counter_new(&problem, problem.size, NULL, &counter);
    CHECK((status == VFR_OK) == (counter != NULL));
    vfr_counter_free(counter);
    return status;
}

/* ---- Horn rules: paths along a line, and who wins a game on it ---- */

enum { EDGES = 24, EDGE = 0, PATH, WINS, X = -1, Y = -2, Z = -3 };

static vfr_theory theory;
static vfr_derivation derivation;

static void use_theory(void) {
    static const int32_t arities[] = {2, 2, 1};
    static const int32_t rules[] = {
        2, 1, 0, PATH, X, Y, EDGE, X, Y,
        3, 2, 0, PATH, X, Z, PATH, X, Y, EDGE, Y, Z,
        2, 1, 1, WINS, X, EDGE, X, Y, WINS, Y,
    };
    static int32_t edges[3 * EDGES];
    for (int32_t i = 0; i < EDGES; i++)
        memcpy(edges + 3 * i, (int32_t[]){EDGE, 1000 * i, 1000 * (i + 1)}, 3 * sizeof *edges);
    theory = (vfr_theory){arities, COUNT(arities), edges, COUNT(edges), rules, COUNT(rules)};
}

static vfr_status chain(void) {
    vfr_derivation made;
    vfr_status status = vfr_chain(&theory, NULL, &made);
    CHECK(made.fact_count == (status == VFR_OK ? derivation.fact_count : 0));
    vfr_derivation_free(&made);
    return status;
}

static vfr_status check_derivation(void) {
    vfr_flaw flaw;
    vfr_status status = vfr_check_derivation(&theory, &derivation, NULL, &flaw);
    CHECK((status == VFR_OK) == (flaw.kind == VFR_FLAW_NONE));
    return status;
}

/* ---- Sudoku and routing ---- */

static const uint8_t blank[81];
static uint8_t solved[81];

static vfr_status solve_sudoku(void) {
    return vfr_sudoku_solve((vfr_box){3, 3}, blank, blank, NULL, solved, NULL, &(int32_t){0});
}

static vfr_status solve_sudokus(void) {
    return vfr_sudoku_solve_many((vfr_box){2, 2}, 1, blank, NULL, solved, &(uint8_t){0});
}

static vfr_status make_router(void) {
    vfr_alphabet alphabet = {&(vfr_class){"before", "ing", VFR_KEEP_ALL}, 1, blank, 8};
    vfr_router *router;
    vfr_status status = vfr_router_new(&alphabet, &(vfr_dfa){&(uint16_t){0}, blank, 1}, 1, &router);
    CHECK((status == VFR_OK) == (router != NULL));
    vfr_router_free(router);
    return status;
}

/* ---- The test ---- */

static void starve(vfr_status (*call)(void), const char *name, int line) {
    for (seed = 1;; seed++) {
        long blocks = blocks_in_use();
        fail_allocation((int)seed);
        vfr_status status = call();
        bool failed = allocation_failed();
        fail_allocation(0);
        check(blocks_in_use() == blocks, "no leak", name, line);
        check(status == (failed ? VFR_NO_MEMORY : VFR_OK), "the right status", name, line);
        if (!failed) break;
    }
    check(seed > 1, "it allocates", name, line);
}

#define STARVE(call) starve(call, #call, __LINE__)

int main(void) {
    use_chain((vfr_node){VFR_BEFORE, 0, 1, 0});
    STARVE(solve);
    STARVE(verify);
    STARVE(solve_many);
    STARVE(conflict);
    STARVE(positions);
    STARVE(enumerate);
    problem.size = 12;
    problem.node_count = 5;
    STARVE(count);

    use_chain((vfr_node){VFR_ADJACENT, 0, 1, 0});
    problem.size = 40;
    problem.node_count = 30;
    STARVE(solve);
    STARVE(solve_guided);
    STARVE(solve_many);
    STARVE(optimise);
    STARVE(enumerate);
    problem.size = 7;
    problem.node_count = 2;
    problem.type_count = 1;
    problem.type_starts = (int32_t[]){0, 1};
    problem.type_members = (int32_t[]){2};
    STARVE(count);

    use_grid();
    STARVE(solve);
    STARVE(enumerate);
    STARVE(count);

    use_theory();
    CHECK(vfr_chain(&theory, NULL, &derivation) == VFR_OK);
    STARVE(chain);
    STARVE(check_derivation);
    vfr_derivation_free(&derivation);

    STARVE(solve_sudoku);
    STARVE(solve_sudokus);
    STARVE(make_router);
    return exit_status();
}
