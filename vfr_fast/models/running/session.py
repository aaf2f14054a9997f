"""One llama.cpp context: tokens in, logits out, with the KV state kept between calls."""

import weakref
from collections.abc import Sequence
from pathlib import Path

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from vfr_fast.errors import LimitError, ModelError
from vfr_fast.models.cache import repair_advice
from vfr_fast.models.planning.settings import Settings
from vfr_fast.models.running.native import StopFlag, open_model
from vfr_fast.models.running.vocabulary import Vocabulary


class Session:
    """For one thread at a time. `decoded` counts the tokens that were really computed."""

    def __init__(self, path: Path, settings: Settings, stop: StopFlag) -> None:
        model = open_model(path, settings, stop)
        if not model:
            raise ModelError(
                f"cannot load {path}: memory ran out or the file is corrupt; choose a smaller "
                f"model, or {repair_advice(path)}"
            )
        self.settings = settings
        self.context_size = settings.context
        self._context = _open_context(model, settings)
        self.close = weakref.finalize(self, _free, self._context, model)
        if not self._context:
            self.close()
            raise LimitError(
                "memory",
                f"there is no room for a context of {self.context_size} tokens",
                "lower VFR_CONTEXT or choose a smaller model",
            )
        self.vocabulary = Vocabulary(model)
        template = llama_cpp.llama_model_chat_template(model, None) or b""
        self.chat_template: str = template.decode(errors="replace")
        self.decoded = 0
        self._path = path
        self._held: list[int] = []

    def logits_after(self, tokens: Sequence[int], stop: StopFlag) -> NDArray[np.float32]:
        """The next token's logits. What `tokens` shares with the previous call is not re-read."""
        if len(tokens) > self.context_size:
            raise self.overflow()
        stop.attach(self._context)
        self._keep_prefix(tokens[:-1])  # The last token is always decoded, for its logits.
        for start in range(len(self._held), len(tokens), self.settings.batch):
            self._decode(tokens[start : start + self.settings.batch], stop)
        row = llama_cpp.llama_get_logits_ith(self._context, -1)
        logits: NDArray[np.float32] = np.ctypeslib.as_array(row, (self.vocabulary.size,)).copy()
        if np.isnan(logits).any():
            raise ModelError(f"the model's weights are corrupt; {repair_advice(self._path)}")
        return logits

    def overflow(self) -> LimitError:
        return LimitError(
            "size",
            f"the prompt and reply do not fit the model's context of {self.context_size} tokens",
            "shorten the problem, or raise VFR_CONTEXT as far as the model and the memory allow",
        )

    def _keep_prefix(self, tokens: Sequence[int]) -> None:
        shared = 0
        for held, wanted in zip(self._held, tokens, strict=False):
            if held != wanted:
                break
            shared += 1
        memory = llama_cpp.llama_get_memory(self._context)
        if not llama_cpp.llama_memory_seq_rm(memory, 0, shared, -1):
            llama_cpp.llama_memory_clear(memory, False)  # A recurrent state cannot be trimmed.
            shared = 0
        del self._held[shared:]

    def _decode(self, tokens: Sequence[int], stop: StopFlag) -> None:
        stop.check()
        array = (llama_cpp.llama_token * len(tokens))(*tokens)
        batch = llama_cpp.llama_batch_get_one(array, len(tokens))
        if status := llama_cpp.llama_decode(self._context, batch):
            stop.check()
            raise ModelError(f"llama.cpp could not run the model (status {status})")
        self._held.extend(tokens)
        self.decoded += len(tokens)


def _open_context(model: int, settings: Settings) -> int:
    params = llama_cpp.llama_context_default_params()
    params.n_ctx = settings.context
    params.n_batch = params.n_ubatch = settings.batch
    params.n_threads = settings.threads
    params.n_threads_batch = settings.prompt_threads
    params.offload_kqv = params.op_offload = False
    # With it, a reply depends on how much of the prompt the call before had left in the cache.
    params.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
    return llama_cpp.llama_init_from_model(model, params) or 0


def _free(context: int, model: int) -> None:
    if context:
        llama_cpp.llama_free(context)
    llama_cpp.llama_model_free(model)
