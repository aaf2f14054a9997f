"""`vfr model tune`"""

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from vfr_fast.cli.output import print_lines
from vfr_fast.errors import InvalidError, ModelError
from vfr_fast.models import cache, sources
from vfr_fast.models.loading import locate, require_extra

if TYPE_CHECKING:
    from vfr_fast.models.planning.settings import Settings
    from vfr_fast.models.planning.tuning import Outcome


@click.command()
@click.argument("ref", required=False)
def tune(ref: str | None) -> None:
    """Time a model's settings on this machine, and keep the fastest.

    REF is a pulled model or a GGUF file, by default the smallest pulled model. Run it on an idle
    machine. It takes about a minute with a small model.
    """
    from vfr_fast.models.planning import tuning
    from vfr_fast.models.planning.plan import Plan
    from vfr_fast.models.planning.settings import fitted, forced_threads

    if ref and sources.is_url(ref):
        raise ModelError("only a local model can be tuned; a server has settings of its own")
    if forced_threads():
        raise InvalidError("VFR_THREADS overrides whatever is tuned; unset it first")
    require_extra()
    path, name = locate(_smallest_pulled() if ref is None else ref)
    plan = Plan.examine(path)
    ours = fitted(plan.untuned(), plan.machine, plan.shape, name)
    from vfr_fast.models.running.timing import Timer

    click.echo(f"Tuning {name}", err=True)
    timer = Timer(path, ours)
    outcome = tuning.tune(plan, ours, timer.prompt_tokens, timer.measure, _with_progress)
    print_lines(_table(outcome))
    best = outcome.best.settings._asdict()
    changes = {field: value for field, value in best.items() if value != getattr(ours, field)}
    plan.keep(changes)
    click.echo(
        f"Medians over {timer.prompt_tokens} prompt and {timer.generated_tokens} generated tokens. "
        + (f"Kept in {plan.tuning_file()}" if changes else "Nothing clearly beats our defaults."),
        err=True,
    )


def _smallest_pulled() -> str:
    pulled = cache.pulled()
    if not pulled:
        raise ModelError("no model is pulled; run `vfr model pull reader`, or name a GGUF file")
    return str(min(pulled, key=lambda source: pulled[source].stat().st_size))


def _with_progress(stage: str, runs: "Sequence[Settings]") -> "Iterator[Settings]":
    with click.progressbar(runs, label=f"{stage:<10}", file=sys.stderr) as bar:
        yield from bar


def _table(outcome: "Outcome") -> Iterator[str]:
    layout = "{:<20}{:>8}{:>16}{:>7}{:>6}{:>20}{:>20}"
    yield layout.format(
        "SETTINGS", "THREADS", "PROMPT THREADS", "BATCH", "MMAP", "PROMPT TOK/S", "GENERATED TOK/S"
    )
    labels = ("binding's defaults", "our defaults", "best")
    for label, (settings, speed) in zip(labels, outcome, strict=True):
        figures = (
            f"{figure:,.1f} ({figure / base:.2f}x)"
            for figure, base in zip(speed, outcome.binding.speed, strict=True)
        )
        counts = settings.threads, settings.prompt_threads, settings.batch
        yield layout.format(label, *counts, "on" if settings.mmap else "off", *figures)
