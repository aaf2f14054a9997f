"""What a program asks."""

from typing import Literal, Self, TypeAlias

from pydantic import StrictInt, model_validator

from vfr_fast.program.terms import Constraint, Frozen, Span

QuestionKind: TypeAlias = Literal["order", "at", "where", "holds", "must", "could", "cannot"]

_FIELD_OF_KIND = {
    "at": "position",
    "where": "entity",
    "holds": "constraint",
    "must": "options",
    "could": "options",
    "cannot": "options",
}


class Option(Frozen):
    """One choice. Without a constraint it stands for "this cannot be determined"."""

    label: str
    constraint: Constraint | None = None
    span: Span | None = None


class Question(Frozen):
    """The whole `order`; who is `at` a position; `where` an entity is; whether a constraint
    `holds`; or which option `must`, `could` or `cannot` hold.

    With `reverse`, `order` is listed, and `at` and `where` are counted, from the last position.
    """

    kind: QuestionKind
    reverse: bool = False
    position: StrictInt | None = None
    entity: str | None = None
    constraint: Constraint | None = None
    options: tuple[Option, ...] = ()
    span: Span | None = None

    @model_validator(mode="after")
    def _has_the_fields_of_its_kind(self) -> Self:
        needed = _FIELD_OF_KIND.get(self.kind)
        for name in ("position", "entity", "constraint", "options"):
            if (getattr(self, name) not in (None, ())) != (name == needed):
                verb = "needs" if name == needed else "takes no"
                raise ValueError(f"a question of kind {self.kind!r} {verb} {name}")
        if self.reverse and self.kind not in ("order", "at", "where"):
            raise ValueError(f"a question of kind {self.kind!r} cannot be reversed")
        if len({option.label for option in self.options}) < len(self.options):
            raise ValueError("two options have the same label")
        return self
