"""Orders and grids, as the loop sees them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cached_property, partial

from vfr_fast._core.order import listed, verify
from vfr_fast.certifying import Case, Result
from vfr_fast.certifying.evidence import Evidence
from vfr_fast.certifying.grids import grid_text, rows_in, spellings
from vfr_fast.certifying.optima import penalty_evidence, penalty_of
from vfr_fast.certifying.release import release_proposal
from vfr_fast.certifying.violations import violations
from vfr_fast.errors import InvalidError, VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.pipeline.programs import checked, decide
from vfr_fast.pipeline.proposing.snapshot import Cell, Cells
from vfr_fast.pipeline.proposing.subject import Candidate, Checked
from vfr_fast.program import Constraint, Program
from vfr_fast.program.packing import int32s
from vfr_fast.program.terms import SIGNATURES
from vfr_fast.reading.replies.marks import Speller
from vfr_fast.reading.replies.orders import FORMS, read_order
from vfr_fast.reading.replies.rows import read_rows
from vfr_fast.solving.solver import Solver


class Arrangement:
    """What orders and grids share. `numbers` are a candidate's entities, -1 for a stranger."""

    def __init__(self, case: Case, program: Program, deadline: Deadline) -> None:
        self._case, self._program = case, program
        self._problem = checked(program, deadline)
        self.size = program.size
        question = program.question
        asks_whole = question is None or question.kind == "order"
        self.asks_more = not asks_whole or bool(program.preferences)
        self._reverse = question is not None and asks_whole and question.reverse

    def text(self) -> str:
        reading = self._case.reading
        return reading.text if reading else self._program.to_text()

    def copy(self) -> Program:
        return deepcopy(self._program)

    def direction(self) -> str | None:
        ends = self._case.reading and self._case.reading.direction
        first, last = ends or ("first", "last")
        return f"{last} to {first}" if self._reverse else f"{first} to {last}"

    def penalty(self, solution: bytes) -> Evidence:
        if not self._program.preferences:
            return {}
        return penalty_evidence(self._problem, penalty_of(self._problem, solution))

    def accept(self, solution: bytes, deadline: Deadline) -> Result:
        return release_proposal(self._case, self._problem, solution, deadline)

    def solve(self, hint: bytes | None, deadline: Deadline) -> Result:
        return decide(self._case, self._program, deadline, hint)

    def _check_direction(self, text: str) -> None:
        """Refuses a text that says it runs the other way, as it would be checked backwards."""
        asked = self.direction()
        if asked is None or asked.casefold() in text.casefold():
            return
        start, _, end = asked.partition(" to ")
        backwards = rf"{re.escape(end)} to (?:the )?{re.escape(start)}"
        if not self._reverse:
            backwards += "|last to first|in reverse|reversed? order"
        if said := re.search(rf"\b(?:{backwards})\b", text, re.IGNORECASE):
            raise InvalidError(f"the candidate says {said[0]!r}, but must run {asked}")

    def _second(self, solution: bytes, deadline: Deadline) -> bytes | None:
        packed = self._problem.packed
        for other in Solver(self._problem, deadline).orders(packed, second=True):
            if verify(packed, other) != []:
                raise VerificationError("the solver gave a solution that is not valid")
            if other != solution:
                return other
        return None

    def _name(self, cell: Cell) -> str:
        if isinstance(cell, str):
            return cell
        return self._program.name(cell) if 0 <= cell < self.size else f"index {cell}"

    def _at_fault(self, numbers: Sequence[int], cells: bytes) -> list[bool]:
        broken = verify(self._problem.packed, cells) if len(numbers) == self.size else None
        if broken is None:
            counts = Counter(numbers)
            return [number < 0 or counts[number] > 1 for number in numbers]
        names = {name for index in broken for name in self._in(self._problem.constraint_at(index))}
        return [self._program.name(number) in names for number in numbers]

    def _in(self, constraint: Constraint) -> Iterator[str]:
        """The entities that a constraint is about."""
        if constraint.op not in SIGNATURES:
            for part in constraint.args:
                yield from self._in(part) if isinstance(part, Constraint) else ()
            return
        types = (self._problem.grounding or self._program).types
        for kind, arg in zip(SIGNATURES[constraint.op], constraint.args, strict=True):
            if kind == "entity":
                yield str(arg)
            elif kind == "type":
                yield from (member.entity for member in types if member.type == str(arg))


