#include "nine_forms.h"
#include "nine_halves.h"

INLINE half count_half(half a) {
    a -= a >> 1 & 0x5555;
    a = (a & 0x3333) + (a >> 2 & 0x3333);
    return (a + (a >> 4) + (a >> 8)) & 15;
}

INLINE lanes count_digits(lanes a) { return (lanes){count_half(a.low), count_half(a.high)}; }

INLINE bool any(lanes a) {
    half joined = a.low | a.high;
    uint64_t words[2];
    memcpy(words, &joined, sizeof words);
    return words[0] | words[1];
}

INLINE uint16_t least(lanes a) {
    uint16_t numbers[16], smallest = UINT16_MAX;
    store(numbers, a);
    for (int i = 0; i < 16; i++) smallest = numbers[i] < smallest ? numbers[i] : smallest;
    return smallest;
}

#include "nine_search.h"

int vfr_nine_solve_portable(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second) {
    return solve(givens, limit, first, second);
}
