/* The 9x9 Sudoku solver against a plain backtracker, and its vector form against the portable. */
#include "check.h"
#include "sudoku/nine.h"
#include "sudoku/nine_forms.h"

enum { CELLS = 81, UNWRITTEN = 0xee };

static int box_of(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

typedef struct {
    uint8_t cells[CELLS];
    unsigned rows[9], columns[9], boxes[9];
} grid;

static unsigned free_digits(const grid *g, int cell) {
    return 0x3fe & ~(g->rows[cell / 9] | g->columns[cell % 9] | g->boxes[box_of(cell)]);
}

static void toggle(grid *g, int cell, int digit) {
    g->cells[cell] ^= (uint8_t)digit;
    g->rows[cell / 9] ^= 1u << digit;
    g->columns[cell % 9] ^= 1u << digit;
    g->boxes[box_of(cell)] ^= 1u << digit;
}

/* False if two of the digits clash. */
static bool fill(grid *g, const uint8_t *cells) {
    memset(g, 0, sizeof *g);
    for (int cell = 0; cell < CELLS; cell++) {
        if (!cells[cell]) continue;
        if (!(free_digits(g, cell) >> cells[cell] & 1)) return false;
        toggle(g, cell, cells[cell]);
    }
    return true;
}

static int backtrack(grid *g, int limit) {
    int best = -1, fewest = 10, found = 0;
    for (int cell = 0; cell < CELLS && fewest > 1; cell++) {
        int count = g->cells[cell] ? 10 : __builtin_popcount(free_digits(g, cell));
        if (count < fewest) best = cell, fewest = count;
    }
    if (best < 0) return 1;
    for (int digit = 1; digit <= 9 && found < limit; digit++) {
        if (!(free_digits(g, best) >> digit & 1)) continue;
        toggle(g, best, digit);
        found += backtrack(g, limit - found);
        toggle(g, best, digit);
    }
    return found;
}

static int count_plainly(const uint8_t *givens) {
    grid g;
    return fill(&g, givens) ? backtrack(&g, 2) : 0;
}

static bool solves(const uint8_t *cells, const uint8_t *givens) {
    for (int i = 0; i < CELLS; i++)
        if (cells[i] < 1 || cells[i] > 9 || (givens[i] && givens[i] != cells[i])) return false;
    grid g;
    return fill(&g, cells);
}

static bool unwritten(const uint8_t *cells) {
    return cells[0] == UNWRITTEN && !memcmp(cells, cells + 1, CELLS - 1);
}

static void expect(const uint8_t *givens, int count) {
    uint8_t found[2][CELLS], again[2][CELLS];
    memset(found, UNWRITTEN, sizeof found);
    memset(again, UNWRITTEN, sizeof again);
    CHECK(vfr_nine_solve(givens, 2, found[0], found[1]) == count);
    for (int i = 0; i < 2; i++) CHECK(i < count ? solves(found[i], givens) : unwritten(found[i]));
    if (count == 2) CHECK(memcmp(found[0], found[1], CELLS) != 0);

    CHECK(vfr_nine_solve_portable(givens, 2, again[0], again[1]) == count);
    CHECK(!memcmp(found, again, sizeof found));

    memset(again, UNWRITTEN, sizeof again);
    CHECK(vfr_nine_solve(givens, 1, again[0], again[1]) == (count > 0));
    CHECK((count ? solves(again[0], givens) : unwritten(again[0])) && unwritten(again[1]));
}

static void expect_of_line(const char *line, int count) {
    uint8_t givens[CELLS];
    for (int i = 0; i < CELLS; i++) givens[i] = line[i] == '.' ? 0 : (uint8_t)(line[i] - '0');
    expect(givens, count);
}

static void shuffle(int *numbers, int count) {
    for (int i = 0; i < count; i++) {
        int other = below((size_t)i + 1);
        numbers[i] = i;
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
}

/* The three boxes of a diagonal share no line, and any filling of them can be completed. */
static void draw_solution(uint8_t *solution) {
    uint8_t givens[CELLS] = {0};
    for (int box = 0; box < 3; box++) {
        int digits[9];
        shuffle(digits, 9);
        for (int i = 0; i < 9; i++)
            givens[30 * box + 9 * (i / 3) + i % 3] = (uint8_t)(digits[i] + 1);
    }
    CHECK(vfr_nine_solve(givens, 1, solution, NULL) == 1 && solves(solution, givens));
}

static void test_the_empty_grid(void) {
    uint8_t givens[CELLS] = {0}, first[CELLS];
    expect(givens, 2);
    CHECK(vfr_nine_solve(givens, 2, first, NULL) == 2 && solves(first, givens));
}

static void test_every_pair_of_clashing_cells(void) {
    for (int a = 0; a < CELLS; a++)
        for (int b = 0; b < a; b++) {
            if (a / 9 != b / 9 && a % 9 != b % 9 && box_of(a) != box_of(b)) continue;
            uint8_t givens[CELLS] = {0};
            givens[a] = givens[b] = (uint8_t)(1 + (a + b) % 9);
            expect(givens, 0);
        }
}

/* Some cells of a solution, mostly few enough to need guesses; half have one given changed. */
static void test_random_grids(void) {
    int seen[3] = {0};
    for (int round = 0; round < 2000; round++) {
        reseed((uint64_t)round);
        uint8_t solution[CELLS], givens[CELLS] = {0};
        draw_solution(solution);
        int cells[CELLS], kept = round % 10 < 2 ? CELLS - below(40) : 26 + below(14);
        shuffle(cells, CELLS);
        for (int i = 0; i < kept; i++) givens[cells[i]] = solution[cells[i]];
        if (round % 2) givens[cells[0]] = (uint8_t)(1 + below(9));
        int count = count_plainly(givens);
        seen[count]++;
        expect(givens, count);
    }
    CHECK(seen[0] > 50 && seen[1] > 50 && seen[2] > 50);
}

/* No given can go, and a wrong digit in a blank gives a contradiction that only search finds. */
static void test_minimal_puzzles(void) {
    for (int round = 0; round < 40; round++) {
        reseed((uint64_t)round);
        uint8_t solution[CELLS], givens[CELLS], first[CELLS];
        draw_solution(solution);
        memcpy(givens, solution, CELLS);
        int cells[CELLS];
        shuffle(cells, CELLS);
        for (int i = 0; i < CELLS; i++) {
            givens[cells[i]] = 0;
            if (vfr_nine_solve(givens, 2, first, NULL) == 2) givens[cells[i]] = solution[cells[i]];
        }
        CHECK(count_plainly(givens) == 1);
        expect(givens, 1);
        int blank = cells[0];
        for (int digit = 1; digit <= 9; digit++) {
            givens[blank] = (uint8_t)digit;
            expect(givens, digit == solution[blank]);
        }
    }
}

/* Random sparse grids that use up the first budget of guesses. The counts are MiniSat's. */
static void test_grids_that_need_a_restart(void) {
    expect_of_line(
        "..6.......5.........8..........2....384......1.........6............5.7.2......4.", 2);
    expect_of_line(
        ".1..2.4...4..................3.............51..4.....2.......2.............3...15", 0);
}

int main(void) {
    test_the_empty_grid();
    test_every_pair_of_clashing_cells();
    test_random_grids();
    test_minimal_puzzles();
    test_grids_that_need_a_restart();
    return exit_status();
}
