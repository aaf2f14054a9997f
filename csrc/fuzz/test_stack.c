/* The deepest recursions and the largest frames fit the stack of a macOS secondary thread. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>

#include "tests/check.h"
#include "vfr.h"

enum { STACK_BYTES = 512 * 1024 };

static void test_the_deepest_constraint(int32_t op, int32_t group_count) {
    enum { SIZE = 4 };
    vfr_node nodes[2 * VFR_MAX_NESTING + 1];
    for (size_t i = 0; i < COUNT(nodes); i++)
        nodes[i] = i < VFR_MAX_NESTING ? (vfr_node){op, 2, 0, 0} : (vfr_node){VFR_BEFORE, 0, 3, 0};
    vfr_problem problem = {SIZE, nodes, COUNT(nodes), .group_count = group_count};
    int32_t order[SIZE];
    CHECK(vfr_solve(&problem, NULL, order, NULL, NULL) == VFR_OK);
    CHECK(vfr_verify(&problem, order, NULL, 0, NULL) == VFR_OK);
    vfr_preferences wish = {.weights = &(int32_t){1}, .count = 1};
    CHECK(vfr_optimise(&problem, &wish, NULL, NULL, order, &(vfr_optimum){0}) == VFR_OK);
    vfr_counter *counter;
    CHECK(vfr_counter_new(&problem, SIZE, NULL, &counter) == VFR_OK);
    vfr_counter_free(counter);
}

static void require_a_sound_derivation(const vfr_theory *theory, size_t fact_count) {
    vfr_derivation derivation;
    vfr_flaw flaw;
    CHECK(vfr_chain(theory, NULL, &derivation) == VFR_OK && derivation.fact_count == fact_count);
    CHECK(vfr_check_derivation(theory, &derivation, NULL, &flaw) == VFR_OK);
    CHECK(flaw.kind == VFR_FLAW_NONE);
    vfr_derivation_free(&derivation);
}

/* The second proposition holds if the first does, the first does, the first does... */
static void test_the_longest_rule(void) {
    static const int32_t zeros[2], rule[4 + VFR_MAX_CONDITIONS] = {0, VFR_MAX_CONDITIONS, 0, 1};
    require_a_sound_derivation(&(vfr_theory){zeros, 2, zeros, 1, rule, COUNT(rule)}, 2);
}

/* Each position wins unless the next one does. */
static void test_a_long_chain_of_negations(void) {
    enum { MOVES = 20000, MOVE = 0, WINS, X = -1, Y = -2 };
    static const int32_t arities[] = {2, 1}, rule[] = {2, 1, 1, WINS, X, MOVE, X, Y, WINS, Y};
    static int32_t moves[3 * MOVES];
    for (int32_t i = 0; i < MOVES; i++)
        memcpy(moves + 3 * i, (int32_t[]){MOVE, i, i + 1}, 3 * sizeof *moves);
    vfr_theory theory = {arities, 2, moves, COUNT(moves), rule, COUNT(rule)};
    require_a_sound_derivation(&theory, MOVES + MOVES / 2);
}

static void test_an_empty_sudoku(void) {
    uint8_t blank[81] = {0}, solved[81];
    CHECK(vfr_sudoku_solve_many((vfr_box){3, 3}, 1, blank, NULL, solved, &(uint8_t){0}) == VFR_OK);
}

static void *run_tests(void *nothing) {
    for (int32_t op = VFR_AND; op <= VFR_IMPLIES; op++)
        for (int32_t groups = 1; groups <= 2; groups++) test_the_deepest_constraint(op, groups);
    test_the_longest_rule();
    test_a_long_chain_of_negations();
    test_an_empty_sudoku();
    return nothing;
}

int main(void) {
    pthread_attr_t settings;
    pthread_t thread;
    CHECK(!pthread_attr_init(&settings) && !pthread_attr_setstacksize(&settings, STACK_BYTES));
    CHECK(!pthread_create(&thread, &settings, run_tests, NULL) && !pthread_join(thread, NULL));
    return exit_status();
}
