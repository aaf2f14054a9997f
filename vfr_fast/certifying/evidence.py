"""Writes out the grounds of a result, in the user's own names and words."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from re import finditer
from typing import Any, TypeAlias

from vfr_fast.inputs.pages import may_be_broken, may_be_one_sentence
from vfr_fast.inputs.tidying import Tidied
from vfr_fast.inputs.titles import is_twist, possible_title
from vfr_fast.program import Atom, Constraint, Membership, Rule, Span
from vfr_fast.program.findings import Findings
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.printer import atom_text, constraint_text, name_text, rule_text
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.program.theory import needs_absence

Evidence: TypeAlias = dict[str, Any]

_ASSUMED = {
    "ordering": ("no other entities", "no ties"),
    "grid": ("no other values", "each value is used exactly once"),
}


def of_reading(reading: Reading, tidied: Tidied | None) -> Evidence:
    tidied = tidied or Tidied(reading.text, reading.text)
    evidence: Evidence = {"sentences": [_sentence(tidied, s) for s in reading.sentences]}
    general = () if reading.program is None else _ASSUMED.get(reading.category, ())
    if assumptions := [*general, *reading.assumptions]:
        evidence["assumptions"] = assumptions
    if reading.direction is not None:
        evidence["direction"] = reading.direction._asdict()
    if doubts := doubts_of(reading):
        if reading.program is not None and (reading.text.isupper() or reading.text.islower()):
            doubts.append("all letters are of one case, so capitals could not mark the names")
        evidence["doubts"] = doubts
    if reading.repairs:
        evidence["repairs"] = [
            {"kind": kind, "before": before, "after": after, "text": _quote(reading.text, span)}
            for kind, before, after, span in reading.repairs
        ]
    return evidence


def doubts_of(reading: Reading) -> list[str]:
    """Everything in a reading that the rules could not confirm."""
    by_model = [s.span for s in reading.sentences if s.origin == "model" and s.role != "unread"]
    quotes = [_quote(reading.text, span) for span in by_model]
    doubts = [*reading.doubts, *(f"only a model read: {quote}" for quote in quotes)]
    if reading.sentences and reading.sentences[0].role == "framing":
        title = reading.text[slice(*reading.sentences[0].span)]
        if is_twist(title):
            doubts.append(f"the title may change the rules, and was set aside: {title.strip()}")
    if reading.program is not None and "\n" in reading.text:
        doubts += _split_sentences(reading)
    return doubts


def _split_sentences(reading: Reading) -> list[str]:
    text, doubts = reading.text, []
    for first, second in pairwise(reading.sentences):
        start, end = first.span
        if text[end - 1] in ".?!" or "option" in (first.role, second.role):
            continue
        line, following = text[start:end].rstrip(), text[slice(*second.span)]
        if "\n" in text[start : second.span.start] and may_be_one_sentence(line, following):
            doubts.append(f"a line break was taken to end a sentence that may run on: {line}")
    return doubts


def gaps_of(reading: Reading) -> list[Evidence]:
    """Everything that stands between a reading and an answer."""
    if unread := [sentence for sentence in reading.sentences if sentence.role == "unread"]:
        title = possible_title(reading.text)
        return [_gap(reading.text, sentence, title) for sentence in unread]
    if reading.problem is not None:
        return []
    if reading.program is None and reading.category == "ordering":
        return [{"text": None, "note": "no things to put in order were found"}]
    if reading.program is None or reading.program.question is None:
        return [{"text": None, "note": "no question was found"}]
    return []


def _gap(text: str, sentence: Sentence, title: tuple[int, int] | None) -> Evidence:
    note = sentence.note
    if may_be_broken(text, *sentence.span):
        note += "; if a line break falls inside this sentence, remove it"
    if sentence.span == title:
        note += "; if this line is a title, remove it"
    return {"text": _quote(text, sentence.span), "note": note}


def of_conflict(problem: Grounded, findings: Findings) -> Evidence:
    quoter = Quoter(problem.program.source)
    if findings.conflict is None:
        items, minimal = (
            [*map(quoter.item, problem.contradiction)],
            not needs_absence(problem.contradiction),
        )
    else:
        indices, minimal = findings.conflict()
        items = [
            quoter.item(problem.constraint_at(index), _support(problem, index)) for index in indices
        ]
    return {"conflict": items, "conflict_minimal": minimal, "engine": findings.engine}


def _quote(text: str, span: Span | None) -> str | None:
    return span and text[span.start : span.end]


def _sentence(tidied: Tidied, sentence: Sentence) -> Evidence:
    start, end = tidied.place(*sentence.span)
    return {
        "text": tidied.typed[start:end],
        "span": [start, end],
        "role": sentence.role,
        "reading": [*map(constraint_text, sentence.constraints), *sentence.forms],
        "origin": sentence.origin,
        "note": sentence.note,
    }


_Statement: TypeAlias = Atom | Constraint | Membership | Rule


def _support(problem: Grounded, index: int) -> Sequence[_Statement]:
    """The facts and rules that a constraint came from, and those that fill the types it names."""
    types = set(_types_in(problem.constraint_at(index)))
    if problem.grounding is None:
        return [member for member in problem.program.types if member.type in types] if types else ()
    members = problem.grounding.type_support(types) if types else ()
    return list(dict.fromkeys((*problem.grounding.support(index), *members)))


def _types_in(constraint: Constraint) -> Iterator[str]:
    for arg in constraint.args:
        if isinstance(arg, Constraint):
            yield from _types_in(arg)
        elif constraint.op == "type_before":
            yield str(arg)


def _statement_text(statement: _Statement) -> str:
    if isinstance(statement, Constraint):
        return constraint_text(statement)
    if isinstance(statement, Membership):
        return f"type({name_text(statement.entity)}, {name_text(statement.type)})"
    return rule_text(statement) if isinstance(statement, Rule) else atom_text(statement)


class Quoter:
    """Makes the items of a conflict or a proof: a statement, and where the source has it."""

    def __init__(self, source: str | None) -> None:
        self._source = source

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.end() for match in finditer("\r\n?|\n", self._source or "")]

    def item(self, statement: _Statement, support: Sequence[_Statement] = ()) -> Evidence:
        return self.written(_statement_text(statement), statement.span, support)

    def written(
        self, statement: str, span: Span | None, support: Sequence[_Statement] = ()
    ) -> Evidence:
        span = span if self._source else None
        return {
            "statement": statement,
            "text": _quote(self._source or "", span),
            "line": span and bisect(self._line_ends, span.start) + 1,
            "derived_from": [_statement_text(each) for each in support],
        }
