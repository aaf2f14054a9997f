"""What the readers need of a language model."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from vfr_fast.limits import Deadline


class Message(NamedTuple):
    role: Literal["system", "user", "assistant"]
    content: str


class Token(NamedTuple):
    text: str
    log_probability: float


class Reply(NamedTuple):
    """`truncated` means that `max_tokens` cut the reply short. `margin` is the least lead, in
    nats, that any of its tokens had over the next best that the grammar allowed; a server gives
    a lower bound, which may be 0. `tokens` are given only for a reply that no grammar held."""

    text: str
    prompt_tokens: int
    completion_tokens: int
    truncated: bool = False
    margin: float = math.inf
    tokens: tuple[Token, ...] = ()


class LanguageModel(Protocol):
    @property
    def name(self) -> str: ...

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
        """The next assistant turn, held to the GBNF `grammar` if one is given.

        A server may ignore the grammar, so the caller must cope with any text at all.
        Message contents stay text, whatever control tokens they spell. Raises LimitError at the
        deadline or if the prompt does not fit, and ModelError for a broken model or grammar.
        """
        ...
