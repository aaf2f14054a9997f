import pytest

import vfr_fast as vfr
from vfr_fast.pipeline.proposing.checking import check

ORDER = "entities(Ana, Ben, Cy). before(Cy, Ana). before(Ana, Ben). "
GRID = "group(who, Ana, Bo). group(pet, cat, dog). position(Ana, 1). same(Ana, cat)."
BOARD = "Sudoku: 1... ..2. .3.. ...4"
ROWS = ["1243", "3421", "4312", "2134"]


@pytest.mark.parametrize(
    ("problem", "candidate", "valid"),
    [
        (ORDER, "3. Cy\n2. Ana\n1. Ben", False),
        (ORDER, "Counting down:\n3. Ben\n2. Ana\n1. Cy", True),
        (ORDER, "1. Cy\n1. Ana\n1. Ben", True),
        (ORDER, "Cy (2nd), Ana (1st), Ben (3rd)", False),
        (ORDER, "Cy (31), Ana (25), Ben (40)", True),
        (ORDER, "Name,Place\r\nAna,2\r\nBen,3\r\nCy,1", True),
        (ORDER, "| 1 | Cy |\n| 2 | Ana |\n| 3 | Ben |", True),
        (ORDER, "First: Cy\nSecond: Ana\nThird: Ben", True),
        (ORDER, "1. Cy\n2. Ana\n3. Ben\n4. Zed", False),
        (ORDER, "1. Zed\n2. Cy\n3. Ana\n4. Ben", False),
        (ORDER, "Name\nCy\nAna\nBen", True),
        (ORDER, "['Cy', 'Ana', 'Ben']", True),
        (ORDER, "Cy Ana Ben", True),
        (GRID, "House,2,1\nwho,Ana,Bo\npet,cat,dog", False),
        (GRID, "House,2,1\nwho,Bo,Ana\npet,dog,cat", True),
        (GRID, "Ana,cat,2\nBo,dog,1", False),
        (GRID, "Ana | cat > Bo | dog", True),
        (GRID, "Ana: cat\nBo: dog", True),
        (GRID, ",Ana,cat,,\n,Bo,dog,,\n,,,,", True),
        (GRID, '[{"who": "Ana", "pet": "cat"}, {"pet": "dog", "who": "Bo"}]', True),
        (BOARD, "\n".join(",".join(f'"{cell}"' for cell in row) for row in ROWS), True),
        (BOARD, "\n".join(",".join(f"{cell}.0" for cell in row) for row in ROWS), True),
        (BOARD, "\n".join(map(",".join, ["0123", *ROWS])), True),
        (BOARD + "\nWhat goes in r1c2?", "The answer is 2.", True),
        (BOARD + "\nWhat goes in r1c2?", "3", False),
        (BOARD + "\nWhat goes in r1c2?", "".join(ROWS), True),
        (BOARD + "\nIs the solution unique?", "No", False),
        ("Sudoku: 1... .... .... ....\nWhat goes in r1c2?", "4", True),
        ("Sudoku: 1... .... .... ....\nWhat goes in r1c2?", "1", False),
    ],
)
def test_a_candidate_is_checked_as_it_is_meant(problem, candidate, valid):
    assert (not check(problem, candidate, 10, None).violations) == valid


@pytest.mark.parametrize(
    ("question", "candidate"),
    [
        ("", "From last to first: Cy, Ana, Ben"),
        ("", "1. Cy\n2. Ana\n2. Ben"),
        ("?- order(reverse).", "3. Ben\n2. Ana\n1. Cy"),
        ("?- at(1).", "Cy (or Ana)"),
        ("?- at(1).", "The answer is Cy. Sorry, I meant Ana."),
    ],
)
def test_a_candidate_that_could_be_taken_two_ways_is_not_called_valid(question, candidate):
    with pytest.raises(vfr.InvalidError):
        check(ORDER + question, candidate, 10, None)
