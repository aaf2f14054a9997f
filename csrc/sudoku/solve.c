/* Checks the arguments, and hands a Sudoku to the 9x9 solver or to the general search. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "nine.h"
#include "search.h"

/* What one 9x9 grid is charged, so that the clock is read after every twenty. */
#define WORK_OF_A_NINE (VFR_WATCH_CREDIT / 20)

/* 0 for a box that is not allowed. */
static int side_of(vfr_box box) {
    if (box.rows < 2 || box.columns < 2 || box.rows > VFR_SUDOKU_MAX_SIDE / box.columns) return 0;
    return box.rows * box.columns;
}

static bool in_range(const uint8_t *givens, size_t count, int side) {
    uint8_t largest = 0;
    for (size_t i = 0; i < count; i++) largest = givens[i] > largest ? givens[i] : largest;
    return largest <= side;
}

vfr_status vfr_sudoku_solve(vfr_box box, const uint8_t *givens, const uint8_t *hint,
                            const vfr_limits *limits, uint8_t *first, uint8_t *second,
                            int32_t *solutions) {
    int side = side_of(box);
    if (!side || !givens || !first || !solutions) return VFR_INVALID;
    *solutions = 0;
    if (!in_range(givens, (size_t)(side * side), side)) return VFR_INVALID;
    if (side == 9) {
        *solutions = vfr_nine_solve(givens, second || hint ? 2 : 1, first, second);
        /* A hint can only choose among several solutions. */
        if (!hint || *solutions < 2) return *solutions ? VFR_OK : VFR_UNSAT;
        *solutions = 0;
    }
    vfr_sudoku_search *search = vfr_sudoku_search_new(box);
    if (!search) return VFR_NO_MEMORY;
    vfr_watch watch = vfr_watch_start(limits);
    vfr_status status =
        vfr_sudoku_search_run(search, givens, hint, &watch, first, second, solutions);
    free(search);
    return status;
}

/* `search` is NULL for 9x9. */
static vfr_status solve_and_verify(vfr_box box, vfr_sudoku_search *search, const uint8_t *givens,
                                   vfr_watch *watch, uint8_t *first, uint8_t *solutions) {
    size_t side = (size_t)side_of(box), cells = side * side;
    uint8_t second[VFR_SUDOKU_MAX_SIDE * VFR_SUDOKU_MAX_SIDE];
    int32_t found = 0;
    vfr_status status =
        search ? vfr_sudoku_search_run(search, givens, NULL, watch, first, second, &found)
               : vfr_watch_spend(watch, WORK_OF_A_NINE);
    if (status != VFR_OK && status != VFR_UNSAT) return status;
    if (!search) found = vfr_nine_solve(givens, 2, first, second);

    *solutions = (uint8_t)found;
    if (!found) memset(first, 0, cells);
    if (found && vfr_sudoku_verify(box, givens, first, NULL, 0, NULL) != VFR_OK)
        return VFR_REJECTED;
    if (found == 2 && (vfr_sudoku_verify(box, givens, second, NULL, 0, NULL) != VFR_OK ||
                       !memcmp(first, second, cells)))
        return VFR_REJECTED;
    return VFR_OK;
}

vfr_status vfr_sudoku_solve_many(vfr_box box, size_t count, const uint8_t *givens,
                                 const vfr_limits *limits, uint8_t *solved, uint8_t *solutions) {
    int side = side_of(box);
    size_t cells = (size_t)(side * side);
    if (!side || (count && (!givens || !solved || !solutions))) return VFR_INVALID;
    if (!in_range(givens, count * cells, side)) return VFR_INVALID;
    vfr_sudoku_search *search = side == 9 ? NULL : vfr_sudoku_search_new(box);
    if (side != 9 && !search) return VFR_NO_MEMORY;
    vfr_watch watch = vfr_watch_start(limits);
    vfr_status status = VFR_OK;
    for (size_t i = 0; i < count && status == VFR_OK; i++)
        status = solve_and_verify(box, search, givens + i * cells, &watch, solved + i * cells,
                                  solutions + i);
    free(search);
    return status;
}
