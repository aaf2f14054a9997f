"""The side of a run that holds the model. It is never sent a gold answer."""

import hashlib
import sys
import threading
from functools import lru_cache
from pathlib import Path

from vfr_fast.errors import ModelError
from vfr_fast.evaluation.methods import METHODS
from vfr_fast.evaluation.records import Context
from vfr_fast.evaluation.replaying import (
    Exchange,
    NewRequest,
    Outcome,
    ReplayedModel,
    Task,
    ask,
    attempt,
)
from vfr_fast.models import LanguageModel, cache, load_model, sources


class Worker:
    """The model is loaded at the first request that has no recorded reply."""

    def __init__(self, model: str | LanguageModel | None, context: Context) -> None:
        self._model, self._context = model, context
        self._loaded: LanguageModel | None = None
        self._loading = threading.Lock()
        self._warm: set[str] = set()

    def identity(self) -> str | None:
        """What tells this model from any other: a file's digest, or else its name."""
        if not isinstance(self._model, str):
            return None if self._model is None else self._model.name
        if sources.is_url(self._model):
            return load_model(self._model).name
        if not sources.is_path(self._model):
            path = cache.require(sources.parse(self._model))
        elif not (path := Path(self._model).expanduser()).is_file():
            raise ModelError(f"there is no model file at {self._model!r}")
        return _digest(path, path.stat().st_ctime_ns)

    def step(self, task: Task, identity: str | None) -> Exchange | Outcome:
        """The model's next reply for the task or, once it needs no more, its outcome."""
        modules = len(sys.modules)
        try:
            outcome = self._attempt(task, identity)
        except NewRequest as request:
            return ask(self._load(identity), task, request)
        if task.method in self._warm and len(sys.modules) == modules:
            return outcome
        # Imports and the loading of word lists are no cost of this problem, so time it again.
        self._warm.add(task.method)
        return self.step(task, identity)

    def _attempt(self, task: Task, identity: str | None) -> Outcome:
        model = None
        if identity is not None:
            model = ReplayedModel(identity, task.known, lambda: self._load(identity))
        return attempt(METHODS[task.method], task.question, self._context._replace(model=model))

    def _load(self, identity: str | None) -> LanguageModel:
        with self._loading:
            if self._loaded is None:
                if self._model is None or self.identity() != identity:
                    raise ModelError("a worker's model is not the one that the run began with")
                model = self._model
                self._loaded = load_model(model) if isinstance(model, str) else model
            return self._loaded


@lru_cache(maxsize=1)
def _digest(path: Path, changed: int) -> str:
    with path.open("rb") as file:
        return f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"
