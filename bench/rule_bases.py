"""Rule bases that derive about a given number of facts, in text that clingo reads as well."""

import random
from math import isqrt
from typing import NamedTuple


class RuleBase(NamedTuple):
    """`goal` follows from the `statements`, which give `derived` facts beyond the `stated`."""

    statements: str
    goal: str
    stated: int
    derived: int

    @property
    def program(self):
        return f"{self.statements}\n?- follows({self.goal})."


def closure(size, seed):
    """Every pair along one path, whose edges are listed in a random order."""
    n = isqrt(2 * size) + 1
    edges = [f"edge(n{i}, n{i + 1})." for i in range(n)]
    random.Random(seed).shuffle(edges)
    rules = ["path(X, Y) :- edge(X, Y).", "path(X, Z) :- path(X, Y), edge(Y, Z)."]
    return RuleBase("\n".join(edges + rules), f"path(n0, n{n})", n, n * (n + 1) // 2)


def individuals(size, seed, rule_count=50):
    """Each individual has two attributes, and each rule gives it one more from two earlier ones."""
    rng, n = random.Random(seed), max(size // rule_count, 1)
    facts = [f"a{k}(i{i})." for i in range(n) for k in (0, 1)]
    rules = [
        f"a{k}(X) :- a{k - 1}(X), a{rng.randrange(k - 1)}(X)." for k in range(2, rule_count + 2)
    ]
    rng.shuffle(rules)
    goal = f"a{rule_count + 1}(i{n - 1})"
    return RuleBase("\n".join(facts + rules), goal, 2 * n, n * rule_count)


def ancestors(size, seed, generations=20):
    """Many separate lines of descent, so that few of all the possible pairs are facts."""
    pairs = generations * (generations + 1) // 2
    lines = max(size // pairs, 1)
    facts = [f"parent(p{i}_{g}, p{i}_{g + 1})." for i in range(lines) for g in range(generations)]
    random.Random(seed).shuffle(facts)
    rules = ["elder(X, Y) :- parent(X, Y).", "elder(X, Z) :- parent(X, Y), elder(Y, Z)."]
    goal = f"elder(p0_0, p0_{generations})"
    return RuleBase("\n".join(facts + rules), goal, len(facts), lines * pairs)
