"""The folder of one run: its configuration, the model's replies and the records."""

import fcntl
import json
import os
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from vfr_fast.errors import InvalidError
from vfr_fast.evaluation.journal import Journal
from vfr_fast.evaluation.records import Record
from vfr_fast.evaluation.replaying import Exchange
from vfr_fast.files import is_draft, write_atomically

FORMAT, VERSION = "vfr-eval", 1
_CONFIG = "config.json"
_ELSEWHERE = "name a new or empty folder"
# A file may be moved, or a server take another port; the digests say whether they are the same.
_LABELS = {"source", "model"}
_DESCRIPTIONS = {"problems_digest": "the problems", "model_identity": "the model"}


class Store:
    """Holds the folder's lock until it is closed. `config` is None in a run not yet begun."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self.records: dict[tuple[str, str], Record] = {}
        self.exchanges: defaultdict[str, dict[str, Exchange]] = defaultdict(dict)
        directory.mkdir(parents=True, exist_ok=True)
        with ExitStack() as self._open:
            self._lock()
            self.config = self._read_config()
            if self.config is not None:
                self._recover()
            self._open = self._open.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._open.close()

    def require_same(self, config: dict[str, Any]) -> None:
        """Refuses settings that differ from those with which the run began."""
        if self.config is None:
            return
        changes = [
            change
            for key, value in config.items()
            if key not in _LABELS
            for change in _changes(key, self.config.get(key), value)
        ]
        if changes:
            raise InvalidError(
                f"{self._directory} holds a run with another configuration: {', '.join(changes)}",
                suggestion=f"run it as before, or {_ELSEWHERE}",
            )

    def begin(self, config: dict[str, Any]) -> None:
        """Starts a run, or goes on with one that has this configuration."""
        self.require_same(config)
        if self.config is None:
            self.config = {"format": FORMAT, "version": VERSION, **config}
            text = json.dumps(self.config, indent=2) + "\n"
            write_atomically(self._directory / _CONFIG, text.encode())
            self._recover()

    def add_exchange(self, exchange: Exchange) -> None:
        self._replies.append(exchange)
        self.exchanges[exchange.problem][exchange.request] = exchange

    def add_record(self, record: Record) -> None:
        self._records.append(record)
        self.records[record.problem, record.method] = record

    def _lock(self) -> None:
        # The system lets go of this lock however the process ends, so none is ever stale.
        folder = os.open(self._directory, os.O_RDONLY)
        self._open.callback(os.close, folder)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InvalidError(
                f"another run is using {self._directory}", suggestion="wait for it to end"
            ) from None

    def _read_config(self) -> dict[str, Any] | None:
        if all(map(is_draft, self._directory.iterdir())):
            return None
        try:
            config = json.loads((self._directory / _CONFIG).read_bytes())
        except (FileNotFoundError, ValueError):
            config = None
        if not isinstance(config, dict) or config.get("format") != FORMAT:
            message = f"{self._directory} holds files that are not a run of vfr eval"
            raise InvalidError(message, suggestion=_ELSEWHERE)
        if config.get("version") != VERSION:
            message = f"{self._directory} holds a run of version {config.get('version')}"
            raise InvalidError(f"{message}, not {VERSION}", suggestion="upgrade vfr-fast")
        return config

    def _recover(self) -> None:
        self._replies = Journal(self._directory / "replies.jsonl", Exchange, sync=True)
        self._open.callback(self._replies.close)
        self._records = Journal(self._directory / "records.jsonl", Record)
        self._open.callback(self._records.close)
        for exchange in self._replies.recover():
            self.exchanges[exchange.problem][exchange.request] = exchange
        for record in self._records.recover():
            self.records[record.problem, record.method] = record


def _changes(key: str, old: Any, new: Any) -> list[str]:
    if old == new or (key == "methods" and sorted(old or ()) == sorted(new)):
        return []
    if key in _DESCRIPTIONS:
        return [f"{_DESCRIPTIONS[key]} changed"]
    if isinstance(old, dict):
        return [each for k in new for each in _changes(f"{key}.{k}", old.get(k), new[k])]
    return [f"{key} was {_shown(old)} and is now {_shown(new)}"]


def _shown(value: Any) -> str:
    return ",".join(value) if isinstance(value, list) else str(value).replace("None", "none")
