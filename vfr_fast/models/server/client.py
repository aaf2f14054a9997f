"""The LanguageModel that asks an OpenAI-compatible server."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from vfr_fast.errors import ModelError
from vfr_fast.limits import Deadline
from vfr_fast.models.grammar import literal
from vfr_fast.models.protocol import Message, Reply
from vfr_fast.models.server.replies import reply_of
from vfr_fast.models.server.transport import RefusedError, base_url, fetch, overflow, quoted

_LISTING_TIMEOUT = 30.0
_MOST_RIVALS = 20

# No model would say this unless a grammar made it.
_PROBE_TEXT = "qz7"
_PROBE_TOKENS = 8
# Fields that some servers ignore and others refuse.
_OPTIONAL: dict[str, dict[str, Any]] = {
    "grammar": {"grammar": f"root ::= {literal(_PROBE_TEXT)}"},
    "logprobs": {"logprobs": True, "top_logprobs": _MOST_RIVALS},
    "effort": {"reasoning_effort": "none"},
    "template": {"chat_template_kwargs": {"enable_thinking": False}},
}

# The first character of <|im_end|>, <｜User｜>, </s>, <start_of_turn>, [INST] and their like.
_CONTROL = re.compile(r"<(?=[|｜]|/?[^\W\d][^\s<>]*>)|\[(?=/?(?:[A-Z_]{3,}|gMASK)\])")
_BREAK = "\N{ZERO WIDTH SPACE}"
_WORD = re.compile(r"\w[\w'’]*")


class _Abilities(NamedTuple):
    holds_grammar: bool
    fields: dict[str, Any]


class ServerModel:
    """`ref` is URL or URL#NAME. Threads may share one, and their calls run side by side."""

    def __init__(self, ref: str) -> None:
        url, _, served = ref.strip().partition("#")
        self._url = base_url(url)
        self._served = served or _only_model(self._url)
        self.name = f"{self._url}#{self._served}"
        self._abilities: _Abilities | None = None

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
        abilities = self._abilities = self._abilities or self._probe(deadline)
        fields = {**abilities.fields, "temperature": temperature, "seed": seed % 2**31}
        if grammar is not None and abilities.holds_grammar:
            fields["grammar"] = grammar
        if grammar is None and "top_logprobs" in fields:
            fields["top_logprobs"] = 1  # Rivals matter only to the margin, and they are bulky.
        reply = self._ask(messages, max_tokens, deadline, fields)
        _check_all_was_read(messages, reply.prompt_tokens)
        text = re.sub(rf"(?<=[<\[]){_BREAK}", "", reply.text)
        return reply._replace(text=text, tokens=() if "grammar" in fields else reply.tokens)

    def _probe(self, deadline: Deadline) -> _Abilities:
        """One short call or, if the server refuses it, one for each optional field."""

        def say(fields: dict[str, Any]) -> str:
            return self._ask([Message("user", "Say hello.")], _PROBE_TOKENS, deadline, fields).text

        accepted = {key: value for each in _OPTIONAL.values() for key, value in each.items()}
        try:
            said = say(accepted)
        except RefusedError:
            accepted, said = {}, say({})
            for fields in _OPTIONAL.values():
                with suppress(RefusedError):
                    said = say(accepted | fields)
                    accepted |= fields
        accepted.pop("grammar", None)
        return _Abilities(said == _PROBE_TEXT, accepted)

    def _ask(
        self,
        messages: Sequence[Message],
        max_tokens: int,
        deadline: Deadline,
        fields: dict[str, Any],
    ) -> Reply:
        request = {
            "model": self._served,
            # A server tokenizes the whole prompt at once, and would obey a control token in it.
            "messages": [
                {"role": role, "content": _CONTROL.sub(rf"\g<0>{_BREAK}", content)}
                for role, content in messages
            ],
            "max_tokens": max_tokens,
            "temperature": 0.0,
            "top_p": 1.0,
            "seed": 0,
            "stream": False,
            **fields,
        }
        found = fetch(f"{self._url}/chat/completions", deadline, request)
        return reply_of(found, max_tokens, greedy=request["temperature"] == 0)


def _only_model(url: str) -> str:
    listed = fetch(f"{url}/models", Deadline(_LISTING_TIMEOUT)).get("data")
    entries = listed if isinstance(listed, list) else []
    names = [str(each["id"]) for each in entries if isinstance(each, dict) and "id" in each]
    if len(names) != 1:
        served = quoted(", ".join(names)) or "no model"
        raise ModelError(f"name the model, as in {url}#NAME; the server lists {served}")
    return names[0]


def _check_all_was_read(messages: Sequence[Message], read: int) -> None:
    """Ollama silently cuts a prompt to its context, and fewer clues may still give an answer.

    A word takes at least one token, and a context's size is a power of two.
    """
    words = sum(len(_WORD.findall(message.content)) for message in messages)
    fills_context = any(size >= 2048 and size.bit_count() == 1 for size in (read, read + 1))
    if 0 < read < words or fills_context:
        raise overflow(
            f"the server seems to have cut the prompt: it read {read} tokens for {words} words"
        )
