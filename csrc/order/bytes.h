/* A word as eight small sets, one to a byte. */
#ifndef VFR_BYTES_H
#define VFR_BYTES_H

#include "bits.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)
#define TOP_BITS (0x80 * EACH_BYTE)

/* The top bit of each byte that is not zero, and of each that is. */
static inline word nonzero_bytes(word sets) {
    return (((sets & ~TOP_BITS) + ~TOP_BITS) | sets) & TOP_BITS;
}
static inline word zero_bytes(word sets) { return nonzero_bytes(sets) ^ TOP_BITS; }

/* The bytes whose top bit is set, as one set. No other bit may be. */
static inline unsigned gather_top_bits(word top_bits) {
    return (unsigned)(top_bits * UINT64_C(0x0002040810204081) >> 56);
}

static inline unsigned union_of_bytes(word sets) {
    sets |= sets >> 32;
    sets |= sets >> 16;
    return (sets | sets >> 8) & 0xff;
}

/* The size of each set. */
static inline word count_in_bytes(word sets) {
    sets -= sets >> 1 & 0x55 * EACH_BYTE;
    sets = (sets & 0x33 * EACH_BYTE) + (sets >> 2 & 0x33 * EACH_BYTE);
    return (sets + (sets >> 4)) & 0x0f * EACH_BYTE;
}

#endif
