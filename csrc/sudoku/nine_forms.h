/* The forms of the 9x9 solver. Each defines `lanes` and its operations, then includes
 * nine_search.h, so all of them make the same guesses and find the same solutions.
 *
 * `lanes` is 16 numbers of 16 bits. Lane 4 * band + stack stands for a box. Band 3 and stack 3
 * repeat band 0 and stack 0, so that no lane needs to be masked out.
 *
 *   load, store, every                from and to memory; one number in every lane
 *   both, either, differ, without     a & b, a | b, a ^ b, a & ~b
 *   plus, minus, shifted              a + b, a - b, a << bits
 *   where_zero                        all ones in the lanes that hold 0, and 0 in the rest
 *   count_digits                      the number of bits in each lane, which must be below 512
 *   next_stack, previous_stack        each box takes the lane of another box of its band
 *   next_band, previous_band          each box takes the lane of another box of its stack
 *   any, least                        whether a lane is not 0; the smallest lane
 */
#ifndef VFR_NINE_FORMS_H
#define VFR_NINE_FORMS_H

#include <stdbool.h>
#include <stdint.h>

/* Each as vfr_nine_solve. A vector form exists only on its own architecture. */
int vfr_nine_solve_portable(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second);
int vfr_nine_solve_avx2(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second);
int vfr_nine_solve_neon(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second);

#endif
