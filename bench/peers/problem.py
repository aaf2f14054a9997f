"""A program in the flat form that every peer starts from. Flattening is not charged to a peer.

Negation is pushed inwards, and each disjunction becomes a choice among Boolean switches. What
is left is a list of conditions, each of which must hold when all the switches of its guard do.
"""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from vfr_fast.program import Constraint, Program


class Condition(NamedTuple):
    """Entities and places count from 0, and switches from 1, with -s for "s is off".

    before   a is before b
    at       a is at place b (not_at: it is not)
    gap      b's place less a's is one of `offsets` (not_gap: it is none of them)
    """

    guard: tuple[int, ...]
    kind: str
    a: int
    b: int
    offsets: tuple[int, ...] = ()


class Problem(NamedTuple):
    size: int
    switches: int
    conditions: list[Condition]


def flatten(program: Program) -> Problem:
    if program.rules or program.arrays is not None:
        raise ValueError("the peers take named entities and stated constraints")
    flattener = _Flattener(program)
    for constraint in program.constraints:
        flattener.require(constraint, True, ())
    return Problem(program.size, flattener.switches, flattener.conditions)


def from_arrays(n, before, position) -> Problem:
    """From the arguments of `Program.from_arrays`, less any rows of padding."""
    conditions = [Condition((), "before", a, b) for a, b in before.tolist() if a >= 0]
    conditions += [Condition((), "at", a, at - 1) for a, at in position.tolist() if a >= 0]
    return Problem(n, 0, conditions)


def precedences_and_pins(problem: Problem) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """(earlier, later) and (entity, place) pairs, for the peers that know nothing else."""
    pairs = {"before": [], "at": []}
    for guard, kind, a, b, _ in problem.conditions:
        if guard or kind not in pairs:
            raise ValueError("this peer takes only before and position")
        pairs[kind].append((a, b))
    return pairs["before"], pairs["at"]


def order_of(places) -> list[int]:
    return sorted(range(len(places)), key=places.__getitem__)


def _before(a, b):
    return Constraint(op="before", args=(a, b))


def _all(*operands):
    return Constraint(op="and", args=operands)


class _Flattener:
    def __init__(self, program):
        self.switches = 0
        self.conditions = []
        self._index = {name: index for index, name in enumerate(program.entities)}
        self._members = defaultdict(list)
        for membership in program.types:
            self._members[membership.type].append(membership.entity)

    def require(self, constraint, truth, guard):
        """Adds conditions that give `constraint` the value `truth` whenever `guard` holds."""
        match constraint.op, *constraint.args:
            case "not", operand:
                self.require(operand, not truth, guard)
            case "and", *operands:
                self._combine([(operand, truth) for operand in operands], truth, guard)
            case "or", *operands:
                self._combine([(operand, truth) for operand in operands], not truth, guard)
            case "implies", premise, conclusion:
                self._combine([(premise, not truth), (conclusion, truth)], not truth, guard)
            case "xor", left, right:
                for branch, value in zip(self._branches(2, guard), (True, False), strict=True):
                    self.require(left, value, branch)
                    self.require(right, value != truth, branch)
            case "between", a, b, c:
                ways = _all(_before(a, b), _before(b, c)), _all(_before(c, b), _before(b, a))
                self.require(Constraint(op="or", args=ways), truth, guard)
            case "type_before", early, late:
                pairs = product(self._members[early], self._members[late])
                self.require(_all(*(_before(a, b) for a, b in pairs)), truth, guard)
            case "after", a, b:
                self.require(_before(b, a), truth, guard)
            case "before", a, b:
                if truth:
                    self._add(guard, "before", a, self._index[b])
                elif a != b:
                    self._add(guard, "before", b, self._index[a])
            case "position", a, position:
                self._add(guard, "at" if truth else "not_at", a, position - 1)
            case "next", a, b:
                self._add_gap(guard, truth, a, b, (1,))
            case "adjacent", a, b:
                self._add_gap(guard, truth, a, b, (-1, 1))
            case "distance", a, b, k:
                self._add_gap(guard, truth, a, b, (-k, k))
            case _:
                raise ValueError(f"the peers do not know {constraint.op}")

    def _combine(self, demands, all_of_them, guard):
        guards = [guard] * len(demands) if all_of_them else self._branches(len(demands), guard)
        for (constraint, truth), branch in zip(demands, guards, strict=True):
            self.require(constraint, truth, branch)

    def _branches(self, count, guard):
        """`count` guards, of which exactly one holds when `guard` does."""
        branches = []
        for _ in range(count - 1):
            self.switches += 1
            branches.append((*guard, self.switches))
            guard = (*guard, -self.switches)
        return [*branches, guard]

    def _add_gap(self, guard, truth, a, b, offsets):
        self._add(guard, "gap" if truth else "not_gap", a, self._index[b], offsets)

    def _add(self, guard, kind, name, b, offsets=()):
        self.conditions.append(Condition(guard, kind, self._index[name], b, offsets))
