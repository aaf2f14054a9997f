"""Turning messages into a prompt by the model's own chat template."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from vfr_fast.errors import ModelError
from vfr_fast.models.protocol import Message
from vfr_fast.models.running.vocabulary import Vocabulary

# The template sees only these stand-ins, so every control token in its output is its own.
_STAND_IN = "\ue000{}\ue001"
_STAND_INS = re.compile(_STAND_IN.format(r"(\d+)"))


class ChatFormat:
    def __init__(self, template: str, vocabulary: Vocabulary) -> None:
        if not template:
            raise ModelError("the model has no chat template; choose an instruction-tuned one")
        environment = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        try:
            self._template = environment.from_string(template)
        except TemplateError as error:
            raise ModelError(f"the model's chat template is broken: {error}") from error
        self._vocabulary = vocabulary
        longest_first = sorted(filter(None, vocabulary.controls), key=len, reverse=True)
        self._controls = re.compile(f"({'|'.join(map(re.escape, longest_first)) or '(?!)'})")

    def tokens(self, messages: Sequence[Message]) -> list[int]:
        """The prompt, up to the start of the assistant's next turn."""
        tokens = []
        for index, part in enumerate(self._controls.split(self._render(messages))):
            if index % 2:
                tokens.append(self._vocabulary.controls[part])
            else:
                # A content is tokenized with the plain text around it, as it was in training.
                text = _STAND_INS.sub(lambda match: messages[int(match[1])].content, part)
                tokens += self._vocabulary.tokenize(text)
        if not tokens:
            raise ModelError("the model's chat template gave an empty prompt")
        opening = self._vocabulary.opening
        return tokens if tokens[: len(opening)] == opening else opening + tokens

    def _render(self, messages: Sequence[Message]) -> str:
        try:
            text: str = self._template.render(
                messages=[
                    {"role": message.role, "content": _STAND_IN.format(index)}
                    for index, message in enumerate(messages)
                ],
                add_generation_prompt=True,
                enable_thinking=False,
                bos_token=self._vocabulary.bos_text,
                eos_token=self._vocabulary.eos_text,
                raise_exception=_raise,
                strftime_now=lambda pattern: date.today().strftime(pattern),
            )
        except Exception as error:  # A template is a stranger's program, and may fail in any way.
            raise ModelError(f"the model's chat template failed: {error}") from error
        if set(_STAND_INS.findall(text)) != set(map(str, range(len(messages)))):
            raise ModelError("the model's chat template leaves out a message; choose another model")
        return text


def _raise(message: str) -> NoReturn:
    raise TemplateError(message)
