"""Finding the fastest settings by trial. None of those tried changes a reply."""

from collections.abc import Callable, Iterable, Sequence
from statistics import median
from typing import NamedTuple

from vfr_fast.models.planning.machine import Machine
from vfr_fast.models.planning.plan import Plan
from vfr_fast.models.planning.settings import MOST_THREADS, Settings, memory_needed

_ROUNDS = 3
_LEAST_GAIN = 1.03
_BATCHES = (64, 128, 512)


class Speed(NamedTuple):
    """Tokens a second."""

    prompt: float
    generation: float

    @property
    def overall(self) -> float:
        """Calls a second, for a call that reads 100 new tokens and writes 25."""
        return 1 / (100 / self.prompt + 25 / self.generation)


class Row(NamedTuple):
    settings: Settings
    speed: Speed


class Outcome(NamedTuple):
    binding: Row
    ours: Row
    best: Row


Measure = Callable[[Settings], Speed]
# Yields the runs of a stage that it is given, and may show how far they have got.
Track = Callable[[str, Sequence[Settings]], Iterable[Settings]]


def tune(plan: Plan, ours: Settings, prompt_tokens: int, measure: Measure, track: Track) -> Outcome:
    """An alternative must win twice: alone, and then afresh together with the other winners."""
    machine = plan.machine
    threads = [ours._replace(threads=count, prompt_threads=count) for count in _counts(machine)]
    batches = [
        ours._replace(batch=batch) for batch in _BATCHES if min(batch, ours.batch) < prompt_tokens
    ]
    # Allocated weights can have huge pages, but need the room.
    has_room = memory_needed(ours, plan.shape) <= machine.available_memory
    unmapped = [ours._replace(mmap=False)] if has_room else []
    trials = _interleaved([ours, *threads, *batches, *unmapped], measure, track, "Trying")
    best = ours._replace(
        threads=_winner(ours, threads, trials, "generation").threads,
        prompt_threads=_winner(ours, threads, trials, "prompt").prompt_threads,
        batch=_winner(ours, batches, trials, "prompt").batch,
        mmap=_winner(ours, unmapped, trials, "overall").mmap,
    )
    binding = _binding_defaults(machine, ours)
    runs = _interleaved([binding, ours, best], measure, track, "Confirming")
    best = _winner(ours, [best], runs, "overall")
    return Outcome(*(Row(settings, _typical(runs[settings])) for settings in (binding, ours, best)))


def _binding_defaults(machine: Machine, ours: Settings) -> Settings:
    """Those of llama_cpp.Llama, which takes no notice of affinity or a container's limit."""
    cpus = min(machine.logical_cpus, MOST_THREADS)
    return ours._replace(threads=max(1, cpus // 2), prompt_threads=cpus, batch=512, mmap=True)


def _counts(machine: Machine) -> list[int]:
    cores = machine.performance_cores
    counts = {cores // 4, cores // 2, cores * 3 // 4, machine.usable_cpus}
    return sorted(count for count in counts if 0 < count <= MOST_THREADS)


def _interleaved(
    candidates: list[Settings], measure: Measure, track: Track, stage: str
) -> dict[Settings, list[Speed]]:
    """In rounds, so that heat or another program slows all of them alike."""
    runs: dict[Settings, list[Speed]] = {settings: [] for settings in candidates}
    for settings in track(stage, list(runs) * _ROUNDS):
        runs[settings].append(measure(settings))
    return runs


def _winner(
    ours: Settings, rivals: list[Settings], runs: dict[Settings, list[Speed]], figure: str
) -> Settings:
    """A rival counts only if its slowest run is faster than our fastest."""

    def figures(settings: Settings) -> list[float]:
        return [getattr(speed, figure) for speed in runs[settings]]

    clear = [
        rival
        for rival in rivals
        if min(figures(rival)) > max(figures(ours))
        and median(figures(rival)) >= _LEAST_GAIN * median(figures(ours))
    ]
    return max(clear, key=lambda rival: median(figures(rival)), default=ours)


def _typical(speeds: list[Speed]) -> Speed:
    return Speed(*(median(figures) for figures in zip(*speeds, strict=True)))
