"""The VFR-LLM paper's decision rule: does formalizing save work over asking again?

The paper sets five points as the least gain over a much cheaper direct answer. It puts no number
on "competitive" or "much cheaper": five points and half the cost agree with its own decisions.
"""

from fractions import Fraction
from statistics import fmean
from typing import Any, NamedTuple

from vfr_fast.evaluation.records import Record
from vfr_fast.evaluation.report.measures import lost_to_truncation
from vfr_fast.evaluation.report.run import Run
from vfr_fast.evaluation.report.statistics import SIGNIFICANCE, disagreements, mcnemar
from vfr_fast.evaluation.report.wording import counted, figure, p_value

MARGIN = Fraction(5, 100)
_MUCH_CHEAPER = 0.5
_COMPARED = ("vfr", "self-consistency", "direct")

HEADLINES = {
    "supported": "Supported: formalizing beats asking again",
    "marginal": "Marginal: formalizing saves on asking again, but gains little on a direct answer",
    "blocked": "Blocked: a direct answer is as accurate and costs no more",
    "negative": "Negative: formalizing does not beat asking again",
    "undecided": "No verdict",
}


class _Standing(NamedTuple):
    """Accuracy is exact, so that a gain of just five points is not lost to rounding."""

    accuracy: Fraction
    calls: float
    generated: float
    seconds: float

    @classmethod
    def of(cls, records: list[Record]) -> "_Standing":
        return cls(
            Fraction(sum(record.grade.correct for record in records), len(records)),
            fmean(record.cost.calls for record in records),
            fmean(record.cost.completion_tokens for record in records),
            fmean(record.cost.seconds for record in records),
        )


def is_crippled(lost: int, problems: int) -> bool:
    """Whether cut replies may have cost a method enough to turn the verdict."""
    return lost >= MARGIN * problems


def verdict(run: Run) -> dict[str, Any]:
    if lacking := [method for method in _COMPARED if method not in run.methods]:
        reason = f"The decision rule needs methods that this run lacks: {', '.join(lacking)}."
        return {"decision": "undecided", "reasons": [reason]}
    records = dict(zip(_COMPARED, run.matched(*_COMPARED), strict=True))
    if not records["vfr"]:
        reason = f"No problem was done by each of {', '.join(_COMPARED)}."
        return {"decision": "undecided", "reasons": [reason]}
    decision, reasons = _decide(*map(_Standing.of, records.values()))
    return {"decision": decision, "reasons": reasons + _cautions(records)}


def _decide(vfr: _Standing, sampled: _Standing, direct: _Standing) -> tuple[str, list[str]]:
    if not vfr.accuracy:
        return "negative", ["vfr got no problem right."]
    is_competitive = vfr.accuracy >= sampled.accuracy - MARGIN
    saves = vfr.calls < sampled.calls or vfr.generated < sampled.generated
    is_dominated = (
        direct.accuracy >= vfr.accuracy
        and direct.calls <= vfr.calls
        and direct.generated <= vfr.generated
    )
    is_marginal = vfr.accuracy - direct.accuracy < MARGIN and (
        direct.generated <= _MUCH_CHEAPER * vfr.generated
        or direct.seconds <= _MUCH_CHEAPER * vfr.seconds
    )
    reasons = [
        f"vfr is {'competitive with' if is_competitive else 'over five points behind'} "
        f"self-consistency: {_accuracies(vfr, sampled)}.",
        f"It {'saves work' if saves else 'saves neither calls nor generated tokens'} on "
        f"self-consistency: {_costs(vfr, sampled)}.",
        f"It is {'' if is_dominated else 'not '}dominated by direct: "
        f"{_accuracies(vfr, direct)}, {_costs(vfr, direct)}.",
    ]
    if not (is_competitive and saves):
        return "negative", reasons
    if is_dominated:
        return "blocked", reasons
    if is_marginal:
        reason = (
            "It gains under five points on direct, which takes at most half the tokens or time."
        )
        return "marginal", [*reasons, reason]
    return "supported", reasons


def _accuracies(ours: _Standing, theirs: _Standing) -> str:
    return f"accuracy {float(ours.accuracy):.3f} against {float(theirs.accuracy):.3f}"


def _costs(ours: _Standing, theirs: _Standing) -> str:
    return (
        f"calls {figure(ours.calls)} against {figure(theirs.calls)}, "
        f"generated tokens {figure(ours.generated)} against {figure(theirs.generated)}, "
        f"seconds {figure(ours.seconds)} against {figure(theirs.seconds)}"
    )


def _cautions(records: dict[str, list[Record]]) -> list[str]:
    problems = len(records["vfr"])
    tests = {
        other: mcnemar(*disagreements(records["vfr"], records[other])) for other in _COMPARED[1:]
    }
    unclear = [f"{other} (p = {p_value(p)})" for other, p in tests.items() if p >= SIGNIFICANCE]
    crippled = [
        method for method, own in records.items() if is_crippled(lost_to_truncation(own), problems)
    ]
    cautions = []
    if unclear:
        cautions.append(
            f"Caution: on {counted(problems, 'problem')}, its accuracy does not differ "
            f"significantly from that of {' or '.join(unclear)}."
        )
    if crippled:
        cautions.append(f"Caution: truncated replies hold back {', '.join(crippled)}.")
    return cautions
