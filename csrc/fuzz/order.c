/* Every call on ordering problems, against brute force, the verifier and each other. */
#include <stdlib.h>

#include "problems.h"

static instance given;
static const vfr_problem *const problem = &given.problem;
static size_t size;
static vfr_limits limits;
static orders known;

static int32_t *new_order(void) { return buffer(size, sizeof(int32_t)); }

static int compare_orders(const void *a, const void *b) {
    return memcmp(a, b, size * sizeof(int32_t));
}

static void require_valid_and_distinct(orders found) {
    qsort(found.rows, found.count, size * sizeof(int32_t), compare_orders);
    for (size_t i = 0; i < found.count; i++) {
        const int32_t *row = found.rows + i * size;
        REQUIRE(is_valid(problem, row) && (i == 0 || compare_orders(row - size, row)));
    }
}

static void require_count(size_t found, size_t expected, bool complete) {
    REQUIRE(complete ? found == expected : found >= expected);
}

/* Whether the call gave a verdict. */
static bool decided(vfr_status status) {
    if (status == VFR_SIZE_LIMIT) REQUIRE(size > VFR_MAX_SEARCH_ENTITIES);
    if (status == VFR_SIZE_LIMIT || !finished(status, &limits)) return false;
    REQUIRE(status == VFR_OK || status == VFR_UNSAT);
    return true;
}

/* ---- Guides ---- */

static struct {
    int32_t modulus, calls_left;
} judge;

static bool allows(const int32_t *prefix, int32_t length) {
    return (prefix[length - 1] + 3 * prefix[(length - 1) / 2] + length) % judge.modulus != 0;
}

static int32_t predicate(const int32_t *prefix, int32_t length, void *context) {
    REQUIRE(context == &judge && length >= 1 && length <= problem->size);
    REQUIRE(length == 1 || allows(prefix, length - 1));
    return --judge.calls_left == 0 ? -1 : allows(prefix, length);
}

static bool passes(const vfr_guide *guide, const int32_t *order) {
    for (int32_t length = 1; guide->predicate && length <= problem->size; length++)
        if (!allows(order, length)) return false;
    return true;
}

static int32_t *take_candidate(void) {
    int32_t *order = copy_of(given.planted, size, sizeof *order);
    for (int edits = take_below(3); edits > 0; edits--) {
        int32_t *cell = &order[take_below(size)];
        *cell = take_extreme(problem->size);
    }
    return order;
}

static vfr_guide take_guide(void) {
    judge.modulus = 2 + take_below(2 * size);
    judge.calls_left = one_in(8) ? 1 + take_byte() : -1;
    vfr_guide guide = {.predicate = one_in(3) ? predicate : NULL, .context = &judge};
    if (one_in(2)) guide.hint = take_candidate();
    return guide;
}

static bool decided_with_guide(vfr_status status) {
    REQUIRE((status == VFR_BAD_PREDICATE) == (judge.calls_left == 0));
    return status != VFR_BAD_PREDICATE && decided(status);
}

/* ---- One check for each call ---- */

static void check_solve(void) {
    vfr_guide guide = take_guide();
    size_t wanted = one_in(4) ? 1 : 2, expected = 0;
    int32_t *order = new_order(), *other = wanted == 2 ? new_order() : NULL;
    vfr_report report;
    vfr_status status = guide.hint || guide.predicate
                            ? vfr_solve_guided(problem, &guide, &limits, order, other, &report)
                            : vfr_solve(problem, &limits, order, other, &report);
    if (report.solutions > 0) REQUIRE(is_valid(problem, order) && passes(&guide, order));
    if (report.solutions > 1)
        REQUIRE(is_valid(problem, other) && passes(&guide, other) && compare_orders(order, other));
    if (!decided_with_guide(status)) return;
    REQUIRE((status == VFR_OK) == (report.solutions > 0));
    for (size_t i = 0; i < known.count && expected < wanted; i++)
        expected += passes(&guide, known.rows + i * size);
    require_count((size_t)report.solutions, expected, known.complete);
}

