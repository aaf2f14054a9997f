/* Branches on the need with the fewest choices for the dead ends that it has caused (dom/wdeg:
 * Boussemart, Hemery, Lecoutre and Sais, 2004). Each run may meet more dead ends than the last
 * before it restarts, so the search is complete. */
#include "search.h"

#include <stdlib.h>
#include <string.h>

#include "board.h"

#define FIRST_RUN 100

typedef struct {
    int choice, struck_count;
} decision;

struct vfr_sudoku_search {
    int depth;
    decision decisions[VFR_BOARD_CELLS];
    uint8_t liked[VFR_BOARD_CELLS]; /* The digit to try first in each cell. */
    uint64_t weights[VFR_BOARD_NEEDS];
    vfr_board board;
};

vfr_sudoku_search *vfr_sudoku_search_new(vfr_box box) {
    vfr_sudoku_search *search = malloc(sizeof *search);
    if (search) vfr_board_init(&search->board, box);
    return search;
}

static void start(vfr_sudoku_search *search, const uint8_t *givens, const uint8_t *hint) {
    vfr_board *board = &search->board;
    vfr_board_undo(board, 0);
    search->depth = 0;
    for (int need = 0; need < 4 * board->cells; need++) search->weights[need] = 1;
    for (int cell = 0; cell < board->cells; cell++) {
        search->liked[cell] = hint ? hint[cell] : 0;
        if (givens[cell]) vfr_board_take(board, cell * board->side + givens[cell] - 1);
    }
}

/* -1 once every need is down to one choice. */
static int most_urgent_need(const vfr_sudoku_search *search) {
    const vfr_board *board = &search->board;
    int best = -1;
    uint64_t best_count = 1, best_weight = 0;
    for (int need = 0; need < 4 * board->cells; need++) {
        uint32_t open = board->open[need];
        if (!(open & (open - 1))) continue;
        uint64_t count = (uint64_t)__builtin_popcount(open), weight = search->weights[need];
        if (count * best_weight < best_count * weight) {
            best = need;
            best_count = count;
            best_weight = weight;
        }
    }
    return best;
}

static int best_choice(const vfr_sudoku_search *search, int need) {
    const vfr_board *board = &search->board;
    for (uint32_t rest = board->open[need]; rest; rest &= rest - 1) {
        int choice = vfr_board_choice(board, need, __builtin_ctz(rest));
        const vfr_links *links = &board->links[choice];
        if (search->liked[links->need[0]] == links->index[0] + 1) return choice;
    }
    return vfr_board_choice(board, need, __builtin_ctz(board->open[need]));
}

static void branch(vfr_sudoku_search *search, int need) {
    int choice = best_choice(search, need);
    search->decisions[search->depth++] = (decision){choice, search->board.struck_count};
    vfr_board_take(&search->board, choice);
}

static void refute_last(vfr_sudoku_search *search) {
    decision last = search->decisions[--search->depth];
    vfr_board_undo(&search->board, last.struck_count);
    vfr_board_strike(&search->board, last.choice);
}

static void restart(vfr_sudoku_search *search) {
    if (search->depth) vfr_board_undo(&search->board, search->decisions[0].struck_count);
    search->depth = 0;
}

static void write_grid(const vfr_board *board, uint8_t *grid) {
    for (int cell = 0; cell < board->cells; cell++)
        grid[cell] = (uint8_t)(__builtin_ctz(board->open[cell]) + 1);
}

vfr_status vfr_sudoku_search_run(vfr_sudoku_search *search, const uint8_t *givens,
                                 const uint8_t *hint, vfr_watch *watch, uint8_t *first,
                                 uint8_t *second, int32_t *solutions) {
    vfr_board *board = &search->board;
    uint64_t failures = 0, run = FIRST_RUN, next_restart = run;
    *solutions = 0;
    start(search, givens, hint);
    for (;;) {
        vfr_status status = vfr_watch_spend(watch, 4 * board->cells);
        if (status != VFR_OK) return status;
        if (vfr_board_propagate(board)) {
            int need = most_urgent_need(search);
            if (need >= 0) {
                branch(search, need);
                continue;
            }
            write_grid(board, *solutions ? second : first);
            /* After a restart the first solution may be met again. */
            if (!*solutions || memcmp(first, second, (size_t)board->cells)) ++*solutions;
            if (*solutions == (second ? 2 : 1)) return VFR_OK;
            write_grid(board, search->liked);
        } else {
            search->weights[board->starved]++;
            failures++;
        }
        if (!search->depth) return *solutions ? VFR_OK : VFR_UNSAT;
        if (watch->limits.failures && failures > watch->limits.failures) return VFR_FAILURE_LIMIT;
        refute_last(search);
        if (failures >= next_restart) {
            restart(search);
            run += run / 8;
            next_restart = failures + run;
        }
    }
}
