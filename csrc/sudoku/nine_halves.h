/* `lanes` as two of the compiler's own 128-bit vectors, which it builds for any CPU. The including
 * file adds count_digits, any and least, for which C has no operators. */
#ifndef VFR_NINE_HALVES_H
#define VFR_NINE_HALVES_H

#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

#if defined(__clang__)
#define PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PICK(a, b, ...) __builtin_shuffle(a, b, (half){__VA_ARGS__})
#endif

typedef uint16_t half __attribute__((vector_size(16)));

typedef struct {
    half low, high;
} lanes;

INLINE lanes load(const uint16_t *from) {
    half low, high;
    memcpy(&low, from, sizeof low);
    memcpy(&high, from + 8, sizeof high);
    return (lanes){low, high};
}

INLINE void store(uint16_t *to, lanes a) { memcpy(to, &a, sizeof a); }
INLINE lanes every(uint16_t number) { return (lanes){(half){0} + number, (half){0} + number}; }
INLINE lanes both(lanes a, lanes b) { return (lanes){a.low & b.low, a.high & b.high}; }
INLINE lanes either(lanes a, lanes b) { return (lanes){a.low | b.low, a.high | b.high}; }
INLINE lanes differ(lanes a, lanes b) { return (lanes){a.low ^ b.low, a.high ^ b.high}; }
INLINE lanes without(lanes a, lanes b) { return (lanes){a.low & ~b.low, a.high & ~b.high}; }
INLINE lanes plus(lanes a, lanes b) { return (lanes){a.low + b.low, a.high + b.high}; }
INLINE lanes minus(lanes a, lanes b) { return (lanes){a.low - b.low, a.high - b.high}; }
INLINE lanes shifted(lanes a, int bits) { return (lanes){a.low << bits, a.high << bits}; }
INLINE lanes where_zero(lanes a) { return (lanes){(half)(a.low == 0), (half)(a.high == 0)}; }

INLINE half bands_1_and_2(lanes a) { return PICK(a.low, a.high, 4, 5, 6, 7, 8, 9, 10, 11); }
INLINE lanes next_band(lanes a) { return (lanes){bands_1_and_2(a), a.low}; }
INLINE lanes previous_band(lanes a) { return (lanes){a.high, bands_1_and_2(a)}; }

INLINE half turned(half a) { return PICK(a, a, 1, 2, 0, 1, 5, 6, 4, 5); }
INLINE half turned_back(half a) { return PICK(a, a, 2, 0, 1, 2, 6, 4, 5, 6); }
INLINE lanes next_stack(lanes a) { return (lanes){turned(a.low), turned(a.high)}; }
INLINE lanes previous_stack(lanes a) { return (lanes){turned_back(a.low), turned_back(a.high)}; }

#endif
