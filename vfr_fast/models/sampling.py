"""Choosing each token, within a grammar if there is one."""

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from vfr_fast.errors import ModelError
from vfr_fast.models.vocabulary import Vocabulary

_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])
_SHORTLIST = 64


class Sampler:
    """Chooses the tokens of one reply. Close it afterwards."""

    def __init__(
        self, vocabulary: Vocabulary, grammar: str | None, temperature: float, seed: int
    ) -> None:
        self._temperature = temperature
        self._random = np.random.default_rng(seed % 2**64)
        self._grammar = None
        if grammar is not None:
            # llama.cpp would take an empty grammar for none, and end one at a NUL.
            if grammar and "\0" not in grammar:
                self._grammar = llama_cpp.llama_sampler_init_grammar(
                    vocabulary.handle, grammar.encode(errors="replace"), b"root"
                )
            if not self._grammar:
                raise ModelError("the grammar is not valid GBNF with a `root` rule")

    def choose(self, logits: NDArray[np.float32]) -> int:
        scores = logits
        if self._temperature > 0:
            # With Gumbel noise, the best of any set of tokens is an exact sample from that set.
            noise = self._temperature * self._random.gumbel(size=len(logits))
            scores = (logits + noise).astype(np.float32)
        if not self._grammar:
            return int(scores.argmax())
        token = self._best_allowed(scores)
        llama_cpp.llama_sampler_accept(self._grammar, token)
        return token

    def close(self) -> None:
        if self._grammar:
            llama_cpp.llama_sampler_free(self._grammar)
            self._grammar = None

    def _best_allowed(self, scores: NDArray[np.float32]) -> int:
        """Testing the whole vocabulary can cost more than the model, so it comes last."""
        allowed = self._allowed(np.array([scores.argmax()]))
        if not allowed.size and len(scores) > _SHORTLIST:
            allowed = self._allowed(scores.argpartition(-_SHORTLIST)[-_SHORTLIST:])
        if not allowed.size:
            allowed = self._allowed(np.arange(len(scores)))
        if not allowed.size:
            raise ModelError("the grammar asks for text that the model's tokens cannot spell")
        return int(allowed[scores[allowed].argmax()])

    def _allowed(self, tokens: NDArray[np.intp]) -> NDArray[np.intp]:
        candidates = np.zeros(len(tokens), _CANDIDATE)
        candidates["id"] = tokens
        array = llama_cpp.llama_token_data_array(
            candidates.ctypes.data_as(llama_cpp.llama_token_data_p), len(tokens), -1, False
        )
        llama_cpp.llama_sampler_apply(self._grammar, array)
        return tokens[np.isfinite(candidates["logit"])]
