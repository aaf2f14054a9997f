"""Runs a method one model call at a time.

A method is shown the recorded replies. At its first new request it is stopped, the model is asked,
and the reply goes back to be stored; then the method starts afresh. So a worker holds nothing that
could be lost, and a resumed run takes the very path of an unbroken one.
"""

import hashlib
import json
import resource
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.evaluation.records import Context, Cost, Method, Prediction, Question
from vfr_fast.limits import Deadline
from vfr_fast.models import LanguageModel, Message, Reply


class Exchange(NamedTuple):
    """One call of the model. `request` is a digest, and `method` the first that made it. A call
    that met a limit has no reply, and the LimitError's arguments instead."""

    problem: str
    method: str
    request: str
    reply: Reply | None
    limit: tuple[str, str, str] | None
    cost: Cost


class Task(NamedTuple):
    problem: str
    question: Question
    method: str
    known: Mapping[str, Exchange]


class Outcome(NamedTuple):
    prediction: Prediction
    cost: Cost


class NewRequest(BaseException):
    """Not an Exception, so that no method takes it for a failure."""

    def __init__(
        self, digest: str, messages: list[Message], timeout: float, options: dict[str, Any]
    ) -> None:
        self.digest, self.messages, self.timeout, self.options = digest, messages, timeout, options


class ReplayedModel:
    """`spent` is the recorded cost of each reply given out."""

    def __init__(
        self, name: str, known: Mapping[str, Exchange], load: Callable[[], LanguageModel]
    ) -> None:
        self.name = name
        self.spent: list[Cost] = []
        self._known, self._load = known, load

    @property
    def is_reader(self) -> bool:
        return getattr(self._load(), "is_reader", False)

    def complete(
        self,
        messages: Sequence[Message],
        *,
        max_tokens: int,
        deadline: Deadline,
        grammar: str | None = None,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> Reply:
        options = {
            "max_tokens": max_tokens,
            "grammar": grammar,
            "temperature": float(temperature),
            "seed": seed,
        }
        digest = hashlib.sha256(json.dumps([list(messages), options]).encode()).hexdigest()
        exchange = self._known.get(digest)
        if exchange is None:
            raise NewRequest(digest, list(messages), deadline.timeout, options)
        self.spent.append(exchange.cost)
        if exchange.limit:
            raise LimitError(*exchange.limit)
        assert exchange.reply is not None
        return exchange.reply


def attempt(method: Method, question: Question, context: Context) -> Outcome:
    """Raises NewRequest. The cost is the method's own work and that of the replies it used."""
    watch = _Stopwatch()
    try:
        prediction = method(question, context)
    except LimitError:
        prediction = Prediction(None, failure="limit")
    except InvalidError:
        prediction = Prediction(None, failure="unclassified")
    spent = context.model.spent if isinstance(context.model, ReplayedModel) else []
    return Outcome(prediction, _total([*spent, watch.cost()]))


def ask(model: LanguageModel, task: Task, request: NewRequest) -> Exchange:
    reply, limit, watch = None, None, _Stopwatch()
    try:
        deadline = Deadline(request.timeout)
        reply = model.complete(request.messages, deadline=deadline, **request.options)
    except LimitError as error:
        limit = (error.limit, error.message, error.remedy)
    cost = watch.cost()._replace(calls=1)
    if reply is not None:
        cost = cost._replace(
            truncated=int(reply.truncated),
            prompt_tokens=reply.prompt_tokens,
            completion_tokens=reply.completion_tokens,
        )
    return Exchange(task.problem, task.method, request.digest, reply, limit, cost)


class _Stopwatch:
    def __init__(self) -> None:
        self._epoch, self._cpu, self._wall = time.time(), time.process_time(), time.perf_counter()

    def cost(self) -> Cost:
        seconds, cpu = time.perf_counter() - self._wall, time.process_time() - self._cpu
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (1 << (20 if sys.platform == "darwin" else 10))
        return Cost(0, 0, 0, 0, seconds, cpu, megabytes, ((self._epoch, self._epoch + seconds),))


def _total(costs: list[Cost]) -> Cost:
    return Cost(
        calls=sum(cost.calls for cost in costs),
        truncated=sum(cost.truncated for cost in costs),
        prompt_tokens=sum(cost.prompt_tokens for cost in costs),
        completion_tokens=sum(cost.completion_tokens for cost in costs),
        seconds=sum(cost.seconds for cost in costs),
        cpu_seconds=sum(cost.cpu_seconds for cost in costs),
        peak_megabytes=max(cost.peak_megabytes for cost in costs),
        spans=tuple(span for cost in costs for span in cost.spans),
    )
