"""Times our calls and the peers on one workload at one size."""

import gc
import time
from contextlib import contextmanager

from results import Row, Series, Target, setup


class Race:
    """The first of a call's `inputs` is a warm-up, and the rest are timed once each.

    Calls return the outputs of the timed inputs, to be checked, with None for a call that raised
    TimeoutError. Short calls are timed `together` at a time; one input may hold `per` problems.
    """

    def __init__(self, benchmark):
        self.checking_only = benchmark.disabled
        self.series = {}
        self._benchmark = benchmark
        self._targets = []

    def size(self, full, check):
        """`full` for a measurement; `check` under --benchmark-disable, which must be quick."""
        return check if self.checking_only else full

    def describe(self, workload, entities, each):
        """`each` is a note on what a time stands for."""
        self._heading = workload, entities, each

    def ours(self, name, call, inputs, *, together=1, per=1, clock=time.process_time):
        def run():
            return [_timed(call, group, clock) for group in _groups(inputs, together)]

        with _collector_paused():
            call(inputs[0])
            # Our first call also goes through pytest-benchmark, for --benchmark-compare.
            laps = run() if self.series else self._benchmark.pedantic(run)
        return self._keep(name, True, [], laps, per)

    def peer(self, name, build, solve, inputs, *, together=1, per=1):
        """`build` is None for a peer with no such stage."""
        builds, laps = [], []
        with _collector_paused():
            solve(build(inputs[0]) if build else inputs[0])
            for group in _groups(inputs, together):
                if build:
                    group, seconds = _timed(build, group, time.process_time)
                    builds.append(seconds / per)
                laps.append(_timed(solve, group, time.process_time))
        return self._keep(name, False, builds, laps, per)

    def _keep(self, name, ours, builds, laps, per):
        capped = [any(output is None for output in outputs) for outputs, _ in laps]
        solves = [seconds / per for _, seconds in laps]
        self.series[name] = Series(name, ours, builds, solves, capped)
        return [output for outputs, _ in laps for output in outputs]

    def target(self, goal, measured, met):
        """Targets are shown, never asserted: a busy machine must not fail a test."""
        self._targets.append(Target(goal, measured, bool(met)))

    def target_ratio(self, least, ours, *peers):
        best = min((self.series[name] for name in peers), key=lambda series: series.typical)
        ratio = self.series[ours].lead_over(best)
        rival = peers[0] if len(peers) == 1 else "the best peer"
        goal = f"{ours}: {least:,}x {rival}" if least != 1 else f"{ours}: ahead of {rival}"
        measured = f"{ratio}" if len(peers) == 1 else f"{ratio} ({best.name})"
        self.target(goal, measured, ratio.at_least(least))

    def row(self):
        return Row(*self._heading, list(self.series.values()), self._targets, setup())


def _groups(inputs, together):
    return (inputs[start : start + together] for start in range(1, len(inputs), together))


def _timed(call, group, clock):
    outputs = []
    start = clock()
    for item in group:
        try:
            outputs.append(call(item))
        except TimeoutError:
            outputs.append(None)
    return outputs, (clock() - start) / len(group)


@contextmanager
def _collector_paused():
    """As in timeit. The peers that build many Python objects gain the most from it."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
