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


def interruptibly(work: Callable[[], T], stop: Callable[[], object] = lambda: None) -> T:
    """After Ctrl-C, `stop` is called until the work has ended."""
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        try:
            while not working.done():
                wait([working], _POLL_SECONDS)
        finally:
            while not working.done():
                stop()
                wait([working], _POLL_SECONDS)
        return working.result()
