"""A JSON Lines file that only grows, and that a kill or a full disk leaves readable."""

import json
import math
import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from vfr_fast.errors import InvalidError
from vfr_fast.files import append_line

Entry = TypeVar("Entry")


class Journal(Generic[Entry]):
    """Entries are named tuples. Threads may share one. With `sync`, a power cut loses none."""

    def __init__(self, path: Path, kind: type[Entry], sync: bool = False) -> None:
        self._path, self._kind, self._sync = path, TypeAdapter(kind), sync
        self._file = path.open("a+b")
        self._lock = threading.Lock()

    def recover(self) -> Iterator[Entry]:
        """The entries so far. A last line that was cut short is removed."""
        self._file.seek(0)
        for number, line in enumerate(self._file, start=1):
            if not line.endswith(b"\n"):
                self._file.truncate(self._file.tell() - len(line))
            elif not line.isspace():
                yield self._parsed(line, number)

    def append(self, entry: Entry) -> None:
        line = json.dumps(_plain(entry)).encode() + b"\n"
        with self._lock:
            append_line(self._file, line)
            if self._sync:
                os.fsync(self._file.fileno())

    def close(self) -> None:
        with self._lock:
            self._file.close()

    def _parsed(self, line: bytes, number: int) -> Entry:
        try:
            return self._kind.validate_python(json.loads(line))
        except (ValueError, RecursionError):
            raise InvalidError(
                f"line {number} of {self._path} is damaged",
                suggestion="delete that line, and its work is done again",
            ) from None


def _plain(value: Any) -> Any:
    """Named tuples as objects. JSON has no infinity, so a field with that default is left out."""
    if hasattr(value, "_asdict"):
        return {key: _plain(each) for key, each in value._asdict().items() if each != math.inf}
    return list(map(_plain, value)) if isinstance(value, tuple) else value
