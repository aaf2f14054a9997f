"""Every call that takes a count takes and refuses the same things."""

import numpy as np
import pytest

import vfr_fast as vfr
from vfr_fast.errors import InvalidError

PROGRAM = "entities(a, b). before(a, b)."
CALLS = {
    "max_tokens": lambda n: vfr.Engine(max_tokens=n),
    "rounds": lambda n: vfr.certify(PROGRAM, lambda attempt: "a > b", rounds=n),
    "threads": lambda n: vfr.solve_many([PROGRAM], threads=n),
    "memory": lambda n: vfr.count(PROGRAM, memory=n),
    "samples": lambda n: vfr.sample(PROGRAM, n),
    "seed": lambda n: vfr.sample(PROGRAM, 1, seed=n),
    "entities": vfr.Program.from_arrays,
}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("value", [True, np.True_, 2.0, "2", None, -1, np.int8(-1)])
def test_what_is_no_count_is_refused_by_name(name, value):
    with pytest.raises(InvalidError, match=f"{name} must be a whole number"):
        CALLS[name](value)


def test_numpy_integers_count():
    two = np.int64(2)
    assert CALLS["max_tokens"](two).ask("What is 2 + 3?").answer == "5"
    assert CALLS["rounds"](two).answer == "a > b"
    assert CALLS["threads"](two)[0].tolist() == [[0, 1]]
    assert CALLS["samples"](two).tolist() == [[0, 1], [0, 1]]
    assert CALLS["entities"](two).size == 2
