"""Writes a file so that a reader finds the old one or the new one, never a part."""

import os
from pathlib import Path

_DRAFT = ".vfr-{}.tmp"


def write_atomically(path: Path, content: bytes) -> None:
    """A link is followed, and an existing file keeps its permissions."""
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        path.write_bytes(content)
        return
    target = path.resolve()
    draft = target.with_name(_DRAFT.format(os.urandom(6).hex()))
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def is_draft(path: Path) -> bool:
    """Whether this is what a process leaves if it is killed as it writes."""
    return path.match(_DRAFT.format("*"))
