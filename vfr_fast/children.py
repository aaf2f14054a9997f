"""A kept child process that takes pickled requests, and ends when its parent does."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Mapping
from queue import SimpleQueue
from typing import Any


def start(module: str, environment: Mapping[str, str] | None = None) -> subprocess.Popen[bytes]:
    """Runs the module's `serve()`."""
    script = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import serve; serve()"
    # In a session of its own, the child does not get the terminal's Ctrl-C.
    return subprocess.Popen(
        [sys.executable, "-c", script, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        start_new_session=True,
    )


def listen(exit_status: int) -> SimpleQueue[Any]:
    """The child's requests. It exits when the parent's end of the pipe closes, even in mid-call."""
    requests: SimpleQueue[Any] = SimpleQueue()

    def receive() -> None:
        try:
            with open(0, "rb") as pipe:
                while True:
                    requests.put(pickle.load(pipe))
        finally:
            os._exit(exit_status)

    threading.Thread(target=receive, daemon=True).start()
    return requests
