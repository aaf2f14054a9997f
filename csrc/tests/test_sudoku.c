/* The Sudoku solver and verifier, against a plain backtracker and a pairwise check. */
#include "check.h"
#include "vfr.h"

enum { MOST = VFR_SUDOKU_MAX_SIDE * VFR_SUDOKU_MAX_SIDE };

static int side_of(vfr_box box) { return box.rows * box.columns; }
static int cells_of(vfr_box box) { return side_of(box) * side_of(box); }

static bool are_peers(vfr_box box, int a, int b) {
    int side = side_of(box);
    return a != b && (a / side == b / side || a % side == b % side ||
                      (a / side / box.rows == b / side / box.rows &&
                       a % side / box.columns == b % side / box.columns));
}

static uint32_t taken_by_peers(vfr_box box, const uint8_t *grid, int cell) {
    uint32_t taken = 0;
    for (int other = 0; other < cells_of(box); other++)
        if (grid[other] && grid[other] < 32 && are_peers(box, cell, other))
            taken |= 1u << grid[other];
    return taken;
}

static bool clashes(vfr_box box, const uint8_t *grid) {
    for (int cell = 0; cell < cells_of(box); cell++)
        if (taken_by_peers(box, grid, cell) >> grid[cell] & 1) return true;
    return false;
}

static bool solves(vfr_box box, const uint8_t *givens, const uint8_t *grid) {
    for (int cell = 0; cell < cells_of(box); cell++)
        if (!grid[cell] || grid[cell] > side_of(box) || (givens[cell] && givens[cell] != grid[cell]))
            return false;
    return !clashes(box, grid);
}

/* Counts up to two. */
static int backtrack(vfr_box box, uint8_t *grid, int cell) {
    while (cell < cells_of(box) && grid[cell]) cell++;
    if (cell == cells_of(box)) return 1;
    int found = 0;
    uint32_t taken = taken_by_peers(box, grid, cell);
    for (int digit = 1; digit <= side_of(box) && found < 2; digit++) {
        if (taken >> digit & 1) continue;
        grid[cell] = (uint8_t)digit;
        found += backtrack(box, grid, cell + 1);
    }
    grid[cell] = 0;
    return found < 2 ? found : 2;
}

static void make(vfr_box box, int percent_given, uint8_t *givens, uint8_t *full) {
    uint8_t empty[MOST] = {0}, hint[MOST];
    int32_t found;
    for (int cell = 0; cell < cells_of(box); cell++) hint[cell] = (uint8_t)below(side_of(box) + 3);
    CHECK(vfr_sudoku_solve(box, empty, hint, NULL, full, NULL, &found) == VFR_OK && found == 1);
    CHECK(solves(box, empty, full));
    for (int cell = 0; cell < cells_of(box); cell++)
        givens[cell] = below(100) < percent_given ? full[cell] : 0;
}

static void counts_as_a_backtracker_does(vfr_box box, int percent_given, int trials) {
    for (int trial = 0; trial < trials; trial++) {
        reseed((uint64_t)trial);
        uint8_t givens[MOST], full[MOST], first[MOST], second[MOST], count;
        int32_t found;
        make(box, percent_given, givens, full);
        CHECK(vfr_sudoku_solve(box, givens, full, NULL, first, second, &found) == VFR_OK);
        CHECK(!memcmp(first, full, (size_t)cells_of(box)));

        if (trial % 2) { /* A wrong given, which clashes only if no other can be had. */
            int cell = below(cells_of(box));
            uint32_t taken = taken_by_peers(box, givens, cell) | 1u << full[cell] | 1;
            givens[cell] = (uint8_t)((__builtin_ctz(~taken) - 1) % side_of(box) + 1);
        }
        int expected = clashes(box, givens) ? 0 : backtrack(box, givens, 0);
        vfr_status status = vfr_sudoku_solve(box, givens, NULL, NULL, first, second, &found);
        CHECK(status == (expected ? VFR_OK : VFR_UNSAT) && found == expected);
        CHECK(found < 1 || solves(box, givens, first));
        CHECK(found < 2 || (solves(box, givens, second) && memcmp(first, second, cells_of(box))));
        CHECK(vfr_sudoku_solve_many(box, 1, givens, NULL, first, &count) == VFR_OK);
        CHECK(count == expected && (count ? solves(box, givens, first) : !first[0]));
    }
}

