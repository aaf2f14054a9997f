"""Clauses that borrow their predicate from another: "so did Kim", "unless Lee is"."""

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.loose.gaps import HELPER, said_of
from vfr_fast.reading.ordering.loose.times import fronted
from vfr_fast.reading.ordering.meanings import Meaning, core, mentions, negated

_DITTO: Meaning = ("ditto",)


def add_ellipsis(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("clause", f"<one> {HELPER} [too]", lambda who: said_of(who, _DITTO))
    rule("clause", f"<relation> [~<gap>] , so {HELPER} <one>", fronted)
    rule("clause", f"so|as {HELPER} <one>", lambda who: said_of(who, _DITTO))
    rule("clause", "<one> ~<denial> [either]", lambda who: said_of(who, negated(_DITTO)))
    rule("clause", f"neither|nor {HELPER}|can <one>", lambda who: said_of(who, negated(_DITTO)))
    rule("clause", f"neither|nor {HELPER}|can <one> [~<gap>] <denied>", _nor)


def _nor(who: Meaning, said: Meaning) -> Meaning:
    return said_of(who, negated(said))


def without_ellipsis(meaning: Meaning) -> Meaning | None:
    """Fills in "so did Kim", if the sentence has just one predicate that it could repeat."""
    if not mentions(meaning, _DITTO[0]):
        return meaning
    others = {said for said in _predicates(meaning) if not mentions(said, _DITTO[0])}
    if len(others) != 1:
        return None
    said = others.pop()
    return _replaced(meaning, said[1] if said[0] == "not" else said)


def _predicates(meaning: Meaning) -> list[Meaning]:
    if meaning[:1] == ("is",):
        return [core(meaning[2])]
    return [said for part in meaning if type(part) is tuple for said in _predicates(part)]


def _replaced(meaning: Meaning, said: Meaning) -> Meaning:
    if meaning == _DITTO:
        return said
    return tuple(_replaced(part, said) if type(part) is tuple else part for part in meaning)
