import pickle
import random
import signal
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import vfr_fast as vfr
from vfr_fast.certifying import Case
from vfr_fast.certifying.release import release_sudoku, release_sudoku_witness
from vfr_fast.cli.rendering import render
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program.sudoku import Box, Sudoku, SudokuFindings
from vfr_fast.solving.sudoku import explore_sudoku

FULL = np.array([[(r % 3 * 3 + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)], np.uint8)
EASY = np.where(np.eye(9), 0, FULL).astype(np.uint8)
ask = vfr.Engine(reader="rules").ask


def solves(givens, grid, box):
    side = box[0] * box[1]
    square = np.reshape(grid, (side, side))
    boxes = square.reshape(box[1], box[0], box[0], box[1]).swapaxes(1, 2).reshape(side, side)
    units = np.sort(np.concatenate([square, square.T, boxes]))
    return (units == np.arange(1, side + 1)).all() and ((givens == 0) | (givens == grid)).all()


def cells_of(line):
    return [*map(int, line.split() if " " in line else line.replace(".", "0"))]


def line_of(grid):
    return "".join(map(str, np.ravel(grid))).replace("0", ".")


def test_counts_and_solutions_keep_the_shape_given():
    clash = np.zeros((9, 9), int)
    clash[0, :2] = 5
    solved, counts = vfr.sudoku.solve_many([EASY, clash, 0 * clash])
    assert (solved.dtype, solved.shape, counts.tolist()) == (np.uint8, (3, 9, 9), [1, 0, 2])
    assert (solved[0] == FULL).all()
    assert not solved[1].any()
    assert solves(0 * clash, solved[2], (3, 3))
    assert vfr.sudoku.verify_many([EASY, clash, 0 * clash], solved).tolist() == [True, False, True]


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (2, 5), (3, 4), (4, 4), (4, 6), (5, 5)])
def test_every_shape_of_box(box):
    empty = np.zeros((1, (box[0] * box[1]) ** 2), int)
    solved, counts = vfr.sudoku.solve_many(empty, box=box)
    assert counts[0] == 2
    assert solves(empty[0], solved[0], box)


def test_strided_read_only_and_empty_arrays():
    grids = np.broadcast_to(EASY.T, (4, 9, 9))[::2]
    assert (vfr.sudoku.solve_many(grids)[0] == FULL.T).all()
    for nothing in ([], np.empty((0, 81), np.uint8)):
        assert [each.shape for each in vfr.sudoku.solve_many(nothing)] == [(0, 81), (0,)]
        assert vfr.sudoku.verify_many(nothing, nothing).shape == (0,)


@pytest.mark.parametrize(
    ("grids", "options", "message"),
    [
        (EASY.ravel(), {}, r"shape \(81,\)"),
        (EASY, {}, r"shape \(9, 9\)"),
        (np.zeros((2, 49), int), {}, "no Sudoku"),
        ([[0] * 81, [0] * 80], {}, "differ in length"),
        (np.zeros((1, 81)), {}, "not float64"),
        (["." * 81], {}, "vfr.ask"),
        ([[0] * 80 + [257]], {}, "r9c9 of grid 0 holds 257"),
        ([[0] * 81, [-1] * 81], {}, "r1c1 of grid 1 holds -1"),
        ([[0] * 36], {"box": (3, 3)}, r"use \(2, 3\) or \(3, 2\)"),
    ],
)
def test_bad_arrays_are_named(grids, options, message):
    with pytest.raises(vfr.InvalidError, match=message):
        vfr.sudoku.solve_many(grids, **options)


def test_faults_name_their_cells():
    assert vfr.sudoku.verify(EASY, FULL) == []
    grid = FULL.astype(int)
    grid[0, 0], grid[1, 1], grid[2, 3] = 0, 256 + 5, 4
    assert vfr.sudoku.verify(EASY, grid) == [
        ("blank", "r1c1 is blank", ((1, 1),)),
        ("range", "r2c2 is not from 1 to 9", ((2, 2),)),
        ("changed", "r3c4 holds 4, but is given as 1", ((3, 4),)),
        ("column", "r1c4 and r3c4 both hold 4", ((1, 4), (3, 4))),
        ("row", "r3c4 and r3c7 both hold 4", ((3, 4), (3, 7))),
    ]
    assert not vfr.sudoku.verify_many([EASY], [FULL.astype(int) + 256])[0]
    assert not vfr.sudoku.verify_many([EASY], [(FULL.astype(int) - 256)])[0]


