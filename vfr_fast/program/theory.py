"""Facts and rules with numbers in place of names, as the C library takes them.

A constant is its spelling, so the number 1 and the name "1" are the same. A false fact, `-p(a)`,
has a predicate of its own. So has each constraint that heads a rule, over that head's variables.
So has the clash of each `p` with `-p`, which a last clause derives like any other fact.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple, TypeAlias

from vfr_fast.limits import in_time
from vfr_fast.program.packing import int32s
from vfr_fast.program.spelling import ANONYMOUS
from vfr_fast.program.terms import Atom, Constraint, Membership, Rule, Term, Var

MAX_CONDITIONS = 1024  # VFR_MAX_CONDITIONS in vfr.h
MAX_CHAINING_BYTES = 1 << 30
MAX_DERIVED_CONSTRAINTS = 1_000_000

Statement: TypeAlias = Atom | Membership | Rule


class Predicate(NamedTuple):
    """One that the program does not name has, for a name, the number of the rule that gives it."""

    name: str | int
    arity: int
    negated: bool = False


class _Pattern(NamedTuple):
    predicate: Predicate
    args: Sequence[Term]


ENTITY, TYPE = Predicate("entity", 1), Predicate("type", 2)


def variables(node: Atom | Constraint) -> list[str]:
    """The distinct variables of an atom or a constraint, in order."""
    return list(dict.fromkeys(_occurrences(node)))


def _occurrences(node: Atom | Constraint) -> Iterator[str]:
    for arg in node.args:
        if isinstance(arg, Var):
            yield arg.var
        elif isinstance(arg, Constraint):
            yield from _occurrences(arg)


def needs_absence(statements: Iterable[Statement]) -> bool:
    return any(isinstance(each, Rule) and each.unless for each in statements)


class Theory:
    """`packed` is a vfr_theory; the other attributes say what its numbers stand for.

    `stated` has the statement of each stated fact (None for `entity(x)`), and `rules` that of each
    rule. `heads` has the rule of each predicate that stands for a constraint, and `clashes`
    has the predicates that stand for a contradiction. Their clauses come after `rules`.
    """

    def __init__(self, entities: Sequence[str], statements: Iterable[Statement]) -> None:
        self.predicates: dict[Predicate, int] = {TYPE: 0}
        self.stated: list[Atom | Membership | None] = []
        self.rules: list[Rule] = []
        self.body_counts: list[int] = []
        self.heads: dict[int, Rule] = {}
        self._constants: dict[str, int] = {}
        self._fact_cells: list[int] = []
        self._rule_cells: list[int] = []
        for statement in in_time(statements):
            if isinstance(statement, Rule):
                self._add_rule(statement)
            elif isinstance(statement, Atom):
                self._add_fact(statement, _predicate_of(statement), statement.args)
            else:
                self._add_fact(statement, TYPE, (statement.entity, statement.type))
        if ENTITY in self.predicates:
            for name in entities:
                self._add_fact(None, ENTITY, (name,))
        self.clashes = [
            self._add_clash(predicate)
            for predicate in list(self.predicates)
            if predicate.negated and (predicate.name, predicate.arity, False) in self.predicates
        ]
        self.constants = list(self._constants)
        self.signatures = list(self.predicates)
        arities = int32s(predicate.arity for predicate in self.predicates)
        self.packed = (arities, int32s(self._fact_cells), int32s(self._rule_cells))

    def pattern(self, atom: Atom) -> bytes | None:
        """The atom with -1 for each variable; None if the theory lacks one of its names."""
        cells = [self.predicates.get(_predicate_of(atom))]
        cells += (-1 if isinstance(a, Var) else self._constants.get(str(a)) for a in atom.args)
        known = [cell for cell in cells if cell is not None]
        return int32s(known) if len(known) == len(cells) else None

    def _number(self, predicate: Predicate) -> int:
        return self.predicates.setdefault(predicate, len(self.predicates))

    def _add_fact(
        self, statement: Atom | Membership | None, predicate: Predicate, args: Sequence[Term]
    ) -> None:
        constants, cells = self._constants, self._fact_cells
        self.stated.append(statement)
        cells.append(self._number(predicate))
        for arg in args:
            cells.append(constants.setdefault(str(arg), len(constants)))

    def _add_rule(self, rule: Rule) -> None:
        unless = [self._absent(atom, rule) for atom in rule.unless]
        if isinstance(rule.head, Atom):
            head = _pattern(rule.head)
        else:
            head = self._private(variables(rule.head))
            self.heads[self._number(head.predicate)] = rule
        self._add_clause(rule, head, [_pattern(atom) for atom in rule.body], unless)

    def _add_clash(self, negative: Predicate) -> int:
        head = self._number(Predicate(len(self.body_counts), 0))
        name, arity, _ = negative
        self._rule_cells += (arity, 2, 0, head)
        for predicate in Predicate(name, arity), negative:
            self._rule_cells += (self.predicates[predicate], *range(-1, -1 - arity, -1))
        self.body_counts.append(2)
        return head

    def _absent(self, atom: Atom, rule: Rule) -> _Pattern:
        r"""`\+ p(X, _)` denies every p(X, Y), so it becomes `\+ q(X)` with `q(X) :- p(X, _)`."""
        names = variables(atom)
        if ANONYMOUS not in names:
            return _pattern(atom)
        names.remove(ANONYMOUS)
        some = self._private(names)
        self._add_clause(rule, some, [_pattern(atom)], [])
        return some

    def _private(self, names: list[str]) -> _Pattern:
        """A head for the clause that is added next."""
        return _Pattern(Predicate(len(self.rules), len(names)), [Var(var=name) for name in names])

    def _add_clause(
        self, rule: Rule, head: _Pattern, body: list[_Pattern], unless: list[_Pattern]
    ) -> None:
        numbers: dict[str, int] = {}
        fresh = count(-1, -1)
        cells = []
        for predicate, args in chain([head], body, unless):
            cells.append(self._number(predicate))
            for arg in args:
                if not isinstance(arg, Var):
                    cells.append(self._constants.setdefault(str(arg), len(self._constants)))
                    continue
                if arg.var == ANONYMOUS or arg.var not in numbers:
                    numbers[arg.var] = next(fresh)
                cells.append(numbers[arg.var])
        self.rules.append(rule)
        self.body_counts.append(len(body))
        self._rule_cells += (-1 - next(fresh), len(body), len(unless), *cells)


def _predicate_of(atom: Atom) -> Predicate:
    return Predicate(atom.predicate, len(atom.args), atom.negated)


def _pattern(atom: Atom) -> _Pattern:
    return _Pattern(_predicate_of(atom), atom.args)
