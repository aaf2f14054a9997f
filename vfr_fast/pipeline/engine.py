"""The calls that start from English."""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING, Literal

from vfr_fast.arguments import check_choice, whole_number
from vfr_fast.certifying import Case, Result, refusal
from vfr_fast.certifying.evidence import gaps_of
from vfr_fast.certifying.refusals import withheld
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.inputs.characters import require_visible_signs
from vfr_fast.inputs.tidying import Tidied, tidy
from vfr_fast.limits import (
    DEFAULT_MAX_TOKENS,
    DEFAULT_TIMEOUT,
    MAX_PROBLEM_CHARACTERS,
    Deadline,
    out_of_memory,
)
from vfr_fast.pipeline.chain import World, blaming_title, read_by_rules
from vfr_fast.pipeline.programs import answer
from vfr_fast.program import Span
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.routing import Router

if TYPE_CHECKING:
    from vfr_fast.certifying.result import Trust
    from vfr_fast.models import LanguageModel
    from vfr_fast.pipeline.assisting import Assistant

Reader = Literal["auto", "rules", "model"]

_TRUST_RANK = {None: 0, "unverified": 0, "conditional": 1, "certified": 2}


class Engine:
    """Answers problems in English. A model is loaded when it is first needed, and then kept.

    `model` is an alias, a GGUF path or a hub repository; without one, the trained `reader` is used
    if it has been pulled. A result whose trust is below `min_trust` is withheld as `unread`.
    `router` is a file from `vfr learn`. `max_tokens` bounds a model's reasoning on a word problem.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | LanguageModel | None = None,
        *,
        reader: Reader = "auto",
        timeout: float = DEFAULT_TIMEOUT,
        min_trust: Trust | None = None,
        router: str | os.PathLike[str] | None = None,
        max_tokens: int = DEFAULT_MAX_TOKENS,
    ) -> None:
        max_tokens = whole_number("max_tokens", max_tokens, 1)
        check_choice("reader", reader, ("auto", "rules", "model"))
        check_choice("min_trust", min_trust, tuple(_TRUST_RANK))
        self._timeout = Deadline(timeout).timeout
        self._router = Router.shipped() if router is None else Router.load(router)
        self._reader, self._max_tokens = reader, max_tokens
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
            check_choice("world", world, (None, "open", "closed"))
            case.tidied = _tidied(text)
            result = self._answer(case, case.tidied.text, world)
        except (InvalidError, LimitError) as error:
            return refusal(error, case)
        except MemoryError:
            return refusal(out_of_memory(), case)
        if result.trust is not None and _TRUST_RANK[result.trust] < self._least_rank:
            return withheld(case, result)
        return result

    def complete(self, prompt: str) -> str:
        """The named model's own reply, as for a proposer in `certify`. Nothing checks it.

        Raises ModelError without a model that can reply, and LimitError if time or room runs out.
        """
        _check_text(prompt)
        return self._assist().reply(prompt, self._max_tokens)

    def _answer(self, case: Case, text: str, world: World | None) -> Result:
        routed = case.category = self._router.route(text)
        deadline = Deadline(self._timeout)
        reading = deadline.read(read_by_rules, text, routed, world)
        if self._reader != "rules":
            if reading is not None and reading.category == "ordering":
                if self._reader == "model" or gaps_of(reading):
                    case.reading, case.category = reading, "ordering"
                    return self._assist().answer_order(case, reading, deadline)
            elif _may_be_a_word_problem(reading) and self._assist().can_reason():
                return self._assist().answer_word_problem(case, text, self._max_tokens)
        if reading is not None and _is_whole_grid(reading):
            from vfr_fast.pipeline.grid_reading import settle_grid

            return settle_grid(case, reading, deadline)[1]
        if reading is None or (reading.program is None and reading.problem is None):
            reading = deadline.read(blaming_title, text, routed, world) or reading
        return answer(case, reading or _left_to_a_model(text), deadline)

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
    router: str | os.PathLike[str] | None = None,
    max_tokens: int = DEFAULT_MAX_TOKENS,
    world: World | None = None,
) -> Result:
    """Answers one problem in English. To keep a model loaded between problems, use `Engine`."""
    engine = Engine(
        model,
        reader=reader,
        timeout=timeout,
        min_trust=min_trust,
        router=router,
        max_tokens=max_tokens,
    )
    return engine.ask(text, world=world)


def read_without_model(case: Case, text: str, world: World | None, deadline: Deadline) -> Reading:
    """Leaves `case.tidied`. Raises InvalidError or LimitError."""
    case.tidied = _tidied(text)
    text = case.tidied.text
    routed = Router.shipped().route(text)
    reading = deadline.read(read_by_rules, text, routed, world) or _left_to_a_model(text)
    if _is_whole_grid(reading):
        from vfr_fast.pipeline.grid_reading import settle_grid

        return settle_grid(Case(), reading, deadline)[0]
    return reading


def _is_whole_grid(reading: Reading) -> bool:
    return reading.category == "grid" and not gaps_of(reading)


def _may_be_a_word_problem(reading: Reading | None) -> bool:
    return reading is None or (
        reading.category in ("arithmetic", "algebra") and bool(gaps_of(reading))
    )


def _left_to_a_model(text: str) -> Reading:
    note = (
        "no rule reads this, and a word problem needs a model: "
        "run `vfr model pull smollm2-1.7b`, then ask with --model smollm2-1.7b"
    )
    whole = Span(len(text) - len(text.lstrip()), len(text.rstrip()))
    return Reading(text, None, (Sentence(whole, "unread", note=note),), category="word")


def _tidied(text: str) -> Tidied:
    _check_text(text)
    require_visible_signs(text)
    tidied = tidy(text)
    if tidied.steps:
        _check_text(tidied.text)
    return tidied


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise InvalidError(f"a problem is a str, not {type(text).__name__}")
    if len(text) > MAX_PROBLEM_CHARACTERS:
        message = f"the problem is longer than {MAX_PROBLEM_CHARACTERS:,} characters"
        raise LimitError("size", message, "write it as a program, for vfr solve")
    if not text or text.isspace():
        raise InvalidError("the problem is empty")
