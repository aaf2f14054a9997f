"""A result as lines for a person. Long evidence is shortened; the answer never is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from vfr_fast.cli.boards import board_sections
from vfr_fast.cli.output import counted
from vfr_fast.cli.preferences import broken_preferences, penalty_line
from vfr_fast.cli.proofs import proof_section
from vfr_fast.cli.readings import reading_section
from vfr_fast.cli.sections import MOST_NAMES, first_few, section
from vfr_fast.cli.tables import grid_table

if TYPE_CHECKING:
    from vfr_fast.certifying.result import Result

Evidence = dict[str, Any]

_TRUST = {
    "certified": "the rules account for every word, and the verifier passed it",
    "conditional": "verified, provided that the readings listed as doubts are right",
    "unverified": "a model's own answer, which nothing checked",
}
_CLAIM = {
    "entailed": "every valid solution gives this answer",
    "witness": "one valid solution gives it; others may differ",
    "derived": "worked out exactly from what was read",
    "optimal": "no valid solution has a lower penalty",
    "best_found": "from the best solution found in the time; a longer --timeout may change it",
}
_VERDICT = {
    "must": "must be true",
    "could": "could be true",
    "cannot": "cannot be true",
    "undetermined": "undetermined",
}


def render(result: Result) -> Iterator[str]:
    evidence = result.evidence
    yield from _headline(result, evidence)
    if result.claim:
        yield _glossed("Claim:  ", result.claim, _CLAIM)
    if result.trust:
        yield _glossed("Trust:  ", result.trust, _TRUST)
    yield from penalty_line(evidence)
    yield from section("Not understood", [_unread(item) for item in evidence.get("unread", ())])
    yield from _conflict(evidence)
    yield from board_sections(evidence)
    if result.program is not None and result.program.groups:
        yield from _grids(result, evidence)
    else:
        yield from _solutions(result.answer, evidence)
    yield from section("Preferences given up", broken_preferences(evidence))
    yield from section("Values", [_values(each) for each in evidence.get("values", ())])
    near = evidence.get("approximations", {})
    yield from section("In decimals", [f"{root} is about {near[root]}" for root in near])
    yield from _reasoning(evidence)
    options = evidence.get("options", {})
    yield from section("Options", [f"({k}) {_VERDICT.get(v, v)}" for k, v in options.items()])
    yield from reading_section(evidence.get("sentences", ()), result.program)
    yield from proof_section(evidence)
    yield from section("Repairs", [_repair(item) for item in evidence.get("repairs", ())])
    yield from section("Doubts", evidence.get("doubts", ()))
    yield from _footnotes(result, evidence)


def _glossed(label: str, word: str, glosses: dict[str, str]) -> str:
    return f"{label}{word} ({glosses[word]})" if word in glosses else label + word


def _headline(result: Result, evidence: Evidence) -> Iterator[str]:
    match result.status:
        case "answered" if _asks_for_the_grid(result):
            yield from ("Answer:", *_answer_table(result), "")
        case "answered":
            yield f"Answer: {result.answer}"
        case "ambiguous" if "board" in evidence and not evidence["possible_answers_complete"]:
            yield "Ambiguous: the board has more than one solution."
        case "ambiguous":
            yield "Ambiguous: the statements do not settle on one answer."
            if (answers := evidence.get("possible_answers")) and not _asks_for_the_grid(result):
                yield _possible_answers(answers, evidence.get("possible_answers_complete", False))
        case "unsat":
            yield "Unsat: the statements contradict each other."
        case "unread":
            yield from _why_unread(evidence)
        case "invalid":
            error = evidence["error"]
            place = ", ".join(f"{key} {error[key]}" for key in ("line", "column") if error.get(key))
            yield f"Invalid: {place}{': ' if place else ''}{error['message']}"
            if error.get("suggestion"):
                yield f"Hint:    {error['suggestion']}"
        case "limit":
            yield f"Limit: {evidence['limit']['message']}"
            yield f"Hint:  {evidence['limit']['remedy']}"


def _why_unread(evidence: Evidence) -> Iterator[str]:
    if withheld := evidence.get("withheld"):
        yield f"Unread: the result is withheld, as {withheld['trust']} is below --min-trust."
        return
    yield "Unread: part of the problem was not understood."
    if partial := evidence.get("partial"):
        outcome = (partial.get("answer") or partial["status"]).replace("\n", "; ")
        yield f"The rest alone would give: {outcome} (not to be relied on)"


def _possible_answers(answers: Sequence[str], complete: bool) -> str:
    shown = [_abbreviated(answer.split(" > ")) for answer in answers[:MOST_NAMES]]
    label = "Possible answers" if complete and len(shown) == len(answers) else "Some answers"
    return f"{label}: {'; '.join(shown)}"


def _solutions(answer: str | None, evidence: Evidence) -> Iterator[str]:
    orders = evidence.get("solutions", ())
    ends = evidence.get("direction")
    way = f", {ends['first']} to {ends['last']}" if ends else ""
    if len(orders) == 2:
        fork = next((i for i, (a, b) in enumerate(zip(*orders, strict=True)) if a != b), 0)
        yield from section(f"Two valid orders{way}", [_abbreviated(o, fork) for o in orders])
    elif orders and (ends or " > ".join(map(str, orders[0])) != answer):
        yield from section(f"A verified order{way}", [_abbreviated(orders[0])])


def _asks_for_the_grid(result: Result) -> bool:
    program = result.program
    if program is None or not program.groups:
        return False
    return program.question is None or program.question.kind == "order"


def _answer_table(result: Result) -> Iterator[str]:
    program = result.program
    assert program is not None
    reverse = program.question is not None and program.question.reverse
    return (f"  {line}" for line in grid_table(program, result.order, reverse))


def _grids(result: Result, evidence: Evidence) -> Iterator[str]:
    if result.program is None or (result.status == "answered" and _asks_for_the_grid(result)):
        return
    grids = evidence.get("solutions", ())
    titles = ["A verified grid"] if len(grids) == 1 else ["One valid grid", "Another"]
    for title, rows in zip(titles, grids, strict=False):
        yield from section(title, grid_table(result.program, rows))


def _values(solution: dict[str, str]) -> str:
    return first_few([f"{unknown} = {value}" for unknown, value in solution.items()])


def _reasoning(evidence: Evidence) -> Iterator[str]:
    if "reasoning" not in evidence:
        return
    yield from section("The model's reasoning", evidence["reasoning"].strip().splitlines())
    if evidence["truncated"]:
        yield "  (cut short; --max-tokens allows more)"
    if evidence["confidence"] is not None:
        yield from ("", f"Confidence: {evidence['confidence']:.2f}, from token probabilities")


def _abbreviated(order: Sequence[object], focus: int = 0) -> str:
    """The order, or the stretch of a long one that starts just ahead of index `focus`."""
    start = max(0, min(focus - 2, len(order) - MOST_NAMES))
    rest = len(order) - start - MOST_NAMES
    parts = [f"[{start:,} more]"] if start else []
    parts += map(str, order[start : start + MOST_NAMES])
    return " > ".join([*parts, f"[{rest:,} more]"] if rest > 0 else parts)


def _unread(item: Evidence) -> str:
    text, note = item.get("text"), item.get("note")
    return f'"{text}": {note}' if text and note else str(text or note)


def _conflict(evidence: Evidence) -> Iterator[str]:
    items = sorted(evidence.get("conflict", ()), key=lambda item: item.get("line") or 0)
    title = "Conflict" if evidence.get("conflict_minimal") else "Conflict (may not be minimal)"
    return section(title, [_conflicting(item) for item in items])


def _conflicting(item: Evidence) -> str:
    statement, text = item["statement"], item.get("text")
    quoted = (text or statement).rstrip(".")
    if quoted != statement:
        statement = f"{text}  -> {statement}"
    if grounds := [each for each in item.get("derived_from", ()) if each != quoted]:
        statement += f", given {first_few(grounds)}"
    return f"line {item['line']}: {statement}" if item.get("line") else str(statement)


def _repair(item: Evidence) -> str:
    return f"{item['kind']}: {item['before']} -> {item['after'] or 'nothing'}"


def _footnotes(result: Result, evidence: Evidence) -> Iterator[str]:
    usage, assumptions = result.usage, evidence.get("assumptions")
    if assumptions or usage.model_calls:
        yield ""
    if assumptions:
        yield f"Assumed: {'; '.join(assumptions)}"
    if usage.model_calls:
        calls = counted(usage.model_calls, "call")
        tokens = counted(usage.prompt_tokens + usage.completion_tokens, "token")
        yield f"Model: {usage.model}, {calls}, {tokens}, {usage.seconds:.1f} seconds"
