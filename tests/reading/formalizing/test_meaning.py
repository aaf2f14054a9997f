import random
from itertools import permutations

from scripted_loop import c

from vfr_fast.reading.formalizing.meaning import entails, equivalent

ORDERS = ["".join(order) for order in permutations("wxyz")]


def random_claim(rng, depth=2):
    """A constraint, and the orders that meet it, found by searching them as strings."""
    x, y, z = rng.sample("wxyz", 3)
    n = rng.randint(1, 3)
    if depth and rng.random() < 0.4:
        (p, ps), (q, qs) = random_claim(rng, depth - 1), random_claim(rng, depth - 1)
        rest = set(ORDERS) - ps
        joined = {"and": ps & qs, "or": ps | qs, "xor": ps ^ qs, "implies": rest | qs}
        return rng.choice([(c("not", p), rest), *((c(op, p, q), s) for op, s in joined.items())])
    claim, meets = rng.choice(
        [
            (c("before", x, y), lambda o: y in o.split(x)[1]),
            (c("after", x, y), lambda o: y in o.split(x)[0]),
            (c("position", x, n), lambda o: o[n - 1] == x),
            (c("next", x, y), lambda o: x + y in o),
            (c("adjacent", x, y), lambda o: x + y in o or y + x in o),
            (c("distance", x, y, n), lambda o: {x, y} in map(set, zip(o, o[n:], strict=False))),
            (c("between", x, y, z), lambda o: [e for e in o if e in (x, y, z)][1] == y),
        ]
    )
    return claim, set(filter(meets, ORDERS))


def test_entailment_equals_inclusion_of_the_whole_orders():
    rng, entailed = random.Random(0), 0
    for _ in range(1500):
        (premise, some), (claim, others) = random_claim(rng), random_claim(rng)
        if some:
            assert entails([premise], [claim], 4) == (some <= others), (premise, claim)
            entailed += some <= others
    assert entailed > 50


def test_a_contradiction_licenses_nothing_else():
    cycle = [c("before", "x", "y"), c("before", "y", "x")]
    assert not entails(cycle, [c("position", "x", 1)], 3)
    assert equivalent(cycle, [c("after", "x", "y"), c("after", "y", "x")], 3)


def test_too_many_placings_count_as_different():
    assert not entails([c("next", "x", "y")], [c("before", "x", "y")], 100_000)
