"""Runs one target under atheris, and saves each distinct fault that it meets.

python -m fuzz TARGET FOLDER [--seconds 600]
"""

import argparse
import os
import random
import signal
import sys
import time
import traceback
from pathlib import Path
from typing import NoReturn

import atheris

from fuzz import TARGETS, kinds_of
from fuzz.mutating import mutate

SLOW_SECONDS = 10
MOST_BYTES = 16_000
MOST_SEEDS = 600  # of one kind, at the start; the mutator draws on the others


class TooSlow(BaseException):
    """No handler in the product may take this for an error of its own."""


class Run:
    """An input is its kind's name, a line break and the text."""

    def __init__(self, target: str, folder: Path, seconds: float) -> None:
        self.kinds = kinds_of(target)
        self.corpus, self.faults = folder / "corpus", folder / "faults"
        self.seconds, self.executions = seconds, 0
        self.started = time.process_time()

    def write_seeds(self) -> None:
        self.corpus.mkdir(parents=True, exist_ok=True)
        self.faults.mkdir(exist_ok=True)
        for name, (_, seeds) in self.kinds.items():
            for at, seed in enumerate(random.Random(0).sample(seeds, min(len(seeds), MOST_SEEDS))):
                (self.corpus / f"{name}-{at}").write_bytes(_packed(name, seed))

    def mutate(self, data: bytes, most_bytes: int, seed: int) -> bytes:
        rng = random.Random(seed)
        name, text = _unpacked(data)
        if name not in self.kinds:
            name = rng.choice(list(self.kinds))
        mutant = _packed(name, mutate(text, self.kinds[name].seeds, rng))
        return mutant if len(mutant) <= most_bytes else data

    def execute(self, data: bytes) -> None:
        if time.process_time() - self.started > self.seconds:
            self.finish()
        name, text = _unpacked(data)
        if name not in self.kinds:  # libFuzzer starts with an empty input.
            return
        self.executions += 1
        signal.setitimer(signal.ITIMER_PROF, SLOW_SECONDS)
        try:
            self.kinds[name].check(text)
        except (Exception, TooSlow) as error:
            self.record(error, data)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def record(self, error: BaseException, data: bytes) -> None:
        """Keeps the shortest input for each type of error and line of ours that it came from."""
        frames = traceback.extract_tb(error.__traceback__)
        ours = [f for f in frames if "site-packages" not in f.filename and f.filename != __file__]
        last = [f for f in ours if not f.filename.startswith(sys.base_prefix + "/lib")][-1]
        path = self.faults / f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
        if not path.exists() or len(data) < path.stat().st_size:
            path.write_bytes(data)
            report = "".join(traceback.format_exception(error, limit=-12))
            path.with_suffix(".txt").write_text(report, "utf-8", "backslashreplace")

    def finish(self) -> NoReturn:
        faults = len(list(self.faults.glob("*.txt")))
        spent = time.process_time() - self.started
        print(f"{self.executions:,} inputs, {spent:.0f} CPU seconds, {faults} faults", flush=True)
        os._exit(1 if faults else 0)  # libFuzzer takes any other way out for a crash.


def _packed(name: str, text: str) -> bytes:
    return f"{name}\n{text}".encode(errors="surrogatepass")


def _unpacked(data: bytes) -> tuple[str, str]:
    name, _, text = data.decode(errors="surrogatepass").partition("\n")
    return name, text


def _interrupt(*_: object) -> NoReturn:
    raise TooSlow


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__.splitlines()[0])
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("folder", type=Path, help="for the corpus and the faults")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    arguments = parser.parse_args()
    signal.signal(signal.SIGPROF, _interrupt)
    # The product imports late, so this stays on for the whole run.
    with atheris.instrument_imports(include=["vfr_fast"]):
        run = Run(arguments.target, arguments.folder, arguments.seconds)
        run.write_seeds()
        flags = [f"-max_len={MOST_BYTES}", f"-artifact_prefix={run.faults}/", "-cross_over=0"]
        flags += ["-mutate_depth=2", "-rss_limit_mb=4096", "-report_slow_units=600"]
        atheris.Setup(
            [sys.argv[0], *flags, str(run.corpus)], run.execute, custom_mutator=run.mutate
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main()
