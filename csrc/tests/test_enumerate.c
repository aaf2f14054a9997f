/* The enumerator gives each valid order once, whatever the size of the blocks and their cells. */
#include "samples.h"

static sample drawn;

/* Sums of these are equal only for the same orders, the same number of times each. */
static uint64_t fingerprint(const int32_t *position, int32_t size) {
    uint64_t hash = 1;
    for (int32_t i = 0; i < size; i++) {
        hash = (hash + (uint64_t)position[i]) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    return hash;
}

static uint64_t sum_by_brute_force(sample *s, int32_t depth) {
    if (depth == s->loose_count)
        return all_hold(&s->problem, s->position, (size_t)s->pin_count, NULL)
                   ? fingerprint(s->position, s->problem.size)
                   : 0;
    uint64_t sum = 0;
    for (int32_t i = depth; i < s->loose_count; i++) {
        swap(&s->position[s->loose[depth]], &s->position[s->loose[i]]);
        sum += sum_by_brute_force(s, depth + 1);
        swap(&s->position[s->loose[depth]], &s->position[s->loose[i]]);
    }
    return sum;
}

static size_t cell_at(const void *cells, size_t cell_bytes, size_t index) {
    return cell_bytes == 1   ? ((const uint8_t *)cells)[index]
           : cell_bytes == 2 ? ((const uint16_t *)cells)[index]
                             : ((const uint32_t *)cells)[index];
}

/* Each block is allocated to its exact size, so that the sanitizer sees any spill. */
static uint64_t sum_by_enumeration(const vfr_problem *problem) {
    vfr_enumerator *enumerator;
    if (!CHECK(vfr_enumerator_new(problem, NULL, &enumerator) == VFR_OK)) return 0;
    size_t size = (size_t)problem->size, written;
    uint64_t sum = 0;
    do {
        size_t capacity = 1 + (size_t)below(below(2) ? 4 : 300);
        size_t cell_bytes = size > 256 ? 2u << below(2) : 1u << below(3);
        void *rows = malloc(capacity * size * cell_bytes);
        CHECK(vfr_enumerate(enumerator, NULL, rows, cell_bytes, capacity, &written) == VFR_OK);
        for (size_t row = 0; row < written; row++) {
            int32_t position[MOST_ENTITIES] = {0};
            for (size_t i = 0; i < size; i++)
                position[cell_at(rows, cell_bytes, row * size + i)] = (int32_t)i + 1;
            sum += fingerprint(position, problem->size);
        }
        free(rows);
    } while (written);
    vfr_enumerator_free(enumerator);
    return sum;
}

static void check_drawn(void) {
    CHECK(sum_by_enumeration(&drawn.problem) == sum_by_brute_force(&drawn, 0));
}

static void test_small_problems(void) {
    for (uint64_t i = 0; i < 1500; i++) {
        reseed(i);
        start(&drawn, 2 + below(6));
        add_close_call(&drawn, i % 3 ? ASSERTED : ANY);
        check_drawn();
    }
}

/* Few constraints, so that tails recur, and pins between them, so that the tails grow long. */
static void test_loose_entities_among_pinned_ones(void) {
    static const int32_t sizes[] = {8, 17, 31, 40, 64, 65, 130, 257};
    for (uint64_t i = 0; i < 4 * COUNT(sizes); i++) {
        reseed(i);
        int32_t size = sizes[i % COUNT(sizes)], step = 1 + below((size_t)size / 8);
        start_pinned(&drawn, size, 8, below(2) ? 0 : size - 1 - 7 * step, step);
        for (int k = 0; k < 3; k++) add_constraint(&drawn, i < COUNT(sizes) ? ANY : ASSERTED, true);
        check_drawn();
    }
}

static void test_limits_and_bad_arguments(void) {
    static uint16_t rows[4000][300];
    vfr_problem problem = {.size = 300};
    vfr_enumerator *enumerator;
    size_t written;
    vfr_limits tiny = {.memory_bytes = 100}, brief = {.seconds = 1e-9};
    CHECK(vfr_enumerator_new(&problem, &tiny, &enumerator) == VFR_MEMORY_LIMIT && !enumerator);
    CHECK(vfr_enumerator_new(NULL, NULL, &enumerator) == VFR_INVALID);
    CHECK(vfr_enumerator_new(&problem, NULL, &enumerator) == VFR_OK);
    CHECK(vfr_enumerate(enumerator, NULL, rows, 1, 1, &written) == VFR_INVALID);
    CHECK(vfr_enumerate(enumerator, NULL, rows, 3, 1, &written) == VFR_INVALID);
    CHECK(vfr_enumerate(enumerator, NULL, rows, 2, 0, &written) == VFR_INVALID);
    vfr_status status = VFR_OK;
    for (int i = 0; i < 1000 && status == VFR_OK; i++)
        status = vfr_enumerate(enumerator, &brief, rows, 2, COUNT(rows), &written);
    CHECK(status == VFR_TIME_LIMIT && written > 0);
    vfr_enumerator_free(enumerator);
    vfr_enumerator_free(NULL);

    vfr_node adjacent = {VFR_ADJACENT, 0, 1, 0};
    problem = (vfr_problem){VFR_MAX_SEARCH_ENTITIES + 1, &adjacent, 1, NULL, NULL, 0, 0};
    CHECK(vfr_enumerator_new(&problem, NULL, &enumerator) == VFR_SIZE_LIMIT);
}

int main(void) {
    test_small_problems();
    test_loose_entities_among_pinned_ones();
    test_limits_and_bad_arguments();
    return exit_status();
}