/* The problem twice, in rows that may be wider than it needs. */
static void check_solve_many(void) {
    if (problem->type_count || problem->group_count > 1) return;
    size_t count = problem->node_count, width = size + (size_t)take_below(3);
    vfr_node *nodes = buffer(2 * count, sizeof *nodes);
    for (size_t i = 0; i < 2 * count; i++) nodes[i] = problem->nodes[i % count];
    int32_t sizes[] = {problem->size, problem->size}, *rows = buffer(2 * width, sizeof *rows);
    int64_t starts[] = {0, (int64_t)count, 2 * (int64_t)count};
    uint8_t solutions[2];
    vfr_status status = vfr_solve_many(2, sizes, starts, nodes, &limits, rows, width, solutions);
    if (!decided(status)) return;
    REQUIRE(status == VFR_OK && solutions[0] == solutions[1]);
    REQUIRE(!memcmp(rows, rows + width, width * sizeof *rows));
    for (size_t i = solutions[0] ? size : 0; i < width; i++) REQUIRE(rows[i] == -1);
    require_count(solutions[0], known.count < 2 ? known.count : 2, known.complete);

    int32_t *order = new_order();
    vfr_report report;
    if (decided(vfr_solve(problem, &limits, order, new_order(), &report)))
        REQUIRE(report.solutions == solutions[0] && !(solutions[0] && compare_orders(order, rows)));

    sizes[1] = take_extreme((int32_t)width);
    starts[1] = take_below(count + 2) - 1;
    starts[2] = take_below(count + 1);
    if (starts[1] <= (int64_t)count)
        finished(vfr_solve_many(2, sizes, starts, nodes, &limits, rows, width, solutions), &limits);
}

static void check_verify(void) {
    size_t capacity = (size_t)take_below(4), count, all;
    size_t *broken = buffer(capacity, sizeof *broken);
    const int32_t *order = take_candidate();
    vfr_status status = verify(problem, order, broken, capacity, &count);
    REQUIRE(status == verify(problem, order, NULL, 0, &all) && count == all);
    REQUIRE((status == VFR_UNSAT) == (count > 0));
    for (size_t i = 1; i < count && i < capacity; i++) REQUIRE(broken[i - 1] < broken[i]);
}

static bool needs_search(void) {
    vfr_report report;
    vfr_solve(problem, &(vfr_limits){.memory_bytes = 1}, new_order(), NULL, &report);
    return report.engine == VFR_ENGINE_SEARCH;
}

static vfr_status solve_only(const uint8_t *chosen) {
    vfr_problem part = *problem;
    vfr_node *nodes = buffer(problem->node_count, sizeof *nodes);
    part.nodes = nodes;
    part.node_count = 0;
    for (size_t at = 0; at < problem->node_count; chosen++)
        for (size_t past = past_constraint(problem, at); at < past; at++)
            if (*chosen) nodes[part.node_count++] = problem->nodes[at];
    return vfr_solve(&part, NULL, new_order(), NULL, NULL);
}

static void check_conflict(void) {
    uint8_t *blamed = buffer(problem->node_count, 1);
    int minimal;
    vfr_status status = vfr_conflict(problem, &limits, blamed, &minimal);
    REQUIRE((status == VFR_INVALID) == needs_search());
    if (status == VFR_INVALID || !decided(status)) return;
    vfr_status solved = vfr_solve(problem, NULL, new_order(), NULL, NULL);
    REQUIRE(!finished(solved, NULL) || solved == status);
    if (status == VFR_OK) return;
    REQUIRE(solve_only(blamed) != VFR_OK);
    for (size_t i = problem->node_count, tries = 0; minimal && i-- && tries < 16;) {
        if (!blamed[i]) continue;
        blamed[i] = 0;
        REQUIRE(solve_only(blamed) != VFR_UNSAT);
        blamed[i] = 1;
        tries++;
    }
}

/* Adds to what is known, where brute force could not try everything. */
static void check_enumerate(void) {
    vfr_enumerator *enumerator;
    vfr_status status = vfr_enumerator_new(problem, &limits, &enumerator);
    REQUIRE((status == VFR_OK) == (enumerator != NULL) && status != VFR_UNSAT);
    if (!decided(status)) return;
    size_t cell_bytes = size > 256 ? 2u << take_below(2) : 1u << take_below(3);
    size_t capacity = 1 + (size_t)take_below(64), written, most = 8 * MOST_LISTED / size;
    void *rows = buffer(capacity * size, cell_bytes);
    orders found = {buffer((most + capacity) * size, sizeof(int32_t)), 0, false};
    while (status == VFR_OK && !found.complete && found.count < most) {
        status = vfr_enumerate(enumerator, &limits, rows, cell_bytes, capacity, &written);
        REQUIRE(written <= capacity && status != VFR_UNSAT);
        found.complete = decided(status) && !written;
        for (size_t i = 0; i < written * size; i++)
            found.rows[found.count * size + i] = cell_bytes == 1   ? ((uint8_t *)rows)[i]
                                                 : cell_bytes == 2 ? ((uint16_t *)rows)[i]
                                                                   : ((int32_t *)rows)[i];
        found.count += written;
    }
    vfr_enumerator_free(enumerator);
    require_valid_and_distinct(found);
    if (found.complete) require_count(found.count, known.count, known.complete);
    if (!known.complete && (found.complete || found.count > known.count)) known = found;
}

