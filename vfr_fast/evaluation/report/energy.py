"""Integrates a meter's readings over the times at which work was done. Nothing is estimated."""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from vfr_fast.evaluation.report.run import Run
from vfr_fast.evaluation.report.statistics import estimate
from vfr_fast.evaluation.report.wording import figure

Span: TypeAlias = tuple[float, float]

# A pause of this many usual intervals between readings is a hole in the log.
_HOLE = 10
# Spans of a serial run may touch by a clock's jitter. This share of the time means workers.
_OVERLAP = 0.01


class Energy(NamedTuple):
    """`joules` is the whole run's. `methods` holds the mean for a problem, where it is known."""

    joules: float | None
    methods: dict[str, dict[str, Any]]
    warnings: list[str]


class Meter:
    """Power runs straight from one reading to the next, except across a hole."""

    def __init__(self, readings: list[tuple[float, float]]) -> None:
        self._times, self._watts = np.array(readings).T.copy()
        steps = np.diff(self._times)
        self._longest_step = _HOLE * np.quantile(steps, 0.5, method="lower")

    def joules(self, spans: Iterable[Span]) -> float | None:
        """None unless the log covers every span."""
        parts = []
        for start, end in _merged(spans):
            if start < self._times[0] or end > self._times[-1]:
                return None
            first = np.searchsorted(self._times, start, side="right") - 1
            last = np.searchsorted(self._times, end, side="left")
            times, watts = self._times[first : last + 1], self._watts[first : last + 1]
            if (np.diff(times) > self._longest_step).any():
                return None
            inside = times.clip(start, end)
            power = np.interp(inside, times, watts)
            parts.append(float(np.diff(inside) @ (power[1:] + power[:-1])) / 2)
        return fsum(parts)


def energy_of(run: Run, readings: list[tuple[float, float]]) -> Energy:
    # Methods that share a reply share its span, so only different problems can be at odds.
    by_problem: dict[str, list[Span]] = defaultdict(list)
    for records in run.methods.values():
        for record in records.values():
            by_problem[record.problem] += record.cost.spans
    busy = _merged(span for spans in by_problem.values() for span in spans)
    if not busy:
        return Energy(None, {}, ["No energy is reported: the run holds no times of work."])

    meter = Meter(readings)
    total = meter.joules(busy)
    warnings = [] if total is not None else [_shortfall(readings, busy)]
    if sum(_length(_merged(spans)) for spans in by_problem.values()) > _length(busy) * (
        1 + _OVERLAP
    ):
        warnings.append(
            "Work on different problems overlaps in time, as it does with several workers, so the "
            "meter's energy cannot be split among methods. Run with one worker for that."
        )
        return Energy(total, {}, warnings)

    methods = {}
    for method, records in run.methods.items():
        each = [meter.joules(one.cost.spans) for one in records.values() if one.cost.spans]
        if covered := [joules for joules in each if joules is not None]:
            methods[method] = {"problems": len(covered), **estimate(covered)}
    return Energy(total, methods, warnings)


def _shortfall(readings: list[tuple[float, float]], busy: list[Span]) -> str:
    late, early = readings[0][0] - busy[0][0], busy[-1][1] - readings[-1][0]
    if readings[0][0] >= busy[-1][1] or readings[-1][0] <= busy[0][0]:
        cause = "their times do not meet (check the meter's clock and time zone)"
    elif late > 0:
        cause = f"it starts {figure(late)} s late"
    elif early > 0:
        cause = f"it ends {figure(early)} s early"
    else:
        cause = "it has a hole"
    return (
        f"The power log does not cover the run: {cause}. "
        "Energy is given only for problems that it covers in full."
    )


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted((start, end) for start, end in spans if end >= start):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _length(spans: list[Span]) -> float:
    return fsum(end - start for start, end in spans)
