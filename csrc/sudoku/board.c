#include "board.h"

enum { CELL, ROW, COLUMN, BOX };

static inline uint32_t lowest_bits(int count) { return (1u << count) - 1; }

void vfr_board_init(vfr_board *board, vfr_box box) {
    int side = box.rows * box.columns, cells = side * side;
    board->box = box;
    board->side = side;
    board->cells = cells;
    board->box_column = lowest_bits(side) / lowest_bits(box.columns);
    board->struck_count = board->propagated = 0;
    for (int need = 0; need < 4 * cells; need++) board->open[need] = lowest_bits(side);
    for (int cell = 0; cell < cells; cell++) {
        int row = cell / side, column = cell % side;
        int own_box = row / box.rows * box.rows + column / box.columns;
        int in_box = row % box.rows * box.columns + column % box.columns;
        for (int digit = 0; digit < side; digit++) {
            int choice = cell * side + digit;
            vfr_links links = {{cell, cells + row * side + digit, 2 * cells + column * side + digit,
                                3 * cells + own_box * side + digit},
                               {digit, column, row, in_box}};
            board->links[choice] = links;
            for (int kind = 0; kind < 4; kind++)
                board->choices[links.need[kind] * side + links.index[kind]] = (uint16_t)choice;
        }
    }
}

void vfr_board_strike(vfr_board *board, int choice) {
    const vfr_links *links = &board->links[choice];
    for (int kind = 0; kind < 4; kind++) board->open[links->need[kind]] ^= 1u << links->index[kind];
    board->struck[board->struck_count++] = (uint16_t)choice;
}

static inline void keep_only(vfr_board *board, int need, uint32_t kept) {
    for (uint32_t rest = board->open[need] & ~kept; rest; rest &= rest - 1)
        vfr_board_strike(board, vfr_board_choice(board, need, __builtin_ctz(rest)));
}

void vfr_board_take(vfr_board *board, int choice) {
    const vfr_links *links = &board->links[choice];
    for (int kind = 0; kind < 4; kind++)
        keep_only(board, links->need[kind], 1u << links->index[kind]);
}

/* A digit that one unit confines to its overlap with another is nowhere else in that other.
 * `first` is one of the choices that the unit's need, of the given kind, has left. */
static inline void lock_candidates(vfr_board *board, int kind, uint32_t open, int first) {
    const vfr_links *links = &board->links[first];
    int height = board->box.rows, width = board->box.columns;
    int across = links->index[BOX] % width, down = links->index[BOX] / width;
    uint32_t of_row = lowest_bits(width) << (links->index[ROW] - across);
    uint32_t of_column = lowest_bits(height) << (links->index[COLUMN] - down);
    uint32_t box_row = lowest_bits(width) << (down * width);
    uint32_t box_column = board->box_column << across;
    if (kind == ROW && !(open & ~of_row)) keep_only(board, links->need[BOX], box_row);
    if (kind == COLUMN && !(open & ~of_column)) keep_only(board, links->need[BOX], box_column);
    if (kind == BOX && !(open & ~box_row)) keep_only(board, links->need[ROW], of_row);
    if (kind == BOX && !(open & ~box_column)) keep_only(board, links->need[COLUMN], of_column);
}

bool vfr_board_propagate(vfr_board *board) {
    while (board->propagated < board->struck_count) {
        const vfr_links *links = &board->links[board->struck[board->propagated++]];
        for (int kind = 0; kind < 4; kind++) {
            int need = links->need[kind];
            uint32_t open = board->open[need];
            if (!open) {
                board->starved = need;
                return false;
            }
            int first = vfr_board_choice(board, need, __builtin_ctz(open));
            if (!(open & (open - 1)))
                vfr_board_take(board, first);
            else if (kind != CELL)
                lock_candidates(board, kind, open, first);
        }
    }
    return true;
}

void vfr_board_undo(vfr_board *board, int struck_count) {
    while (board->struck_count > struck_count) {
        const vfr_links *links = &board->links[board->struck[--board->struck_count]];
        for (int kind = 0; kind < 4; kind++)
            board->open[links->need[kind]] |= 1u << links->index[kind];
    }
    board->propagated = struck_count;
}
