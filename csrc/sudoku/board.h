/* A Sudoku of any size as an exact cover. A choice is one digit in one cell. A need is a cell, or
 * a digit in a row, column or box, and exactly one of its `side` choices must be taken. */
#ifndef VFR_SUDOKU_BOARD_H
#define VFR_SUDOKU_BOARD_H

#include <stdbool.h>

#include "vfr.h"

enum {
    VFR_BOARD_CELLS = VFR_SUDOKU_MAX_SIDE * VFR_SUDOKU_MAX_SIDE,
    VFR_BOARD_CHOICES = VFR_BOARD_CELLS * VFR_SUDOKU_MAX_SIDE,
    VFR_BOARD_NEEDS = 4 * VFR_BOARD_CELLS
};

/* A choice's four needs, in the order cell, row, column, box, and its bit's index in each. */
typedef struct {
    uint16_t need[4];
    uint8_t index[4];
} vfr_links;

typedef struct {
    vfr_box box;
    int side, cells;
    uint32_t box_column; /* The bits of a box's first column. */
    int struck_count, propagated;
    int starved; /* After a contradiction, the need that was left with no choice. */
    uint32_t open[VFR_BOARD_NEEDS]; /* A bit for each choice that is left. Cells come first. */
    uint16_t struck[VFR_BOARD_CHOICES];
    vfr_links links[VFR_BOARD_CHOICES];
    uint16_t choices[VFR_BOARD_NEEDS * VFR_SUDOKU_MAX_SIDE];
} vfr_board;

static inline int vfr_board_choice(const vfr_board *board, int need, int index) {
    return board->choices[need * board->side + index];
}

/* Makes an empty board. Choice cell * side + digit - 1 puts that digit in that cell. */
void vfr_board_init(vfr_board *board, vfr_box box);

/* These two leave their consequences to vfr_board_propagate. `strike` needs an open choice. */
void vfr_board_take(vfr_board *board, int choice);
void vfr_board_strike(vfr_board *board, int choice);

/* Applies naked singles, hidden singles and locked candidates. False at a contradiction. */
bool vfr_board_propagate(vfr_board *board);

/* Goes back to an earlier `struck_count`, at which propagation was complete. */
void vfr_board_undo(vfr_board *board, int struck_count);

#endif