def test_threads_agree():
    grids = FULL * (np.random.default_rng(0).random((300, 9, 9)) < 0.4)
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(vfr.sudoku.solve_many, [grids] * 4)
    assert all((a == b).all() for other in others for a, b in zip(first, other, strict=True))


def test_the_time_limit_and_ctrl_c_stop_a_batch():
    grids = np.zeros((20_000, 625), np.uint8)
    with pytest.raises(vfr.LimitError):
        vfr.sudoku.solve_many(grids, timeout=0.05)
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        with pytest.raises(KeyboardInterrupt):
            vfr.sudoku.solve_many(grids)
    finally:
        signal.signal(signal.SIGVTALRM, previous)


def test_the_three_verdicts():
    result = pickle.loads(pickle.dumps(ask(line_of(EASY))))
    assert (result.answer, result.claim, result.trust) == (line_of(FULL), "entailed", "certified")
    assert "  | 1 2 3 | 4 5 6 | 7 8 9 |" in render(result)
    result = ask("123" + "." * 78)
    assert (result.status, len(set(result.evidence["possible_answers"]))) == ("ambiguous", 2)
    result = ask("5" + "." * 7 + "5" + "." * 71 + "1")
    assert [item["cell"] for item in result.evidence["conflict"]] == [[1, 1], [1, 9]]
    assert "  r1c1 and r1c9 both hold 5" in render(result)


def test_a_deeper_conflict_is_minimal():
    rng, seen = random.Random(0), 0
    for _ in range(200):
        givens = np.where(np.array([rng.random() for _ in range(81)]) < 0.4, FULL.ravel(), 0)
        givens[rng.randrange(81)] = rng.randint(1, 9)
        result = ask(line_of(givens))
        if result.status != "unsat" or "clashes" in result.evidence["board"]:
            continue
        cells = [r * 9 + c - 10 for r, c in (item["cell"] for item in result.evidence["conflict"])]
        core = np.where(np.isin(range(81), cells), givens, 0)
        fewer = [np.where(np.arange(81) == cell, 0, core) for cell in cells]
        counts = vfr.sudoku.solve_many([core, *fewer])[1]
        assert (counts[0], counts[1:].all(), result.evidence["conflict_minimal"]) == (0, True, True)
        assert "These givens alone leave no solution:" in render(result)
        seen += 1
    assert seen >= 5


def test_a_hint_that_is_a_solution_comes_first():
    findings = explore_sudoku(Sudoku(Box(3, 3), bytes(81)), Deadline(), FULL.T.tobytes())
    assert findings.solutions[0] == FULL.T.tobytes() != findings.solutions[1]


def test_a_wrong_grid_is_never_released():
    sudoku, right = Sudoku(Box(3, 3), EASY.tobytes()), FULL.tobytes()
    for grids in [(FULL.T.tobytes(),), (right, EASY.tobytes()), (right, right)]:
        with pytest.raises(VerificationError):
            release_sudoku(Case(), sudoku, SudokuFindings(grids, None))
    with pytest.raises(VerificationError):
        release_sudoku_witness(Case(), sudoku, EASY.tobytes())


@pytest.mark.parametrize(
    "name", ["easy_euler50", "easy_singles", "17_clue", "hard_top1465", "hard_forum_1905_11plus"]
)
def test_public_lists_have_one_solution(name, shared_data):
    lines = (shared_data / "sudoku" / f"{name}.txt").read_text().splitlines()[::25]
    grids = np.array([*map(cells_of, lines)])
    solved, counts = vfr.sudoku.solve_many(grids)
    assert (counts == 1).all()
    assert all(solves(*pair, (3, 3)) for pair in zip(grids, solved, strict=True))
    assert ask(lines[0].replace(".", "0")).answer == line_of(solved[0])


@pytest.mark.parametrize("width", [4, 5])
def test_large_public_boards(width, shared_data):
    lines = (shared_data / "sudoku" / f"{width**2}x{width**2}.txt").read_text().splitlines()
    for line in lines[3:]:
        result = ask(line)
        grid = result.answer or result.evidence["possible_answers"][1]
        assert solves(np.array(cells_of(line)), np.array(cells_of(grid)), (width, width))


def test_public_solution_counts(shared_data):
    for line in (shared_data / "sudoku" / "solution_counts.tsv").read_text().splitlines():
        board, count = line.split("\t")
        assert ask(board).status == ("unsat", "answered", "ambiguous")[min(int(count), 2)]
