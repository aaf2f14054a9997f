"""What a program asks."""

from typing import Literal, Self, TypeAlias

from pydantic import StrictInt, model_validator

from vfr_fast.program.terms import Atom, Constraint, Frozen, Span, Var

QuestionKind: TypeAlias = Literal[
    "order", "at", "where", "with", "holds", "must", "could", "cannot", "follows"
]
World: TypeAlias = Literal["open", "closed"]
Truth: TypeAlias = Literal["yes", "no", "unknown"]

_FIELD_OF_KIND = {
    "at": "position",
    "where": "entity",
    "with": "entity",
    "holds": "constraint",
    "must": "options",
    "could": "options",
    "cannot": "options",
}


class Option(Frozen):
    """One choice. About an order, one without a constraint is "this cannot be determined".

    In a `follows` question it is an `answer` about the question's atom, or an `atom` of its own.
    """

    label: str
    constraint: Constraint | None = None
    atom: Atom | None = None
    answer: Truth | None = None
    span: Span | None = None


class Question(Frozen):
    """The whole `order`; who is `at` a position; `where` an entity is; whether a constraint
    `holds`; or which option `must`, `could` or `cannot` hold.

    With `reverse`, `order` is listed, and `at` and `where` are counted, from the last position.

    In a grid, `at` names a `group`, and `with` asks which member of it shares an entity's position.

    `follows` asks whether the facts and rules derive `atom`, or for whom if it has a variable, or
    which option's atom they derive. What is not derived is false in a closed `world`.
    """

    kind: QuestionKind
    reverse: bool = False
    position: StrictInt | None = None
    entity: str | None = None
    group: str | None = None
    constraint: Constraint | None = None
    atom: Atom | None = None
    world: World = "open"
    options: tuple[Option, ...] = ()
    span: Span | None = None

    @property
    def atoms(self) -> tuple[Atom, ...]:
        """The atoms that are asked about."""
        atoms = (self.atom, *(option.atom for option in self.options))
        return tuple(atom for atom in atoms if atom is not None)

    @model_validator(mode="after")
    def _has_the_fields_of_its_kind(self) -> Self:
        needed = _FIELD_OF_KIND.get(self.kind)
        optional = ("atom", "options") if self.kind == "follows" else ()
        for name in ("position", "entity", "constraint", "atom", "options"):
            given = getattr(self, name) not in (None, ())
            if given != (name == needed) and name not in optional:
                verb = "needs" if name == needed else "takes no"
                raise ValueError(f"a question of kind {self.kind!r} {verb} {name}")
        if self.kind != "at" and (self.group is None) == (self.kind == "with"):
            verb = "needs" if self.group is None else "takes no"
            raise ValueError(f"a question of kind {self.kind!r} {verb} group")
        if self.reverse and self.kind not in ("order", "at", "where"):
            raise ValueError(f"a question of kind {self.kind!r} cannot be reversed")
        if len({option.label for option in self.options}) < len(self.options):
            raise ValueError("two options have the same label")
        if self.kind == "follows":
            self._check_follows()
        elif self.world != "open":
            raise ValueError(f"a question of kind {self.kind!r} takes no world")
        elif any(option.atom or option.answer for option in self.options):
            raise ValueError(f"an option of a {self.kind!r} question takes no atom or answer")
        return self

    def _check_follows(self) -> None:
        if self.atom is None and not self.options:
            raise ValueError("a question of kind 'follows' needs an atom or options")
        for option in self.options:
            if option.constraint is not None:
                raise ValueError("an option of a 'follows' question takes no constraint")
            if self.atom is None and (option.answer or not option.atom):
                raise ValueError("with no atom in the question, each option is an atom")
            if self.atom is not None and (option.atom or not option.answer):
                raise ValueError("with an atom in the question, each option is yes, no or unknown")
        names = [arg.var for atom in self.atoms for arg in atom.args if isinstance(arg, Var)]
        if names and self.options:
            raise ValueError("a question with options takes no variable")
        if len(set(names)) > 1 or names.count("_") > 1:
            raise ValueError("a question takes at most one variable")
