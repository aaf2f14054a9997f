#include "kernels.h"

#if defined(__aarch64__)
#include <arm_neon.h>

static vfr_cover cover(const word *column, int count) {
    uint64x2_t once = vdupq_n_u64(0), twice = once;
    for (int i = 0; i < count; i += 2) {
        uint64x2_t words = vld1q_u64(column + i);
        twice = vorrq_u64(twice, vandq_u64(once, words));
        once = vorrq_u64(once, words);
    }
    return vfr_cover_join((vfr_cover){vgetq_lane_u64(once, 0), vgetq_lane_u64(twice, 0)},
                          (vfr_cover){vgetq_lane_u64(once, 1), vgetq_lane_u64(twice, 1)});
}

static word holders(const word *column, int count, word mask) {
    uint64x2_t masks = vdupq_n_u64(mask), found = vdupq_n_u64(0);
    uint64x2_t places = vcombine_u64(vcreate_u64(1), vcreate_u64(2));
    for (int i = 0; i < count; i += 2) {
        found = vorrq_u64(found, vandq_u64(vtstq_u64(vld1q_u64(column + i), masks), places));
        places = vshlq_n_u64(places, 2);
    }
    return vaddvq_u64(found);
}

static void add_sizes(const word *column, int count, word *sizes) {
    for (int i = 0; i < count; i += 2) {
        uint8x16_t bytes = vcntq_u8(vreinterpretq_u8_u64(vld1q_u64(column + i)));
        vst1q_u64(sizes + i, vpadalq_u32(vld1q_u64(sizes + i), vpaddlq_u16(vpaddlq_u8(bytes))));
    }
}

const vfr_kernels *vfr_kernels_neon(void) {
    static const vfr_kernels kernels = {"neon", cover, holders, add_sizes};
    return &kernels;
}
#else
const vfr_kernels *vfr_kernels_neon(void) { return NULL; }
#endif
