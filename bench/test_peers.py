"""A ratio means nothing if the peer's model is wrong, so each is checked against brute force."""

import random
from itertools import permutations

import pytest
from peers import backtracker, clingo_asp, cpsat, minisat, permutations_tuned
from peers import permutations as plain_permutations
from peers.problem import flatten

from vfr_fast.program import Constraint, Membership, Program
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES

GENERAL = [cpsat, minisat, clingo_asp]
SIMPLE = [plain_permutations, permutations_tuned, backtracker]
LEAVES = [op for op in SIGNATURES if op not in ("same", "offset")]  # Those are for grids.
TYPES = {"s": "ab", "t": "cd"}


def holds(constraint, at):
    match constraint.op, *constraint.args:
        case "before", a, b:
            return at[a] < at[b]
        case "after", a, b:
            return at[a] > at[b]
        case "position", a, position:
            return at[a] == position
        case "type_before", s, t:
            return all(at[a] < at[b] for a in TYPES[s] for b in TYPES[t])
        case "next", a, b:
            return at[b] - at[a] == 1
        case "adjacent", a, b:
            return abs(at[b] - at[a]) == 1
        case "distance", a, b, k:
            return abs(at[b] - at[a]) == k
        case "between", a, b, c:
            return at[a] < at[b] < at[c] or at[c] < at[b] < at[a]
    values = [holds(operand, at) for operand in constraint.args]
    return {
        "not": not values[0],
        "and": all(values),
        "or": any(values),
        "xor": values[0] != values[-1],
        "implies": values[-1] or not values[0],
    }[constraint.op]


def random_constraint(rng, names, ops, depth=0):
    op = rng.choice(ops if depth < 2 else LEAVES)
    if op in CONNECTIVES:
        count = CONNECTIVES[op] or rng.randint(1, 3)
        args = [random_constraint(rng, names, ops, depth + 1) for _ in range(count)]
    else:
        pools = {
            "entity": rng.sample(names, 3),
            "type": rng.sample(list(TYPES), 2),
            "position": [rng.randint(1, len(names))],
            "distance": [rng.randint(1, len(names) - 1)],
        }
        args = [pools[kind].pop() for kind in SIGNATURES[op]]
    return Constraint(op=op, args=args)


def is_valid(program, order):
    at = {program.entities[entity]: position for position, entity in enumerate(order, start=1)}
    return len(at) == program.size and all(holds(c, at) for c in program.constraints)


def solved(peer, names, constraints, unique):
    types = [Membership(entity=e, type=kind) for kind in TYPES for e in TYPES[kind]]
    program = Program(entities=tuple(names), types=types, constraints=constraints)
    orders = peer.solve(peer.build(flatten(program)), unique)
    assert all(is_valid(program, order) for order in orders)
    assert len(set(map(tuple, orders))) == len(orders)
    return program, orders


@pytest.mark.parametrize("peer", GENERAL + SIMPLE, ids=lambda peer: peer.__name__)
def test_a_peer_agrees_with_brute_force(peer):
    ops = [*LEAVES, *CONNECTIVES] if peer in GENERAL else ["before", "after", "position"]
    outcomes = set()
    for seed in range(300):
        rng = random.Random(seed)
        names = "abcde"[: rng.randint(4, 5)]
        constraints = [random_constraint(rng, names, ops) for _ in range(rng.randint(1, 5))]
        unique = seed % 4 > 0
        program, orders = solved(peer, names, constraints, unique)
        count = sum(is_valid(program, order) for order in permutations(range(len(names))))
        assert len(orders) == min(count, 1 + unique), program.to_text()
        outcomes.add(len(orders))
    assert outcomes == {0, 1, 2}


@pytest.mark.parametrize("peer", GENERAL, ids=lambda peer: peer.__name__)
def test_a_peer_solves_larger_programs_with_a_planted_order(peer):
    names = "abcdefghijklmnop"
    for seed in range(10):
        rng = random.Random(seed)
        at = dict(zip(names, rng.sample(range(1, len(names) + 1), len(names)), strict=True))
        drawn = [random_constraint(rng, names, [*LEAVES, *CONNECTIVES]) for _ in range(100)]
        assert solved(peer, names, [c for c in drawn if holds(c, at)], True)[1]
