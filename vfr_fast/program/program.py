"""The formal problem that every reader writes and every solver takes."""

import gc
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, ValidationError

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.inputs.characters import INVISIBLE, RARE_LINE_ENDS, require_visible_signs
from vfr_fast.limits import MAX_PROGRAM_CHARACTERS
from vfr_fast.program.arrays import Arrays
from vfr_fast.program.checks import check_logic, check_preferences, check_question, check_rules
from vfr_fast.program.groups import members_of
from vfr_fast.program.packing import Packed, Packer
from vfr_fast.program.parser import parse_text
from vfr_fast.program.printer import program_text
from vfr_fast.program.question import Question
from vfr_fast.program.stored import field_error, parse_json
from vfr_fast.program.terms import (
    Atom,
    Constraint,
    Frozen,
    Group,
    Membership,
    Preference,
    Rule,
    Span,
    Var,
)
from vfr_fast.program.theory import Theory

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# pydantic would list every fault, and it ends the process if that runs out of memory.
_FIRST_FAULT = Field(fail_fast=True)


class Program(Frozen):
    """Entities, types, facts, rules, constraints, preferences and a question.

    Building one checks it, and raises InvalidError if it is ill-formed. Spans point into `source`.
    A grid has `groups`, and its `entities` are filled in: the members, group by group.
    One made by `from_arrays` has `arrays` in place of everything but preferences and a question.
    One whose question is `follows` is a logic program: it has no order, and so no constraints.
    """

    version: Literal[1] = 1
    entities: Annotated[tuple[str, ...], _FIRST_FAULT] = ()
    groups: Annotated[tuple[Group, ...], _FIRST_FAULT] = ()
    types: Annotated[tuple[Membership, ...], _FIRST_FAULT] = ()
    facts: Annotated[tuple[Atom, ...], _FIRST_FAULT] = ()
    rules: Annotated[tuple[Rule, ...], _FIRST_FAULT] = ()
    constraints: Annotated[tuple[Constraint, ...], _FIRST_FAULT] = ()
    preferences: Annotated[tuple[Preference, ...], _FIRST_FAULT] = ()
    arrays: Arrays | None = None
    question: Question | None = None
    source: str | None = None

    @classmethod
    def parse(cls, source: str) -> Self:
        """Reads program text, or JSON if it starts with `{`.

        Raises InvalidError, or LimitError for a program past a limit of size.
        """
        if not isinstance(source, str):
            message = f"a program is parsed from a str, not from {type(source).__name__}"
            raise InvalidError(message, suggestion="read a file with Path.read_text('utf-8')")
        if len(source) > MAX_PROGRAM_CHARACTERS:
            message = f"the program is longer than {MAX_PROGRAM_CHARACTERS:,} characters"
            raise LimitError("size", message, "build it with Program.from_arrays")
        source = _normalised(source)
        parse = parse_json if source.lstrip().startswith("{") else parse_text
        try:
            with _collector_paused():
                return cls.model_validate(parse(source))
        except ValidationError as error:
            raise field_error(error, list(cls.model_fields)) from None

    @classmethod
    def from_arrays(
        cls, n: int, before: "ArrayLike | None" = None, position: "ArrayLike | None" = None
    ) -> Self:
        """A program over the entities 0 to n - 1, from (k, 2) integer arrays, which are copied.

        A row of `before` is (earlier, later), and one of `position` is (entity, position from 1).
        """
        return cls(arrays=Arrays.from_rows(n, before, position))

    def model_post_init(self, context: Any, /) -> None:
        if self.is_logic:
            check_logic(self)
            self.theory  # noqa: B018 - numbered once, like the constraints of an ordering program
            return
        if self.groups:
            self._take_members()
        if self.arrays is not None:
            if self.entities or self.types or self.facts or self.rules or self.constraints:
                raise InvalidError(
                    "a program of arrays can hold nothing else but a question and preferences"
                )
        elif not self.entities:
            hint = "add entities(a, b, c)."
            raise InvalidError.at(self.source, 0, "the program has no entities", hint)
        if self.facts or self.rules:
            check_rules(self)
        elif self.question is not None or self.preferences:
            packer = self.packer()
            check_preferences(self, packer)
            if self.question is not None:
                check_question(self.question, packer)
        if not self.rules:
            self.packed  # noqa: B018 - packing checks every name

    def _take_members(self) -> None:
        members = members_of(self.groups, self.source)
        if self.entities and self.entities != members:
            span = self.groups[0].span
            message = "a program has either entities or groups, not both"
            raise InvalidError.at(self.source, span and span.start, message, "put each in a group")
        self.__dict__["entities"] = members
        self.labels  # noqa: B018 - listed with the members, so that no answer waits for it

    @property
    def is_logic(self) -> bool:
        """Whether it asks what follows from its rules, and not about an order."""
        return self.question is not None and self.question.kind == "follows"

    @cached_property
    def individuals(self) -> tuple[str, ...]:
        """What `entity(X)` ranges over: the entities and, in a logic program, whoever is asked
        about. One that declares no entities has every name that it uses."""
        if self.question is None or not self.is_logic:
            return self.entities
        atoms: list[Atom] = []
        names = list(self.entities)
        if not names:
            names += (membership.entity for membership in self.types)
            atoms += self.facts
            for rule in self.rules:
                parts = (rule.head, *rule.body, *rule.unless)
                atoms += (part for part in parts if isinstance(part, Atom))
        for atom in chain(atoms, self.question.atoms):
            args = atom.args[:1] if atom.predicate == "type" else atom.args
            names += [str(arg) for arg in args if not isinstance(arg, Var)]
        return tuple(dict.fromkeys(names))

    @property
    def size(self) -> int:
        """The number of entities."""
        return len(self.entities) if self.arrays is None else self.arrays.size

    @property
    def width(self) -> int:
        """The number of positions."""
        return len(self.groups[0].members) if self.groups else self.size

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What an answer shows for each of `entities`."""
        shown = (group.labels or group.members for group in self.groups)
        return tuple(chain.from_iterable(shown)) or self.entities

    @cached_property
    def pins(self) -> tuple[Constraint, ...]:
        """The positions of the fixed groups' members. They are packed after all else."""
        return tuple(
            Constraint(op="position", args=(member, place), span=group.span)
            for group in self.groups
            if group.fixed
            for place, member in enumerate(group.members, 1)
        )

    def column(self, question: Question) -> int:
        """The number of the group that a question names, or 0 if there is only one."""
        names = [group.name for group in self.groups]
        return 0 if question.group is None else names.index(question.group)

    def name(self, index: int) -> str:
        """The name of an entity; with arrays, its index as a string."""
        return self.entities[index] if self.arrays is None else str(range(self.size)[index])

    def constraint_at(self, index: int) -> Constraint:
        """A top-level constraint by its place in `packed`."""
        if self.arrays is not None:
            return self.arrays.constraint_at(index)
        stated = self.constraints
        return stated[index] if index < len(stated) else self.pins[index - len(stated)]

    def packer(self) -> Packer:
        """Packs further constraints, such as a question's, over the entities and stated types."""
        if self.arrays is not None:
            return Packer.over_indices(self.arrays.size, self.source)
        return Packer(self.entities, self.types, self.source, self.groups)

    @cached_property
    def packed(self) -> Packed:
        """The stated constraints for the C library; rules add theirs when grounded."""
        self.require_order()
        if self.arrays is not None:
            return Packed(self.arrays.size, self.arrays.nodes)
        return self.packer().problem(
            self.constraints + self.pins if self.groups else self.constraints
        )

    @cached_property
    def theory(self) -> Theory:
        """The stated types, facts and rules for the C library."""
        return Theory(self.individuals, chain(self.types, self.facts, self.rules))

    def require_order(self) -> None:
        """Raises InvalidError for a logic program."""
        if self.question is not None and self.is_logic:
            span = self.question.span
            message = "this program asks what follows from its rules, so it has no orders"
            hint = "answer it with solve; verify, count and orders are for ordering programs"
            raise InvalidError.at(self.source, span and span.start, message, hint)

    def quote(self, span: Span | None) -> str | None:
        """The source text of a span, if both are known."""
        return None if span is None or self.source is None else self.source[span.start : span.end]

    def to_text(self) -> str:
        """Program text with the same meaning, a statement a line."""
        return program_text(self)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form: `version`, and every field that is not at its default."""
        implied = {"entities"} if self.groups else None
        fields = self.model_dump(mode="json", exclude_defaults=True, exclude=implied)
        return {"version": self.version, **fields}

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        # A plain copy would keep the packed form of the old constraints.
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        if self.groups:
            del fields["entities"]
        return type(self)(**{**fields, **(update or {})})


def _normalised(source: str) -> str:
    source = source.lstrip("\ufeff").removesuffix("\x1a")
    if "\r" in source:
        source = source.replace("\r\n", "\n").replace("\r", "\n")
    if not source.lstrip().startswith("{"):  # In JSON these may be part of a name.
        for line_end in RARE_LINE_ENDS:  # Else a comment would run on past them.
            source = source.replace(line_end, "\n")
        require_visible_signs(source)
        for char in INVISIBLE:
            source = source.replace(char, "")
    if not source.isascii():
        try:
            source.encode()
        except UnicodeEncodeError as error:
            hint = "save the file as UTF-8"
            raise InvalidError.at(source, error.start, "this is not a character", hint) from None
    return source


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Parsing makes many objects and no cycles, so searching them for garbage only costs time."""
    # A thread that finds it paused must leave it alone, or two threads could leave it off for good.
    if was_running := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
