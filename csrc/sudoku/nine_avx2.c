#include "nine_forms.h"

#if defined(__x86_64__)
#include <immintrin.h>

/* Enabled for each function, so that the library still loads on a CPU without it. */
#define AVX2 __attribute__((target("avx2")))
#define INLINE AVX2 static inline __attribute__((always_inline))

typedef __m256i lanes;

INLINE lanes load(const uint16_t *from) { return _mm256_loadu_si256((const lanes *)from); }
INLINE void store(uint16_t *to, lanes a) { _mm256_storeu_si256((lanes *)to, a); }
INLINE lanes every(uint16_t number) { return _mm256_set1_epi16((short)number); }
INLINE lanes both(lanes a, lanes b) { return _mm256_and_si256(a, b); }
INLINE lanes either(lanes a, lanes b) { return _mm256_or_si256(a, b); }
INLINE lanes differ(lanes a, lanes b) { return _mm256_xor_si256(a, b); }
INLINE lanes without(lanes a, lanes b) { return _mm256_andnot_si256(b, a); }
INLINE lanes plus(lanes a, lanes b) { return _mm256_add_epi16(a, b); }
INLINE lanes minus(lanes a, lanes b) { return _mm256_sub_epi16(a, b); }
INLINE lanes shifted(lanes a, int bits) { return _mm256_slli_epi16(a, bits); }
INLINE lanes where_zero(lanes a) { return _mm256_cmpeq_epi16(a, every(0)); }
INLINE lanes next_band(lanes a) { return _mm256_permute4x64_epi64(a, _MM_SHUFFLE(1, 0, 2, 1)); }
INLINE lanes previous_band(lanes a) { return _mm256_permute4x64_epi64(a, _MM_SHUFFLE(2, 1, 0, 2)); }
INLINE bool any(lanes a) { return !_mm256_testz_si256(a, a); }

INLINE lanes look_up(__m128i table, lanes indices) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), indices);
}

INLINE lanes next_stack(lanes a) {
    __m128i bytes = _mm_setr_epi8(2, 3, 4, 5, 0, 1, 2, 3, 10, 11, 12, 13, 8, 9, 10, 11);
    return _mm256_shuffle_epi8(a, _mm256_broadcastsi128_si256(bytes));
}

INLINE lanes previous_stack(lanes a) {
    __m128i bytes = _mm_setr_epi8(4, 5, 0, 1, 2, 3, 4, 5, 12, 13, 8, 9, 10, 11, 12, 13);
    return _mm256_shuffle_epi8(a, _mm256_broadcastsi128_si256(bytes));
}

INLINE lanes count_digits(lanes a) {
    __m128i counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    lanes low = look_up(counts, both(a, every(15)));
    lanes middle = look_up(counts, both(_mm256_srli_epi16(a, 4), every(15)));
    return plus(plus(low, middle), _mm256_srli_epi16(a, 8));
}

INLINE uint16_t least(lanes a) {
    __m128i eight = _mm_min_epu16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(eight));
}

#include "nine_search.h"

AVX2 int vfr_nine_solve_avx2(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second) {
    return solve(givens, limit, first, second);
}
#endif
