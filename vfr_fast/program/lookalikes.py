"""Refuses facts and rules whose meaning a word processor may have changed unseen."""

from collections.abc import Iterator, Sequence

from vfr_fast.errors import InvalidError
from vfr_fast.inputs.characters import as_it_looks
from vfr_fast.program.question import Question
from vfr_fast.program.spelling import SMALL_VARIABLES, shortened
from vfr_fast.program.terms import Atom, Rule, Var


def check_spellings(
    source: str, facts: Sequence[Atom], rules: Sequence[Rule], question: Question | None
) -> None:
    stated = [*facts, *(question.atoms if question else ())]
    in_rules = [atom for rule in rules for atom in _atoms(rule)]
    atoms = stated + in_rules
    if not atoms:
        return
    _check_capitals(source, atoms)
    if not source.isascii():
        _check_characters(source, atoms)
    is_logic = question is not None and question.kind == "follows"
    if rules and (source.isupper() or (is_logic and source.islower())):
        _check_variables(source, {arg for atom in stated for arg in atom.args}, rules)


def _atoms(rule: Rule) -> Iterator[Atom]:
    return (atom for atom in (rule.head, *rule.body, *rule.unless) if isinstance(atom, Atom))


def _check_capitals(source: str, atoms: list[Atom]) -> None:
    """Word capitalises the first word of a statement. A quoted one is meant as it stands."""
    predicates = {atom.predicate for atom in atoms}
    twins = {name for name in predicates if name != _small(name) and _small(name) in predicates}
    for atom in atoms if twins else ():
        name = atom.predicate
        if name in twins and atom.span and source.startswith((name, f"-{name}"), atom.span.start):
            message = f"{shortened(name)} and {shortened(_small(name))} differ only by a capital"
            hint = "spell them alike, or put the first in double quotes if they are two"
            raise _invalid(source, atom, message, hint)


def _small(name: str) -> str:
    return name[:1].lower() + name[1:]


def _check_characters(source: str, atoms: list[Atom]) -> None:
    spellings: dict[str, str] = {}
    for atom in atoms:
        for name in (atom.predicate, *atom.args):
            if isinstance(name, str):
                other = spellings.setdefault(as_it_looks(name), name)
                if other != name:
                    message = f"{shortened(name)!a} and {shortened(other)!a} only look the same"
                    raise _invalid(source, atom, message, "spell them alike")


def _check_variables(source: str, names: set[str | int | Var], rules: Sequence[Rule]) -> None:
    """Where all letters are of one case, nothing tells a rule's variables from its names."""
    is_upper = source.isupper()
    unquoted = {name for name in SMALL_VARIABLES if f'"{name}"' not in source}
    for atom in (atom for rule in rules for atom in _atoms(rule)):
        for arg in atom.args:
            if is_upper and isinstance(arg, Var) and arg.var in names:
                message = f"all is in capitals, so {shortened(arg.var)} may be a name or a variable"
                raise _invalid(source, atom, message, "in a rule, put a name in double quotes")
            if not is_upper and arg in unquoted and arg not in names:
                message = f"all is in lower case, and {arg} is in no fact"
                hint = "start a variable with a capital, or put a name in double quotes"
                raise _invalid(source, atom, message, hint)


def _invalid(source: str, atom: Atom, message: str, hint: str) -> InvalidError:
    return InvalidError.at(source, atom.span and atom.span.start, message, hint)
