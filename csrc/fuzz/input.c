#include "input.h"

#include <stdio.h>
#include <stdlib.h>

static const uint8_t *next;
static size_t left;
static uint64_t random_state;

void give_up(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s\n", file, line, condition);
    abort();
}

size_t bytes_left(void) { return left; }

uint8_t take_byte(void) { return left ? (left--, *next++) : (uint8_t)random_below(256); }

int32_t take_below(size_t bound) {
    size_t value = take_byte();
    if (bound > 256) value += (size_t)take_byte() << 8;
    return (int32_t)(value % bound);
}

bool one_in(int odds) { return take_byte() % odds == odds - 1; }

int32_t take_extreme(int32_t bound) {
    const int32_t edges[] = {0,         1,         2,         -1,        -2,           bound - 1,
                             bound,     bound + 1, -bound,    8,         64,           1 << 16,
                             INT32_MAX, INT32_MIN, INT32_MAX - 1, INT32_MIN + 1};
    return ONE_OF(edges);
}

int32_t random_below(size_t bound) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int32_t)((random_state >> 33) % bound);
}

static int interrupt(void *context) { return context != NULL; }

vfr_limits take_limits(void) {
    vfr_limits limits = {.seconds = TICK_SECONDS * (one_in(32) ? 40 : 1 + take_below(4))};
    if (one_in(8)) limits.failures = 1 + take_byte();
    if (one_in(8)) {
        limits.memory_bytes = 1 + take_byte();
        limits.memory_bytes <<= take_below(12);
    }
    if (one_in(8)) {
        limits.interrupted = interrupt;
        limits.context = one_in(2) ? &left : NULL;
    }
    return limits;
}

bool finished(vfr_status status, const vfr_limits *limits) {
    switch (status) {
    case VFR_TIME_LIMIT: REQUIRE(limits && limits->seconds); return false;
    case VFR_MEMORY_LIMIT: REQUIRE(limits && limits->memory_bytes); return false;
    case VFR_FAILURE_LIMIT: REQUIRE(limits && limits->failures); return false;
    case VFR_INTERRUPTED: REQUIRE(limits && limits->context); return false;
    case VFR_NO_MEMORY: REQUIRE(allocation_failed()); return false;
    default: REQUIRE(status != VFR_REJECTED); return true;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    next = bytes;
    left = count;
    random_state = 0; /* An input may be too short to hold the seed. */
    random_state = (uint64_t)take_below(1 << 16) * 0x9e3779b97f4a7c15u;
    long blocks = blocks_in_use();
    fail_allocation(one_in(8) ? 1 + take_below(one_in(2) ? 64 : 6) : 0);
    fuzz();
    fail_allocation(0);
    REQUIRE(blocks_in_use() == blocks);
    free_buffers();
    return 0;
}
