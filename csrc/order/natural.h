/* Natural numbers of any size. The caller provides the room that a result needs. */
#ifndef VFR_NATURAL_H
#define VFR_NATURAL_H

#include "bits.h"

/* The least significant limb comes first, and the last is not zero. */
typedef struct {
    word *limbs;
    int length;
} vfr_natural;

static inline vfr_natural vfr_trimmed(word *limbs, int length) {
    while (length && !limbs[length - 1]) length--;
    return (vfr_natural){limbs, length};
}

static inline void vfr_assign(vfr_natural *number, vfr_natural value) {
    for (int i = 0; i < value.length; i++) number->limbs[i] = value.limbs[i];
    number->length = value.length;
}

/* The low half of a * b + c + *carry; the high half is left in *carry. */
static inline word vfr_multiply_limbs(word a, word b, word c, word *carry) {
#ifdef __SIZEOF_INT128__
    __uint128_t whole = (__uint128_t)a * b + c + *carry;
    *carry = (word)(whole >> 64);
    return (word)whole;
#else
    const word half = UINT32_MAX;
    word low = (a & half) * (b & half) + (c & half) + (*carry & half);
    word left = (a >> 32) * (b & half) + (c >> 32) + (low >> 32);
    word right = (a & half) * (b >> 32) + (*carry >> 32) + (left & half);
    *carry = (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32);
    return right << 32 | (low & half);
#endif
}

/* Adds term * factor to limbs that have room for the sum. */
static inline void vfr_add_multiple(word *sum, vfr_natural term, word factor) {
    word carry = 0;
    for (int i = 0; i < term.length || carry; i++)
        sum[i] = vfr_multiply_limbs(i < term.length ? term.limbs[i] : 0, factor, sum[i], &carry);
}

/* The factor must not be zero. */
static inline void vfr_scale(vfr_natural *number, word factor) {
    word carry = 0;
    for (int i = 0; i < number->length; i++)
        number->limbs[i] = vfr_multiply_limbs(number->limbs[i], factor, 0, &carry);
    if (carry) number->limbs[number->length++] = carry;
}

static inline void vfr_multiply(vfr_natural *number, vfr_natural factor, word *scratch) {
    if (factor.length == 1) {
        vfr_scale(number, factor.limbs[0]);
        return;
    }
    int length = number->length + factor.length;
    for (int i = 0; i < length; i++) scratch[i] = 0;
    for (int i = 0; i < number->length; i++)
        vfr_add_multiple(scratch + i, factor, number->limbs[i]);
    vfr_assign(number, vfr_trimmed(scratch, length));
}

/* Returns the remainder. */
static inline uint32_t vfr_divide(vfr_natural *number, uint32_t divisor) {
    word rest = 0;
    for (int i = number->length - 1; i >= 0; i--) {
        word high = rest << 32 | number->limbs[i] >> 32;
        word low = high % divisor << 32 | (uint32_t)number->limbs[i];
        number->limbs[i] = high / divisor << 32 | low / divisor;
        rest = low % divisor;
    }
    *number = vfr_trimmed(number->limbs, number->length);
    return (uint32_t)rest;
}

static inline bool vfr_is_less(vfr_natural a, vfr_natural b) {
    if (a.length != b.length) return a.length < b.length;
    for (int i = a.length - 1; i >= 0; i--)
        if (a.limbs[i] != b.limbs[i]) return a.limbs[i] < b.limbs[i];
    return false;
}

/* The term must not be the greater. */
static inline void vfr_subtract(vfr_natural *number, vfr_natural term) {
    bool borrow = false;
    for (int i = 0; i < number->length; i++) {
        word limb = number->limbs[i], taken = i < term.length ? term.limbs[i] : 0;
        number->limbs[i] = limb - taken - borrow;
        borrow = limb < taken || (borrow && limb == taken);
    }
    *number = vfr_trimmed(number->limbs, number->length);
}

#endif
