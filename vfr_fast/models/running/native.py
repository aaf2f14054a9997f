"""Starting llama.cpp quietly, opening model files, and stopping native work from outside."""

import ctypes
import os
from collections.abc import Callable
from concurrent.futures import Executor, wait
from pathlib import Path
from typing import TypeVar

import llama_cpp

from vfr_fast.errors import ModelError
from vfr_fast.limits import Deadline
from vfr_fast.models.planning.probe import probe
from vfr_fast.models.planning.settings import Settings

_T = TypeVar("_T")
_LONGEST_WAIT = 0.2

# llama.cpp asks whether to abort after every node of its graph. A Python callback would take the
# GIL a thousand times a token, so the callback is strlen, and its argument is "" or "!".
_IS_SET = ctypes.cast(ctypes.CDLL(None).strlen, llama_cpp.ggml_abort_callback)

_DISCARD = llama_cpp.llama_log_callback(lambda level, text, data: None)
llama_cpp.llama_log_set(_DISCARD, None)
llama_cpp.llama_backend_init()


class Stopped(Exception):
    """The caller has stopped waiting, so nobody sees this."""


class StopFlag:
    """A flag that both Python and llama.cpp can read."""

    def __init__(self) -> None:
        self._text = ctypes.create_string_buffer(2)

    def set(self) -> None:
        self._text[0] = b"!"

    def is_set(self) -> bool:
        return bool(self._text.value)

    def check(self) -> None:
        if self.is_set():
            raise Stopped

    def attach(self, context: int) -> None:
        """The flag must outlive the context's next decode."""
        llama_cpp.llama_set_abort_callback(context, _IS_SET, self._text)


def run(worker: Executor, job: Callable[[StopFlag], _T], deadline: Deadline | None = None) -> _T:
    """Runs `job` on the worker, and stops it at the deadline or on Ctrl-C.

    Python sees no signal during a native call and drops one that arrives in a callback, so the
    caller's thread does nothing but wait.
    """
    stop = StopFlag()
    future = worker.submit(job, stop)
    try:
        while not future.done():
            wait([future], min(_LONGEST_WAIT, deadline.remaining()) if deadline else _LONGEST_WAIT)
        return future.result()
    finally:
        stop.set()
        future.cancel()


def open_model(path: Path, settings: Settings, stop: StopFlag) -> int | None:
    """A model on the CPU, for `llama_model_free` to release, or None if that fails."""
    _read_ahead(path, stop)
    params = llama_cpp.llama_model_default_params()
    no_devices = (ctypes.c_void_p * 1)()
    params.devices = ctypes.addressof(no_devices)
    params.n_gpu_layers = 0
    params.use_extra_bufts = settings.repack
    params.load_mode = (
        llama_cpp.LLAMA_LOAD_MODE_MMAP if settings.mmap else llama_cpp.LLAMA_LOAD_MODE_NONE
    )
    params.progress_callback = llama_cpp.llama_progress_callback(lambda *_: not stop.is_set())
    model: int | None = llama_cpp.llama_model_load_from_file(os.fsencode(path), params)
    return model


def _read_ahead(path: Path, stop: StopFlag) -> None:
    """llama.cpp reads a tensor, or maps a file, in one call, which on an SD card takes too long."""
    chunk = bytearray(1 << 18)
    try:
        with path.open("rb", buffering=0) as file:
            while file.readinto(chunk):
                stop.check()
    except OSError as error:
        raise ModelError(f"cannot read {path}: {error.strerror}") from error


def check_file(path: Path, name: str) -> None:
    """Refuses a download that llama.cpp cannot open, without reading its weights."""
    if not probe(path).shape:
        raise ModelError(f"{name} is corrupt, or of a kind that this llama.cpp cannot run")
