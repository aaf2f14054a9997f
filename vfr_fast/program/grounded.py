"""A program together with what its rules derive: all that solving and verifying look at."""

from vfr_fast.program.derivation import Grounding
from vfr_fast.program.packing import Packed, Packer
from vfr_fast.program.program import Program
from vfr_fast.program.terms import Constraint
from vfr_fast.program.theory import Statement


class Grounded:
    """`grounding` is None for a program without facts or rules."""

    __slots__ = ("grounding", "packed", "program")

    def __init__(self, program: Program, grounding: Grounding | None = None) -> None:
        program.require_order()
        self.program = program
        self.grounding = grounding
        self.packed: Packed = (
            program.packed
            if grounding is None
            else self.packer().problem(grounding.constraints + program.pins)
        )

    @property
    def contradiction(self) -> tuple[Statement, ...]:
        """The statements that give both `p` and `-p`. If there are any, no order is valid."""
        return (self.grounding and self.grounding.contradiction) or ()

    def packer(self) -> Packer:
        if self.grounding is None:
            return self.program.packer()
        program = self.program
        return Packer(program.entities, self.grounding.types, program.source, program.groups)

    def constraint_at(self, index: int) -> Constraint:
        if self.grounding is None:
            return self.program.constraint_at(index)
        stated = self.grounding.constraints
        return stated[index] if index < len(stated) else self.program.pins[index - len(stated)]
