"""Ctrl-C in the long calls that have no such test beside their others."""

import gc
import signal
import threading
from contextlib import contextmanager

import pytest
from random_orders import pigeonhole

import vfr_fast as vfr
from vfr_fast._core.plain import read_constraints


@contextmanager
def ctrl_c_after(seconds, clock=signal.ITIMER_VIRTUAL):
    number = signal.SIGALRM if clock == signal.ITIMER_REAL else signal.SIGVTALRM
    previous = signal.signal(number, signal.default_int_handler)
    gc.disable()  # Python drops an interrupt that arrives in a finalizer of other tests' garbage.
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(clock, seconds)
            yield
    finally:
        signal.setitimer(clock, 0)
        signal.signal(number, previous)
        gc.enable()


def test_the_scan_of_a_huge_program_stops_midway():
    source, constraints = "before(a, b)." * 100_000, []
    with ctrl_c_after(0.005):
        read_constraints(source, 0, constraints)
    assert len(constraints) < 100_000


def test_the_threads_of_a_batch_end():
    batch, threads = vfr.Batch([pigeonhole(30)] * 4), set(threading.enumerate())
    solve_many = vfr.solve_many
    with ctrl_c_after(0.1, signal.ITIMER_REAL):
        solve_many(batch, threads=2, timeout=600)
    for thread in set(threading.enumerate()) - threads:
        thread.join(60)
        assert not thread.is_alive()
