/* The Sudoku solvers and the verifier, against each other and a planted solution. */
#include "input.h"
#include "sudoku/nine.h"
#include "sudoku/nine_forms.h"

static vfr_box box;
static int side;
static size_t cells;

static uint8_t *new_grid(void) { return buffer(cells, 1); }

static uint8_t *plant(void) {
    uint8_t digits[VFR_SUDOKU_MAX_SIDE], *grid = new_grid();
    for (int i = 0; i < side; i++) {
        int other = random_below((size_t)i + 1);
        digits[i] = other < i ? digits[other] : 0;
        digits[other] = (uint8_t)(i + 1);
    }
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            grid[row * side + column] =
                digits[(row % box.rows * box.columns + row / box.rows + column) % side];
    return grid;
}

static uint8_t *edited(const uint8_t *grid, int edits) {
    uint8_t *copy = copy_of(grid, cells, 1);
    while (edits--) {
        uint8_t *cell = &copy[take_below(cells)];
        *cell = (uint8_t)(one_in(32) ? take_extreme(side) : take_below((size_t)side + 1));
    }
    return copy;
}

static uint8_t *take_givens(const uint8_t *planted) {
    uint8_t *givens = new_grid();
    int density = take_byte() / (one_in(4) ? 1 : 2);
    for (size_t i = 0; i < cells; i++) givens[i] = random_below(255) < density ? planted[i] : 0;
    return edited(givens, take_below(one_in(4) ? 24 : 3));
}

/* The rules, as plainly as they can be put. */
static bool fits(const uint8_t *grid, int cell, int digit) {
    int row = cell / side, column = cell % side;
    int corner = (row - row % box.rows) * side + column - column % box.columns;
    for (int i = 0; i < side; i++) {
        int peers[] = {row * side + i, i * side + column,
                       corner + i / box.columns * side + i % box.columns};
        for (size_t k = 0; k < COUNT(peers); k++)
            if (peers[k] != cell && grid[peers[k]] == digit) return false;
    }
    return digit >= 1 && digit <= side;
}

/* Up to two. */
static int brute_force(uint8_t *grid, int cell) {
    if (cell == (int)cells) return 1;
    if (grid[cell]) return fits(grid, cell, grid[cell]) ? brute_force(grid, cell + 1) : 0;
    int count = 0;
    for (int digit = 1; digit <= side && count < 2; digit++) {
        grid[cell] = (uint8_t)digit;
        count += brute_force(grid, cell);
    }
    grid[cell] = 0;
    return count < 2 ? count : 2;
}

static bool solves(const uint8_t *givens, const uint8_t *grid) {
    return vfr_sudoku_verify(box, givens, grid, NULL, 0, NULL) == VFR_OK;
}

static void check_verify(const uint8_t *givens, const uint8_t *candidate) {
    size_t capacity = one_in(2) ? 4 * cells : (size_t)take_below(4), count;
    vfr_fault *faults = buffer(capacity, sizeof *faults);
    vfr_status status = vfr_sudoku_verify(box, givens, candidate, faults, capacity, &count);
    bool right = true;
    for (int cell = 0; right && cell < (int)cells; cell++)
        right = fits(candidate, cell, candidate[cell]) &&
                (!givens[cell] || givens[cell] == candidate[cell]);
    REQUIRE(status == (right ? VFR_OK : VFR_UNSAT) && right == (count == 0) && count <= 4 * cells);
    for (size_t i = 0; i < count && i < capacity; i++) {
        vfr_fault fault = faults[i];
        REQUIRE((size_t)fault.cell < cells && fault.other < fault.cell);
        if (fault.kind < VFR_FAULT_ROW) REQUIRE(fault.other == -1);
        else REQUIRE(candidate[fault.other] == candidate[fault.cell]);
    }
    uint8_t valid;
    REQUIRE(solves(givens, candidate) == right);
    REQUIRE(vfr_sudoku_verify_many(box, 1, givens, candidate, &valid) == VFR_OK && valid == right);
}

