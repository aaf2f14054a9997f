"""All that is settled about a model file before it is loaded, with what `tune` has kept."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from vfr_fast.errors import ModelError
from vfr_fast.files import write_atomically
from vfr_fast.models import cache
from vfr_fast.models.planning import build
from vfr_fast.models.planning.machine import Machine, this_machine
from vfr_fast.models.planning.probe import Shape, probe
from vfr_fast.models.planning.settings import (
    MOST_THREADS,
    Settings,
    fitted,
    for_model,
    forced_threads,
)

_TUNABLE = {
    "threads": range(1, MOST_THREADS + 1),
    "prompt_threads": range(1, MOST_THREADS + 1),
    "batch": range(32, 513),
    "mmap": (False, True),
}


class Plan(NamedTuple):
    path: Path
    machine: Machine
    build: frozenset[str]
    shape: Shape

    @classmethod
    def examine(cls, path: Path) -> "Plan":
        """Refuses a file, or a build of llama.cpp, that cannot run."""
        machine, findings = this_machine(), probe(path)
        build.require_usable(machine, findings)
        if not findings.shape:
            raise ModelError(
                f"cannot load {path}: it is corrupt, or not a GGUF model that this llama.cpp "
                f"runs; {cache.repair_advice(path)}"
            )
        return cls(path, machine, build.built_with(findings.system_info or ""), findings.shape)

    def untuned(self) -> Settings:
        return for_model(self.machine, self.build, self.shape)

    def settings(self, name: str) -> Settings:
        return fitted(self._tuned(), self.machine, self.shape, name)

    def keep(self, changes: dict[str, int]) -> None:
        """Later loads of this model on this machine will make these changes to `untuned`."""
        try:
            self.tuning_file().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.tuning_file(), json.dumps(changes).encode() + b"\n")
        except OSError as error:
            raise ModelError(
                f"cannot write {self.tuning_file()}: {error.strerror}; "
                "make room there, or set VFR_CACHE to another folder"
            ) from error

    def tuning_file(self) -> Path:
        """The folder's name carries the version. Another machine or build has another file."""
        machine = self.machine
        cores = machine.usable_cpus, machine.performance_cores
        key = [machine.name, sorted(machine.features), cores, sorted(self.build), self.shape]
        digest = hashlib.sha256(json.dumps(key).encode()).hexdigest()
        return cache.folder().with_name("tuning-v1") / f"{digest[:16]}.json"

    def _tuned(self) -> Settings:
        """A damaged file is ignored, as it costs nothing but speed."""
        untuned = self.untuned()
        # What won on all the cores says nothing about a share of them.
        if forced_threads():
            return untuned
        try:
            changes = json.loads(self.tuning_file().read_bytes())
            if all(
                isinstance(value, int) and value in _TUNABLE[name]
                for name, value in changes.items()
            ):
                return untuned._replace(**changes)
        except (OSError, ValueError, KeyError, AttributeError, RecursionError):
            pass
        return untuned
