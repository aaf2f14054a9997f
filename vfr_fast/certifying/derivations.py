"""Checks that a grounding holds exactly what follows from a program's facts and rules."""

from collections.abc import Mapping

from vfr_fast._core import horn
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program import Constraint, Membership, Program, Rule, Var
from vfr_fast.program.derivation import Derivation, Grounding, Refutation
from vfr_fast.program.theory import MAX_CHAINING_BYTES, TYPE, Theory, needs_absence, variables

_FLAWS = {
    "malformed": "fact {} is out of range or is listed twice",
    "unjustified": "fact {} does not follow from its premises",
    "omitted": "stated fact {} is missing",
    "not_closed": "rule {} gives a fact that is missing",
}


def check_grounding(program: Program, grounding: Grounding, deadline: Deadline) -> None:
    """Raises VerificationError, or LimitError if the check cannot be finished."""
    derivation = _replay(program.theory, grounding.derivation, deadline)
    if not program.is_logic:
        _check_types(program, grounding, derivation)
        _check_constraints(program, grounding, derivation, deadline)

    clash = derivation.clash()
    if grounding.refutation is None:
        _require(not clash, "a contradiction was overlooked")
        return
    _require(bool(clash), "there is no contradiction")
    if grounding.refutation.statements != derivation.support(clash):
        _check_refutation(program, grounding.refutation, deadline)


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise VerificationError(f"the grounding was rejected: {fault}")


def _replay(theory: Theory, claimed: Derivation, deadline: Deadline) -> Derivation:
    """The derivation, once checked, over the theory as stated and not the one that it names."""
    flaw = horn.check(theory.packed, claimed.facts, claimed.cells, deadline, MAX_CHAINING_BYTES)
    if flaw is not None:
        _require(False, _FLAWS[flaw[0]].format(flaw[1]))
    return Derivation(theory, claimed.facts, claimed.cells)


def _check_types(program: Program, grounding: Grounding, derivation: Derivation) -> None:
    expected = list(program.types)
    for fact in derivation.select([derivation.theory.predicates[TYPE]]):
        rule = derivation.statement(fact)
        if isinstance(rule, Rule):
            entity, kind = derivation.arguments(fact)
            expected.append(Membership(entity=entity, type=kind, span=rule.span))
    _require(grounding.types == tuple(expected), "the types are not those that follow")


def _check_constraints(
    program: Program, grounding: Grounding, derivation: Derivation, deadline: Deadline
) -> None:
    stated, heads = len(program.constraints), derivation.theory.heads
    _require(grounding.constraints[:stated] == program.constraints, "a stated constraint changed")
    facts, derived = derivation.select(heads), grounding.constraints[stated:]
    complete = len(derived) == len(facts) and grounding.origins == tuple(facts)
    _require(complete, "the constraints are not those that follow")
    names = {predicate: variables(rule.head) for predicate, rule in heads.items()}
    for fact, constraint in zip(facts, derived, strict=True):
        deadline.remaining()
        predicate = derivation.predicates[fact]
        values = dict(zip(names[predicate], derivation.arguments(fact), strict=True))
        rule = heads[predicate]
        same = constraint.span == rule.span and _is_instance(constraint, rule.head, values)
        _require(same, "a derived constraint is not the head of its rule")


def _is_instance(node: object, pattern: object, values: Mapping[str, str]) -> bool:
    if not isinstance(pattern, Constraint):
        constant = values[pattern.var] if isinstance(pattern, Var) else str(pattern)
        return isinstance(node, str | int) and str(node) == constant
    if not isinstance(node, Constraint):
        return False
    if node.op != pattern.op or len(node.args) != len(pattern.args):
        return False
    return all(_is_instance(*pair, values) for pair in zip(node.args, pattern.args, strict=True))


def _check_refutation(program: Program, refutation: Refutation, deadline: Deadline) -> None:
    """Statements that clash on their own do so in any program, if none needs an absence."""
    statements = refutation.statements
    stated = {*program.types, *program.facts, *program.rules}
    _require(stated.issuperset(statements), "the contradiction cites what was not stated")
    derivation = _replay(Theory(program.individuals, statements), refutation.derivation, deadline)
    contradict = bool(derivation.clash()) and not needs_absence(statements)
    _require(contradict, "the cited statements do not contradict")
