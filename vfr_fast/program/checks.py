"""The checks on facts, rules and the question. Packing checks the constraints."""

from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import in_time
from vfr_fast.program.packing import Packer
from vfr_fast.program.question import Question
from vfr_fast.program.scanner import TITLE_HINT
from vfr_fast.program.spelling import (
    ANONYMOUS,
    CONSTRAINT_WORDS,
    RESERVED_WORDS,
    check_digits,
    closest,
    is_variable,
    is_word,
    quoted,
    reserved,
    shortened,
)
from vfr_fast.program.terms import Atom, Constraint, Group, Preference, Rule, Span, Var
from vfr_fast.program.theory import MAX_CONDITIONS, variables

if TYPE_CHECKING:
    from vfr_fast.program.program import Program

_BUILT_INS = {"entity": ("entity",), "type": ("entity", "type")}
_STATEMENT_WORDS = (*CONSTRAINT_WORDS, *RESERVED_WORDS, "entities", "type")

# Each predicate, as (name, arity, negated), with its first atom and that atom's place.
_Predicates: TypeAlias = dict[tuple[str, int, bool], Span | None]


def check_question(question: Question, packer: Packer) -> None:
    if question.position is not None:
        packer.position(question.position, question.span)
    if question.kind in ("at", "with"):
        packer.group(question.group, question.span)
    if question.entity is not None:
        packer.entity(question.entity, question.span)
    if question.constraint is not None:
        packer.check(question.constraint, question.span)
    for option in question.options:
        if option.constraint is not None:
            packer.check(option.constraint, option.span or question.span)


def check_preferences(program: "Program", packer: Packer) -> None:
    for preference in program.preferences:
        check_digits(preference.weight)
        packer.check(preference.constraint, preference.span)


def check_rules(program: "Program") -> None:
    """Checks a program that has facts or rules, as far as that can be done before grounding."""
    checker = _RuleChecker(program)
    for fact in in_time(program.facts):
        checker.fact(fact)
    checker.in_rule = True
    for rule in in_time(program.rules):
        checker.rule(rule)
    checker.in_rule = False
    checker.predicates()
    if program.rules:
        checker.nodes(program.constraints)
    check_preferences(program, checker)
    if program.question is not None:
        check_question(program.question, checker)


def check_logic(program: "Program") -> None:
    """Checks a program that asks what follows. Its predicates need be neither used nor defined."""
    heads = [rule for rule in program.rules if isinstance(rule.head, Constraint)]
    ordering: list[Constraint | Group | Preference | Rule] = [*program.constraints, *heads]
    ordering += (*program.groups, *program.preferences)
    if ordering or program.arrays is not None:
        span = ordering[0].span if ordering else None
        message = "a program that asks what follows has no order to constrain"
        hint = 'ask about the order, or quote a predicate that is a keyword, as in "next"(a, b)'
        raise InvalidError.at(program.source, span and span.start, message, hint)
    checker = _LogicChecker(program)
    for fact in in_time(program.facts):
        checker.fact(fact)
    checker.in_rule = True
    for rule in in_time(program.rules):
        checker.rule(rule)
    assert program.question is not None
    for atom in program.question.atoms:
        checker.atom(atom, atom.span or program.question.span, {})


