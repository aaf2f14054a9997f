"""The LanguageModel that runs a GGUF file through llama.cpp."""

import codecs
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from vfr_fast.limits import Deadline
from vfr_fast.models.planning.settings import Settings
from vfr_fast.models.protocol import Message, Reply, Token
from vfr_fast.models.running.chat import ChatFormat
from vfr_fast.models.running.native import StopFlag, run
from vfr_fast.models.running.sampling import Sampler
from vfr_fast.models.running.session import Session
from vfr_fast.models.sources import READER_TEMPLATE

# Far above any real text's average, so that a huge prompt is refused without being tokenized.
_MOST_CHARACTERS_PER_TOKEN = 16


class LlamaModel:
    """Threads may share one: a single worker owns the session, and calls take turns on it.

    Its memory is released when the last reference goes, or at exit.
    """

    def __init__(self, path: Path, name: str, settings: Settings) -> None:
        self.name = name
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="vfr-model")
        self.session = run(self._worker, lambda stop: Session(path, settings, stop))
        self.chat = ChatFormat(self.session.chat_template, self.session.vocabulary)
        self.is_reader = self.session.chat_template == READER_TEMPLATE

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
        deadline.remaining()
        characters = sum(len(message.content) for message in messages)
        if characters > _MOST_CHARACTERS_PER_TOKEN * self.session.context_size:
            raise self.session.overflow()

        def reply(stop: StopFlag) -> Reply:
            with closing(Sampler(self.session.vocabulary, grammar, temperature, seed)) as sampler:
                return _generate(
                    self.session, self.chat.tokens(messages), sampler, max_tokens, stop
                )

        return run(self._worker, reply, deadline)


def _generate(
    session: Session, prompt: list[int], sampler: Sampler, max_tokens: int, stop: StopFlag
) -> Reply:
    reply: list[int] = []
    while len(reply := reply + sampler.forced()) <= max_tokens:
        token = sampler.choose(session.logits_after(prompt + reply, stop))
        if session.vocabulary.ends_turn(token):
            break
        reply.append(token)
    kept = reply[:max_tokens]
    pieces = list(map(session.vocabulary.piece, kept))
    text = b"".join(pieces).decode(errors="replace")
    # A character may be spelt by several tokens, and is then the text of the last.
    texts = map(codecs.getincrementaldecoder("utf-8")(errors="replace").decode, pieces)
    tokens = tuple(map(Token, texts, sampler.log_probabilities))
    return Reply(text, len(prompt), len(kept), len(reply) > max_tokens, sampler.margin, tokens)
