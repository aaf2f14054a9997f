"""Turns a checked answer into the label of the one option that states it."""

from collections.abc import Callable

from vfr_fast.certifying.verdict import Verdict
from vfr_fast.program.maths import Choice


def chosen(
    verdict: Verdict, choices: tuple[Choice, ...], judge: Callable[[Choice], str]
) -> Verdict:
    """`judge` says whether an option `must`, `could` or `cannot` be the answer."""
    judged = [(choice.label, judge(choice)) for choice in choices]
    matching = [label for label, standing in judged if standing == "must"]
    found = {"options": dict(judged), "value": verdict.answer}
    if len(matching) == 1:
        return verdict._replace(answer=matching[0], evidence=lambda: verdict.evidence() | found)
    possible = {"possible_answers": matching, "possible_answers_complete": True}
    return Verdict("ambiguous", lambda: verdict.evidence() | found | possible)
