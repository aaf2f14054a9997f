/* The candidates of a 9x9 Sudoku and the deductions on them, over the `lanes` of nine_forms.h.
 *
 * A lane is a box and its bits are digits, so one operation serves all nine boxes and all nine
 * digits. A triad is the three cells that a box shares with a row or a column. Reasoning on triads
 * is from Tom Dillon's write-up of tdoku. */
#ifndef VFR_NINE_BOARD_H
#define VFR_NINE_BOARD_H

#include <stdbool.h>
#include <stdint.h>

/* Unrolled even at -O2, so that small arrays stay in registers. */
#define EACH_OF_THREE(i) _Pragma("GCC unroll 3") for (int i = 0; i < 3; i++)
#define EACH_LANE(i) _Pragma("GCC unroll 16") for (int i = 0; i < 16; i++)

enum { ALL_DIGITS = 0x1ff };

/* A box is named by the first lane that stands for it. */
static const uint16_t BOX_OF_LANE[16] = {0, 1, 2, 0, 4, 5, 6, 4, 8, 9, 10, 8, 0, 1, 2, 0};

typedef enum { ACROSS, DOWN } direction;

typedef struct {
    lanes cells[3][3]; /* By row and column within the box. */
} board;

typedef struct {
    lanes may[3];  /* The digits that each of a box's three parallel triads may hold. */
    lanes must[3]; /* Those that it is known to hold. */
} triads;

INLINE int next(int i) { return (i + 1) % 3; }
INLINE int previous(int i) { return (i + 2) % 3; }
INLINE lanes next_box(lanes a, direction way) { return way == DOWN ? next_band(a) : next_stack(a); }
INLINE lanes previous_box(lanes a, direction way) {
    return way == DOWN ? previous_band(a) : previous_stack(a);
}

INLINE lanes all_but_lowest(lanes a) { return both(a, minus(a, every(1))); }
INLINE lanes only_lowest(lanes a) { return both(a, minus(every(0), a)); }
INLINE lanes in_others(const lanes three[3], int i) {
    return either(three[next(i)], three[previous(i)]);
}

INLINE int cell_at(int box, int row, int column) {
    return 9 * (3 * (box / 4) + row) + 3 * (box % 4) + column;
}

INLINE lanes read_cells(const uint8_t givens[81], int row, int column) {
    static const uint16_t candidates[10] = {ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    uint16_t boxes[16];
    EACH_LANE(lane) boxes[lane] = candidates[givens[cell_at(BOX_OF_LANE[lane], row, column)]];
    return load(boxes);
}

INLINE void read_board(board *b, const uint8_t givens[81]) {
    EACH_OF_THREE(row) EACH_OF_THREE(column) {
        b->cells[row][column] = read_cells(givens, row, column);
    }
}

INLINE void write_solution(const board *b, uint8_t *solution) {
    EACH_OF_THREE(row) EACH_OF_THREE(column) {
        uint16_t boxes[16];
        store(boxes, plus(count_digits(minus(b->cells[row][column], every(1))), every(1)));
        EACH_LANE(lane) {
            if (BOX_OF_LANE[lane] == lane)
                solution[cell_at(lane, row, column)] = (uint8_t)boxes[lane];
        }
    }
}

INLINE void gather_triads(const board *b, triads *rows, triads *columns) {
    EACH_OF_THREE(i) rows->may[i] = rows->must[i] = columns->may[i] = columns->must[i] = every(0);
    EACH_OF_THREE(row) EACH_OF_THREE(column) {
        lanes cell = b->cells[row][column];
        lanes single = both(cell, where_zero(all_but_lowest(cell)));
        rows->may[row] = either(rows->may[row], cell);
        rows->must[row] = either(rows->must[row], single);
        columns->may[column] = either(columns->may[column], cell);
        columns->must[column] = either(columns->must[column], single);
    }
}

/* Returns the digits that are left with no place in a box. */
INLINE lanes narrow_triads(triads *t, direction way) {
    lanes ahead[3], behind[3];
    EACH_OF_THREE(i) {
        t->may[i] = without(t->may[i], in_others(t->must, i));
        ahead[i] = next_box(t->may[i], way);
        behind[i] = previous_box(t->may[i], way);
    }
    /* A digit can take a line here only if the other boxes can share out the other two lines. */
    EACH_OF_THREE(i) {
        lanes one_way = both(ahead[next(i)], behind[previous(i)]);
        lanes other_way = both(behind[next(i)], ahead[previous(i)]);
        t->may[i] = both(t->may[i], either(one_way, other_way));
    }
    lanes homeless = differ(either(t->may[0], in_others(t->may, 0)), every(ALL_DIGITS));
    EACH_OF_THREE(i) t->must[i] = without(t->may[i], in_others(t->may, i));
    /* A triad that must hold three digits has no room for more. */
    EACH_OF_THREE(i) {
        lanes has_room = where_zero(all_but_lowest(all_but_lowest(t->must[i])));
        t->may[i] = both(t->may[i], either(t->must[i], has_room));
    }
    return homeless;
}

/* Sweeps the whole board until nothing changes, and leaves its triads in `by_way`. False on a
 * contradiction. A sweep has no branch, which makes it cheaper than tracking what has changed. */
INLINE bool propagate(board *b, triads by_way[2]) {
    /* Candidates only ever go, so the sum of a box's cells shows whether any did. */
    lanes sum_before = every(0);
    EACH_OF_THREE(row) EACH_OF_THREE(column) sum_before = plus(sum_before, b->cells[row][column]);
    for (;;) {
        triads *rows = &by_way[ACROSS], *columns = &by_way[DOWN];
        gather_triads(b, rows, columns);
        lanes broken = narrow_triads(columns, DOWN), sum = every(0);
        broken = either(broken, narrow_triads(rows, ACROSS));
        EACH_OF_THREE(row) EACH_OF_THREE(column) {
            lanes cell = both(b->cells[row][column], both(rows->may[row], columns->may[column]));
            /* If two digits need this cell, the next sweep finds the higher one homeless. */
            lanes needed = both(rows->must[row], columns->must[column]);
            cell = both(cell, either(only_lowest(needed), where_zero(needed)));
            b->cells[row][column] = cell;
            broken = either(broken, where_zero(cell));
            sum = plus(sum, cell);
        }
        if (any(broken)) return false;
        if (!any(differ(sum, sum_before))) return true;
        sum_before = sum;
    }
}

#endif
