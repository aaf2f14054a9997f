"""The formal problem that every reader writes and every solver takes."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal, Self

from vfr_fast.errors import InvalidError
from vfr_fast.program.packing import Packed, Packer
from vfr_fast.program.printer import program_text
from vfr_fast.program.question import Question
from vfr_fast.program.terms import Atom, Constraint, Frozen, Membership, Rule, Span


class Program(Frozen):
    """Entities, types, facts, rules, constraints and a question.

    Building one checks it, and raises InvalidError if it is ill-formed. Spans point into `source`.
    """

    version: Literal[1] = 1
    entities: tuple[str, ...] = ()
    types: tuple[Membership, ...] = ()
    facts: tuple[Atom, ...] = ()
    rules: tuple[Rule, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    question: Question | None = None
    source: str | None = None

    def model_post_init(self, context: Any, /) -> None:
        if not self.entities:
            raise InvalidError("the program has no entities", suggestion="add entities(a, b, c).")
        if not self.rules:
            self.packed  # noqa: B018 - packing checks every name

    @cached_property
    def packed(self) -> Packed:
        """The stated constraints for the C library; rules add theirs when grounded."""
        return Packer(self.entities, self.types, self.source).problem(self.constraints)

    @property
    def size(self) -> int:
        return len(self.entities)

    def name(self, index: int) -> str:
        return self.entities[index]

    def constraint_at(self, index: int) -> Constraint:
        return self.constraints[index]

    def packer(self) -> Packer:
        return Packer(self.entities, self.types, self.source)

    def to_text(self) -> str:
        return program_text(self)

    def quote(self, span: Span | None) -> str | None:
        """The source text of a span, if both are known."""
        return None if span is None or self.source is None else self.source[span.start : span.end]

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        # A plain copy would keep the packed form of the old constraints.
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return type(self)(**{**fields, **(update or {})})
