/* Depth-first search for 9x9 Sudoku, over the `lanes` of nine_forms.h. A guess says that a digit of
 * a box lies in one triad; the other branch says that it does not. */
#ifndef VFR_NINE_SEARCH_H
#define VFR_NINE_SEARCH_H

#include "nine_board.h"

enum {
    /* Two guesses fix a digit's triads in a band or a stack, and there are six of those. */
    MOST_GUESSES = 2 * 9 * 6,
    /* Few proper puzzles need this many guesses. A sparse grid that starts badly can need a
     * million, where another start needs a dozen. */
    FIRST_BUDGET = 2048,
    OUT_OF_BUDGET = -1,
    /* A box's rank holds its cost, then its name, then a direction. The lowest is guessed in. */
    BOX_SHIFT = 1,
    COST_SHIFT = 5,
    NO_GUESS = UINT16_MAX,
};

/* What an attempt adds to the cost of guessing in a box. */
typedef struct {
    lanes noise[2];
    uint16_t wide; /* For a box with no digit that is down to two layouts in its band or stack. */
} taste;

INLINE lanes where_box(int box) {
    return where_zero(differ(load(BOX_OF_LANE), every((uint16_t)box)));
}

/* Prefers the band or stack with the fewest candidates in its triads, and there a digit with two
 * layouts, which either branch then fixes. `digits` gets those worth guessing in each box. */
INLINE lanes rank_boxes(const triads *t, direction way, const taste *likes, lanes *digits) {
    const lanes *may = t->may;
    lanes open = either(both(may[0], in_others(may, 0)), both(may[1], may[2]));
    lanes wide = both(may[0], both(may[1], may[2]));
    wide = either(wide, either(next_box(wide, way), previous_box(wide, way)));
    lanes narrow = without(open, wide), none_narrow = where_zero(narrow);
    *digits = either(narrow, both(open, none_narrow));

    lanes cost = plus(count_digits(may[0]), plus(count_digits(may[1]), count_digits(may[2])));
    cost = plus(cost, plus(next_box(cost, way), previous_box(cost, way)));
    cost = plus(cost, plus(likes->noise[way], both(none_narrow, every(likes->wide))));
    lanes name = either(shifted(load(BOX_OF_LANE), BOX_SHIFT), every(way));
    return either(either(shifted(cost, COST_SHIFT), name), where_zero(open));
}

/* Leaves in `b` the board with `digit` in the first triad that may hold it, and in `rest` the board
 * with it in another. */
INLINE void split(board *b, board *rest, const triads *t, direction way, lanes digit) {
    lanes chosen[3] = {both(digit, t->may[0]), without(digit, t->may[0]), every(0)};
    EACH_OF_THREE(row) EACH_OF_THREE(column) {
        lanes cell = b->cells[row][column], here = chosen[way == DOWN ? column : row];
        rest->cells[row][column] = without(cell, here);
        b->cells[row][column] = without(cell, differ(digit, here));
    }
}

/* False if there is nothing left to guess, so that the board is solved. */
INLINE bool guess(board *b, board *rest, const triads by_way[2], const taste *likes) {
    lanes digits[2];
    uint16_t across = least(rank_boxes(&by_way[ACROSS], ACROSS, likes, &digits[ACROSS]));
    uint16_t down = least(rank_boxes(&by_way[DOWN], DOWN, likes, &digits[DOWN]));
    uint16_t best = across < down ? across : down;
    if (best == NO_GUESS) return false;
    lanes box = where_box(best >> BOX_SHIFT & 15);
    if (best == across)
        split(b, rest, &by_way[ACROSS], ACROSS, only_lowest(both(digits[ACROSS], box)));
    else
        split(b, rest, &by_way[DOWN], DOWN, only_lowest(both(digits[DOWN], box)));
    return true;
}

/* The number of solutions up to `limit`, or OUT_OF_BUDGET. */
INLINE int attempt(const uint8_t givens[81], int limit, uint8_t *solutions[2], const taste *likes,
                   uint64_t budget) {
    board b, untried[MOST_GUESSES];
    int depth = 0, found = 0;
    read_board(&b, givens);
    for (;;) {
        triads by_way[2];
        if (propagate(&b, by_way)) {
            if (guess(&b, &untried[depth], by_way, likes)) {
                if (budget-- == 0) return OUT_OF_BUDGET;
                depth++;
                continue;
            }
            if (solutions[found]) write_solution(&b, solutions[found]);
            if (++found >= limit) return found;
        }
        if (depth == 0) return found;
        b = untried[--depth];
    }
}

INLINE lanes draw_noise(uint32_t *random) {
    uint16_t noise[16];
    for (int lane = 0; lane < 16; lane++) {
        *random = *random * 1664525 + 1013904223;
        int box = BOX_OF_LANE[lane];
        noise[lane] = box == lane ? (uint16_t)(*random >> 26) : noise[box];
    }
    return load(noise);
}

/* The budget grows without bound, so some attempt is a complete search. */
INLINE int solve(const uint8_t givens[81], int limit, uint8_t *first, uint8_t *second) {
    uint8_t *solutions[2] = {first, second};
    taste likes = {.noise = {every(0), every(0)}, .wide = 128};
    uint32_t random = 1;
    for (uint64_t budget = FIRST_BUDGET;; budget += budget / 4) {
        int found = attempt(givens, limit, solutions, &likes, budget);
        if (found != OUT_OF_BUDGET) return found;
        likes.noise[ACROSS] = draw_noise(&random);
        likes.noise[DOWN] = draw_noise(&random);
        likes.wide = 0;
    }
}

#endif
