/* Backtracking on the cell with the fewest candidates. */
#include "nine.h"

#include <string.h>

typedef struct {
    uint8_t cells[81], *solutions[2];
    unsigned rows[9], columns[9], boxes[9];
    int found, limit;
} board;

static int box_of(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

static unsigned candidates(const board *b, int cell) {
    return 0x3fe & ~(b->rows[cell / 9] | b->columns[cell % 9] | b->boxes[box_of(cell)]);
}

static void toggle(board *b, int cell, int digit) {
    b->cells[cell] ^= (uint8_t)digit;
    b->rows[cell / 9] ^= 1u << digit;
    b->columns[cell % 9] ^= 1u << digit;
    b->boxes[box_of(cell)] ^= 1u << digit;
}

static void search(board *b) {
    int best = -1, fewest = 10;
    for (int cell = 0; cell < 81 && fewest > 1; cell++) {
        int count = b->cells[cell] ? 10 : __builtin_popcount(candidates(b, cell));
        if (count < fewest) best = cell, fewest = count;
    }
    if (best < 0) {
        if (b->solutions[b->found]) memcpy(b->solutions[b->found], b->cells, 81);
        b->found++;
        return;
    }
    for (unsigned left = candidates(b, best); left && b->found < b->limit; left &= left - 1) {
        toggle(b, best, __builtin_ctz(left));
        search(b);
        toggle(b, best, __builtin_ctz(left));
    }
}

int vfr_nine_solve(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second) {
    board b = {.solutions = {first, second}, .limit = limit};
    for (int cell = 0; cell < 81; cell++) {
        if (!givens[cell]) continue;
        if (!(candidates(&b, cell) >> givens[cell] & 1)) return 0;
        toggle(&b, cell, givens[cell]);
    }
    search(&b);
    return b.found;
}
