"""Gives a problem on which our search is slow to CP-SAT, which learns from its failures."""

from collections.abc import Iterator
from typing import Any

from ortools.sat.python import cp_model

from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program.packing import OPCODES, Packed, int32s
from vfr_fast.solving.nodes import NODE, members
from vfr_fast.solving.waiting import interruptibly

_OPS = {code: op for op, code in OPCODES.items()}

# On these problems, its default preparations take far longer than its search.
_TUNED = {
    "num_workers": 1,
    "max_alldiff_domain_size": 1,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "linearization_level": 0,
    "catch_sigint_signal": False,
}


def orders(packed: Packed, known: list[bytes], wanted: int, deadline: Deadline) -> list[bytes]:
    """Adds to the `known` orders until there are `wanted`, or no more. Raises LimitError."""
    model, found = _Model(packed, deadline), list(known)
    while len(found) < wanted:
        if found:
            model.forbid(found[-1])
        order = _solve(model, deadline)
        if order is None:
            break
        found.append(order)
    return found


def _solve(model: "_Model", deadline: Deadline) -> bytes | None:
    solver = cp_model.CpSolver()
    for name, value in _TUNED.items():
        setattr(solver.parameters, name, value)
    solver.parameters.max_time_in_seconds = deadline.remaining()
    status = interruptibly(lambda: solver.solve(model.model), solver.stop_search)
    if status == cp_model.INFEASIBLE:
        return None
    if status == cp_model.UNKNOWN:
        raise deadline.error()
    if status == cp_model.MODEL_INVALID:
        raise VerificationError("CP-SAT was given an ill-formed model")
    return model.solution([solver.value(place) for place in model.places])


class _Model:
    """An integer for each entity's position, and a literal for each node inside a connective."""

    def __init__(self, packed: Packed, deadline: Deadline) -> None:
        self.model = cp_model.CpModel()
        self._width = width = packed.width
        self.places = [self.model.new_int_var(1, width, "") for _ in range(packed.size)]
        for start in range(0, packed.size, width):
            self.model.add_all_different(self.places[start : start + width])
        self._packed = packed
        self._precedences: dict[tuple[int, int], Any] = {}
        self._matches: dict[tuple[int, int], Any] = {}
        self._nodes: Iterator[tuple[int, ...]] = NODE.iter_unpack(packed.nodes)
        for node in self._nodes:
            deadline.remaining()
            self.model.add_bool_or([self._literal(node)])

    def solution(self, places: list[int]) -> bytes:
        """The core's form of a position for each entity."""
        return int32s(sorted(range(len(places)), key=lambda e: (e // self._width, places[e])))

    def forbid(self, order: bytes) -> None:
        """In any other order, some entity stands earlier than it does in this one."""
        cells = enumerate(memoryview(order).cast("i"))
        earlier = [self._within(self.places[e], 1, cell % self._width) for cell, e in cells]
        self.model.add_bool_or(earlier)

    def _literal(self, node: tuple[int, ...]) -> Any:
        code, a, b, c = node
        op, places = _OPS[code], self.places
        if code >= OPCODES["not"]:
            return self._connective(op, [self._literal(next(self._nodes)) for _ in range(a)])
        if op in ("before", "after"):
            return self._before(a, b) if op == "before" else self._before(b, a)
        if op in ("position", "within"):
            return self._within(places[a], b, b if op == "position" else c)
        if op == "same" or (op == "offset" and not c):
            return self._same(a, b)
        if op == "offset":
            return self._gap(*((a, b, c) if c > 0 else (b, a, -c)), either_way=False)
        if op == "between" and self._packed.groups > 1:
            ways = [[self._before(x, b), self._before(b, y)] for x, y in ((a, c), (c, a))]
            return self._connective("or", [self._connective("and", way) for way in ways])
        if op == "between":
            agree = ~self._connective("xor", [self._before(a, b), self._before(b, c)])
            return agree if len({a, b, c}) == 3 else self._never()
        if op == "type_before":
            last, first = (self.model.new_int_var(1, len(places), "") for _ in range(2))
            self.model.add_max_equality(last, [places[e] for e in members(self._packed, a)])
            self.model.add_min_equality(first, [places[e] for e in members(self._packed, b)])
            return self._within(first - last, 1, len(places))
        return self._gap(a, b, c if op == "distance" else 1, either_way=op != "next")

    def _gap(self, a: int, b: int, steps: int, either_way: bool) -> Any:
        if a == b:
            return self._never()
        forwards = self._within(self.places[b] - self.places[a], steps, steps)
        self.model.add_implication(forwards, self._before(a, b))
        if not either_way:
            return forwards
        return self._connective("or", [forwards, self._gap(b, a, steps, either_way=False)])

    def _same(self, a: int, b: int) -> Any:
        if a // self._width == b // self._width:
            return ~self._never() if a == b else self._never()
        if a > b:
            return self._same(b, a)
        if (a, b) not in self._matches:
            literal = self._matches[a, b] = self.model.new_bool_var("")
            self.model.add(self.places[a] == self.places[b]).only_enforce_if(literal)
            self.model.add(self.places[a] != self.places[b]).only_enforce_if(~literal)
        return self._matches[a, b]

    def _before(self, a: int, b: int) -> Any:
        if a // self._width != b // self._width:  # They may tie.
            return self._within(self.places[b] - self.places[a], 1, self._width)
        if a >= b:
            return self._never() if a == b else ~self._before(b, a)
        if (a, b) not in self._precedences:
            literal = self._precedences[a, b] = self.model.new_bool_var("")
            self.model.add(self.places[a] < self.places[b]).only_enforce_if(literal)
            self.model.add(self.places[b] < self.places[a]).only_enforce_if(~literal)
        return self._precedences[a, b]

    def _within(self, value: Any, low: int, high: int) -> Any:
        inside, below, above = (self.model.new_bool_var("") for _ in range(3))
        self.model.add_exactly_one([inside, below, above])
        self.model.add(value >= low).only_enforce_if(inside)
        self.model.add(value <= high).only_enforce_if(inside)
        self.model.add(value < low).only_enforce_if(below)
        self.model.add(value > high).only_enforce_if(above)
        return inside

    def _never(self) -> Any:
        literal = self.model.new_bool_var("")
        self.model.add_bool_or([~literal])
        return literal

    def _connective(self, op: str, operands: list[Any]) -> Any:
        if op == "not":
            return ~operands[0]
        if op == "and":
            return ~self._connective("or", [~operand for operand in operands])
        if op == "implies":
            return self._connective("or", [~operands[0], operands[1]])
        literal = self.model.new_bool_var("")
        if op == "xor":
            for first, second in (operands, [~operand for operand in operands]):
                self.model.add_bool_or([first, second, ~literal])
                self.model.add_bool_or([first, ~second, literal])
        else:
            self.model.add_bool_or([*operands, ~literal])
            for operand in operands:
                self.model.add_implication(operand, literal)
        return literal
