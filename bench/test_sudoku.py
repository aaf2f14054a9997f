"""The workload "sudoku": solve each 9x9 puzzle of a list and prove that it has one solution."""

from pathlib import Path

import numpy as np
import pytest
from peers import tdoku

import vfr_fast as vfr

LISTS = Path(__file__).parents[2] / "shared" / "data" / "sudoku"
ROUNDS = 9

pytestmark = [
    pytest.mark.skipif(not tdoku.LIBRARY, reason="TDOKU_LIB does not name tdoku's library"),
    pytest.mark.skipif(not LISTS.is_dir(), reason="../shared/data/sudoku is missing"),
]


@pytest.fixture(scope="module")
def peer():
    return tdoku.load()


def read(race, name):
    lines = (LISTS / f"{name}.txt").read_text("utf-8").replace(".", "0").split()
    return np.array([list(map(int, line)) for line in lines[: race.size(None, 100)]], np.uint8)


def race_peer(race, peer, grids):
    """Returns tdoku's solutions, which it finds again off the clock."""
    lines = tdoku.encode(grids)
    rounds = [lines] * (1 + ROUNDS)
    found = race.peer("tdoku", None, lambda each: peer(each, 2), rounds, per=len(grids))
    assert all((counts == 1).all() for _, counts in found)
    return tdoku.decode(peer(lines, 1)[0])


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("17_clue", 0.8),
        ("hard_forum_1905_11plus", 0.6),
        ("hard_top1465", None),
        ("easy_singles", None),
        ("easy_euler50", None),
    ],
)
def test_sudoku(race, peer, name, least):
    grids = read(race, name)
    race.describe(f"sudoku, {name}", 81, f"a puzzle, in {ROUNDS} passes over {len(grids):,}")
    found = race.ours("solve_many", vfr.sudoku.solve_many, [grids] * (1 + ROUNDS), per=len(grids))
    expected = race_peer(race, peer, grids)
    for solved, counts in found:
        assert np.array_equal(solved, expected) and (counts == 1).all()
    if least:
        race.target_ratio(least, "solve_many", "tdoku")


def test_sudoku_verifier(race, peer):
    grids = read(race, "17_clue")
    each = f"a 17-clue puzzle, which tdoku solves, in {ROUNDS} passes over {len(grids):,}"
    race.describe("sudoku, verifier", 81, each)
    solutions, _ = vfr.sudoku.solve_many(grids)

    def verify(candidates):
        return vfr.sudoku.verify_many(grids, candidates)

    found = race.ours("verify_many", verify, [solutions] * (1 + ROUNDS), per=len(grids))
    assert np.array_equal(race_peer(race, peer, grids), solutions)
    assert all(valid.all() for valid in found)
    assert not verify(np.roll(solutions, 1, axis=1)).any()
    race.target_ratio(20, "verify_many", "tdoku")
