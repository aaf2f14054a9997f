"""The calls that start from English."""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING, Literal

from vfr_fast.certifying import Case, Result, refusal
from vfr_fast.certifying.evidence import gaps_of
from vfr_fast.certifying.refusals import withheld
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import DEFAULT_TIMEOUT, MAX_PROBLEM_CHARACTERS, Deadline
from vfr_fast.pipeline.programs import answer
from vfr_fast.reading.ordering import read_ordering

if TYPE_CHECKING:
    from vfr_fast.certifying.result import Trust
    from vfr_fast.models import LanguageModel
    from vfr_fast.pipeline.assisting import Assistant

Reader = Literal["auto", "rules", "model"]
World = Literal["open", "closed"]

_TRUST_RANK = {None: 0, "unverified": 0, "conditional": 1, "certified": 2}


class Engine:
    """Answers problems in English. A model is loaded when it is first needed, and then kept.

    `model` is an alias, a GGUF path or a hub repository; without one, the trained `reader` is used
    if it has been pulled. A result whose trust is below `min_trust` is withheld as `unread`.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | LanguageModel | None = None,
        *,
        reader: Reader = "auto",
        timeout: float = DEFAULT_TIMEOUT,
        min_trust: Trust | None = None,
    ) -> None:
        _check_choice("reader", reader, ("auto", "rules", "model"))
        _check_choice("min_trust", min_trust, tuple(_TRUST_RANK))
        self._timeout = Deadline(timeout).timeout
        self._reader = reader
        self._least_rank = _TRUST_RANK[min_trust]
        self._assistant: Assistant | None = None
        self._model = model
        self._starting = threading.Lock()
        if reader == "model":
            self._assist().require_a_model()

    def ask(self, text: str, *, world: World | None = None) -> Result:
        """Raises ModelError if a model is needed and cannot be loaded.

        `world` is for problems of rule logic; an order is the same in either.
        """
        case = Case()
        try:
            _check_choice("world", world, (None, "open", "closed"))
            _check_text(text)
            reading = case.reading = read_ordering(text)
            if self._reader == "rules" or (self._reader == "auto" and not gaps_of(reading)):
                result = answer(case, reading, self._timeout)
            else:
                result = self._assist().answer(case, reading)
        except (InvalidError, LimitError) as error:
            return refusal(error, case)
        if result.trust is not None and _TRUST_RANK[result.trust] < self._least_rank:
            return withheld(case, result)
        return result

    def _assist(self) -> Assistant:
        from vfr_fast.pipeline.assisting import Assistant

        with self._starting:
            if self._assistant is None:
                self._assistant = Assistant(self._model, self._reader == "model", self._timeout)
            return self._assistant


def ask(
    text: str,
    *,
    model: str | os.PathLike[str] | LanguageModel | None = None,
    reader: Reader = "auto",
    timeout: float = DEFAULT_TIMEOUT,
    min_trust: Trust | None = None,
    world: World | None = None,
) -> Result:
    """Answers one problem in English. To keep a model loaded between problems, use `Engine`."""
    engine = Engine(model, reader=reader, timeout=timeout, min_trust=min_trust)
    return engine.ask(text, world=world)


def _check_choice(name: str, value: object, choices: tuple[str | None, ...]) -> None:
    if value not in choices:
        hint = f"use {' or '.join(filter(None, choices))}"
        raise InvalidError(f"{name} cannot be {value!r}", suggestion=hint)


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise InvalidError(f"a problem is a str, not {type(text).__name__}")
    if len(text) > MAX_PROBLEM_CHARACTERS:
        message = f"the problem is longer than {MAX_PROBLEM_CHARACTERS:,} characters"
        raise LimitError("size", message, "write it as a program, for vfr solve")
    if not text or text.isspace():
        raise InvalidError("the problem is empty")
