"""Brings a model in, where the rules are not enough or are not wanted."""

import os
import threading
from collections.abc import Collection
from functools import partial

from vfr_fast.certifying import Case, Result
from vfr_fast.errors import ModelError
from vfr_fast.limits import MODEL_TIME_FACTOR, Deadline
from vfr_fast.models import LanguageModel, Message, cache, load_model
from vfr_fast.models.sources import READER
from vfr_fast.pipeline.metering import MeteredModel
from vfr_fast.pipeline.programs import answer
from vfr_fast.program.reading import Reading
from vfr_fast.reading.glossing import Glossary, Memory, Translator


class Assistant:
    """With `every_clue`, the model reads the clues that the rules could read too."""

    def __init__(
        self,
        model: str | os.PathLike[str] | LanguageModel | None,
        every_clue: bool,
        timeout: float,
    ) -> None:
        self._by_default = model is None
        self._model = str(READER) if model is None and cache.find(READER) else model
        self._every_clue, self._timeout = every_clue, timeout
        self._memory: Memory = {}
        self._loading = threading.Lock()

    def require_a_model(self) -> None:
        if self._model is None:
            raise ModelError("reading by model needs one: run `vfr model pull reader`, or name one")

    def can_reason(self) -> bool:
        """Whether there is a model for word problems. The trained reader is not one."""
        return not self._by_default and not getattr(self._loaded(), "is_reader", False)

    def reply(self, prompt: str, max_tokens: int) -> str:
        if not self.can_reason():
            raise ModelError("a reply needs a model other than the reader: name one with model=")
        deadline = Deadline(self._timeout * MODEL_TIME_FACTOR)
        messages = [Message("user", prompt)]
        return self._loaded().complete(messages, max_tokens=max_tokens, deadline=deadline).text

    def answer_word_problem(self, case: Case, text: str, max_tokens: int) -> Result:
        from vfr_fast.pipeline.word_problems import answer_word_problem

        model = MeteredModel(self._loaded(), case)
        deadline = Deadline(self._timeout * MODEL_TIME_FACTOR)
        return answer_word_problem(case, text, model, max_tokens, deadline)

    def answer_order(self, case: Case, by_rules: Reading, left: Deadline) -> Result:
        """`left` is the time to solve in if no model reads. After one has, it starts again."""
        # The trained reader cannot find entities, so there is no need to load it.
        if self._model is None or (self._by_default and by_rules.program is None):
            return answer(case, by_rules, left)
        loaded = self._loaded()
        is_reader = getattr(loaded, "is_reader", False)
        model = MeteredModel(loaded, case)
        deadline = Deadline(self._timeout * MODEL_TIME_FACTOR)
        if not is_reader and (self._every_clue or by_rules.program is None):
            from vfr_fast.reading.formalizing import read_with_model

            return self._solve(case, read_with_model(by_rules, model, deadline))
        if by_rules.program is None:
            return self._solve(case, by_rules)

        translator = Translator(model, is_reader, self._memory, deadline)
        glossary = Glossary(by_rules.text, translator, self._every_clue)
        result = self._solve(case, glossary.reading())
        if result.status in ("unsat", "ambiguous"):
            glossary.reconsider(partial(_is_involved, result))
            return self._solve(case, glossary.reading())
        return result

    def _solve(self, case: Case, reading: Reading) -> Result:
        return answer(case, reading, Deadline(self._timeout))

    def _loaded(self) -> LanguageModel:
        with self._loading:
            if isinstance(self._model, str | os.PathLike):
                self._model = load_model(os.fspath(self._model))
            assert self._model is not None
            return self._model


def _is_involved(result: Result, sentence: str, names: Collection[str]) -> bool:
    """Whether a sentence is in the conflict, or names an entity whose place is not settled."""
    if result.status == "unsat":
        return any(item["text"] == sentence for item in result.evidence["conflict"])
    one, *others = result.evidence["solutions"]
    moved = {a for other in others for a, b in zip(one, other, strict=True) if a != b}
    return not (names and moved) or not moved.isdisjoint(names)
