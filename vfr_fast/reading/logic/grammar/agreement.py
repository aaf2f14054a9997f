"""The tense and number of a verb, and its agreement with a subject."""

from collections.abc import Callable

from vfr_fast.reading.english.kinds import is_past
from vfr_fast.reading.logic.forms import ends_in_s
from vfr_fast.reading.logic.syntax import (
    Clause,
    Joined,
    Not,
    Noun,
    Predicate,
    Tensed,
    Tree,
)

COPULAS = {
    "is": ("present", "one"), "are": ("present", "many"), "was": ("past", "one"),
    "were": ("past", "many"),
}  # fmt: skip
AUXILIARIES = {
    "does": ("present", "one"), "do": ("present", "many"), "did": ("did", ""), "can": ("can", ""),
    "must|will|shall|would": ("must", ""), "may|might|could|should": ("may", ""),
}  # fmt: skip


def in_mood(mood: str, number: str) -> Callable[[Tree], Tensed]:
    return lambda part: Tensed(mood, number, part)


def with_tense(doing: Predicate) -> Tensed:
    verb = doing.words[0]
    if verb == "had" or is_past(verb):
        return Tensed("past", "", doing)
    return Tensed("present", "one" if ends_in_s(verb) else "many", doing)


def _numbers(predicate: Tree) -> set[str]:
    match predicate:
        case Tensed(number=number) if number:
            return {number}
        case Not(part):
            return _numbers(part)
        case Joined(_, parts):
            return set().union(*map(_numbers, parts))
    return set()


def agrees(number: str, predicate: Tree) -> bool:
    return len((_numbers(predicate) | {number}) - {""}) < 2


def clause_of(subject: Tree, predicate: Tree) -> Clause | None:
    """Gives the subject the number of its verb."""
    if not isinstance(subject, Noun):
        is_plural = isinstance(subject, Joined) and subject.word == "and"
        return Clause(subject, predicate) if agrees("many" * is_plural, predicate) else None
    if not agrees(subject.number, predicate):
        return None
    number = subject.number or next(iter(_numbers(predicate)), "")
    if subject.such is not None and not agrees(number, subject.such):
        return None
    return Clause(subject._replace(number=number), predicate)
