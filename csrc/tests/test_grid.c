/* Grids against brute force: solving, verifying, listing and counting. */
#include "samples.h"

enum { MOST_CELLS = 9 * 16, MOST_GRIDS = 20000 };

static sample s;
static int32_t width, groups;

/* ---- Drawing grids ---- */

/* Plants a grid, and pins all but `loose` entities of each group. */
static void start_grid(int32_t new_width, int32_t new_groups, int32_t loose) {
    width = new_width;
    groups = new_groups;
    s.problem = (vfr_problem){width * groups, s.nodes, 0, s.type_starts, s.type_members, 0, groups};
    s.loose_count = 0;
    for (int32_t first = 0; first < s.problem.size; first += width) {
        for (int32_t i = 0; i < width; i++) s.planted[first + i] = first + i;
        shuffle(s.planted + first, width);
        for (int32_t i = 0; i < width; i++) s.position[s.planted[first + i]] = i + 1;
        for (int32_t entity = first; entity < first + width; entity++)
            if (entity - first < loose) s.loose[s.loose_count++] = entity;
            else add_node(&s, VFR_POSITION, entity, s.position[entity], 0);
    }
    s.pin_count = (int32_t)s.problem.node_count;
}

static void add_types(void) {
    s.problem.type_count = TYPES;
    for (int type = 0; type < TYPES; type++) {
        s.type_starts[type + 1] = s.type_starts[type] + 1 + below(MOST_MEMBERS);
        for (int32_t i = s.type_starts[type]; i < s.type_starts[type + 1]; i++)
            s.type_members[i] = draw_entity(&s);
    }
}

static void draw_clue(int32_t op) {
    int32_t a = draw_entity(&s), b = draw_entity(&s), c = draw_entity(&s);
    int32_t gap = s.position[below(2) ? b : c] - s.position[a];
    if (op == VFR_TYPE_BEFORE) add_node(&s, op, below(TYPES), below(TYPES), 0);
    else if (op == VFR_POSITION) add_node(&s, op, a, s.position[b], 0);
    else if (op == VFR_WITHIN) add_node(&s, op, a, s.position[b], s.position[c]);
    else if (op == VFR_DISTANCE)
        add_node(&s, op, a, b, gap ? abs(gap) : below(2) ? width : INT32_MAX);
    else if (op == VFR_OFFSET)
        add_node(&s, op, a, b, below(20) ? gap : below(2) ? -width : INT32_MIN);
    else add_node(&s, op, a, b, c);
}

/* With a depth below zero, a relation or its denial. */
static void draw_formula(int depth) {
    int32_t op;
    do op = below(depth > 0 ? VFR_IMPLIES + 1 : VFR_NOT);
    while ((op == VFR_TYPE_BEFORE && !s.problem.type_count) || (op == VFR_BETWEEN && depth < 0));
    if (depth < 0 && !below(3)) add_node(&s, VFR_NOT, 1, 0, 0);
    if (op < VFR_NOT) {
        draw_clue(op);
        return;
    }
    int32_t operands = op == VFR_NOT ? 1 : op >= VFR_XOR ? 2 : 1 + below(3);
    add_node(&s, op, operands, 0, 0);
    while (operands--) draw_formula(depth - 1);
}

/* True clues, but for the one numbered `false_one`. */
static void add_clues(bool plain, int32_t count, int32_t false_one) {
    for (int32_t i = 0; i < count;) {
        size_t root = s.problem.node_count, next = root;
        draw_formula(plain ? -1 : below(4));
        if (holds(&s.problem, s.position, &next) == (i != false_one)) i++;
        else s.problem.node_count = root;
    }
}

/* ---- The oracle ---- */

static bool is_valid_grid(const int32_t *grid) {
    int32_t at[MOST_CELLS] = {0};
    for (int32_t i = 0; i < s.problem.size; i++) {
        if (grid[i] < 0 || grid[i] / width != i / width || at[grid[i]]) return false;
        at[grid[i]] = i % width + 1;
    }
    return all_hold(&s.problem, at, 0, NULL);
}

