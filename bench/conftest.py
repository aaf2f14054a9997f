"""Times a function over distinct inputs, and ends the run with the table of ratios."""

from collections import defaultdict

import pytest
from ratios import table

ROUNDS = 10

_TIMINGS = pytest.StashKey[dict]()


def _unchanged(value):
    return value


@pytest.fixture
def measure(benchmark, request):
    """`measure(name, function, inputs)` calls the function once on each input, and returns all
    the outputs. The first batch is a warm-up, and each further batch is one timed round.

    A peer names its `stage`. `prepare` maps each input and `finish` each output, off the clock.
    """

    def run(name, function, inputs, stage=None, prepare=_unchanged, finish=_unchanged):
        size, spare = divmod(len(inputs), ROUNDS + 1)
        assert size and not spare, "the inputs must make equal batches"
        batches = (inputs[start : start + size] for start in range(0, len(inputs), size))
        unfinished, outputs = [], []

        def next_batch():
            outputs.extend(map(finish, unfinished))
            unfinished.clear()
            return ([prepare(item) for item in next(batches, ())],), {}

        def timed(batch):
            unfinished.extend(map(function, batch))

        benchmark.extra_info["instances_per_round"] = size
        benchmark.pedantic(timed, setup=next_batch, rounds=ROUNDS, warmup_rounds=1)
        while unfinished:  # --benchmark-disable runs one batch only.
            timed(*next_batch()[0])
        if benchmark.stats:
            timings = request.config.stash.setdefault(_TIMINGS, defaultdict(dict))
            timings[benchmark.group][name, stage] = benchmark.stats.stats.median / size
        return outputs

    return run


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    timings = config.stash.get(_TIMINGS, {})
    if timings and terminalreporter.stats.get("failed"):
        terminalreporter.write_line("No ratios are given, since a check failed.", red=True)
        return
    for workload, seconds in timings.items():
        terminalreporter.section(f"{workload}: CPU time an instance, median of {ROUNDS} rounds")
        for line in table(workload, seconds):
            terminalreporter.write_line(line)
