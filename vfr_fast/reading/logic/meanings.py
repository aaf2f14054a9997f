"""What a sentence says, still in its own words."""

from typing import NamedTuple, TypeAlias

from vfr_fast.program.terms import Var
from vfr_fast.reading.logic.syntax import Words


class Individual(NamedTuple):
    """`determiner` is "the", "a" (has *a tail*) or empty (*Bob*, eats *meat*)."""

    determiner: str
    words: Words


class Concept(NamedTuple):
    """A predicate as written. `sort` is "is", "kind" or "verb"; `mood` is "past", "did", "can" or
    empty. One that `selects` is the noun of a subject, as in "all *people*"."""

    sort: str
    words: Words
    link: Words = ()
    mood: str = ""
    number: str = ""
    selects: bool = False


Argument: TypeAlias = Individual | Var


class Literal(NamedTuple):
    concept: Concept
    args: tuple[Argument, ...]
    negated: bool = False

    def opposite(self) -> "Literal":
        return self._replace(negated=not self.negated)


# Alternatives, each of which is literals that hold together.
Cases: TypeAlias = list[tuple[Literal, ...]]


class Implication(NamedTuple):
    """A fact has no body and no variable."""

    body: tuple[Literal, ...]
    head: Literal


class Query(NamedTuple):
    """`given` is supposed for its sake. It is true in any case of `proofs`, and false in any of
    `disproofs`. `sought` is the variable of "who"."""

    given: list[Implication]
    proofs: Cases
    disproofs: Cases
    sought: Var | None = None
    is_general: bool = False
