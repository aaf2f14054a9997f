/* Sets of small integers, held in runs of 64-bit words. */
#ifndef VFR_BITS_H
#define VFR_BITS_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t word;

static inline int words_for(int bits) { return (bits + 63) >> 6; }
static inline word bit(int index) { return (word)1 << (index & 63); }
static inline int lowest_bit(word bits) { return __builtin_ctzll(bits); }
static inline int highest_bit(word bits) { return 63 - __builtin_clzll(bits); }
static inline word bits_from(int index) { return ~(word)0 << (index & 63); }
static inline word bits_up_to(int index) { return ~(word)0 >> (63 - (index & 63)); }
static inline bool has_bit(const word *set, int index) { return set[index >> 6] & bit(index); }
static inline void add_bit(word *set, int index) { set[index >> 6] |= bit(index); }

/* Baseline x86-64 has no instruction for this, and the builtin would be a library call. */
static inline int count_bits(word bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static inline int take_lowest(word *bits) {
    int index = lowest_bit(*bits);
    *bits &= *bits - 1;
    return index;
}

/* The part of the range low..high that lies in word w, which must overlap it. */
static inline word range_in_word(int w, int low, int high) {
    return (w == low >> 6 ? bits_from(low) : ~(word)0) &
           (w == high >> 6 ? bits_up_to(high) : ~(word)0);
}

#endif