static void check_forms_agree(const uint8_t *givens) {
    uint8_t *grids[] = {new_grid(), new_grid(), new_grid(), new_grid()};
    int count = vfr_nine_solve(givens, 2, grids[0], grids[1]);
    REQUIRE(count == vfr_nine_solve_portable(givens, 2, grids[2], grids[3]));
    for (int i = 0; i < count; i++) REQUIRE(!memcmp(grids[i], grids[2 + i], cells));
}

/* The number of solutions up to two, or -1 if that is not found out. */
static int check_solve(const uint8_t *givens, const uint8_t *hint, const vfr_limits *limits) {
    uint8_t *first = new_grid(), *second = one_in(4) ? NULL : new_grid();
    int32_t count;
    vfr_status status = vfr_sudoku_solve(box, givens, hint, limits, first, second, &count);
    if (count > 0) REQUIRE(solves(givens, first));
    if (count > 1) REQUIRE(solves(givens, second) && memcmp(first, second, cells));
    if (!finished(status, limits)) return -1;
    REQUIRE(status == (count ? VFR_OK : VFR_UNSAT));
    if (hint && solves(givens, hint)) REQUIRE(count && !memcmp(first, hint, cells));
    return second || !count ? count : -1;
}

/* The grid twice, since a batch uses one workspace for all. */
static int check_solve_many(const uint8_t *givens, const vfr_limits *limits) {
    uint8_t *both = buffer(2, cells), *solved = buffer(2, cells), counts[2];
    for (size_t i = 0; i < 2 * cells; i++) both[i] = givens[i % cells];
    vfr_status status = vfr_sudoku_solve_many(box, 2, both, limits, solved, counts);
    if (!finished(status, limits)) return -1;
    REQUIRE(status == VFR_OK && counts[0] == counts[1] && !memcmp(solved, solved + cells, cells));
    for (size_t i = 0; i < cells; i++) REQUIRE((solved[i] != 0) == (counts[0] != 0));
    return counts[0];
}

static void require_refusal(const uint8_t *givens) {
    uint8_t *nothing = buffer(0, 1);
    REQUIRE(vfr_sudoku_solve(box, givens, NULL, NULL, nothing, NULL, &(int32_t){0}) == VFR_INVALID);
    REQUIRE(vfr_sudoku_solve_many(box, 1, givens, NULL, nothing, nothing) == VFR_INVALID);
}

static vfr_box take_box(void) {
    static const vfr_box common[] = {{2, 2}, {3, 3}, {3, 3}, {2, 3}, {3, 2}};
    if (!one_in(4)) return ONE_OF(common);
    vfr_box other;
    other.rows = one_in(8) ? take_extreme(5) : 2 + take_below(4);
    other.columns = one_in(8) ? take_extreme(12) : 2 + take_below(4);
    return other;
}

void fuzz(void) {
    vfr_limits limits = take_limits();
    box = take_box();
    if (box.rows < 2 || box.columns < 2 || (int64_t)box.rows * box.columns > VFR_SUDOKU_MAX_SIDE) {
        uint8_t *nothing = buffer(0, 1);
        require_refusal(nothing);
        REQUIRE(vfr_sudoku_verify(box, nothing, nothing, NULL, 0, NULL) == VFR_INVALID);
        REQUIRE(vfr_sudoku_verify_many(box, 1, nothing, nothing, nothing) == VFR_INVALID);
        return;
    }
    side = box.rows * box.columns;
    cells = (size_t)(side * side);
    uint8_t *planted = plant(), *givens = take_givens(planted);
    uint8_t *candidate = edited(planted, take_below(4));
    for (size_t i = 0; i < cells; i++) {
        if (givens[i] <= side) continue;
        require_refusal(givens);
        REQUIRE(!solves(givens, candidate));
        return;
    }
    check_verify(givens, candidate);
    if (side == 9) check_forms_agree(givens);

    int single = check_solve(givens, one_in(2) ? candidate : NULL, &limits);
    int batch = check_solve_many(givens, &limits);
    int truth = side == 4 ? brute_force(copy_of(givens, cells, 1), 0) : single < 0 ? batch : single;
    REQUIRE((single < 0 || single == truth) && (batch < 0 || batch == truth));
    REQUIRE(truth != 0 || !solves(givens, planted));
}
