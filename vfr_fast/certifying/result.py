"""What a call returns. A result is built without an answer; only `release.py` adds one."""

import json
from collections.abc import Callable
from functools import cached_property
from time import monotonic
from typing import Any, Literal, NamedTuple, TypeAlias

from vfr_fast.certifying.evidence import Evidence, of_reading
from vfr_fast.inputs.tidying import Tidied
from vfr_fast.program import Program
from vfr_fast.program.reading import Reading

Status: TypeAlias = Literal["answered", "ambiguous", "unsat", "unread", "invalid", "limit"]
Claim: TypeAlias = Literal["entailed", "witness", "derived", "optimal", "best_found"]
Trust: TypeAlias = Literal["certified", "conditional", "unverified"]

FORMAT_VERSION = 1


class Usage(NamedTuple):
    seconds: float
    model: str | None = None
    model_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Case:
    """What has been learnt of one problem on the way to its verdict."""

    category: str | None = None
    program: Program | None = None
    reading: Reading | None = None
    tidied: Tidied | None = None  # the text that was read, and the user's own
    spent = Usage(0.0)  # by a model
    loop: Evidence | None = None  # a proposer's rounds, and who answered

    def __init__(self) -> None:
        self.started = monotonic()


def _nothing() -> Any:
    return None


class Result:
    """A verdict and its grounds. docs/results.md describes every field.

    A long answer and the evidence cost more to write out than to find, so each is built when it
    is first read.
    """

    _claim: Claim | None = None
    _trust: Trust | None = None
    _answer: Callable[[], str | None] = staticmethod(_nothing)
    _order: Callable[[], Any] = staticmethod(_nothing)

    def __init__(self, status: Status, case: Case, evidence: Callable[[], Evidence]) -> None:
        self._status = status
        self._case = case
        self._evidence = evidence
        self._seconds = monotonic() - case.started

    @property
    def status(self) -> Status:
        return self._status

    @property
    def answer(self) -> str | None:
        return self._answer()

    @property
    def claim(self) -> Claim | None:
        return self._claim

    @property
    def trust(self) -> Trust | None:
        return self._trust

    @property
    def category(self) -> str | None:
        return self._case.category

    @property
    def program(self) -> Program | None:
        return self._case.program

    @cached_property
    def order(self) -> Any:
        """A valid order that gives the answer, first to last: names, or an array of indices."""
        return self._order()

    @property
    def evidence(self) -> Evidence:
        # Python 3.11's cached_property has one lock for all results, and this may take a minute.
        if "evidence" not in self.__dict__:
            self.__dict__.setdefault("evidence", self._gathered())
        evidence: Evidence = self.__dict__["evidence"]
        return evidence

    def _gathered(self) -> Evidence:
        case = self._case
        read = of_reading(case.reading, case.tidied) if case.reading else {}
        return self._evidence() | (case.loop or {}) | read

    @property
    def usage(self) -> Usage:
        return self._case.spent._replace(seconds=self._seconds)

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "status": self.status,
            "answer": self.answer,
            "claim": self.claim,
            "trust": self.trust,
            "category": self.category,
            "program": self.program and self.program.to_dict(),
            "evidence": self.evidence,
            "usage": self.usage._asdict(),
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict())

    def __repr__(self) -> str:
        shown = ("status", "answer", "claim", "trust")
        return f"Result({', '.join(f'{name}={getattr(self, name)!r:.200}' for name in shown)})"

    def __getstate__(self) -> dict[str, Any]:
        # What was put off is done now, since its functions cannot cross to another process.
        state = {"order": self.order, "evidence": self.evidence, **self.__dict__}
        state["_answer"] = self.answer
        return {key: value for key, value in state.items() if key not in ("_order", "_evidence")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _answer=lambda: state["_answer"])
