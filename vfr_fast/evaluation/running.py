"""Runs methods over problems, and does only what the run's folder still lacks."""

import hashlib
import json
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from vfr_fast.errors import InvalidError, ModelError, did_you_mean
from vfr_fast.evaluation import scoring
from vfr_fast.evaluation.methods import METHODS, NEEDS_MODEL
from vfr_fast.evaluation.records import Context, Problem, Record
from vfr_fast.evaluation.replaying import Exchange, Task
from vfr_fast.evaluation.store import Store
from vfr_fast.evaluation.worker import Worker
from vfr_fast.models import LanguageModel, sources
from vfr_fast.pipeline.parallel import Call, Workers

# The methods whose prompts for one problem begin alike.
_FAMILIES = (
    ("direct", "cot", "self-consistency", "adaptive", "pvs"),
    ("basic-solver", "trace-filter", "vfr"),
)


class Plan(NamedTuple):
    """`selection` says how the problems were chosen, for the stored configuration."""

    problems: Sequence[Problem]
    methods: Sequence[str]
    model: str | LanguageModel | None
    context: Context
    selection: dict[str, Any]

    def config(self) -> dict[str, Any]:
        shown = [(p.id, p.question, p.answer, p.category, p.entities) for p in self.problems]
        context = self.context
        return {
            **self.selection,
            "problems": len(self.problems),
            "problems_digest": f"sha256:{hashlib.sha256(json.dumps(shown).encode()).hexdigest()}",
            "methods": list(self.methods),
            "model": _label(self.model),
            "seed": context.seed,
            "caps": context.caps._asdict(),
            "rounds": context.rounds,
            "timeout": context.timeout if math.isfinite(context.timeout) else None,
        }


class _Job(NamedTuple):
    """Methods that run back to back on one problem and one worker."""

    problem: Problem
    methods: list[str]


def check_methods(methods: Sequence[str], has_model: bool) -> None:
    choices = f"choose from {', '.join(METHODS)}"
    if not methods:
        raise InvalidError("no method is named", suggestion=choices)
    for name in methods:
        if name not in METHODS:
            hint = did_you_mean(name, METHODS) or choices
            raise InvalidError(f"there is no method {name!r}", suggestion=hint)
        if name in NEEDS_MODEL and not has_model:
            raise InvalidError(f"{name} needs a model", suggestion="name one with --model")


def run(
    plan: Plan,
    store: Store,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int], object] = lambda records: None,
) -> list[Record]:
    """Every record, problem by problem. `progress` is told of each batch of new ones."""
    config = plan.config()
    store.require_same(config)
    setup = partial(Worker, plan.model, plan.context)
    if jobs := list(_jobs(plan, store)):
        with Workers(setup, workers, scheduler) as pool:
            identity = pool.call(Worker.identity)
            store.begin({**config, "model_identity": identity})
            for records in pool.map(partial(_work, store, identity), jobs):
                for record in records:
                    store.add_record(record)
                progress(len(records))
    else:
        try:
            store.begin({**config, "model_identity": setup().identity()})
        except ModelError:  # A report needs no model, so it may be gone or on another machine.
            if store.config is None or store.config.get("model") != config["model"]:
                raise
    return [store.records[problem.id, name] for problem in plan.problems for name in plan.methods]


def _jobs(plan: Plan, store: Store) -> Iterator[_Job]:
    for family in _passes(plan.methods):
        for problem in plan.problems:
            if lacking := [name for name in family if (problem.id, name) not in store.records]:
                yield _Job(problem, lacking)


def _passes(methods: Sequence[str]) -> list[list[str]]:
    """A pass for each prompt prefix, since a model caches only its last.

    Methods that need no model go first, so that their peak memory does not include one.
    """
    passes = [[name for name in family if name in methods] for family in _FAMILIES]
    passes += [[name] for name in METHODS if name in methods and not any(name in f for f in passes)]
    return sorted(passes, key=lambda names: ("auto" in names, not NEEDS_MODEL.isdisjoint(names)))


def _work(store: Store, identity: str | None, call: Call, job: _Job) -> list[Record]:
    problem, records = job.problem, []
    for method in job.methods:
        # `known` is the store's own mapping, so each reply that is added is in the next call.
        task = Task(problem.id, problem.question, method, store.exchanges[problem.id])
        while isinstance(step := call(Worker.step, task, identity), Exchange):
            store.add_exchange(step)
        prediction, cost = step
        records.append(
            Record(
                problem.id,
                method,
                prediction.answer,
                prediction.trust,
                scoring.grade(problem, prediction),
                cost,
                prediction.repairs,
                prediction.accepted_round,
            )
        )
    return records


def _label(model: str | LanguageModel | None) -> str | None:
    if isinstance(model, str):
        return Path(model).name if sources.is_path(model) and not sources.is_url(model) else model
    return None if model is None else model.name
