"""Workers that are processes of this machine, and end when their parent does."""

import os
import pickle
import subprocess
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from vfr_fast import children
from vfr_fast.errors import VfrError
from vfr_fast.models.planning.settings import Settings


class Processes:
    """A process starts when it is first called."""

    def __init__(self, setup: Callable[[], Any], size: int) -> None:
        self.size = size
        self._setup = setup
        threads = max(1, Settings.from_environment().threads // size)
        self._environment = {**os.environ, "VFR_THREADS": str(threads)}
        self._started: dict[int, subprocess.Popen[bytes]] = {}
        self._closed = False
        self._lock = threading.Lock()

    def worker(self, number: int) -> Callable[..., Any]:
        return partial(self._call, number)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in self._started.values():
            process.kill()
        for process in self._started.values():
            with suppress(BrokenPipeError), process:
                pass  # Leaving closes its pipes and waits for it.

    def _call(self, number: int, function: Callable[..., Any], *arguments: Any) -> Any:
        with self._lock:
            if self._closed:
                raise VfrError("the workers were stopped")
            is_new = number not in self._started
            if is_new:
                self._started[number] = children.start(__name__, self._environment)
        process = self._started[number]
        assert process.stdin and process.stdout
        try:
            if is_new:
                pickle.dump(self._setup, process.stdin)
            pickle.dump((function, arguments), process.stdin)
            process.stdin.flush()
            value, error = pickle.load(process.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            status = process.wait()
            how = f"signal {-status}" if status < 0 else f"status {status}"
            raise VfrError(
                f"a worker process ended with {how}; if memory ran out, use fewer --workers"
            ) from None
        if error:
            raise error
        return value


def serve() -> None:
    """The worker's whole life."""
    requests = children.listen(exit_status=1)
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)  # What a library prints must not be taken for a reply.
        state = cache(requests.get())
        while True:
            function, arguments = requests.get()
            try:
                reply = pickle.dumps((function(state(), *arguments), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                reply = pickle.dumps((None, error))
            replies.write(reply)
            replies.flush()
