/* Preferences, hints and predicates, against brute force. */
#include "samples.h"

enum { MOST = 8, MOST_PREFERENCES = 40 };

static sample s;
static int32_t weights[MOST_PREFERENCES];
static size_t hard_nodes;

static int32_t arbitrary(const int32_t *prefix, int32_t length, void *context) {
    (void)context;
    return (3 * prefix[length - 1] + prefix[0] + 5 * length) % 7 != 0;
}

static int32_t failing(const int32_t *prefix, int32_t length, void *calls_left) {
    (void)prefix;
    (void)length;
    CHECK(*(int *)calls_left >= 0);
    return (*(int *)calls_left)-- ? 1 : -1;
}

/* -1 for an order that is not valid. */
static int64_t penalty_of(const int32_t *order, const vfr_guide *guide) {
    vfr_problem hard = s.problem;
    hard.node_count = hard_nodes;
    if (!is_valid(&hard, order)) return -1;
    int32_t at[MOST];
    for (int32_t i = 0; i < hard.size; i++) {
        if (guide->predicate && !guide->predicate(order, i + 1, NULL)) return -1;
        at[order[i]] = i + 1;
    }
    int64_t penalty = 0;
    for (size_t next = hard_nodes, i = 0; next < s.problem.node_count; i++)
        if (!holds(&s.problem, at, &next)) penalty += weights[i];
    return penalty;
}

static int64_t least_from(int32_t *order, int32_t depth, const vfr_guide *guide) {
    if (depth == s.problem.size) return penalty_of(order, guide);
    int64_t least = -1;
    for (int32_t i = depth; i < s.problem.size; i++) {
        swap(&order[depth], &order[i]);
        int64_t penalty = least_from(order, depth + 1, guide);
        swap(&order[depth], &order[i]);
        if (penalty >= 0 && (least < 0 || penalty < least)) least = penalty;
    }
    return least;
}

static vfr_preferences draw(int32_t size, size_t count) {
    start(&s, size);
    for (int32_t i = below(4); i > 0; i--) add_constraint(&s, ANY, below(8));
    hard_nodes = s.problem.node_count;
    int32_t heaviest = (int32_t[]){1, 9, VFR_MAX_WEIGHT / 2}[below(3)], unit = 1 + below(2);
    for (size_t i = 0; i < count; i++) {
        shuffle(s.planted, size);
        for (int32_t place = 0; place < size; place++) s.position[s.planted[place]] = place + 1;
        draw_tree(&s, ANY, below(2));
        weights[i] = unit * (1 + below((size_t)heaviest));
    }
    return (vfr_preferences){weights, count, 0, 0};
}

static void test_optimum(void) {
    vfr_preferences wishes = draw(2 + below(5), (size_t)below(MOST_PREFERENCES));
    int32_t order[MOST], hint[MOST];
    for (int i = 0; i < MOST; i++) hint[i] = below(MOST + 2) - 1;
    vfr_guide guide = {below(2) ? hint : NULL, below(3) ? NULL : arbitrary, NULL};
    int64_t least = least_from(s.planted, 0, &guide);

    vfr_problem hard = s.problem;
    hard.node_count = hard_nodes;
    vfr_status expected = least < 0 ? VFR_UNSAT : VFR_OK;
    CHECK(vfr_solve_guided(&hard, &guide, NULL, order, NULL, NULL) == expected);
    CHECK(least < 0 || penalty_of(order, &guide) >= least);

    vfr_optimum optimum;
    CHECK(vfr_optimise(&s.problem, &wishes, &guide, NULL, order, &optimum) == expected);
    CHECK(optimum.penalty == least);
    if (least <= 0) return;
    CHECK(optimum.lower_bound == least && penalty_of(order, &guide) == least);

    vfr_limits limits = {.failures = 1 + (uint64_t)below(20)};
    vfr_status status = vfr_optimise(&s.problem, &wishes, &guide, &limits, order, &optimum);
    CHECK(status == VFR_FAILURE_LIMIT || (status == VFR_OK && optimum.penalty == least));
    CHECK(optimum.lower_bound <= least);
    CHECK(optimum.penalty < 0 || penalty_of(order, &guide) == optimum.penalty);

    wishes.too_much = least;
    CHECK(vfr_optimise(&s.problem, &wishes, &guide, NULL, order, &optimum) == VFR_UNSAT);
    wishes.too_much = least + 1;
    wishes.enough = least;
    CHECK(vfr_optimise(&s.problem, &wishes, &guide, NULL, order, &optimum) == VFR_OK);
    CHECK(penalty_of(order, &guide) == least);
}

static void test_failing_predicate(void) {
    vfr_preferences wishes = draw(MOST, MOST_PREFERENCES);
    int32_t order[MOST];
    int calls_left = below(100);
    vfr_guide guide = {NULL, failing, &calls_left};
    vfr_optimum optimum;
    vfr_status status = vfr_optimise(&s.problem, &wishes, &guide, NULL, order, &optimum);
    CHECK((status == VFR_BAD_PREDICATE) == (calls_left < 0));
}

static void test_refusals(void) {
    vfr_preferences wishes = draw(4, 3);
    int32_t order[MOST];
    vfr_optimum optimum;
    vfr_limits limits = {.memory_bytes = 20000};
    CHECK(vfr_optimise(&s.problem, &wishes, NULL, &limits, order, &optimum) == VFR_MEMORY_LIMIT);
    weights[0] = VFR_MAX_WEIGHT + 1;
    CHECK(vfr_optimise(&s.problem, &wishes, NULL, NULL, order, &optimum) == VFR_INVALID);
    weights[0] = 1;
    wishes.count = MOST_PREFERENCES;
    CHECK(vfr_optimise(&s.problem, &wishes, NULL, NULL, order, &optimum) == VFR_INVALID);
}

/* An argument asks for more rounds. */
int main(int count, char **arguments) {
    int rounds = count > 1 ? atoi(arguments[1]) : 400;
    for (int round = 0; round < rounds; round++) {
        reseed((uint64_t)round);
        test_optimum();
        if (round % 10 == 0) test_failing_predicate();
    }
    test_refusals();
    return exit_status();
}
