"""Compares two readings of one sentence, by trying every placing of the entities they name."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from math import perm
from typing import Any

from vfr_fast.program import Constraint
from vfr_fast.program.terms import CONNECTIVES, SIGNATURES

# Past this many placings two readings count as different, which can only lower the trust.
_MOST_PLACINGS = 20_000


def entities_of(constraints: Sequence[Constraint]) -> set[str]:
    return {
        str(arg)
        for atom in _atoms(constraints)
        for kind, arg in zip(SIGNATURES[atom.op], atom.args, strict=True)
        if kind == "entity"
    }


def entails(premises: Sequence[Constraint], claims: Sequence[Constraint], size: int) -> bool:
    """Whether every order of `size` entities that meets the premises meets the claims."""
    stated = set(map(_shape, premises))
    claims = [claim for claim in claims if _shape(claim) not in stated]
    if not claims:
        return True
    both = [*premises, *claims]
    names = sorted(entities_of(both))
    if perm(size, len(names)) > _MOST_PLACINGS or any(a.op == "type_before" for a in _atoms(both)):
        return False
    placings = (
        dict(zip(names, places, strict=True))
        for places in permutations(range(1, size + 1), len(names))
    )
    fitting = [at for at in placings if all(_holds(premise, at) for premise in premises)]
    # A sentence that contradicts itself would otherwise license any claim at all.
    return bool(fitting) and all(_holds(claim, at) for at in fitting for claim in claims)


def equivalent(one: Sequence[Constraint], other: Sequence[Constraint], size: int) -> bool:
    return entails(one, other, size) and entails(other, one, size)


def _atoms(constraints: Sequence[Any]) -> Iterator[Constraint]:
    for constraint in constraints:
        if constraint.op in CONNECTIVES:
            yield from _atoms(constraint.args)
        else:
            yield constraint


def _shape(constraint: Constraint) -> tuple[object, ...]:
    """The constraint without its spans, and with `after` turned round."""
    if constraint.op == "after":
        return ("before", *reversed(constraint.args))
    return (
        constraint.op,
        *(_shape(a) if isinstance(a, Constraint) else a for a in constraint.args),
    )


def _holds(constraint: Constraint, at: Mapping[str, int]) -> bool:
    args: tuple[Any, ...] = constraint.args
    match constraint.op, args:
        case "before", (a, b):
            return at[a] < at[b]
        case "after", (a, b):
            return at[a] > at[b]
        case "position", (a, place):
            return bool(at[a] == place)
        case "next", (a, b):
            return at[b] - at[a] == 1
        case "adjacent", (a, b):
            return abs(at[a] - at[b]) == 1
        case "distance", (a, b, gap):
            return bool(abs(at[a] - at[b]) == gap)
        case "between", (a, b, c):
            return at[a] < at[b] < at[c] or at[c] < at[b] < at[a]
        case "not", (part,):
            return not _holds(part, at)
        case "and", parts:
            return all(_holds(part, at) for part in parts)
        case "or", parts:
            return any(_holds(part, at) for part in parts)
        case "xor", (one, other):
            return _holds(one, at) != _holds(other, at)
        case "implies", (condition, result):
            return not _holds(condition, at) or _holds(result, at)
    raise AssertionError(f"no meaning is defined for {constraint.op}")
