"""Intervals, all at 95%, and the paired test."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
from scipy import stats

from vfr_fast.evaluation.records import Record

RESAMPLES = 2_000
SIGNIFICANCE = 0.05
_SEED = 13
_MOST_VALUES_AT_ONCE = 2_000_000


def wilson(correct: int, problems: int) -> list[float]:
    interval = stats.binomtest(correct, problems).proportion_ci(method="wilson")
    return [float(interval.low), float(interval.high)]


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the problems that just one of two methods got right."""
    if only_first == only_second:
        return 1.0
    return float(stats.binomtest(only_first, only_first + only_second).pvalue)


def disagreements(first: Sequence[Record], second: Sequence[Record]) -> tuple[int, int]:
    gains = [a.grade.correct - b.grade.correct for a, b in zip(first, second, strict=True)]
    return gains.count(1), gains.count(-1)


def estimate(values: Sequence[float]) -> dict[str, Any]:
    """The mean and its percentile bootstrap interval, which one value alone does not have."""
    return {"mean": fmean(values), "interval": _interval(values) if len(values) > 1 else None}


def _interval(values: Sequence[float]) -> list[float]:
    if min(values) == max(values):
        return [fmean(values)] * 2
    interval = stats.bootstrap(
        (values,),
        np.mean,
        n_resamples=RESAMPLES,
        batch=max(1, _MOST_VALUES_AT_ONCE // len(values)),
        method="percentile",
        rng=np.random.default_rng(_SEED),
    ).confidence_interval
    return [float(interval.low), float(interval.high)]
