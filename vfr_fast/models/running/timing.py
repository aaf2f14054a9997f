"""Timing a model under given settings."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter

from vfr_fast.models.planning.settings import Settings
from vfr_fast.models.planning.tuning import Speed
from vfr_fast.models.running.native import StopFlag, run
from vfr_fast.models.running.session import Session

_TEXT = "Ana arrived before Bo, and Cy arrived after Di but before Ana. Who was the second? "
_PROMPT_SECONDS, _GENERATION_SECONDS = 0.6, 0.3
# Far more threads than a container's CPUs can be a hundred times slower.
_HOPELESS_SECONDS = 3
_LEAST_PROMPT, _MOST_PROMPT = 32, 384
_LEAST_GENERATED, _MOST_GENERATED = 4, 64


class Timer:
    """Sizes its prompt and reply by a first run, so that each later one takes about a second."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self._path = path
        self.prompt_tokens, self.generated_tokens = _LEAST_PROMPT, _LEAST_GENERATED
        speed = self.measure(settings)
        prompt = min(_PROMPT_SECONDS * speed.prompt, _MOST_PROMPT, settings.context * 3 / 4)
        reply = min(_GENERATION_SECONDS * speed.generation, _MOST_GENERATED, settings.context / 4)
        self.prompt_tokens = max(_LEAST_PROMPT, int(prompt))
        self.generated_tokens = max(_LEAST_GENERATED, int(reply))

    def measure(self, settings: Settings) -> Speed:
        with ThreadPoolExecutor(1) as worker:
            return run(worker, lambda stop: self._measure(settings, stop))

    def _measure(self, settings: Settings, stop: StopFlag) -> Speed:
        total = self.prompt_tokens + self.generated_tokens
        # A batch is cut to the context, and a larger context takes longer to clear.
        settings = settings._replace(context=max(total, settings.batch))
        with closing(Session(self._path, settings, stop)) as session:
            tokens = list(islice(cycle(session.vocabulary.tokenize(_TEXT)), total))
            session.logits_after(tokens[1:3], stop)  # Starts the threads and touches the weights.
            start = perf_counter()
            session.logits_after(tokens[: self.prompt_tokens], stop)
            read = perf_counter()
            for generated in range(1, self.generated_tokens + 1):
                session.logits_after(tokens[: self.prompt_tokens + generated], stop)
                if (done := perf_counter()) - read > _HOPELESS_SECONDS:
                    break
        return Speed(self.prompt_tokens / (read - start), generated / (done - read))
