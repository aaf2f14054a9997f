"""What a call returns. Only `release.py` builds one that holds an answer."""

import json
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from vfr_fast.program import Program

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


class Content(NamedTuple):
    """The parts of a result that cost more to write out than to find. Each is built on demand."""

    answer: Callable[[], str] | None = None
    order: Callable[[], Any] | None = None
    evidence: Callable[[], dict[str, Any]] = dict


class Result(NamedTuple):
    """CONTRACT ONLY (the class is being written): these read-only attributes and two methods."""

    status: Status
    answer: str | None
    claim: Claim | None
    trust: Trust | None  # None for unread, invalid and limit
    category: str | None
    program: Program | None
    evidence: dict[str, Any]
    usage: Usage
    order: Any

    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_json(self) -> str:
        return json.dumps(self.to_dict())
