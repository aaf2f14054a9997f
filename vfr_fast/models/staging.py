"""Where a pull works. An unfinished one's files stay there until a pull needs the room."""

import fcntl
import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vfr_fast.errors import ModelError

_FOLDER = ".staging"


@contextmanager
def folder_for(cache: Path, repository: str, revision: str) -> Iterator[Path]:
    """A folder on the cache's disk, with what the last pull left if it was of this revision."""
    folder = cache / _FOLDER / f"{_digest(repository)}-{_digest(revision)}"
    with _locked(cache):
        if not folder.is_dir():
            _clear(cache)
            folder.mkdir(parents=True)
        yield folder
        _clear(cache)


def discard(cache: Path, repository: str) -> bool:
    """Deletes the repository's unfinished pull, and says whether there was one."""
    if not any((cache / _FOLDER).glob(f"{_digest(repository)}-*")):
        return False
    with _locked(cache):
        shutil.rmtree(cache / _FOLDER)
    return True


def _clear(cache: Path) -> None:
    shutil.rmtree(cache / _FOLDER, ignore_errors=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@contextmanager
def _locked(cache: Path) -> Iterator[None]:
    """The system lets go of this lock however the process ends, so none is ever stale."""
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / ".lock").open("ab") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            message = "another `vfr model pull` is running; try again when it ends"
            raise ModelError(message) from None
        yield
