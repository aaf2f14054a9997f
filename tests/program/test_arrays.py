import numpy as np
import pytest

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_ENTITIES
from vfr_fast.program import Program

PAIRS = np.array([[2, 0], [0, 1], [2, 1]])
SAME = Program.parse("entities(0, 1, 2). before(2, 0). before(0, 1). before(2, 1). position(2, 1).")


@pytest.mark.parametrize(
    "pairs",
    [
        *(PAIRS.astype(dtype) for dtype in ("i1", "u1", "i4", "u8", ">i4")),
        PAIRS.tolist(),
        np.asfortranarray(PAIRS),
        np.repeat(PAIRS, 2, axis=1)[:, ::2],
    ],
)
def test_any_integer_array_packs_as_the_text_does(pairs):
    assert Program.from_arrays(np.int64(3), before=pairs, position=[(2, 1)]).packed == SAME.packed


def test_text_and_json_keep_the_meaning():
    program = Program.from_arrays(3, PAIRS, [[2, 1]])
    assert program.to_text() == SAME.to_text()
    assert Program.parse(program.to_json()) == program


def test_the_arrays_are_copied():
    pairs = PAIRS.copy()
    program = Program.from_arrays(3, pairs, [[2, 1]])
    pairs[:] = 0
    assert program.packed == SAME.packed


@pytest.mark.parametrize("nothing", [None, [], np.empty((0, 2))])
def test_there_may_be_no_rows(nothing):
    assert Program.from_arrays(2, nothing, nothing).packed[:2] == (2, b"")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"before": [0, 1]}, r"shape \(2,\)"),
        ({"before": PAIRS.T}, r"shape \(2, 3\)"),
        ({"before": [[[0, 1]]]}, "shape"),
        ({"before": "01"}, "shape"),
        ({"before": {(0, 1)}}, "shape"),
        ({"before": [[0, 1], [2]]}, "differ in length"),
        ({"before": [[0.0, 1.0]]}, "float64 values"),
        ({"before": [[False, True]]}, "bool values"),
        ({"before": [["a", "b"]]}, "not integers"),
        ({"before": [[0, None]]}, "not integers"),
        ({"before": [[0, 10**30]]}, "not integers"),
        ({"before": np.ma.masked_equal(PAIRS, 1)}, "masked"),
        ({"before": [[0, 1], [1, 3]]}, r"before\[1\]: entity 3 .* from 0 to 2"),
        ({"before": [[-1, 1]]}, "entity -1 is out of range"),
        ({"before": [[0, 2**32 + 1]]}, "entity 4294967297 is out of range"),
        ({"position": [[0, 0]]}, r"position\[0\]: position 0 .* from 1 to 3"),
        ({"position": [[0, 4]]}, "position 4 is out of range"),
        ({"position": [[3, 1]]}, "entity 3 is out of range"),
    ],
)
def test_bad_arrays_are_explained(arguments, expected):
    with pytest.raises(InvalidError, match=expected):
        Program.from_arrays(3, **arguments)


@pytest.mark.parametrize("size", [0, -1, 2.0, "3", None, True, PAIRS, np.array(2.5)])
def test_the_size_is_a_whole_number_from_1(size):
    with pytest.raises(InvalidError, match="number of entities"):
        Program.from_arrays(size)


@pytest.mark.parametrize("size", [MAX_ENTITIES + 1, 10**30])
def test_too_many_entities_are_refused(size):
    with pytest.raises(LimitError, match="entities"):
        Program.from_arrays(size)