static void rejects_what_a_pairwise_check_does(vfr_box box, int trials) {
    uint8_t givens[MOST], full[MOST], grid[MOST], valid;
    vfr_fault faults[4 * MOST];
    reseed(1);
    make(box, 10, givens, full);
    for (int trial = 0; trial < trials; trial++) {
        int side = side_of(box), a = below(cells_of(box)), b = below(cells_of(box));
        memcpy(grid, full, (size_t)cells_of(box));
        if (trial % 4 == 0) grid[a] = (uint8_t)below(trial % 8 ? side + 2 : 256);
        if (trial % 4 == 1) grid[a] = full[b], grid[b] = full[a];
        for (int i = 0; i < side && trial % 4 == 2; i++) { /* Swapped rows can break only boxes. */
            grid[a % side * side + i] = full[b % side * side + i];
            grid[b % side * side + i] = full[a % side * side + i];
        }
        const uint8_t empty[MOST] = {0}, *stated = trial % 3 ? empty : givens;
        size_t count;
        bool expected = solves(box, stated, grid);
        vfr_status status = vfr_sudoku_verify(box, stated, grid, faults, COUNT(faults), &count);
        CHECK(status == (expected ? VFR_OK : VFR_UNSAT) && expected == !count);
        CHECK(vfr_sudoku_verify_many(box, 1, stated, grid, &valid) == VFR_OK && valid == expected);
        for (size_t i = 0; i < count; i++)
            if (faults[i].kind >= VFR_FAULT_ROW)
                CHECK(grid[faults[i].cell] == grid[faults[i].other] &&
                      are_peers(box, faults[i].cell, faults[i].other));
    }
}

static int stop(void *context) { return !context; }

static void keeps_to_limits_and_refuses_bad_arguments(void) {
    enum { GRIDS = 2000 };
    static uint8_t givens[GRIDS * MOST], solved[GRIDS * MOST], counts[GRIDS];
    vfr_box large = {5, 5};
    vfr_limits brief = {.seconds = 1e-4}, stopped = {.interrupted = stop};
    CHECK(vfr_sudoku_solve_many(large, GRIDS, givens, &brief, solved, counts) == VFR_TIME_LIMIT);
    CHECK(vfr_sudoku_solve_many(large, GRIDS, givens, &stopped, solved, counts) == VFR_INTERRUPTED);
    CHECK(vfr_sudoku_solve_many(large, 0, NULL, NULL, NULL, NULL) == VFR_OK);
    const vfr_box bad[] = {{0, 0}, {1, 9}, {-3, -3}, {2, 13}, {65536, 65536}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        CHECK(vfr_sudoku_solve_many(bad[i], 1, givens, NULL, solved, counts) == VFR_INVALID);
        CHECK(vfr_sudoku_verify(bad[i], givens, solved, NULL, 0, NULL) == VFR_INVALID);
    }
    givens[80] = 10;
    CHECK(vfr_sudoku_solve_many((vfr_box){3, 3}, 1, givens, NULL, solved, counts) == VFR_INVALID);
}

int main(void) {
    counts_as_a_backtracker_does((vfr_box){2, 2}, 30, 400);
    counts_as_a_backtracker_does((vfr_box){2, 3}, 35, 200);
    counts_as_a_backtracker_does((vfr_box){3, 2}, 35, 200);
    counts_as_a_backtracker_does((vfr_box){2, 4}, 45, 60);
    counts_as_a_backtracker_does((vfr_box){3, 3}, 50, 60);
    counts_as_a_backtracker_does((vfr_box){3, 4}, 62, 16);
    counts_as_a_backtracker_does((vfr_box){4, 4}, 70, 8);
    counts_as_a_backtracker_does((vfr_box){5, 5}, 80, 2);
    rejects_what_a_pairwise_check_does((vfr_box){2, 3}, 400);
    rejects_what_a_pairwise_check_does((vfr_box){3, 3}, 1000);
    rejects_what_a_pairwise_check_does((vfr_box){5, 5}, 24);
    keeps_to_limits_and_refuses_bad_arguments();
    return exit_status();
}
