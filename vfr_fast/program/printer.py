"""Writes a program, or a part of one, as text that parses back to the same meaning."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vfr_fast.program.question import Option, Question
from vfr_fast.program.spelling import (
    ANONYMOUS,
    ANSWER_WORDS,
    CONSTRAINT_WORDS,
    RESERVED_WORDS,
    SMALL_VARIABLES,
    WORLD_WORDS,
    default_label,
    is_digits,
    is_variable,
    is_word,
    looks_asked,
    quoted,
)
from vfr_fast.program.terms import Atom, Constraint, Group, Preference, Rule, Var

if TYPE_CHECKING:
    from vfr_fast.program.program import Program

_NAMES_A_LINE = 12
_BUILT_INS = ("entity", "type")
_KEYWORDS = frozenset((*CONSTRAINT_WORDS, *RESERVED_WORDS, *_BUILT_INS, "entities"))


def name_text(name: str, in_rule: bool = False) -> str:
    like_a_variable = in_rule and is_word(name) and (is_variable(name) or name in SMALL_VARIABLES)
    return name if is_word(name) and not like_a_variable else quoted(name)


def constraint_text(constraint: Constraint, in_rule: bool = False) -> str:
    """Such as `not(adjacent(clean, "load test"))`, with no full stop."""
    return f"{constraint.op}({', '.join(_term_text(arg, in_rule) for arg in constraint.args)})"


def atom_text(atom: Atom, in_rule: bool = False) -> str:
    """Such as `-depends_on(clean, ingest)`, with no full stop."""
    return _call(atom, [_argument_text(arg, in_rule) for arg in atom.args])


def _call(atom: Atom, args: list[str], keywords: tuple[str, ...] = ()) -> str:
    name, word = atom.predicate, atom.predicate.lower()
    is_keyword = (word in _KEYWORDS and name not in _BUILT_INS) or word in keywords
    # A minus sign before a digit would start a number, and a bare capital may be Word's.
    spell = quoted if is_keyword or name[:1].isdigit() or name[:1].isupper() else name_text
    text = ("-" if atom.negated else "") + spell(name)
    return f"{text}({', '.join(args)})" if args else text


def _argument_text(arg: str | int | Var, in_rule: bool) -> str:
    # Nothing says what an atom's argument is, so bare digits would come back as a number.
    return quoted(arg) if isinstance(arg, str) and is_digits(arg) else _term_text(arg, in_rule)


def rule_text(rule: Rule) -> str:
    head = rule.head
    head_text = atom_text(head, True) if isinstance(head, Atom) else constraint_text(head, True)
    body = [atom_text(atom, True) for atom in rule.body]
    body += [f"\\+ {atom_text(atom, True)}" for atom in rule.unless]
    return f"{head_text} :- {', '.join(body)}"


def group_text(group: Group) -> str:
    members = map(name_text, group.members)
    items = [
        name if label == member else f"{name}: {name_text(label)}"
        for name, member, label in zip(
            members, group.members, group.labels or group.members, strict=True
        )
    ]
    return f"{'fixed_' * group.fixed}group({', '.join([name_text(group.name), *items])})"


def preference_text(preference: Preference) -> str:
    weight = "" if preference.weight == 1 else f", {preference.weight}"
    return f"prefer({constraint_text(preference.constraint)}{weight})"


def question_text(question: Question) -> str:
    if question.kind == "follows":
        return _follows_text(question)
    args = [_option_text(option, index) for index, option in enumerate(question.options)]
    for subject in (question.position, question.entity, question.constraint):
        if subject is not None:
            args.append(_term_text(subject, False))
    if (group := question.group) is not None:
        args.append(quoted(group) if group.lower() == "reverse" else name_text(group))
    if question.reverse:
        args.append("reverse")
    return f"?- {question.kind}({', '.join(args)})" if args else f"?- {question.kind}"


def program_text(program: "Program") -> str:
    return "".join(f"{statement}.\n" for statement in _statements(program))


def _statements(program: "Program") -> Iterator[str]:
    yield from map(group_text, program.groups)
    for start in range(0, 0 if program.groups else program.size, _NAMES_A_LINE):
        indices = range(start, min(start + _NAMES_A_LINE, program.size))
        yield f"entities({', '.join(name_text(program.name(index)) for index in indices)})"
    for membership in program.types:
        yield f"type({name_text(membership.entity)}, {name_text(membership.type)})"
    yield from map(atom_text, program.facts)
    yield from map(rule_text, program.rules)
    yield from map(constraint_text, program.constraints)
    if program.arrays is not None:
        yield from map(constraint_text, map(program.constraint_at, range(len(program.arrays))))
    yield from map(preference_text, program.preferences)
    if program.question is not None:
        yield question_text(program.question)


def _follows_text(question: Question) -> str:
    args = [] if question.atom is None else [_asked_text(question.atom)]
    for option in question.options:
        choice = option.answer if option.atom is None else _asked_text(option.atom)
        args.append(f"{name_text(option.label)}: {choice}")
    if question.world != "open":
        args.append(question.world)
    return f"?- follows({', '.join(args)})"


def _asked_text(atom: Atom) -> str:
    def spell(arg: str | int | Var) -> str:
        if isinstance(arg, Var):
            return arg.var if arg.var.startswith(ANONYMOUS) else ANONYMOUS + arg.var
        is_misleading = isinstance(arg, str) and looks_asked(arg)
        return quoted(str(arg)) if is_misleading else _argument_text(arg, False)

    keywords = () if atom.args else (*ANSWER_WORDS, *WORLD_WORDS)
    return _call(atom, list(map(spell, atom.args)), keywords)


def _option_text(option: Option, index: int) -> str:
    label = "" if option.label == default_label(index) else f"{name_text(option.label)}: "
    return label + (constraint_text(option.constraint) if option.constraint else "undetermined")


def _term_text(term: str | int | Var | Constraint, in_rule: bool) -> str:
    if isinstance(term, str):
        return name_text(term, in_rule)
    if isinstance(term, Constraint):
        return constraint_text(term, in_rule)
    return term.var if isinstance(term, Var) else str(term)
