#include "kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>

/* Enabled for each function, so that the library still loads on a CPU without it. */
#define AVX2 __attribute__((target("avx2")))

AVX2 static __m256i load(const word *words) { return _mm256_loadu_si256((const __m256i *)words); }

AVX2 static vfr_cover cover(const word *column, int count) {
    __m256i once = _mm256_setzero_si256(), twice = once;
    for (int i = 0; i < count; i += 4) {
        __m256i words = load(column + i);
        twice = _mm256_or_si256(twice, _mm256_and_si256(once, words));
        once = _mm256_or_si256(once, words);
    }
    word onces[4], twices[4];
    _mm256_storeu_si256((__m256i *)onces, once);
    _mm256_storeu_si256((__m256i *)twices, twice);
    vfr_cover total = {0, 0};
    for (int i = 0; i < 4; i++) total = vfr_cover_join(total, (vfr_cover){onces[i], twices[i]});
    return total;
}

AVX2 static word holders(const word *column, int count, word mask) {
    __m256i masks = _mm256_set1_epi64x((long long)mask), zero = _mm256_setzero_si256();
    word found = 0;
    for (int i = 0; i < count; i += 4) {
        __m256i missed = _mm256_cmpeq_epi64(_mm256_and_si256(load(column + i), masks), zero);
        found |= (word)(_mm256_movemask_pd(_mm256_castsi256_pd(missed)) ^ 15) << i;
    }
    return found;
}

/* Looks up the bit count of each half byte, then sums the bytes of each word. */
AVX2 static void add_sizes(const word *column, int count, word *sizes) {
    __m256i table = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i nibble = _mm256_set1_epi8(15);
    for (int i = 0; i < count; i += 4) {
        __m256i words = load(column + i);
        __m256i low = _mm256_and_si256(words, nibble);
        __m256i high = _mm256_and_si256(_mm256_srli_epi64(words, 4), nibble);
        __m256i bytes =
            _mm256_add_epi8(_mm256_shuffle_epi8(table, low), _mm256_shuffle_epi8(table, high));
        __m256i counts = _mm256_sad_epu8(bytes, _mm256_setzero_si256());
        _mm256_storeu_si256((__m256i *)(sizes + i), _mm256_add_epi64(load(sizes + i), counts));
    }
}

const vfr_kernels *vfr_kernels_avx2(void) {
    static const vfr_kernels kernels = {"avx2", cover, holders, add_sizes};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}
#else
const vfr_kernels *vfr_kernels_avx2(void) { return NULL; }
#endif
