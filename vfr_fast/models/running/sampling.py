"""Choosing each token, within a grammar if there is one."""

import math

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from vfr_fast.errors import ModelError
from vfr_fast.models.running.vocabulary import Vocabulary

_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])
_SHORTLIST = 64
_RIVALS = 8
_LONGEST_FORCED = 1024


class Sampler:
    """Chooses the tokens of one reply. Close it afterwards."""

    def __init__(
        self, vocabulary: Vocabulary, grammar: str | None, temperature: float, seed: int
    ) -> None:
        self._vocabulary = vocabulary
        self._temperature = temperature
        self._random = np.random.default_rng(seed % 2**64)
        self._grammar: int | None = None
        self.margin = math.inf
        self.log_probabilities: list[float] = []  # of the tokens chosen with no grammar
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
            token = int(scores.argmax())
            self.log_probabilities.append(_log_probability(logits, token))
            return token
        allowed = _best_allowed(self._grammar, scores)
        token = int(allowed[scores[allowed].argmax()])
        # A token that only spells more or less of the same text is no rival.
        piece = self._vocabulary.piece
        for other in allowed[np.argsort(-scores[allowed])[1:_RIVALS]].tolist():
            if not (piece(other).startswith(piece(token)) or piece(token).startswith(piece(other))):
                self.margin = min(self.margin, float(scores[token] - scores[other]))
                break
        llama_cpp.llama_sampler_accept(self._grammar, token)
        return token

    def forced(self) -> list[int]:
        """Takes the tokens of any text that the grammar dictates next.

        The model can then read them in one batch, which is several times faster than writing them.
        """
        if not self._grammar:
            return []
        text = self._forced_text(self._grammar)
        # The last token is left to the model, as it may be the start of a longer one.
        tokens = self._vocabulary.tokenize(text.decode(errors="ignore"))[:-1]
        if not text.startswith(b"".join(map(self._vocabulary.piece, tokens))):
            return []  # Some tokenizers put a space in front of any text.
        for token in tokens:
            llama_cpp.llama_sampler_accept(self._grammar, token)
        return tokens

    def close(self) -> None:
        if self._grammar:
            llama_cpp.llama_sampler_free(self._grammar)
            self._grammar = None

    def _forced_text(self, grammar: int) -> bytes:
        steps, text = np.array(self._vocabulary.smallest_steps), b""
        ahead = llama_cpp.llama_sampler_clone(grammar)
        try:
            while len(text) < _LONGEST_FORCED:
                allowed = _allowed(ahead, steps).tolist()
                if len(allowed) != 1 or self._vocabulary.ends_turn(allowed[0]):
                    break
                llama_cpp.llama_sampler_accept(ahead, allowed[0])
                text += self._vocabulary.piece(allowed[0])
        finally:
            llama_cpp.llama_sampler_free(ahead)
        return text


def _log_probability(logits: NDArray[np.float32], token: int) -> float:
    shifted = logits - logits.max()
    return float(shifted[token] - np.log(np.exp(shifted).sum()))


def _best_allowed(grammar: int, scores: NDArray[np.float32]) -> NDArray[np.intp]:
    """Testing the whole vocabulary can cost more than the model, so it comes last."""
    shortlist = min(_SHORTLIST, len(scores))
    allowed = _allowed(grammar, scores.argpartition(-shortlist)[-shortlist:])
    if not allowed.size:
        allowed = _allowed(grammar, np.arange(len(scores)))
    if not allowed.size:
        raise ModelError("the grammar asks for text that the model's tokens cannot spell")
    return allowed


def _allowed(grammar: int, tokens: NDArray[np.intp]) -> NDArray[np.intp]:
    candidates = np.zeros(len(tokens), _CANDIDATE)
    candidates["id"] = tokens
    array = llama_cpp.llama_token_data_array(
        candidates.ctypes.data_as(llama_cpp.llama_token_data_p), len(tokens), -1, False
    )
    llama_cpp.llama_sampler_apply(grammar, array)
    return tokens.compress(np.isfinite(candidates["logit"]))
