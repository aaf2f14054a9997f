"""What is reported about one method."""

from collections import Counter
from collections.abc import Callable, Collection
from statistics import fmean
from typing import Any

from vfr_fast.evaluation.records import Cost, Record, Trace
from vfr_fast.evaluation.report.statistics import estimate, wilson

COSTS: dict[str, Callable[[Cost], float]] = {
    "calls": lambda cost: cost.calls,
    "prompt_tokens": lambda cost: cost.prompt_tokens,
    "completion_tokens": lambda cost: cost.completion_tokens,
    "tokens": lambda cost: cost.prompt_tokens + cost.completion_tokens,
    "seconds": lambda cost: cost.seconds,
    "cpu_seconds": lambda cost: cost.cpu_seconds,
    "peak_megabytes": lambda cost: cost.peak_megabytes,
}


def score(records: Collection[Record]) -> dict[str, Any]:
    correct = sum(record.grade.correct for record in records)
    return {
        "problems": len(records),
        "correct": correct,
        "accuracy": correct / len(records),
        "wilson": wilson(correct, len(records)),
    }


def is_wrong_certified(record: Record) -> bool:
    return record.trust == "certified" and record.answer is not None and not record.grade.correct


def lost_to_truncation(records: Collection[Record]) -> int:
    return sum(record.cost.truncated > 0 and not record.grade.correct for record in records)


def measures(records: Collection[Record], rounds: int) -> dict[str, Any]:
    missed = [record for record in records if not record.grade.correct]
    failures = Counter(record.grade.failure or "unclassified" for record in missed)
    return {
        **score(records),
        "abstentions": sum(record.answer is None for record in records),
        "wrong_certified": sum(map(is_wrong_certified, records)),
        "replies": sum(record.cost.calls for record in records),
        "truncated_replies": sum(record.cost.truncated for record in records),
        "lost_to_truncation": lost_to_truncation(records),
        "repairs": sum(record.repairs for record in records),
        "cost": {
            name: estimate([of(record.cost) for record in records]) for name, of in COSTS.items()
        },
        "failures": dict(failures.most_common()),
        "traceability": _traceability(records),
        "fallback_by_round": _fallback_by_round(records, rounds),
    }


def _traceability(records: Collection[Record]) -> dict[str, float] | None:
    traces = [record.grade.trace for record in records if record.grade.trace is not None]
    if not traces:
        return None
    means = map(fmean, zip(*traces, strict=True))
    return {
        "readings": len(traces),
        **dict(zip(Trace._fields, means, strict=True)),
        "fully_traceable": fmean(min(trace) == 1 for trace in traces),
    }


def _fallback_by_round(records: Collection[Record], rounds: int) -> list[float] | None:
    """The share that the solver would have taken over, had 1, 2, ... rounds been allowed."""
    accepted = [each.accepted_round for each in records if each.accepted_round is not None]
    if not accepted:
        return None
    return [
        fmean(not 1 <= at <= allowed for at in accepted)
        for allowed in range(1, max(1, rounds, *accepted) + 1)
    ]
