"""Counts what a model is asked on behalf of one problem."""

from collections.abc import Sequence
from typing import Any

from vfr_fast.certifying import Case
from vfr_fast.models import LanguageModel, Message, Reply


class MeteredModel:
    def __init__(self, model: LanguageModel, case: Case) -> None:
        self._model = model
        self._case = case

    @property
    def name(self) -> str:
        return self._model.name

    def complete(self, messages: Sequence[Message], **options: Any) -> Reply:
        spent = self._case.spent
        # The call counts even if it ends at the deadline.
        spent = self._case.spent = spent._replace(
            model=self.name, model_calls=spent.model_calls + 1
        )
        reply = self._model.complete(messages, **options)
        self._case.spent = spent._replace(
            prompt_tokens=spent.prompt_tokens + reply.prompt_tokens,
            completion_tokens=spent.completion_tokens + reply.completion_tokens,
        )
        return reply