static size_t count_grids(int32_t depth) {
    if (depth == s.loose_count) return all_hold(&s.problem, s.position, (size_t)s.pin_count, NULL);
    size_t count = 0;
    int32_t group = s.loose[depth] / width;
    for (int32_t i = depth; i < s.loose_count && s.loose[i] / width == group; i++) {
        swap(&s.position[s.loose[depth]], &s.position[s.loose[i]]);
        count += count_grids(depth + 1);
        swap(&s.position[s.loose[depth]], &s.position[s.loose[i]]);
    }
    return count;
}

static size_t grid_bytes(void) { return (size_t)s.problem.size * sizeof(int32_t); }
static int compare_grids(const void *a, const void *b) { return memcmp(a, b, grid_bytes()); }

/* As many different valid grids as there are is the whole set. */
static void check_distinct_and_valid(int32_t *grids, size_t count) {
    qsort(grids, count, grid_bytes(), compare_grids);
    for (size_t i = 0; i < count; i++, grids += s.problem.size)
        CHECK(is_valid_grid(grids) && (!i || compare_grids(grids - s.problem.size, grids)));
}

/* ---- Checks ---- */

static int32_t listed[MOST_GRIDS * MOST_CELLS];

static void check_solve(size_t count) {
    int32_t grid[MOST_CELLS], other[MOST_CELLS];
    vfr_report report;
    CHECK(vfr_solve(&s.problem, NULL, grid, other, &report) == (count ? VFR_OK : VFR_UNSAT));
    CHECK((size_t)report.solutions == (count < 2 ? count : 2));
    CHECK(report.engine == VFR_ENGINE_SEARCH || groups == 1);
    if (report.solutions > 0) CHECK(is_valid_grid(grid));
    if (report.solutions > 1) CHECK(is_valid_grid(other) && compare_grids(grid, other));
    CHECK(vfr_solve(&s.problem, NULL, grid, NULL, NULL) == (count ? VFR_OK : VFR_UNSAT));
    if (count) CHECK(is_valid_grid(grid));
}

static void check_verify(void) {
    int32_t grid[MOST_CELLS];
    for (int round = 0; round < 6; round++) {
        memcpy(grid, s.planted, grid_bytes());
        int32_t i = below((size_t)s.problem.size), j = below((size_t)s.problem.size);
        if (round % 3) j = i - i % width + j % width;
        if (round) swap(&grid[i], &grid[j]);
        if (round == 5) grid[i] = grid[j];
        bool malformed = round && (i / width != j / width || (round == 5 && i != j));
        vfr_status expected = malformed ? VFR_INVALID : is_valid_grid(grid) ? VFR_OK : VFR_UNSAT;
        CHECK(vfr_verify(&s.problem, grid, NULL, 0, NULL) == expected);
    }
}

static void check_enumerate(size_t count) {
    vfr_enumerator *enumerator;
    size_t written;
    if (!CHECK(vfr_enumerator_new(&s.problem, NULL, &enumerator) == VFR_OK)) return;
    CHECK(vfr_enumerate(enumerator, NULL, listed, 4, MOST_GRIDS, &written) == VFR_OK);
    CHECK(written == count);
    check_distinct_and_valid(listed, written);
    vfr_enumerator_free(enumerator);
}

static void check_count(size_t count) {
    vfr_counter *counter;
    size_t limbs;
    if (!CHECK(vfr_counter_new(&s.problem, s.problem.size, NULL, &counter) == VFR_OK)) return;
    const uint64_t *total = vfr_counter_total(counter, &limbs);
    for (size_t i = 0; i < limbs; i++) CHECK(total[i] == (i ? 0 : count));
    for (size_t i = 0; i <= count; i++) {
        uint64_t rank[MOST_CELLS] = {i};
        vfr_status status = vfr_counter_order(counter, rank, listed + i * (size_t)s.problem.size);
        CHECK(status == (i < count ? VFR_OK : VFR_INVALID));
    }
    check_distinct_and_valid(listed, count);
    vfr_counter_free(counter);
}

