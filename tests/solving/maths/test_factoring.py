import random

import pytest
from equations import verdict

from vfr_fast.solving.maths import algebra


def random_product(rng):
    most = rng.choice([3, 12, 10**6])
    quadratic = f"({rng.randint(1, most)}*x^2 + {rng.randint(-most, most)}*x)"
    factors = [f"({rng.randint(1, 5)}*x + {rng.randint(-6, 6)})" for _ in range(rng.randint(0, 3))]
    scale = rng.choice(["1", "-2", "3/7"])
    return "*".join([scale, f"({quadratic} + {rng.randint(-most, most)})", *factors]) + " = 0"


def test_factoring_gives_what_sympy_gives(monkeypatch):
    texts = [random_product(random.Random(seed)) for seed in range(150)]
    factored = [verdict(text) for text in texts]
    assert sum(each.evidence()["engine"] == "factoring" for each in factored) > 120
    monkeypatch.setattr(algebra, "solve_polynomial", lambda terms, unknown: None)
    for text, ours in zip(texts, factored, strict=True):
        theirs = verdict(text)
        assert (ours.status, ours.answer) == (theirs.status, theirs.answer), text
        assert ours.evidence() | {"engine": "sympy"} == theirs.evidence(), text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("x^3 = 2", "2^(1/3)"),
        ("(x^2 - 2)*(x^2 - 3) = 0", "-sqrt(3), -sqrt(2), sqrt(2), sqrt(3)"),
        ("x^3 = 10^30", "10000000000"),
    ],
)
def test_harder_polynomials_go_to_sympy(text, answer):
    found = verdict(text)
    assert (found.answer, found.evidence()["engine"]) == (answer, "sympy")