class Order(Arrangement):
    noun = "order"

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {self._program.name(index): index for index in range(self.size)}

    def form(self) -> str:
        return (
            f"Give the whole order, from {self.direction()}, on one line with > between the names."
        )

    def written(self, candidate: Candidate) -> str:
        return " > ".join(map(str, candidate[::-1] if self._reverse else candidate))

    def check(self, proposal: str | Cells) -> Checked:
        names = self._names(proposal)
        numbers = [self._numbers.get(name, -1) for name in names]
        if sum(number >= 0 for number in numbers) < min(2, self.size):
            raise InvalidError("the candidate holds no order of the entities", suggestion=FORMS)
        cells = int32s(_fitted(numbers, self.size))
        by_index = self._program.arrays is not None and -1 not in numbers
        return Checked(
            tuple(numbers if by_index else names),
            tuple(violations(self._problem, names)),
            cells,
            partial(self._at_fault, numbers, cells),
        )

    def another(self, solution: bytes, deadline: Deadline) -> Candidate | None:
        other = self._second(solution, deadline)
        return None if other is None else tuple(listed(other, self._program.entities, False))

    def _names(self, proposal: str | Cells) -> list[str]:
        spell = Speller(self._numbers)
        if isinstance(proposal, str):
            self._check_direction(proposal)
            return read_order(proposal, spell, self._reverse)[:: -1 if self._reverse else 1]
        if proposal.nested:
            raise InvalidError("an order is one flat list, not rows")
        (cells,) = proposal.rows
        if not proposal.from_array and spell.names.issuperset(map(str, cells)):
            return [*map(str, cells)]  # The names are numerals.
        return [spell(self._name(cell)) for cell in cells]


class Grid(Arrangement):
    noun = "grid"

    @cached_property
    def _numbers(self) -> list[dict[str, int]]:
        return spellings(self._program)

    def direction(self) -> str | None:
        return None if self._program.pins else super().direction()

    def form(self) -> str:
        way = f", from {self.direction()}" if self.direction() else ""
        columns = " | ".join(group.name for group in self._program.groups)
        return f"Give the whole grid as {self._program.width} lines{way}, each as: {columns}"

    def written(self, candidate: Candidate) -> str:
        return grid_text(candidate[::-1] if self._reverse else candidate)

    def check(self, proposal: str | Cells) -> Checked:
        rows, groups, labels = self._rows(proposal), self._numbers, self._program.labels
        if any(len(row) != len(groups) for row in rows):
            raise InvalidError(f"each row of the grid must have {len(groups)} cells")
        table = [[group.get(c, -1) for group, c in zip(groups, row, strict=True)] for row in rows]
        numbers = [number for row in table for number in row]
        rows = [
            [cell if number < 0 else labels[number] for cell, number in zip(*pair, strict=True)]
            for pair in zip(rows, table, strict=True)
        ]
        cells = self._cells(table)

        def mask() -> list[list[bool]]:
            flat = self._at_fault(numbers, cells)
            return [flat[start : start + len(groups)] for start in range(0, len(flat), len(groups))]

        found = tuple(violations(self._problem, rows))
        return Checked(tuple(map(tuple, rows)), found, cells, mask)

    def another(self, solution: bytes, deadline: Deadline) -> Candidate | None:
        other = self._second(solution, deadline)
        return None if other is None else tuple(map(tuple, rows_in(self._program, other)))

    def _cells(self, table: list[list[int]]) -> bytes:
        for column, group in enumerate(self._program.groups):
            if group.fixed:  # It names the positions, so the rows may come in any order.
                table = sorted(table, key=lambda row: row[column])
                break
        columns = (_fitted(each, self._program.width) for each in zip(*table, strict=True))
        return int32s(number for column in columns for number in column)

    def _rows(self, proposal: str | Cells) -> list[list[str]]:
        spellers = [*map(Speller, self._numbers)]
        if isinstance(proposal, str):
            self._check_direction(proposal)
            return read_rows(proposal, spellers, self._program.width)[:: -1 if self._reverse else 1]
        if not proposal.nested or any(len(row) != len(spellers) for row in proposal.rows):
            raise InvalidError(f"a grid is a row for each position, with {len(spellers)} cells")
        return [
            [self._label(cell, spell, proposal) for spell, cell in zip(spellers, row, strict=True)]
            for row in proposal.rows
        ]

    def _label(self, cell: Cell, spell: Speller, proposal: Cells) -> str:
        if isinstance(cell, str) or (not proposal.from_array and str(cell) in spell.names):
            return spell(str(cell))
        return self._name(cell)


def _fitted(numbers: Sequence[int], length: int) -> list[int]:
    return [*numbers[:length], *[-1] * (length - len(numbers))]