static void test_against_brute_force(void) {
    /* Width, groups and loose entities in each. The last ones span words, or fill a byte. */
    const int32_t shapes[][3] = {{1, 3, 1}, {2, 2, 2}, {2, 6, 2}, {3, 2, 3}, {3, 3, 3}, {4, 2, 4},
                                 {5, 1, 5}, {6, 3, 3}, {8, 2, 4}, {8, 8, 2}, {9, 8, 2}, {45, 3, 3}};
    size_t outcomes[3] = {0};
    for (uint64_t round = 0; round < 3000; round++) {
        reseed(round);
        const int32_t *shape = shapes[round % COUNT(shapes)];
        start_grid(shape[0], shape[1], shape[2]);
        bool plain = below(2);
        if (!plain) add_types();
        int32_t clues = below(3 * (size_t)s.loose_count);
        add_clues(plain, clues, below(3 * (size_t)clues + 1));
        size_t count = count_grids(0);
        outcomes[count < 2 ? count : 2]++;
        check_solve(count);
        check_verify();
        check_enumerate(count);
        if (groups > 1) check_count(count);
    }
    CHECK(outcomes[0] > 300 && outcomes[1] > 300 && outcomes[2] > 300);
}

/* Too many for brute force, so the listing, which always takes the general search, is the judge. */
static void test_full_size_puzzles(void) {
    for (uint64_t round = 0; round < 40; round++) {
        reseed(round);
        int32_t side = 5 + below(4);
        start_grid(side, 3 + below(4), side);
        for (size_t written = 2; written == 2;) {
            add_clues(true, 4, below(100));
            vfr_enumerator *enumerator;
            if (!CHECK(vfr_enumerator_new(&s.problem, NULL, &enumerator) == VFR_OK)) return;
            CHECK(vfr_enumerate(enumerator, NULL, listed, 4, 2, &written) == VFR_OK);
            vfr_enumerator_free(enumerator);
            check_solve(written);
        }
    }
}

static void test_counting_what_is_free(void) {
    vfr_counter *counter;
    size_t limbs;
    start_grid(10, 4, 10);
    add_node(&s, VFR_SAME, 0, 10, 0);
    add_node(&s, VFR_BEFORE, 20, 21, 0);
    if (!CHECK(vfr_counter_new(&s.problem, 40, NULL, &counter) == VFR_OK)) return;
    const uint64_t *total = vfr_counter_total(counter, &limbs);
    /* (10!)^4 / 10 / 2 */
    CHECK(limbs >= 2 && total[0] == 17154766591582273536u && total[1] == 470004);
    uint64_t last[MOST_CELLS] = {total[0] - 1, total[1]};
    CHECK(vfr_counter_order(counter, last, listed) == VFR_OK && is_valid_grid(listed));
    vfr_counter_free(counter);

    for (int32_t entity = 0; entity < 39; entity++) {
        add_node(&s, VFR_NOT, 1, 0, 0);
        add_node(&s, VFR_SAME, entity, entity + 1, 0);
    }
    vfr_limits limits = {.seconds = 0.01};
    CHECK(vfr_counter_new(&s.problem, 40, &limits, &counter) == VFR_TIME_LIMIT);
    limits = (vfr_limits){.memory_bytes = 1 << 18};
    CHECK(vfr_counter_new(&s.problem, 40, &limits, &counter) == VFR_MEMORY_LIMIT);
    CHECK(vfr_counter_new(&s.problem, 39, NULL, &counter) == VFR_INVALID);
}

static void test_refusals(void) {
    int32_t grid[] = {0, 1, 2, 3, 4, 5}, found[6];
    uint8_t flags[6];
    int minimal;
    vfr_node nodes[] = {{VFR_BEFORE, 0, 1, 0}, {VFR_POSITION, 0, 4, 0}};
    vfr_problem problem = {.size = 6, .nodes = nodes, .node_count = 1, .group_count = 2};
    CHECK(vfr_conflict(&problem, NULL, flags, &minimal) == VFR_INVALID);
    CHECK(vfr_positions(&problem, NULL, flags) == VFR_INVALID);
    const int32_t ill_formed[][2] = {{2, 2}, {1, 4}, {1, 7}, {1, -1}, {1, INT32_MIN}};
    for (size_t i = 0; i < COUNT(ill_formed); i++) {
        problem.node_count = (size_t)ill_formed[i][0];
        problem.group_count = ill_formed[i][1];
        CHECK(vfr_solve(&problem, NULL, found, NULL, NULL) == VFR_INVALID);
        CHECK(vfr_verify(&problem, grid, NULL, 0, NULL) == VFR_INVALID);
    }
}

int main(void) {
    test_against_brute_force();
    test_full_size_puzzles();
    test_counting_what_is_free();
    test_refusals();
    return exit_status();
}
