"""Assembles the facts, the rules and the asked atoms of a program."""

from collections import defaultdict
from collections.abc import Set

from vfr_fast.program.terms import Atom, Rule, Span, Term, Var
from vfr_fast.reading.logic.meanings import Implication, Literal, Query
from vfr_fast.reading.logic.naming import Names
from vfr_fast.reading.logic.syntax import Words
from vfr_fast.reading.logic.words import listed

_X, _Y = Var(var="X"), Var(var="Y")


def variables(*atoms: Atom) -> list[Var]:
    return list(dict.fromkeys(arg for atom in atoms for arg in atom.args if isinstance(arg, Var)))


class Builder:
    def __init__(self, names: Names, closed: bool) -> None:
        self.names, self.closed = names, closed
        self.facts: list[Atom] = []
        self.rules: list[Rule] = []
        self.asked: list[Atom] = []
        self.goals: list[str] = []  # predicates made for compound questions
        self.asked_in_general: list[Atom] = []  # of all or any, and not of an individual
        self.assumptions: list[str] = []
        self._first_span: dict[str, Span] = {}
        self._concluded: set[str] = set()
        self._implied: set[tuple[str, str]] = set()

    def add(self, implication: Implication, span: Span) -> list[Atom | Rule]:
        body = self._atoms(implication.body, span)
        body = [atom for atom in body if atom.predicate not in self.names.broad] or body
        heads = self._atoms((implication.head,), span)
        self._concluded.update(head.predicate for head in heads if not head.negated)
        return [self._state(head, body, span) for head in heads]

    def goal(self, query: Query, span: Span, name: str) -> Atom:
        """The atom to ask about. A compound question gets a predicate of its own, called `name`."""
        for implication in query.given:
            self.add(implication, span)
        proofs = [self._atoms(case, span) for case in query.proofs]
        sought = [query.sought] if query.sought else []
        if query.is_general or not (query.disproofs or sought):
            self.asked_in_general += (atom for case in proofs for atom in case)
        if len(proofs) == len(proofs[0]) == 1 and variables(*proofs[0]) == sought:
            self.asked.append(proofs[0][0].model_copy(update={"span": span}))
            return self.asked[-1]
        goal = Atom(predicate=name, args=tuple(sought), span=span)
        self.asked.append(goal)
        self.goals.append(name)
        for body in proofs:
            self._state(goal, body, span)
        for case in [] if self.closed else query.disproofs:
            self._state(goal.model_copy(update={"negated": True}), self._atoms(case, span), span)
        return goal

    def add_what_words_imply(self) -> None:
        """A big dog is a dog, the cat is a cat, and whoever owns Rex the dog owns a dog."""
        for name in list(self.names.compounds):
            self._link_compound(name)
        stated = {(fact.predicate, fact.args) for fact in self.facts}
        uses = _Uses(self)
        for name, individual in list(self.names.individuals.items()):
            kind = self.names.kind_of(individual.words)
            if individual.determiner == "the":
                self._classify(name, individual.words, kind, stated)
            elif kind is not None:
                self._link_indefinite(name, kind, individual.determiner == "a", uses)

    def _atoms(self, literals: tuple[Literal, ...], span: Span) -> list[Atom]:
        atoms = [atom for literal in literals for atom in self.names.atoms(literal)]
        for atom in atoms:
            self._first_span.setdefault(atom.predicate, span)
        return atoms

    def _state(self, head: Atom, body: list[Atom], span: Span) -> Atom | Rule:
        if not body and not variables(head):
            fact = Atom(predicate=head.predicate, args=head.args, negated=head.negated, span=span)
            self.facts.append(fact)
            return fact
        unless = []
        if self.closed:
            unless = [Atom(predicate=it.predicate, args=it.args) for it in body if it.negated]
            body = [atom for atom in body if not atom.negated]
        bound = variables(*body)
        free = [
            Atom(predicate="entity", args=(v,)) for v in variables(head, *unless) if v not in bound
        ]
        self.rules.append(Rule(head=head, body=(*free, *body), unless=tuple(unless), span=span))
        if len(body) == 1:
            self._implied.add((head.predicate, body[0].predicate))
        return self.rules[-1]

    def _link_compound(self, name: str) -> None:
        modifiers, head, is_sum = self.names.compounds[name]
        if name not in self._first_span:
            return
        span, whole = self._first_span[name], Atom(predicate=name, args=(_X,))
        if is_sum:
            parts = [Atom(predicate=part, args=(_X,)) for part in (*modifiers, head) if part]
            self._state(whole, parts, span)
            relative = listed("relative_modifiers") & {*modifiers} & self._first_span.keys()
            for part in parts:
                self._state(part, [whole], span)
                if head and name in self._concluded and part.predicate in relative:
                    self.names.doubts[part.predicate] = (
                        f'every "{name}" was taken to be {part.predicate} outright'
                    )
                if not self.closed:
                    self._state(_denied(whole), [_denied(part)], span)
        elif head is not None and head in self._first_span:
            kind = Atom(predicate=head, args=(_X,))
            if (head, name) not in self._implied:
                self._state(kind, [whole], span)
                self.names.doubts[head] = f'every "{name}" was taken to be a "{head}"'

    def _classify(self, name: str, words: Words, kind: str | None, stated: Set[object]) -> None:
        head = self.names.kind_of(words[-1:])
        for each in dict.fromkeys((kind, head)):
            if each is not None and each in self._first_span and (each, (name,)) not in stated:
                self._state(Atom(predicate=each, args=(name,)), [], self._first_span[each])
                self.assumptions.append(f'"the {name}" is of the kind "{each}"')
                if each != kind:
                    self.names.doubts[each] = f'"the {name}" was taken to be a "{each}"'
        for word in words[:-1]:
            if word in self._first_span:
                self.names.doubts[word] = f'"the {name}" was not taken to be {word}'

    def _link_indefinite(self, name: str, kind: str, is_one: bool, uses: "_Uses") -> None:
        if name in uses.subjects:
            self.names.general_doubts[f'"{name}" is both an individual and a kind'] = None
            return
        for relation in uses.relations[name]:
            if len(uses.objects[relation]) == 1:
                continue
            general = Atom(predicate=relation, args=(_X, name))
            member = Atom(predicate=kind, args=(_Y,))
            particular = Atom(predicate=relation, args=(_X, _Y))
            if is_one:
                self._state(general, [particular, member], self._first_span[relation])
            else:
                self._state(particular, [general, member], self._first_span[relation])
                self.names.doubts[relation] = f'"{relation} {name}" was taken to cover each one'
            if is_one and (relation, name) in uses.concluded:
                self.names.doubts[relation] = f'"{name}" was taken as no individual in particular'


class _Uses:
    """Where each individual occurs."""

    def __init__(self, builder: Builder) -> None:
        heads = [*builder.facts, *(r.head for r in builder.rules if isinstance(r.head, Atom))]
        conditions = [atom for rule in builder.rules for atom in (*rule.body, *rule.unless)]
        atoms = [*heads, *conditions, *builder.asked]
        self.subjects = {arg for atom in atoms for arg in atom.args[:1]}
        self.concluded = {(atom.predicate, arg) for atom in heads for arg in atom.args[1:]}
        self.relations: dict[Term, dict[str, None]] = defaultdict(dict)
        self.objects: dict[str, set[Term]] = defaultdict(set)
        for atom in atoms:
            for arg in atom.args[1:]:
                self.relations[arg][atom.predicate] = None
                self.objects[atom.predicate].add(arg)


def _denied(atom: Atom) -> Atom:
    return Atom(predicate=atom.predicate, args=atom.args, negated=True)
