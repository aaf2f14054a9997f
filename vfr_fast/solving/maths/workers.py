"""Runs SymPy in kept subprocesses, since only a process can be stopped from any thread."""

import atexit
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from vfr_fast import children
from vfr_fast.errors import LimitError, VfrError
from vfr_fast.limits import Deadline
from vfr_fast.program.solutions import Solutions

MAX_MEMORY = 2 << 30
_MOST_IDLE = 4

# A thread takes a worker out for as long as it uses it, so the list needs no lock.
_idle: list[subprocess.Popen[bytes]] = []


def solve_apart(arguments: tuple[Any, ...], deadline: Deadline) -> Solutions:
    """What `solve_nonlinear` gives for the arguments, or raises."""
    seconds = min(deadline.remaining(), threading.TIMEOUT_MAX)
    worker = _take()
    try:
        reply = _exchange(worker, arguments, seconds)
        deadline.remaining()
    except BaseException:
        _stop(worker)
        raise
    if isinstance(reply, MemoryError) or reply is None or len(_idle) >= _MOST_IDLE:
        _stop(worker)
    else:
        _idle.append(worker)
    if isinstance(reply, Solutions):
        return reply
    if reply is None or isinstance(reply, MemoryError):
        message = f"the process that runs SymPy ended, or needed over {MAX_MEMORY >> 30} GiB"
        raise LimitError("memory", message, "try again, or simplify the equations")
    raise reply


def _exchange(worker: subprocess.Popen[bytes], arguments: Any, seconds: float) -> Any:
    """None if the worker ended, or was killed, before it replied."""
    assert worker.stdin and worker.stdout
    timer = threading.Timer(seconds, worker.kill)
    timer.daemon = True
    try:
        timer.start()
        pickle.dump(arguments, worker.stdin)
        worker.stdin.flush()
        return pickle.load(worker.stdout)
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        return None
    finally:
        timer.cancel()


def _take() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        # After a fork the parent's workers count as ended, so two processes never share one.
        while (worker := _idle.pop()).poll() is not None:
            _stop(worker)
        return worker
    return children.start(__name__)


def _stop(worker: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), worker:
        worker.kill()


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _stop(_idle.pop())


def serve() -> None:
    """The worker's whole life."""
    requests = children.listen(exit_status=0)
    _bound_memory()
    sys.set_int_max_str_digits(0)

    from vfr_fast.solving.maths.nonlinear import solve_nonlinear

    while True:
        reply: Solutions | Exception
        try:
            reply = solve_nonlinear(*requests.get())
        except (VfrError, MemoryError) as error:
            reply = error.with_traceback(None)
        except Exception as error:
            message = f"SymPy failed on these equations with {type(error).__name__}"
            reply = LimitError("size", message, "simplify them")
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _bound_memory() -> None:
    # This fails where there is no such limit, or where a lower one is already in force.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
