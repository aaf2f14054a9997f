/* Checks that carry on after a failure, and random numbers that are the same on every machine. */
#ifndef VFR_TESTS_CHECK_H
#define VFR_TESTS_CHECK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) check(condition, #condition, __func__, __LINE__)

static int failures;
static uint64_t seed, random_state;

static inline bool check(bool holds, const char *condition, const char *function, int line) {
    if (!holds && failures++ < 20)
        fprintf(stderr, "%s, line %d, seed %llu: %s\n", function, line, (unsigned long long)seed,
                condition);
    return holds;
}

static inline int exit_status(void) { return failures ? EXIT_FAILURE : EXIT_SUCCESS; }

static inline void reseed(uint64_t value) {
    seed = value;
    random_state = value * 0x9e3779b97f4a7c15u;
}

static inline int32_t below(size_t bound) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int32_t)((random_state >> 33) % bound);
}

#endif
