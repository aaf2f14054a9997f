#include "nine_forms.h"

#if defined(__aarch64__)
#include <arm_neon.h>

#include "nine_halves.h"

INLINE half count_half(half a) { return (half)vpaddlq_u8(vcntq_u8((uint8x16_t)a)); }
INLINE lanes count_digits(lanes a) { return (lanes){count_half(a.low), count_half(a.high)}; }
INLINE bool any(lanes a) { return vmaxvq_u32((uint32x4_t)(a.low | a.high)); }

INLINE uint16_t least(lanes a) {
    return vminvq_u16(vminq_u16((uint16x8_t)a.low, (uint16x8_t)a.high));
}

#include "nine_search.h"

int vfr_nine_solve_neon(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second) {
    return solve(givens, limit, first, second);
}
#endif
