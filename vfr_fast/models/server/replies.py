"""A server's chat completion as a Reply. Nothing in it is taken on trust."""

import codecs
import math
from typing import Annotated, Any

from pydantic import BaseModel, Field, FiniteFloat, NonNegativeInt, ValidationError

from vfr_fast.errors import ModelError
from vfr_fast.models.protocol import Reply, Token

# Far above any real text's average. It bounds a reply from a server that ignores `max_tokens`.
_MOST_CHARACTERS_PER_TOKEN = 32
_CUT_SHORT = ("length", "content_filter", "abort", "error")


class _Message(BaseModel):
    content: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    logprobs: Any = None


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class _Candidate(BaseModel):
    token: str
    logprob: FiniteFloat
    data: list[Annotated[int, Field(ge=0, le=255)]] | None = Field(None, alias="bytes")

    def piece(self) -> bytes:
        return _utf8(self.token) if self.data is None else bytes(self.data)


class _Step(_Candidate):
    top_logprobs: list[_Candidate] | None = None


class _Steps(BaseModel):
    content: list[_Step]


def reply_of(found: dict[str, Any], max_tokens: int, greedy: bool) -> Reply:
    """A count that the server leaves out is 0, and so is a margin that cannot be known."""
    try:
        completion = _Completion.model_validate(found)
    except ValidationError:
        raise ModelError("the server's reply is not a chat completion") from None
    choice, usage = completion.choices[0], completion.usage or _Usage()
    # LM Studio and Ollama may file the whole of a thinking model's reply under its reasoning.
    texts = choice.message.content, choice.message.reasoning_content, choice.message.reasoning
    whole = _utf8(next((text for text in texts if text and text.strip()), "")).decode()
    text = whole[: _MOST_CHARACTERS_PER_TOKEN * max_tokens]
    written = usage.completion_tokens or 0
    at_cap = choice.finish_reason is None and written >= max_tokens
    truncated = choice.finish_reason in _CUT_SHORT or at_cap or text != whole
    steps = _steps(choice.logprobs, text)
    margin = min(map(_lead, steps)) if steps and greedy else 0.0
    return Reply(text, usage.prompt_tokens or 0, written, truncated, margin, _tokens(steps))


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")


def _steps(logprobs: Any, text: str) -> list[_Step]:
    """Empty unless they are well formed and spell this very text."""
    try:
        steps = _Steps.model_validate(logprobs).content
    except ValidationError:
        return []
    return steps if b"".join(map(_Step.piece, steps)).strip() == _utf8(text).strip() else []


def _tokens(steps: list[_Step]) -> tuple[Token, ...]:
    # A character may be spelt by several tokens, and is then the text of the last.
    decode = codecs.getincrementaldecoder("utf-8")(errors="replace").decode
    return tuple(Token(decode(s.piece()), min(s.logprob, 0.0)) for s in steps if s.piece())


def _lead(step: _Step) -> float:
    """The least that the token's lead can be. Servers rank tokens before applying a grammar.

    One that outranks a greedy choice was therefore forbidden; any other may have been allowed.
    """
    piece, floor = step.piece(), math.inf
    for other in sorted(step.top_logprobs or [], key=lambda each: -each.logprob):
        floor = other.logprob
        if floor <= step.logprob and not _spell_alike(piece, other.piece()):
            break
    return max(step.logprob - floor, 0.0)


def _spell_alike(one: bytes, other: bytes) -> bool:
    """A token that only spells more or less of the same text is no rival. The end of a turn,
    which spells nothing, is one."""
    if not (one and other):
        return one == other
    return one.startswith(other) or other.startswith(one)
