"""Measures the model loop on BBH logical deduction, and what the model gave before any repair.

python bench/model_loop.py run PROBLEMS.jsonl RESULTS.jsonl --model smollm2-1.7b
python bench/model_loop.py summary RESULTS.jsonl
"""

import json
import math
import random
import time
from collections import Counter
from pathlib import Path
from typing import get_args, get_type_hints

import click

import vfr_fast as vfr
from vfr_fast.limits import Deadline
from vfr_fast.models import load_model
from vfr_fast.models.planning.settings import Settings
from vfr_fast.program.reading import Repair
from vfr_fast.reading.formalizing.account import account
from vfr_fast.reading.formalizing.formalize import formalize
from vfr_fast.reading.formalizing.repair import normalise, repair
from vfr_fast.reading.formalizing.scene import scene_of_rules
from vfr_fast.reading.formalizing.task import make_task
from vfr_fast.reading.ordering import read_ordering

STAGES = {
    "written": "first reply, as written",
    "repaired": "first reply, repaired",
    "final": "whole loop",
}
COSTS = ("calls", "prompt_tokens", "completion_tokens", "cpu_seconds", "wall_seconds")


class Recorder:
    """A model that keeps its replies."""

    def __init__(self, model):
        self.name, self._model, self.replies = model.name, model, []

    def complete(self, messages, **options):
        self.replies.append(self._model.complete(messages, **options))
        return self.replies[-1]


class Replay:
    """A model that gives one recorded reply."""

    def __init__(self, reply):
        self._reply = reply

    def complete(self, messages, **options):
        return self._reply


def sample(problems, each, skip, seed):
    """`each` problems of every size, after the first `skip`, with no passage twice."""
    by_size = {}
    for problem in random.Random(seed).sample(problems, len(problems)):
        passage = problem["text"].partition("\nOptions:")[0]
        by_size.setdefault(problem["entities"], {}).setdefault(passage, problem)
    columns = [list(by_size[size].values())[skip : skip + each] for size in sorted(by_size)]
    return [problem for row in zip(*columns, strict=True) for problem in row]


def first_reply_stages(text, reply):
    """What the first reply gives if it goes to the solver unchecked, without and with repair."""
    rules = read_ordering(text)
    task = make_task(rules, scene_of_rules(rules))
    written = normalise(task, formalize(task, Replay(reply), Deadline()))
    stages = {"clues": len(task.asked)}
    for stage, draft in ("written", written), ("repaired", repair(task, written)):
        reading = account(task, draft)
        stages[stage] = {
            "answer": vfr.solve(reading.program).answer,
            "clues_right": sum(sentence.origin == "confirmed" for sentence in reading.sentences),
        }
    return stages


def measure(engine, model, problem):
    model.replies.clear()
    cpu, wall = time.process_time(), time.perf_counter()
    result = engine.ask(problem["text"])
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    if not model.replies:
        raise click.ClickException(f"{problem['id']} got no reply: {result.to_json()}")
    sentences = result.evidence.get("sentences", [])
    return {
        "id": problem["id"],
        "entities": problem["entities"],
        "gold": problem["answer"],
        **first_reply_stages(problem["text"], model.replies[0]),
        "final": {
            "answer": result.answer,
            "clues_right": sum(sentence["origin"] == "confirmed" for sentence in sentences),
        },
        "status": result.status,
        "trust": result.trust,
        "repairs": [edit["kind"] for edit in result.evidence.get("repairs", [])],
        "calls": result.usage.model_calls,
        "prompt_tokens": result.usage.prompt_tokens,
        "completion_tokens": result.usage.completion_tokens,
        "cpu_seconds": cpu,
        "wall_seconds": wall,
        "replies": [reply.text for reply in model.replies],
    }


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def print_summary(rows):
    def right(some, stage):
        return f"{sum(row[stage]['answer'] == row['gold'] for row in some)}/{len(some)}"

    click.echo(rows[0]["setup"])
    clues = sum(row["clues"] for row in rows)
    for stage, label in STAGES.items():
        clues_right = sum(row[stage]["clues_right"] for row in rows)
        click.echo(f"{label}: {right(rows, stage)} problems, {clues_right}/{clues} clues")
    for size in sorted({row["entities"] for row in rows}):
        some = [row for row in rows if row["entities"] == size]
        click.echo(f"  {size} entities: {', '.join(right(some, stage) for stage in STAGES)}")
    wrong = [row for row in rows if row["final"]["answer"] not in (None, row["gold"])]
    certified = sum(row["trust"] == "certified" for row in wrong)
    click.echo(f"wrong: {len(wrong)}, of which certified: {certified}")
    for field in ("status", "trust"):
        click.echo(f"{field}: {dict(Counter(row[field] for row in rows))}")
    repairs = Counter(kind for row in rows for kind in row["repairs"])
    kinds = get_args(get_type_hints(Repair)["kind"])
    click.echo("repairs: " + ", ".join(f"{kind} {repairs[kind]}" for kind in kinds))
    for cost in COSTS:
        values = [row[cost] for row in rows]
        click.echo(f"{cost}: mean {sum(values) / len(values):.2f}, most {max(values):.0f}")


@click.group(help=__doc__.partition("\n")[0])
def main():
    pass


@main.command()
@click.argument("problems", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("results", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--model", "ref", default="smollm2-1.7b", show_default=True)
@click.option("--each", type=click.IntRange(1), default=10, help="Problems of each size.")
@click.option("--skip", type=click.IntRange(0), default=0, help="Pass over this many of each size.")
@click.option("--seed", default=0)
def run(problems, results, ref, each, skip, seed):
    """Append one result a line, going on from any that are there."""
    threads = Settings.from_environment().threads
    setup = {"model": ref, "threads": threads, "skip": skip, "seed": seed}
    done = read_lines(results) if results.exists() else []
    if any(row["setup"] != setup for row in done):
        raise click.ClickException(f"{results} is from another setup: {done[0]['setup']}")
    model = Recorder(load_model(ref))
    # With a time limit, accuracy would depend on how busy the machine is.
    engine = vfr.Engine(model=model, reader="model", timeout=math.inf)
    for problem in sample(read_lines(problems), each, skip, seed):
        if all(row["id"] != problem["id"] for row in done):
            row = {**measure(engine, model, problem), "setup": setup}
            with results.open("a", encoding="utf-8") as file:
                file.write(json.dumps(row) + "\n")
            click.echo(f"{row['id']}: {row['status']}", err=True)
    print_summary(read_lines(results))


@main.command()
@click.argument("results", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def summary(results):
    """Print the figures of a run, finished or not."""
    print_summary(read_lines(results))


if __name__ == "__main__":
    main()
