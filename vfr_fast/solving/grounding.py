"""Runs a program's rules to a fixed point, and turns what they derive into constraints."""

from collections.abc import Iterator, Mapping

from vfr_fast._core import horn
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program import Constraint, Membership, Program, Rule, Span, Var
from vfr_fast.program.checks import check_preferences, check_question
from vfr_fast.program.derivation import Derivation, Grounding, Refutation
from vfr_fast.program.packing import Packer
from vfr_fast.program.printer import atom_text
from vfr_fast.program.spelling import number_or_name
from vfr_fast.program.terms import SIGNATURES
from vfr_fast.program.theory import (
    MAX_CHAINING_BYTES,
    MAX_DERIVED_CONSTRAINTS,
    TYPE,
    Statement,
    Theory,
    needs_absence,
    variables,
)

_NUMBERS = ("position", "distance", "offset")


def ground(program: Program, deadline: Deadline) -> Grounding:
    """Raises InvalidError for what only the rules' results show to be ill-formed, or LimitError."""
    derivation = _derive(program, program.theory, deadline)
    if program.is_logic:
        return Grounding((), (), derivation, (), _refute(program, derivation, deadline))
    derived_types = tuple(_derived_types(program, derivation, deadline))
    types = program.types + derived_types
    packer = Packer(program.entities, types, program.source, program.groups)
    # A type that a rule could have filled may have stayed empty.
    packer.nodes(program.constraints)
    check_preferences(program, packer)
    if program.question is not None:
        check_question(program.question, packer)

    origins = derivation.select(derivation.theory.heads)
    if len(origins) + len(derived_types) > MAX_DERIVED_CONSTRAINTS:
        raise _too_many()
    constraints = (*program.constraints, *_instances(derivation, origins, packer, deadline))
    refutation = _refute(program, derivation, deadline)
    return Grounding(constraints, types, derivation, tuple(origins), refutation)


def _derive(program: Program, theory: Theory, deadline: Deadline) -> Derivation:
    facts, cells, circular = horn.chain(theory.packed, deadline, MAX_CHAINING_BYTES)
    derivation = Derivation(theory, facts, cells)
    if circular:
        raise _circular(program, derivation)
    return derivation


def _circular(program: Program, culprit: Derivation) -> InvalidError:
    named = isinstance(culprit.theory.signatures[culprit.predicates[0]].name, str)
    subject = atom_text(culprit.atom(0)) if named else "a fact"
    span = culprit.theory.rules[culprit.sources[0]].span
    message = f"{subject} depends on its own absence"
    hint = r"remove this negative condition (\+), or a rule by which the head leads back to it"
    return InvalidError.at(program.source, span and span.start, message, hint)


def _too_many() -> LimitError:
    message = f"the rules derive more than {MAX_DERIVED_CONSTRAINTS:,} constraints and types"
    return LimitError("size", message, "order whole types with type_before")


def _derived_types(
    program: Program, derivation: Derivation, deadline: Deadline
) -> Iterator[Membership]:
    entities = program.packer()
    facts = derivation.select([derivation.theory.predicates[TYPE]])
    derived = [fact for fact in facts if derivation.sources[fact] >= 0]
    if len(derived) > MAX_DERIVED_CONSTRAINTS:
        raise _too_many()
    for fact in derived:
        deadline.remaining()
        entity, kind = derivation.arguments(fact)
        _check_value(entities, "entity", entity, derivation, fact)
        span = derivation.theory.rules[derivation.sources[fact]].span
        yield Membership(entity=entity, type=kind, span=span)


def _instances(
    derivation: Derivation, facts: list[int], packer: Packer, deadline: Deadline
) -> Iterator[Constraint]:
    heads = derivation.theory.heads
    names = {predicate: variables(rule.head) for predicate, rule in heads.items()}
    checked: dict[tuple[str, str], str | int] = {}

    def instance(
        head: Constraint, values: Mapping[str, str], fact: int, span: Span | None
    ) -> Constraint:
        if head.op not in SIGNATURES:
            operands = [arg for arg in head.args if isinstance(arg, Constraint)]
            parts = tuple(instance(operand, values, fact, None) for operand in operands)
            return Constraint(op=head.op, args=parts, span=span)
        args = []
        for kind, arg in zip(SIGNATURES[head.op], head.args, strict=True):
            key = (kind, values[arg.var] if isinstance(arg, Var) else str(arg))
            if key not in checked:
                checked[key] = _check_value(packer, *key, derivation, fact)
            args.append(checked[key])
        return Constraint(op=head.op, args=tuple(args), span=span)

    for fact in facts:
        deadline.remaining()
        predicate = derivation.predicates[fact]
        rule = heads[predicate]
        assert isinstance(rule.head, Constraint)
        values = dict(zip(names[predicate], derivation.arguments(fact), strict=True))
        yield instance(rule.head, values, fact, rule.span)


def _check_value(
    packer: Packer, kind: str, constant: str, derivation: Derivation, fact: int
) -> str | int:
    """The constant as an argument of that kind. An error is placed where it was first written."""
    value = number_or_name(constant) if kind in _NUMBERS else constant
    try:
        packer.argument(kind, value, None)
    except InvalidError:
        support = derivation.support([fact])
        origin = next((each for each in support if _mentions(each, constant)), support[-1])
        packer.argument(kind, value, origin.span)
    return value


def _mentions(statement: Statement, constant: str) -> bool:
    if isinstance(statement, Membership):
        return constant in (statement.entity, statement.type)
    atom = statement.head if isinstance(statement, Rule) else statement
    return any(str(arg) == constant for arg in atom.args if isinstance(arg, str | int))


def _refute(program: Program, derivation: Derivation, deadline: Deadline) -> Refutation | None:
    clash = derivation.clash()
    if not clash:
        return None
    statements = derivation.support(clash)
    if needs_absence(statements):
        return Refutation(statements, derivation)

    derivation = _derive(program, Theory(program.individuals, statements), deadline)
    needed = _plainly_needed(derivation)
    for candidate in statements:
        if id(candidate) not in needed:
            rest = tuple(each for each in statements if each is not candidate)
            smaller = _derive(program, Theory(program.individuals, rest), deadline)
            if smaller.clash():
                statements, derivation = rest, smaller
                needed |= _plainly_needed(derivation)
    return Refutation(statements, derivation)


def _plainly_needed(derivation: Derivation) -> set[int]:
    """The ids of statements that the only clash cannot do without, which spares a trial of each."""
    if not derivation.has_one_clash():
        return set()
    clash = derivation.clash()
    return set(map(id, derivation.support(clash, lambda fact: not derivation.repeated[fact])))
