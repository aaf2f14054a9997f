"""vfr learn"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from vfr_fast.cli import options
from vfr_fast.cli.inputs import check_distinct, open_text
from vfr_fast.cli.output import counted, print_lines
from vfr_fast.errors import InvalidError, LimitError, did_you_mean
from vfr_fast.inputs import too_long
from vfr_fast.inputs.records import Record, read_records
from vfr_fast.limits import MAX_FILE_CHARACTERS, MAX_PROBLEM_CHARACTERS

if TYPE_CHECKING:
    from vfr_fast.routing.learning import Learned, Misroute

MAX_EXAMPLES = 100_000
_SHOWN_CHARACTERS = 60


@click.command()
@click.argument("file", type=options.INPUT_FILE)
@click.option(
    "-o",
    "--output",
    metavar="ROUTER",
    required=True,
    type=click.Path(dir_okay=False, readable=False, writable=True, path_type=Path),
    help="The router file to write.",
)
@click.option(
    "--method",
    type=click.Choice(["lstar", "rpni"]),
    default="lstar",
    show_default=True,
    help="lstar also asks an oracle; rpni uses the examples alone.",
)
@click.option(
    "--oracle",
    type=click.Choice(["features", "model"]),
    help="What answers lstar's queries: a classifier fitted to the examples, or --model.",
)
@options.model
@click.option(
    "--budget",
    metavar="N",
    type=click.IntRange(min=0),
    help="The most queries put to the model, 150 by default. The classifier answers the rest.",
)
def learn(
    file: str, output: Path, method: Any, oracle: str | None, model: str | None, budget: int | None
) -> None:
    """Learn a router from labelled examples, and list its misroutes.

    FILE is JSON Lines, or - for standard input. Each record has "text" and "category": sudoku,
    grid, ordering, logic, algebra, arithmetic or word.
    """
    from vfr_fast import models
    from vfr_fast.routing import learning

    _check_flags(method, oracle, model, budget)
    with open_text(file) as source:
        _check_output(output, source)
        records = list(_labelled(source))
    examples = [(record.text, record.category) for record in records]
    learned = learning.learn(
        examples,
        method=method,
        model=models.load_model(model) if model and examples else None,
        budget=learning.DEFAULT_BUDGET if budget is None else budget,
    )
    learned.router.save(output)
    wrong = learning.misroutes(learned.router, examples)
    print_lines(
        [
            *_summary(learned, records),
            f"Wrote {output}: {counted(len(wrong), 'misroute')} in "
            f"{counted(len(records), 'example')}.",
            *(_describe(misroute, records) for misroute in wrong),
        ]
    )


def _check_flags(method: str, oracle: str | None, model: str | None, budget: int | None) -> None:
    if method == "rpni" and (oracle or model or budget is not None):
        raise click.UsageError("rpni has no oracle; leave out --oracle, --model and --budget")
    if oracle == "model" and not model:
        raise click.UsageError("--oracle model needs --model REF")
    if oracle == "features" and model:
        raise click.UsageError("--oracle features uses no model; leave out --model")
    if budget is not None and not model:
        raise click.UsageError("--budget limits a model's queries, so it needs --model REF")


def _check_output(output: Path, source: IO[str]) -> None:
    if str(output) == "-":
        raise InvalidError("a router is written to a file", suggestion="name one after -o")
    if not output.parent.is_dir():
        raise InvalidError(f"there is no folder {output.parent}")
    check_distinct(source, str(output))


def _labelled(source: IO[str]) -> Iterator[Record]:
    characters = 0
    for count, record in enumerate(read_records(source), start=1):
        if (characters := characters + record.characters) > MAX_FILE_CHARACTERS:
            raise too_long("the file of examples", MAX_FILE_CHARACTERS)
        if count > MAX_EXAMPLES:
            message = f"there are more than {MAX_EXAMPLES:,} examples"
            raise LimitError("size", message, "learn from a sample of them")
        if record.error:
            raise record.error
        if len(record.text) > MAX_PROBLEM_CHARACTERS:
            raise too_long(f"the text on line {record.line}", MAX_PROBLEM_CHARACTERS)
        if not record.text.strip():
            raise InvalidError('"text" is empty', record.line)
        yield record._replace(category=_category(record))


def _category(record: Record) -> str:
    from vfr_fast.routing import CATEGORIES

    choices = f"use {', '.join(CATEGORIES)}"
    if not isinstance(record.category, str):
        fault = "is missing" if record.category is None else "must be a string"
        raise InvalidError(f'"category" {fault}', record.line, suggestion=choices)
    category = record.category.strip().lower()
    if category not in CATEGORIES:
        hint = did_you_mean(category[:40], CATEGORIES) or choices
        raise InvalidError(f"unknown category {category[:40]!r}", record.line, suggestion=hint)
    return category


def _summary(learned: "Learned", records: list[Record]) -> Iterator[str]:
    from vfr_fast.routing import CATEGORIES

    counts, router = Counter(record.category for record in records), learned.router
    for category in CATEGORIES:
        if category in router.dfas:
            outcome = counted(len(router.dfas[category]), "state")
        else:
            outcome = "the default" if category == router.default else "never chosen"
        yield f"{category:<11}{counted(counts[category], 'example')}, {outcome}"
    if learned.equivalence_queries:
        yield (
            f"Queries: {learned.membership_queries:,} membership"
            + (f" ({learned.model_queries:,} to the model)" if learned.model_queries else "")
            + f", {learned.equivalence_queries:,} equivalence."
        )


def _describe(misroute: "Misroute", records: list[Record]) -> str:
    record = records[misroute.example]
    text = record.text[:_SHOWN_CHARACTERS] + "..." * (len(record.text) > _SHOWN_CHARACTERS)
    cause = ""
    if misroute.twin is not None:
        cause = f" (same token classes as line {records[misroute.twin].line})"
    return f"line {record.line}: {record.category}, routed to {misroute.routed}{cause}: {text}"
