"""What chaining a theory gives: every fact with its proof, and a program's grounding."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from vfr_fast._core import horn
from vfr_fast.program.spelling import number_or_name
from vfr_fast.program.terms import Atom, Constraint, Membership
from vfr_fast.program.theory import TYPE, Statement, Theory

_FIELDS = 4  # of vfr_fact in vfr.h


class Derivation:
    """A vfr_derivation of `theory`. Facts are numbered so that each comes after its premises."""

    def __init__(self, theory: Theory, facts: bytes, cells: bytes) -> None:
        self.theory = theory
        self.facts = facts
        self.cells = cells
        fields = memoryview(facts).cast("i")
        self.predicates, self.sources, self._starts, self.repeated = (
            fields[field::_FIELDS] for field in range(_FIELDS)
        )
        self._cells = memoryview(cells).cast("i")

    def select(self, predicates: Iterable[int]) -> list[int]:
        """The facts of these predicates, in order."""
        return horn.select(self.facts, set(predicates))

    def matching(self, atom: Atom) -> list[int]:
        """The facts with the atom's predicate and constants, whatever stands for its variables."""
        pattern = self.theory.pattern(atom)
        return [] if pattern is None else horn.matching(self.facts, self.cells, pattern)

    def atom(self, fact: int) -> Atom:
        name, _, negated = self.theory.signatures[self.predicates[fact]]
        args = tuple(map(number_or_name, self.arguments(fact)))
        return Atom(predicate=str(name), args=args, negated=negated)

    def arguments(self, fact: int) -> tuple[str, ...]:
        start = self._starts[fact]
        cells = self._cells[start : start + self._arity(fact)]
        return tuple(map(self.theory.constants.__getitem__, cells))

    def statement(self, fact: int) -> Statement | None:
        """What states the fact, or the rule that derived it; None for `entity(x)`."""
        source = self.sources[fact]
        return self.theory.stated[-1 - source] if source < 0 else self.theory.rules[source]

    def premises(self, fact: int) -> list[int]:
        source = self.sources[fact]
        count = 0 if source < 0 else self.theory.body_counts[source]
        start = self._starts[fact] + self._arity(fact)
        return self._cells[start : start + count].tolist()

    def proof(
        self, facts: Iterable[int], follow: Callable[[int], bool] = lambda fact: True
    ) -> list[int]:
        """These facts and what they rest on, in order, short of any that `follow` rejects."""
        reached: set[int] = set()
        waiting = list(facts)
        while waiting:
            fact = waiting.pop()
            if fact not in reached and follow(fact):
                reached.add(fact)
                waiting += self.premises(fact)
        return sorted(reached)

    def support(
        self, facts: Iterable[int], follow: Callable[[int], bool] = lambda fact: True
    ) -> tuple[Statement, ...]:
        """The statements in the `proof` of these facts, each once, in the order they are used."""
        used = map(self.statement, self.proof(facts, follow))
        return tuple({id(each): each for each in used if each}.values())

    def clash(self) -> list[int]:
        """The first pair of facts `p` and `-p` to be found; empty if there is none."""
        clashes = self.select(self.theory.clashes)
        return self.premises(clashes[0]) if clashes else []

    def has_one_clash(self) -> bool:
        clashes = self.select(self.theory.clashes)
        return len(clashes) == 1 and not self.repeated[clashes[0]]

    def _arity(self, fact: int) -> int:
        return self.theory.signatures[self.predicates[fact]].arity


@dataclass(frozen=True, slots=True)
class Refutation:
    """`statements` that give both `p` and `-p`, and a derivation in which they do.

    The derivation is from those statements alone, and they are a minimal set, unless a rule among
    them needs a fact to be absent. That depends on the whole program, whose derivation it then is.
    """

    statements: tuple[Statement, ...]
    derivation: Derivation


@dataclass(frozen=True, slots=True)
class Grounding:
    """A program's constraints and types: the stated ones, then those that its rules derive.

    A derived one has the span of its rule. `origins` has the fact of each derived constraint.
    """

    constraints: tuple[Constraint, ...]
    types: tuple[Membership, ...]
    derivation: Derivation
    origins: tuple[int, ...]
    refutation: Refutation | None = None

    @property
    def contradiction(self) -> tuple[Statement, ...] | None:
        """The statements that give both `p` and `-p`, if any do."""
        return None if self.refutation is None else self.refutation.statements

    def support(self, index: int) -> tuple[Statement, ...]:
        """The facts, types and rules behind a constraint; none for a stated one."""
        derived = range(len(self.constraints))[index] - len(self.constraints) + len(self.origins)
        return self.derivation.support([self.origins[derived]]) if derived >= 0 else ()

    def type_support(self, names: Iterable[str]) -> tuple[Statement, ...]:
        """The facts, types and rules that give these types their members."""
        wanted, derivation = set(names), self.derivation
        facts = derivation.select([derivation.theory.predicates[TYPE]])
        return derivation.support(f for f in facts if derivation.arguments(f)[1] in wanted)
