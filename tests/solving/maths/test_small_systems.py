"""The compiled solver and check for small linear systems, against the general ones."""

import random
from fractions import Fraction

from equations import problem

from vfr_fast._core.linear import solve_small
from vfr_fast._core.linear_check import confirms
from vfr_fast.certifying.maths.linear import check_sums
from vfr_fast.limits import Deadline
from vfr_fast.solving.maths import solve_equations

SHAPES = ["{k}*{x}", "{x}*{k}", "-({x} - {k})", "{k}*({k} - {x})", "{k}*{k}", "{x}", "0*{x}"]


def drawn(seed):
    rng = random.Random(seed)
    names, size = "abcdefg"[: rng.randint(1, 7)], rng.choice((3, 3, 50, 2**31, 2**63))

    def side():
        shapes = rng.choices(SHAPES, k=rng.randint(1, 5))
        terms = [each.format(k=rng.randint(-size, size), x=rng.choice(names)) for each in shapes]
        return rng.choice((" + ", " - ")).join(terms)

    text = ", ".join(f"{side()} = {side()}" for _ in names)
    return problem(text, ",".join(rng.sample(names, rng.randint(1, len(names)))))


def test_agrees_with_the_general_solver_and_check():
    taken = confirmed = 0
    for seed in range(300):
        stated = drawn(seed)
        if small := solve_small(stated.equations, stated.wanted):
            doubled = stated._replace(equations=stated.equations * 2)  # It is no longer square.
            assert small.points == solve_equations(doubled, Deadline()).points, seed
            check_sums(stated, small.points[0].values, small, Deadline())
            taken += 1
            confirmed += confirms(stated.equations, stated.wanted, *small.points, small.fixing)
    assert 60 < confirmed <= taken < 300


def test_changed_solutions_are_not_confirmed():
    for seed in range(300):
        stated = drawn(seed)
        if small := solve_small(stated.equations, stated.wanted):
            (point,), fixing = small.points, small.fixing
            for name, value in point.values.items():
                for error in 1, Fraction(1, 7), 2**63, 2**64:
                    values = point.values | {name: value + error}
                    wanted = tuple(values[each] for (each,) in stated.wanted)
                    wrong = point._replace(values=values, wanted=wanted)
                    assert not confirms(stated.equations, stated.wanted, wrong, fixing), seed
            empty = dict.fromkeys(fixing, {0: 0})
            assert not confirms(stated.equations, stated.wanted, point, empty), seed


def test_other_problems_are_left_alone():
    for text in (
        "x*x = 4",
        "x/2 = 1",
        "x + y = 1",
        "x - x = 0",
        "x = " + "1 + (" * 20 + "1" + ")" * 20,
    ):
        stated = problem(text)
        assert solve_small(stated.equations, stated.wanted) is None
    linear = solve_small(*problem("x = 2")[:2])
    assert not confirms(*problem("x*x = 4")[:2], *linear.points, linear.fixing)