static void check_positions(void) {
    size_t row_bytes = (size + 7) / 8;
    uint8_t *possible = buffer(size, row_bytes), *seen = buffer(size, row_bytes);
    vfr_status status = vfr_positions(problem, &limits, possible);
    REQUIRE((status == VFR_INVALID) == needs_search());
    if (status == VFR_INVALID || !decided(status)) return;
    require_count(status == VFR_OK, known.count > 0, known.complete);
    if (status != VFR_OK) return;
    memset(seen, 0, size * row_bytes);
    for (size_t i = 0; i < known.count * size; i++)
        seen[(size_t)known.rows[i] * row_bytes + i % size / 8] |= (uint8_t)(1 << i % size % 8);
    for (size_t i = 0; i < size * row_bytes; i++)
        REQUIRE(known.complete ? seen[i] == possible[i] : !(seen[i] & ~possible[i]));
}

static bool ascends_from(int32_t named, const int32_t *order) {
    for (int32_t i = 0, next = named; i < problem->size; i++)
        if (order[i] >= named && order[i] != next++) return false;
    return true;
}

/* The first few ranks, the last, and the one past it. */
static void check_ranks(vfr_counter *counter, const uint64_t *total, size_t limbs, size_t count) {
    uint64_t *rank = copy_of(total, limbs, sizeof *rank);
    REQUIRE(vfr_counter_order(counter, rank, new_order()) == VFR_INVALID);
    orders found = {buffer(8 * size, sizeof(int32_t)), 0, false};
    for (; found.count < 8 && found.count < count; found.count++) {
        if (found.count) {
            memset(rank, 0, limbs * sizeof *rank);
            rank[0] = found.count - 1;
        } else {
            memcpy(rank, total, limbs * sizeof *rank);
            for (size_t i = 0; rank[i]-- == 0;) i++;
        }
        REQUIRE(vfr_counter_order(counter, rank, found.rows + found.count * size) == VFR_OK);
    }
    require_valid_and_distinct(found);
}

static void check_counter(void) {
    int32_t named = problem->group_count > 1 ? problem->size : given.named;
    bool sound = !given.damaged && !one_in(16);
    if (!sound) named = take_extreme(problem->size);
    vfr_counter *counter;
    vfr_status status = vfr_counter_new(problem, named, &limits, &counter);
    REQUIRE((status == VFR_OK) == (counter != NULL) && status != VFR_UNSAT);
    if ((!sound && status == VFR_INVALID) || !decided(status)) return;
    size_t limbs, expected = 0;
    const uint64_t *total = vfr_counter_total(counter, &limbs);
    size_t count = limbs ? (size_t)total[0] : 0;
    for (size_t i = 1; i < limbs; i++)
        if (total[i]) count = SIZE_MAX;
    for (size_t i = 0; i < known.count; i++) expected += ascends_from(named, known.rows + i * size);
    require_count(count, expected, known.complete);
    check_ranks(counter, total, limbs, count);
    vfr_counter_free(counter);
}

static int64_t penalty_of(const int32_t *order, const vfr_preferences *wishes, size_t hard_count,
                          size_t *broken) {
    size_t count;
    int64_t penalty = 0;
    REQUIRE(verify(problem, order, broken, wishes->count, &count) != VFR_INVALID);
    REQUIRE(count <= wishes->count && (count == 0 || broken[0] >= hard_count));
    while (count--) penalty += wishes->weights[broken[count] - hard_count];
    return penalty;
}

