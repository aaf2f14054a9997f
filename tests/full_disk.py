"""A stand-in for a disk that fills."""

import resource
from contextlib import contextmanager


@contextmanager
def room_for(size):
    """No file that this process writes can grow past `size` bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
