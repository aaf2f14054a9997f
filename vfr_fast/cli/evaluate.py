"""vfr eval"""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import click

from vfr_fast.cli import options
from vfr_fast.cli.options import Command
from vfr_fast.cli.output import counted, is_terminal, print_lines, printable


def _names(context: click.Context, option: click.Parameter, text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\s,]+", text.lower())))


def _cap(kind: str, default: int, what: str) -> Callable[[Command], Command]:
    return click.option(
        f"--{kind}-tokens",
        metavar="N",
        type=click.IntRange(min=1),
        help=f"The cap on {what}.  [default: {default}]",
    )


@click.command("eval")
@click.argument("file")
@click.option(
    "--methods",
    metavar="A,B,...",
    required=True,
    callback=_names,
    help="The methods to compare, such as direct,self-consistency,vfr,rules.",
)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A new or empty folder, or that of a run to resume.",
)
@options.model
@click.option("--limit", metavar="N", type=click.IntRange(min=1), help="Take a sample of N.")
@click.option(
    "--seed",
    metavar="S",
    type=click.IntRange(0, 2**31 - 1),
    default=0,
    show_default=True,
    help="Fixes the sample, generated problems and the model's sampling.",
)
@click.option(
    "--score",
    type=click.Choice(["order", "option"]),
    default="option",
    show_default=True,
    help="Whether an ordering problem is scored on its whole order or on its own question.",
)
@_cap("answer", 128, "a reply that gives an answer")
@_cap("formalization", 1024, "a formalization")
@_cap("reasoning", 512, "an agent's turn or the working of a word problem")
@click.option(
    "--rounds",
    metavar="T",
    type=click.IntRange(min=1),
    default=3,
    show_default=True,
    help="The proposals that pvs allows before the solver takes over.",
)
@click.option(
    "--power-log",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A power meter's log, from which the report takes energy.",
)
@options.timeout
@options.world
@options.parallel
def evaluate(
    file: str,
    methods: list[str],
    output: Path,
    model: str | None,
    limit: int | None,
    seed: int,
    score: Literal["order", "option"],
    rounds: int,
    power_log: Path | None,
    timeout: float,
    world: Any,
    workers: int,
    scheduler: str | None,
    **caps: int | None,
) -> None:
    """Compare methods on problems with known answers.

    FILE is JSON Lines, BBH's JSON, or the name of a generated set. To resume a run that was
    stopped, give the same command again.
    """
    from vfr_fast.evaluation import problems, report, running
    from vfr_fast.evaluation.records import Caps, Context
    from vfr_fast.evaluation.store import Store

    running.check_methods(methods, has_model=model is not None)
    report.require()
    chosen = [
        problem._replace(question=problem.question._replace(world=problem.question.world or world))
        for problem in problems.load(file, score, limit, seed, _warn)
    ]
    given = {flag.removesuffix("_tokens"): cap for flag, cap in caps.items() if cap}
    context = Context(None, Caps(**given), timeout, seed, rounds)
    selection = {"source": Path(file).name, "limit": limit, "score": score, "world": world}
    plan = running.Plan(chosen, methods, model, context, selection)

    with Store(output) as store:
        done = len(store.records)
        left = len(chosen) * len(methods) - done
        with click.progressbar(
            length=left,
            label=f"Resuming after {counted(done, 'record')}" if done else None,
            show_pos=True,
            file=sys.stderr,
            hidden=left <= 0 or not is_terminal(sys.stderr),
        ) as bar:
            records = running.run(plan, store, workers, scheduler, bar.update)
        assert store.config is not None
        print_lines(report.write(output, store.config, chosen, records, power_log))


def _warn(message: str) -> None:
    click.echo(printable(message), err=True)