class _RuleChecker(Packer):
    """A packer that lets through what only grounding can tell: variables and derived types."""

    def __init__(self, program: "Program") -> None:
        types = () if program.is_logic else program.types
        super().__init__(program.entities, types, program.source, program.groups)
        self.in_rule = False
        self._defined: _Predicates = {}
        self._used: _Predicates = {}
        heads = [rule.head for rule in program.rules if isinstance(rule.head, Atom)]
        kinds = [head.args[-1] for head in heads if head.predicate == "type" and head.args]
        self._any_type = any(isinstance(kind, Var) for kind in kinds)
        for kind in kinds:
            if not isinstance(kind, Var):
                self._types.setdefault(str(kind), 0)

    def argument(self, kind: str, arg: object, span: Span | None) -> int:
        if isinstance(arg, Var) and self.in_rule:
            return 0
        if kind == "type" and self._any_type and isinstance(arg, str | int):
            return 0
        return super().argument(kind, arg, span)

    def fact(self, fact: Atom) -> None:
        if fact.predicate == "entity":
            hint = "write entities(a, b, c)."
            raise self.invalid(fact.span, "entity", "entity(X) belongs in a rule's body", hint)
        self.atom(fact, fact.span, self._defined)
        if fact.predicate == "type":
            raise self.invalid(fact.span, "type", "a type is not a fact", "list it under types")

    def rule(self, rule: Rule) -> None:
        if len(rule.body) > MAX_CONDITIONS:
            message = f"a rule has more than {MAX_CONDITIONS:,} atoms in its body"
            raise LimitError("size", message, "split it into several rules")
        head = rule.head
        if isinstance(head, Constraint):
            self.check(head, rule.span)
        elif head.predicate == "entity":
            hint = "list every entity in entities(...)"
            raise self.invalid(rule.span, "entity", "a rule cannot add an entity", hint)
        else:
            self.atom(head, head.span or rule.span, self._defined)
        for atom in chain(rule.body, rule.unless):
            self.atom(atom, atom.span or rule.span, self._used)
        bound = {name for atom in rule.body for name in variables(atom)} - {ANONYMOUS}
        for node in (head, *rule.unless):
            for name in variables(node):
                if name not in bound and (name != ANONYMOUS or node is head):
                    message = f"the rule is unsafe: no positive atom of its body binds {name}"
                    raise self.invalid(node.span or rule.span, name, message, self._binding(name))

    def _binding(self, name: str) -> str:
        if name == ANONYMOUS:
            return "each _ is a variable of its own, so give this one a name"
        if name in self._entities:
            return (
                f"a capitalised word in a rule is a variable; for the entity write {quoted(name)}"
            )
        return f"add entity({name}) to the body"

    def atom(self, atom: Atom, span: Span | None, seen: _Predicates) -> None:
        for arg in atom.args:
            if isinstance(arg, Var):
                self._variable(arg.var, span)
            elif isinstance(arg, int):
                check_digits(arg)
        if atom.predicate in _BUILT_INS:
            self._built_in(atom, span)
        else:
            self._own_predicate(atom, span, seen)

    def _own_predicate(self, atom: Atom, span: Span | None, seen: _Predicates) -> None:
        name, keyword = atom.predicate, atom.predicate.lower()
        if keyword in RESERVED_WORDS:
            raise self.invalid(span, name, *reserved(keyword))
        if keyword in CONSTRAINT_WORDS:
            message = f"the constraint {name} cannot be a fact or be in a rule's body"
            raise self.invalid(span, name, message, "state it as a constraint or as a rule's head")
        if keyword in _BUILT_INS or keyword == "entities":
            hint = "in a rule's body, use entity(X) or type(X, T)"
            raise self.invalid(span, name, f"{name} is a keyword, not a predicate", hint)
        seen.setdefault((name, len(atom.args), atom.negated), span)

    def _variable(self, name: str, span: Span | None) -> None:
        if not self.in_rule:
            raise self.misplaced_variable(name, span)
        if not (is_word(name) and is_variable(name)):
            hint = "use one word that starts with a capital letter"
            raise self.invalid(span, name, f"{name!r} cannot be a variable", hint)

    def _built_in(self, atom: Atom, span: Span | None) -> None:
        name, signature = atom.predicate, _BUILT_INS[atom.predicate]
        if atom.negated:
            hint = rf"in a rule's body, write \+ {name}(...)"
            raise self.invalid(span, name, f"{name} cannot be stated to be false", hint)
        if len(atom.args) != len(signature):
            raise self.wrong_arity(name, signature, span)
        for kind, arg in zip(signature, atom.args, strict=True):
            if kind == "entity" or self.in_rule:
                self.argument(kind, arg, span)

    def predicates(self) -> None:
        for (name, arity, negated), span in self._used.items():
            if (name, arity, negated) not in self._defined:
                hint = _mismatch(name, arity, self._defined, "defined")
                if (name, arity, not negated) in self._defined:
                    hint = rf"-{name} needs facts stated as false; \+ {name} means not derived"
                known = chain((key[0] for key in self._defined), _BUILT_INS)
                hint = hint or closest(name, known) or "state it in a fact or derive it"
                message = f"no fact or rule defines {'-' * negated}{shortened(name)}/{arity}"
                raise self.invalid(span, name, message, hint)
        for (name, arity, _), span in self._defined.items():
            if (name, arity, False) not in self._used and (name, arity, True) not in self._used:
                known = chain(_STATEMENT_WORDS, (key[0] for key in self._used))
                hint = (
                    ("remove the numbering" if name.isdecimal() else None)
                    or _mismatch(name, arity, self._used, "used")
                    or closest(name, known)
                    or ("use it in a rule's body, or remove it" if arity else TITLE_HINT)
                )
                message = f"nothing uses the predicate {shortened(name)}/{arity}"
                raise self.invalid(span, name, message, hint)


class _LogicChecker(_RuleChecker):
    """With no order, any name will do for an individual, a type or a predicate."""

    def argument(self, kind: str, arg: object, span: Span | None) -> int:
        return 0

    def _own_predicate(self, atom: Atom, span: Span | None, seen: _Predicates) -> None:
        pass


def _mismatch(name: str, arity: int, others: _Predicates, verb: str) -> str | None:
    for other, other_arity, _ in others:
        if other == name and other_arity != arity:
            return f"{name} is {verb} with {other_arity} argument(s)"
    return None
