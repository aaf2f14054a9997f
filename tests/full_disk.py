"""A stand-in for a disk that fills."""

import resource
import sys
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def room_for(size):
    """No file that this process writes can grow past `size` bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        # Python would keep the truncated bytecode of a module that is first imported here.
        with patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
