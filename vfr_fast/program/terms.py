"""What a program is made of: constraints, groups, preferences, facts, types and rules."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StrictStr

Op: TypeAlias = Literal[
    "before", "after", "position", "type_before", "next", "adjacent", "distance", "between",
    "same", "offset", "not", "and", "or", "xor", "implies",
]  # fmt: skip

# What each argument is, for the constraints that take names and numbers.
SIGNATURES: dict[str, tuple[str, ...]] = {
    "before": ("entity", "entity"),
    "after": ("entity", "entity"),
    "position": ("entity", "position"),
    "type_before": ("type", "type"),
    "next": ("entity", "entity"),
    "adjacent": ("entity", "entity"),
    "distance": ("entity", "entity", "distance"),
    "between": ("entity", "entity", "entity"),
    "same": ("entity", "entity"),
    "offset": ("entity", "entity", "offset"),
}

# How many constraints each connective takes; None is one or more.
CONNECTIVES: dict[str, int | None] = {"not": 1, "and": None, "or": None, "xor": 2, "implies": 2}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Span(NamedTuple):
    """Character offsets into the program's `source`, as in a slice."""

    start: int
    end: int


class Var(Frozen):
    """A variable of a rule."""

    var: str


Term: TypeAlias = Annotated[StrictStr | StrictInt | Var, Field(union_mode="left_to_right")]


class Constraint(Frozen):
    """A statement about the order, such as `Constraint(op="before", args=("a", "b"))`."""

    op: Op
    args: tuple[
        Annotated["StrictStr | StrictInt | Constraint | Var", Field(union_mode="left_to_right")],
        ...,
    ]
    span: Span | None = None


class Group(Frozen):
    """A category of a grid. Each position holds one of its `members`.

    If it is `fixed`, they stand in the order listed, and so name the positions. `labels`, if given,
    are what answers show for the members, and need differ only within the group.
    """

    name: str
    members: tuple[str, ...]
    labels: tuple[str, ...] = ()
    fixed: bool = False
    span: Span | None = None


class Preference(Frozen):
    """A constraint that may be broken, at a penalty of `weight`."""

    constraint: Constraint
    weight: Annotated[StrictInt, Field(ge=1)] = 1
    span: Span | None = None


class Atom(Frozen):
    """A fact, or a pattern in a rule. `negated` states that it is false: `-p(a)`."""

    predicate: str
    args: tuple[Term, ...] = ()
    negated: bool = False
    span: Span | None = None


class Membership(Frozen):
    """`type(entity, type)`. An entity may have several types."""

    entity: str
    type: str
    span: Span | None = None


class Rule(Frozen):
    """`head` holds when all of `body` is derived and none of `unless` (`\\+ p(X)`) is."""

    head: Atom | Constraint
    body: tuple[Atom, ...] = ()
    unless: tuple[Atom, ...] = ()
    span: Span | None = None
