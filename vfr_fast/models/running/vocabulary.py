"""A loaded model's tokens."""

import ctypes
from functools import cached_property

import llama_cpp


class Vocabulary:
    """Valid for as long as the model that it came from."""

    def __init__(self, model: int) -> None:
        self.handle = llama_cpp.llama_model_get_vocab(model)
        self.size: int = llama_cpp.llama_vocab_n_tokens(self.handle)
        self.controls: dict[str, int] = {
            self._spelling(token): token
            for token in range(self.size)
            if llama_cpp.llama_vocab_is_control(self.handle, token)
        }
        bos = llama_cpp.llama_vocab_bos(self.handle)
        self.bos_text = self._spelling(bos)
        self.eos_text = self._spelling(llama_cpp.llama_vocab_eos(self.handle))
        self.opening: list[int] = [bos] if llama_cpp.llama_vocab_get_add_bos(self.handle) else []

    def tokenize(self, text: str) -> list[int]:
        """Text that spells a control token stays text."""
        data = text.encode(errors="replace")
        room = len(data) + 1
        while True:
            tokens = (llama_cpp.llama_token * room)()
            count = llama_cpp.llama_tokenize(
                self.handle, data, len(data), tokens, room, False, False
            )
            if count >= 0:
                return list(tokens[:count])
            room = -count

    def piece(self, token: int) -> bytes:
        """The token's bytes, which may be part of a character."""
        size = -llama_cpp.llama_token_to_piece(self.handle, token, None, 0, 0, True)
        buffer = ctypes.create_string_buffer(size)
        llama_cpp.llama_token_to_piece(self.handle, token, buffer, size, 0, True)
        return buffer.raw

    def ends_turn(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self.handle, token))

    @cached_property
    def smallest_steps(self) -> list[int]:
        """The tokens of one byte and those that end a turn: every way that a reply can go on."""
        buffer = ctypes.create_string_buffer(1)
        return [
            token
            for token in range(self.size)
            if llama_cpp.llama_token_to_piece(self.handle, token, buffer, 1, 0, True) == 1
            or self.ends_turn(token)
        ]

    def _spelling(self, token: int) -> str:
        return self.piece(token).decode(errors="replace") if token >= 0 else ""
