import random

import numpy as np
import oracle
import pytest
from random_orders import draw_program

import vfr_fast as vfr
from vfr_fast.program.printer import constraint_text

SOURCE = "entities(a, b, c).\nbefore(a,b).\nposition(c,3)."


def test_it_names_exactly_the_broken_constraints():
    rejected = 0
    for seed in range(2000):
        program = draw_program(seed)
        order = random.Random(seed).sample(program.entities, program.size)
        broken = [each for each in program.constraints if not oracle.meets(program, [each], order)]
        found = vfr.verify(program, order)
        assert [each.constraint for each in found] == [*map(constraint_text, broken)], seed
        rejected += bool(found)
    assert 500 < rejected < 1800


def test_a_violation_quotes_the_source():
    (violation,) = vfr.verify(SOURCE, ["b", "a", "c"])
    assert (violation.kind, violation.source.rstrip(".")) == ("constraint", "before(a,b)")


@pytest.mark.parametrize(
    ("order", "kinds"),
    [
        (["a", "b"], ["missing"]),
        ([], ["missing"] * 3),
        (["a", "b", "b"], ["repeated", "missing"]),
        (["a", "b", "c", "c"], ["repeated"]),
        (iter(["a", "b", "x"]), ["unknown", "missing"]),
        (np.array([0, 1, 2]), []),
        (np.array([0, 1, -1]), ["unknown", "missing"]),
        (np.array([0, 1, 2 + 2**32]), ["unknown", "missing"]),
        (np.array(["a", "b", "c"]), []),
    ],
)
def test_an_order_must_name_every_entity_once(order, kinds):
    assert [violation.kind for violation in vfr.verify(SOURCE, order)] == kinds


def test_arrays_take_a_list_of_indices():
    program = vfr.Program.from_arrays(3, before=[[2, 0]])
    assert vfr.verify(program, [2, 0, 1]) == []
    assert [each.constraint for each in vfr.verify(program, [0, 2, 1])] == ["before(2, 0)"]


@pytest.mark.parametrize("order", ["abc", {"a", "b", "c"}, None])
def test_what_is_no_sequence_is_refused(order):
    with pytest.raises(vfr.InvalidError):
        vfr.verify(SOURCE, order)
