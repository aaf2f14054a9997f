"""Problems that need the general search."""

import random
from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import DEFAULT_TIMEOUT, Deadline
from vfr_fast.pipeline.programs import solve
from vfr_fast.program import Constraint, Program
from vfr_fast.program.terms import Op
from vfr_fast.workloads.puzzles import Instance

_KINDS = ("before", "next", "adjacent", "not adjacent", "distance", "or", "between")

# The constraints for each entity, and the weight of each kind.
_RECIPES = {"mix": (1.5, (1, 1, 1, 1, 1, 1, 1)), "dis": (2.5, (4, 4, 4, 4, 4, 40, 40))}


def mix(n: int, seed: int) -> Instance:
    """1.5n constraints true of a planted order, drawn evenly from seven kinds.

    The kinds are `before`, `next`, `adjacent`, not `adjacent`, `distance`, `or` of two `before`,
    and `between`.
    """
    return _planted("mix", n, random.Random(seed))


def dis(n: int, seed: int) -> Instance:
    """As `mix`, with 2.5n constraints, of which 40% are `or` and 40% `between`."""
    return _planted("dis", n, random.Random(seed))


def near_miss(
    n: int, seed: int, base: Literal["mix", "dis"] = "mix", *, timeout: float = DEFAULT_TIMEOUT
) -> tuple[Program, Program]:
    """A program that has an order, and the same with one more constraint, which has none.

    Both are `base` followed by `or` and `between` constraints that its planted order breaks. The
    edge is found by bisection, which takes several solves. Raises LimitError past `timeout`.
    """
    deadline, rng = Deadline(timeout), random.Random(seed)
    program, planted = _planted(base, n, rng)
    added: list[Constraint] = []

    def with_first(count: int) -> Program:
        while len(added) < count:
            added.append(_false_of(planted, rng))
        constraints = (*program.constraints, *added[:count])
        return Program(entities=program.entities, constraints=constraints)

    def has_no_order(count: int) -> bool:
        result = solve(with_first(count), timeout=deadline.remaining())
        if result.status == "limit":
            message = "the solver met a limit while looking for the edge"
            raise LimitError("time", message, "lower n, or raise timeout=")
        return result.status == "unsat"

    # Solves are cheap far past the edge, so the search closes in from there.
    low, high = 1, 4 * n
    while not has_no_order(high):
        low, high = high + 1, 2 * high
    edge = bisect_left(range(high), True, lo=low, key=has_no_order)
    return with_first(edge - 1), with_first(edge)


def _planted(recipe: str, n: int, rng: random.Random) -> Instance:
    if recipe not in _RECIPES:
        raise InvalidError(f"the base cannot be {recipe!r}", suggestion="use mix or dis")
    if n < 3:
        raise InvalidError(f"this workload needs n of 3 or more, not {n}")
    density, weights = _RECIPES[recipe]
    names = tuple(f"e{index}" for index in range(n))
    planted = tuple(rng.sample(names, n))
    kinds = rng.choices(_KINDS, weights, k=int(density * n))
    constraints = tuple(_true_of(planted, kind, rng) for kind in kinds)
    return Instance(Program(entities=names, constraints=constraints), planted)


def _true_of(order: Sequence[str], kind: str, rng: random.Random) -> Constraint:
    n = len(order)
    match kind:
        case "before":
            return _make("before", *_in_order(order, 2, rng))
        case "next" | "adjacent":
            start = rng.randrange(n - 1)
            pair = order[start : start + 2]
            return _make("next", *pair) if kind == "next" else _make(kind, *rng.sample(pair, 2))
        case "not adjacent":
            first, second = sorted(rng.sample(range(n - 1), 2))
            return _make(
                "not", _make("adjacent", *rng.sample([order[first], order[second + 1]], 2))
            )
        case "distance":
            first, second = rng.sample(range(n), 2)
            return _make("distance", order[first], order[second], abs(first - second))
        case "or":
            sides = [_in_order(order, 2, rng), rng.sample(order, 2)]
            return _make("or", *(_make("before", *side) for side in rng.sample(sides, 2)))
    return _make("between", *_in_order(order, 3, rng)[:: rng.choice((1, -1))])


def _false_of(order: Sequence[str], rng: random.Random) -> Constraint:
    if rng.random() < 0.5:
        return _make("or", *(_make("before", *_in_order(order, 2, rng)[::-1]) for _ in range(2)))
    end, middle, other_end = _in_order(order, 3, rng)[:: rng.choice((1, -1))]
    return _make("between", middle, end, other_end)


def _in_order(order: Sequence[str], count: int, rng: random.Random) -> list[str]:
    return [order[place] for place in sorted(rng.sample(range(len(order)), count))]


def _make(op: Op, *args: str | int | Constraint) -> Constraint:
    return Constraint(op=op, args=args)
