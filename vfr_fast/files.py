"""Writing files so that a failure leaves neither half a file nor half a line."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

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


def append_line(file: BinaryIO, line: bytes) -> None:
    """Writes past the file's buffer. If the disk fills, the part that fitted is taken back."""
    descriptor, written = file.fileno(), 0
    try:
        while written < len(line):
            written += os.write(descriptor, line[written:])
    except OSError as error:
        if written:
            with suppress(OSError):  # A pipe or a device cannot take it back.
                os.ftruncate(descriptor, os.lseek(descriptor, -written, os.SEEK_CUR))
        raise OSError(error.errno, error.strerror, file.name) from None


def partial_path(path: Path) -> Path:
    """Where `replacing` writes: beside the file if that holds anything, or else to it."""
    if not (path.is_file() and path.stat().st_size):
        return path
    target = path.resolve() if path.is_symlink() else path
    return target.with_name(target.name + ".partial")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """For output that comes slowly. After a failure both the old content and the new are kept."""
    partial = partial_path(path)
    if partial == path:
        with path.open("wb") as file:
            yield file
        return
    path.open("ab").close()  # A read-only file is refused, though its folder would let it go.
    with partial.open("wb") as file:
        partial.chmod(path.stat().st_mode)
        yield file
        os.fsync(file.fileno())
    partial.replace(path.resolve())
