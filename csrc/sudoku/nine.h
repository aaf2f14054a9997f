/* The solver for 9x9 Sudoku. It allocates nothing, and any number of threads may call it. */
#ifndef VFR_NINE_H
#define VFR_NINE_H

#include <stdint.h>

/* The number of solutions, counted up to `limit`, which is 1 or 2. Cells run row by row; givens are
 * 0 (a blank) to 9 and may clash. Only solutions that are counted are written.
 * `second` may be NULL, and neither may overlap `givens`. It takes about 32 KB of stack. */
int vfr_nine_solve(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second);

#endif
