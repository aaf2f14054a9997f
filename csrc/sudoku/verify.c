/* The Sudoku verifier. It shares nothing with the solvers but the types in vfr.h. */
#include <stdbool.h>

#include "vfr.h"

enum { MOST = VFR_SUDOKU_MAX_SIDE };

/* Every other byte gives 0, so n cells give bits 1 to n only if they hold each digit once. */
static const uint32_t BIT_OF[256] = {
    0,        1u << 1,  1u << 2,  1u << 3,  1u << 4,  1u << 5,  1u << 6,  1u << 7,  1u << 8,
    1u << 9,  1u << 10, 1u << 11, 1u << 12, 1u << 13, 1u << 14, 1u << 15, 1u << 16, 1u << 17,
    1u << 18, 1u << 19, 1u << 20, 1u << 21, 1u << 22, 1u << 23, 1u << 24, 1u << 25};

static bool is_a_box(vfr_box box) {
    return box.rows >= 2 && box.columns >= 2 && box.rows <= MOST / box.columns;
}

static inline bool keeps_givens(int cells, const uint8_t *givens, const uint8_t *candidate) {
    uint8_t changed = 0;
    for (int cell = 0; cell < cells; cell++)
        changed |= (givens[cell] != 0) & (givens[cell] != candidate[cell]);
    return !changed;
}

static bool fills_every_unit(vfr_box box, const uint8_t *cell) {
    int side = box.rows * box.columns;
    uint32_t all = (2u << side) - 2, everywhere = all;
    uint32_t in_row[MOST] = {0}, in_column[MOST] = {0}, in_box[MOST] = {0};
    for (int row = 0; row < side; row++) {
        uint32_t *own_box = &in_box[row / box.rows * box.rows];
        for (int column = 0; column < side; own_box++)
            for (int end = column + box.columns; column < end; column++) {
                uint32_t bit = BIT_OF[*cell++];
                in_row[row] |= bit;
                in_column[column] |= bit;
                *own_box |= bit;
            }
    }
    for (int unit = 0; unit < side; unit++)
        everywhere &= in_row[unit] & in_column[unit] & in_box[unit];
    return everywhere == all;
}

/* The same for 9x9, a band of three rows at a time, with no branch. */
static bool fills_every_unit_of_nine(const uint8_t *cell) {
    uint32_t all = 0x3fe, everywhere = all, in_column[9] = {0};
    for (int band = 0; band < 3; band++, cell += 27) {
        uint32_t top = 0, middle = 0, bottom = 0, in_box[3] = {0};
#pragma GCC unroll 9
        for (int column = 0; column < 9; column++) {
            uint32_t a = BIT_OF[cell[column]], b = BIT_OF[cell[column + 9]];
            uint32_t c = BIT_OF[cell[column + 18]];
            top |= a;
            middle |= b;
            bottom |= c;
            in_column[column] |= a | b | c;
            in_box[column / 3] |= a | b | c;
        }
        everywhere &= top & middle & bottom & in_box[0] & in_box[1] & in_box[2];
    }
    for (int column = 0; column < 9; column++) everywhere &= in_column[column];
    return everywhere == all;
}

static bool is_a_solution(vfr_box box, const uint8_t *givens, const uint8_t *candidate) {
    int side = box.rows * box.columns;
    if (side == 9)
        return keeps_givens(81, givens, candidate) && fills_every_unit_of_nine(candidate);
    return keeps_givens(side * side, givens, candidate) && fills_every_unit(box, candidate);
}

typedef struct {
    vfr_fault *faults;
    size_t capacity, count;
} fault_list;

static void note(fault_list *list, vfr_fault_kind kind, int cell, int other) {
    if (list->count < list->capacity) list->faults[list->count] = (vfr_fault){kind, cell, other};
    list->count++;
}

/* The cell that first had the digit in a unit, or -1 if it is this one. Marks count from 1. */
static int earlier(int16_t *mark, int cell) {
    if (*mark) return *mark - 1;
    *mark = (int16_t)(cell + 1);
    return -1;
}

static void list_faults(vfr_box box, const uint8_t *givens, const uint8_t *candidate,
                        fault_list *list) {
    int side = box.rows * box.columns;
    int16_t rows[MOST][MOST] = {{0}}, columns[MOST][MOST] = {{0}}, boxes[MOST][MOST] = {{0}};
    for (int cell = 0; cell < side * side; cell++) {
        int digit = candidate[cell], row = cell / side, column = cell % side;
        if (digit == 0 || digit > side) {
            note(list, digit ? VFR_FAULT_RANGE : VFR_FAULT_BLANK, cell, -1);
            continue;
        }
        if (givens[cell] && givens[cell] != digit) note(list, VFR_FAULT_CHANGED, cell, -1);
        int own_box = row / box.rows * box.rows + column / box.columns;
        int in_row = earlier(&rows[row][digit - 1], cell);
        int in_column = earlier(&columns[column][digit - 1], cell);
        int in_box = earlier(&boxes[own_box][digit - 1], cell);
        if (in_row >= 0) note(list, VFR_FAULT_ROW, cell, in_row);
        if (in_column >= 0) note(list, VFR_FAULT_COLUMN, cell, in_column);
        if (in_box >= 0 && in_box != in_row && in_box != in_column)
            note(list, VFR_FAULT_BOX, cell, in_box);
    }
}

vfr_status vfr_sudoku_verify(vfr_box box, const uint8_t *givens, const uint8_t *candidate,
                             vfr_fault *faults, size_t capacity, size_t *fault_count) {
    if (!is_a_box(box) || !givens || !candidate || (capacity && !faults)) return VFR_INVALID;
    fault_list list = {faults, capacity, 0};
    bool valid = is_a_solution(box, givens, candidate);
    if (!valid) list_faults(box, givens, candidate, &list);
    if (fault_count) *fault_count = list.count;
    return valid ? VFR_OK : VFR_UNSAT;
}

vfr_status vfr_sudoku_verify_many(vfr_box box, size_t count, const uint8_t *givens,
                                  const uint8_t *candidates, uint8_t *valid) {
    if (!is_a_box(box) || (count && (!givens || !candidates || !valid))) return VFR_INVALID;
    size_t side = (size_t)(box.rows * box.columns), cells = side * side;
    for (size_t i = 0; i < count; i++)
        valid[i] = is_a_solution(box, givens + i * cells, candidates + i * cells);
    return VFR_OK;
}
