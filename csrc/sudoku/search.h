/* Complete search on a Sudoku of any size. */
#ifndef VFR_SUDOKU_SEARCH_H
#define VFR_SUDOKU_SEARCH_H

#include "watch.h"

typedef struct vfr_sudoku_search vfr_sudoku_search;

/* A workspace for any number of grids with this box, or NULL. Release it with free(). */
vfr_sudoku_search *vfr_sudoku_search_new(vfr_box box);

/* As vfr_sudoku_solve, for arguments that have been checked. */
vfr_status vfr_sudoku_search_run(vfr_sudoku_search *search, const uint8_t *givens,
                                 const uint8_t *hint, vfr_watch *watch, uint8_t *first,
                                 uint8_t *second, int32_t *solutions);

#endif
