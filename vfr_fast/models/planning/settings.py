"""How much of the machine a model uses."""

import os
from collections.abc import Collection
from typing import NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.models.planning.machine import Machine, this_machine
from vfr_fast.models.planning.probe import Shape

MOST_THREADS = 512
_LEAST_CONTEXT = 512
# What the rest of the system keeps, however hard it is squeezed.
_SHARE_KEPT_BY_THE_SYSTEM = 0.1
# llama.cpp's numbers for files of F32, F16 and BF16, and of Q8_0.
_UNQUANTIZED, _Q8_0 = (0, 1, 32), 7


class Settings(NamedTuple):
    threads: int  # To generate.
    prompt_threads: int
    context: int = 4096
    batch: int = 256
    mmap: bool = False
    repack: bool = True

    @classmethod
    def for_machine(cls, machine: Machine) -> "Settings":
        """Threads wait for each other at every step, so a slow or shared core holds up the rest."""
        threads = min(machine.performance_cores, MOST_THREADS)
        return cls(threads, threads)

    @classmethod
    def from_environment(cls) -> "Settings":
        """What is known before the model is."""
        return cls.for_machine(this_machine()).overridden()

    def overridden(self) -> "Settings":
        return self._replace(
            threads=forced_threads() or self.threads,
            prompt_threads=forced_threads() or self.prompt_threads,
            context=forced_context() or self.context,
        )


def forced_threads() -> int | None:
    return _number("VFR_THREADS", most=MOST_THREADS)


def forced_context() -> int | None:
    return _number("VFR_CONTEXT", most=1 << 20)


def preferred_quantizations(machine: Machine) -> tuple[str, ...]:
    """Dot-product cores repack all of a Q4_0, but none of a narrow model's Q4_K_M."""
    if "dotprod" in machine.features:
        return ("Q4_0", "Q4_K_M", "Q8_0")
    return ("Q4_K_M", "Q4_0", "Q8_0")


def for_model(machine: Machine, build: Collection[str], shape: Shape) -> Settings:
    """The fastest settings, given memory enough. `build` holds llama.cpp's features."""
    repack = "repack" in build and (
        shape.file_type not in _UNQUANTIZED
        and ("dotprod" in build or "amx" in build or ("avx2" in build and shape.file_type != _Q8_0))
    )
    # Repacking copies the weights, so a mapped file would be a second copy.
    return Settings.for_machine(machine)._replace(mmap=not repack, repack=repack)


def fitted(wanted: Settings, machine: Machine, shape: Shape, name: str) -> Settings:
    """`wanted` under the environment's overrides, cut down until it fits the memory."""
    wanted = wanted.overridden()
    contexts = [min(wanted.context, shape.trained_context)]
    while not forced_context() and contexts[-1] > _LEAST_CONTEXT:
        contexts.append(max(_LEAST_CONTEXT, contexts[-1] // 2))
    choices = [wanted._replace(context=context) for context in contexts]
    for choice in choices:
        if not machine.memory or memory_needed(choice, shape) <= machine.available_memory:
            return choice
    # Mapped weights are page cache. The system makes room for them, or reads them again, where
    # it would kill a process that had allocated as much.
    ceiling = max(machine.available_memory, machine.memory * (1 - _SHARE_KEPT_BY_THE_SYSTEM))
    for choice in choices:
        mapped = choice._replace(mmap=True, repack=False)
        needed = memory_needed(mapped, shape)
        if needed <= ceiling and needed - shape.file_size <= machine.available_memory:
            return mapped
    remedies = ["lower VFR_CONTEXT"] if forced_context() else []
    remedies += ["close other programs"] if needed <= ceiling else []
    raise LimitError(
        "memory",
        f"{name} needs {megabytes(needed)} of memory, {megabytes(shape.file_size)} of it for "
        f"weights, with a context of {contexts[-1]} tokens, but "
        f"{megabytes(machine.available_memory)} of {megabytes(machine.memory)} is available",
        " or ".join([*remedies, "choose a smaller model or quantization"]),
    )


def memory_needed(settings: Settings, shape: Shape) -> int:
    """Bytes beyond the process's own, with the context full."""
    # Repacking leaves the embeddings as they are, and most small models also use them as the
    # output layer, which it copies.
    second_embeddings = shape.vocabulary * shape.width if settings.repack else 0
    cache = settings.context * shape.cache_per_token
    attention = 4 * settings.batch * settings.context * (shape.heads + 1)
    activations = 4 * settings.batch * 16 * shape.width
    tokenizer = 400 * shape.vocabulary
    return shape.file_size + second_embeddings + cache + attention + activations + tokenizer


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def _number(variable: str, most: int) -> int | None:
    text = os.environ.get(variable, "").strip()
    if not text:
        return None
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise InvalidError(f"{variable} must be a whole number from 1 to {most}, not {text!r}")
    return int(text)
