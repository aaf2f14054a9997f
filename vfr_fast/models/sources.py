"""The ways to name a model: a path, a hub repository, an alias or a server's URL."""

import os
import re
from typing import NamedTuple

from vfr_fast.errors import ModelError, did_you_mean

# No part starts with a dot, so none can lead out of the cache.
_PART = r"\w[\w.+-]*"
_REFERENCE = re.compile(rf"({_PART}/{_PART})(?::((?:{_PART}/)*{_PART}\.gguf|\w+))?", re.ASCII)


class Source(NamedTuple):
    """A hub repository. `variant` is a quantization, a GGUF file in it, or empty for any."""

    repository: str
    variant: str = ""

    def __str__(self) -> str:
        for alias, source in ALIASES.items():
            if source == self:
                return alias
        return self.spelled_out()

    def spelled_out(self) -> str:
        return f"{self.repository}:{self.variant}" if self.variant else self.repository


# The sentence reader: this base model, with the adapter that the package holds merged into it.
READER = Source("HuggingFaceTB/SmolLM2-135M-Instruct", "READER_1")
# It is shown a sentence and nothing else. The template also marks a copy of its file as the reader.
READER_TEMPLATE = "{# vfr reader 1 #}<|im_start|>{% for m in messages %}{{ m.content }}{% endfor %}"

ALIASES = {
    "reader": READER,
    "qwen3-4b": Source("unsloth/Qwen3-4B-Instruct-2507-GGUF", "Q4_K_M"),
    "phi-4-mini": Source("unsloth/Phi-4-mini-instruct-GGUF", "Q4_K_M"),
    "smollm2-1.7b": Source("HuggingFaceTB/SmolLM2-1.7B-Instruct", "Q4_0"),
    "smollm2-360m": Source("HuggingFaceTB/SmolLM2-360M-Instruct", "Q8_0"),
    "smollm2-135m": Source("HuggingFaceTB/SmolLM2-135M-Instruct", "Q8_0"),
}


def is_url(ref: str) -> bool:
    return ref.lstrip().lower().startswith(("http://", "https://"))


def is_path(ref: str) -> bool:
    """Whether `ref` is meant as a file, even one that is missing."""
    if ref.lower() in ALIASES:
        return False
    if ref.startswith(("/", "./", "../", "~/")) or os.path.isfile(ref):  # noqa: PTH113 (never raises)
        return True
    return ref.lower().endswith(".gguf") and ":" not in ref


def parse(ref: str) -> Source:
    """The hub source that an alias, OWNER/NAME, OWNER/NAME:QUANT or OWNER/NAME:FILE names."""
    if ref.lower() in ALIASES:
        return ALIASES[ref.lower()]
    if is_url(ref):
        raise ModelError("a server's model is not kept here; give its URL to --model as it is")
    if is_path(ref):
        raise ModelError(f"{ref!r} is a path, not a hub model; give it to --model as it is")
    match = _REFERENCE.fullmatch(ref)
    if not match:
        advice = did_you_mean(ref, ALIASES) or (
            "name a GGUF file, a server as http://HOST:PORT, a hub repository as OWNER/NAME, "
            f"or one of {', '.join(ALIASES)}"
        )
        raise ModelError(f"unknown model {ref!r}; {advice}")
    repository, variant = match.groups("")
    return Source(repository, variant if variant.endswith(".gguf") else variant.upper())