static void check_optimise(void) {
    vfr_problem hard = *problem;
    size_t hard_count = given.pin_count, count = 0;
    hard.node_count = given.pin_count;
    for (int more = take_below(8); more && hard.node_count < problem->node_count; more--) {
        hard.node_count = past_constraint(problem, hard.node_count);
        hard_count++;
    }
    for (size_t at = hard.node_count; at < problem->node_count; count++)
        at = past_constraint(problem, at);
    static const int32_t scales[] = {1, 3, 100, VFR_MAX_WEIGHT};
    int32_t *weights = buffer(count, sizeof *weights), scale = ONE_OF(scales), *order = new_order();
    for (size_t i = 0; i < count; i++) weights[i] = scale - random_below((size_t)scale);
    if (count && one_in(16)) weights[0] = take_extreme(VFR_MAX_WEIGHT);
    vfr_preferences wishes = {weights, count, 0, 0};
    if (one_in(4)) wishes.enough = take_extreme(scale) * (one_in(4) ? INT64_C(1) << 32 : 1);
    if (one_in(4)) wishes.too_much = take_extreme(scale) * (one_in(4) ? INT64_C(1) << 32 : 1);
    vfr_guide guide = take_guide();
    vfr_optimum optimum;
    vfr_status status = vfr_optimise(problem, &wishes, &guide, &limits, order, &optimum);
    bool bad_weight = count && (weights[0] < 1 || weights[0] > VFR_MAX_WEIGHT);
    REQUIRE((status == VFR_INVALID) == (bad_weight || wishes.too_much < 0));
    if (status == VFR_INVALID) return;

    size_t *broken = buffer(count, sizeof *broken);
    int64_t ceiling = wishes.too_much ? wishes.too_much : INT64_MAX;
    if (optimum.penalty >= 0) {
        REQUIRE(passes(&guide, order) && optimum.penalty < ceiling);
        REQUIRE(optimum.penalty == penalty_of(order, &wishes, hard_count, broken));
        REQUIRE(optimum.lower_bound <= optimum.penalty);
    }
    bool done = decided_with_guide(status);
    if (done) REQUIRE((status == VFR_OK) == (optimum.penalty >= 0));
    orders rivals = brute_force(&given, &hard);
    for (const int32_t *rival = rivals.rows; rivals.count--; rival += size) {
        int64_t penalty = penalty_of(rival, &wishes, hard_count, broken);
        if (penalty >= ceiling || !passes(&guide, rival)) continue;
        REQUIRE(optimum.lower_bound <= penalty && status != VFR_UNSAT);
        if (done) REQUIRE(optimum.penalty <= penalty || optimum.penalty <= wishes.enough);
    }
}

/* No call may write to its outputs, so they can be small. */
static void require_refusal(const vfr_problem *bad, vfr_status expected) {
    int32_t *order = new_order();
    uint8_t *flags = buffer(0, 1);
    vfr_enumerator *enumerator;
    vfr_counter *counter;
    vfr_guide guide = {.predicate = predicate};
    REQUIRE(vfr_solve(bad, &limits, order, NULL, NULL) == expected);
    REQUIRE(vfr_solve_guided(bad, &guide, &limits, order, NULL, NULL) == expected);
    REQUIRE(vfr_conflict(bad, &limits, flags, &(int){0}) == expected);
    REQUIRE(vfr_positions(bad, &limits, flags) == expected);
    REQUIRE(vfr_enumerator_new(bad, &limits, &enumerator) == expected && !enumerator);
    REQUIRE(vfr_counter_new(bad, problem->size, &limits, &counter) == expected && !counter);
    REQUIRE(vfr_optimise(bad, &(vfr_preferences){0}, NULL, &limits, order, &(vfr_optimum){0}) ==
            expected);
    REQUIRE(verify(bad, given.planted, NULL, 0, NULL) == VFR_INVALID);
}

static void check_bad_shapes(void) {
    vfr_problem bad = *problem;
    int32_t value = take_extreme(VFR_MAX_ENTITIES);
    switch (take_below(3)) {
    case 0:
        if (value > 0 && value <= VFR_MAX_ENTITIES) return;
        bad.size = value;
        bad.group_count = 0;
        break;
    case 1:
        if (value == 0 || (value > 0 && bad.size % value == 0)) return;
        bad.group_count = value;
        break;
    default:
        if (value >= 0) return;
        bad.type_count = value;
    }
    require_refusal(&bad, bad.size > VFR_MAX_ENTITIES ? VFR_SIZE_LIMIT : VFR_INVALID);
}

static void check_kernels(void) {
    bool listed = false;
    for (size_t i = 0; vfr_kernels_available(i); i++)
        listed |= !strcmp(vfr_kernels_available(i), vfr_kernels_in_use());
    REQUIRE(listed && !vfr_kernels_available(SIZE_MAX));
}

void fuzz(void) {
    static void (*const checks[])(void) = {
        check_solve,     check_solve,   check_solve_many, check_conflict, check_conflict,
        check_positions, check_counter, check_counter,    check_optimise, check_optimise,
        check_verify,    check_kernels, check_bad_shapes};
    void (*check)(void) = ONE_OF(checks);
    bool enumerating = one_in(3);
    limits = take_limits();
    given = take_instance();
    size = (size_t)problem->size;
    if (verify(problem, given.planted, NULL, 0, NULL) == VFR_INVALID) {
        require_refusal(problem, VFR_INVALID);
        return;
    }
    known = brute_force(&given, problem);
    if (enumerating) check_enumerate();
    check();
}
