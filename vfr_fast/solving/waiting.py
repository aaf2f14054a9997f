"""Waits for work in another thread, so that Ctrl-C is always seen.

A library's long call does not look for signals. An import does, but some of its steps discard the
KeyboardInterrupt. Python raises one only in the main thread, so neither can happen elsewhere.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

T = TypeVar("T")

# A signal that comes just before a wait begins does not end it.
_POLL_SECONDS = 0.05


def interruptibly(work: Callable[[], T], stop: Callable[[], object] | None = None) -> T:
    """After Ctrl-C, `stop` is called until the work has ended. Without it, the work goes on."""
    pool = ThreadPoolExecutor(1)
    working = pool.submit(work)
    try:
        pool.shutdown(wait=False)
        while not working.done():
            wait([working], _POLL_SECONDS)
    finally:
        while stop and not working.done():
            stop()
            wait([working], _POLL_SECONDS)
    return working.result()
