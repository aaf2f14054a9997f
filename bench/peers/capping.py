"""A time limit for the solvers that have only an interrupt."""

from contextlib import contextmanager
from threading import Timer


@contextmanager
def capped(seconds, interrupt):
    if seconds is None:
        yield
        return
    timer = Timer(seconds, interrupt)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
