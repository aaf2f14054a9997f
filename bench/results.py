"""The latest measurement of each benchmark. They are kept so that one can be redone alone."""

import json
import math
import os
import platform
import re
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import NamedTuple

from vfr_fast._core import order

STORE = Path(__file__).with_name("results.json")
VERSION = 1

_PEER_PACKAGES = ("ortools", "clingo", "python-sat", "networkx", "numba", "numpy", "sympy")


def figure(value):
    """Three significant digits, with no exponent."""
    return f"{float(f'{value:.3g}'):,.12f}".rstrip("0").rstrip(".")


class Ratio(NamedTuple):
    """A peer's time over ours. Either may be a lower bound."""

    value: float
    ours_capped: bool
    peer_capped: bool

    def at_least(self, least):
        return self.value >= least and not self.ours_capped

    def __str__(self):
        if self.ours_capped and self.peer_capped:
            return "unknown"
        return f"{'≥ ' * self.peer_capped}{'≤ ' * self.ours_capped}{figure(self.value)}x"


@dataclass
class Series:
    """One solver's seconds on each instance, and whether it was stopped there."""

    name: str
    ours: bool
    builds: list[float]
    solves: list[float]
    capped: list[bool]
    megabytes: float | None = None

    @property
    def totals(self):
        return (
            list(map(sum, zip(self.builds, self.solves, strict=True)))
            if self.builds
            else self.solves
        )

    @property
    def typical(self):
        return median(self.totals)

    @property
    def is_lower_bound(self):
        """Whether the median could have been higher with no cap."""
        pairs = zip(self.totals, self.capped, strict=True)
        return median(math.inf if capped else total for total, capped in pairs) > self.typical

    def lead_over(self, other):
        return Ratio(other.typical / self.typical, self.is_lower_bound, other.is_lower_bound)


@dataclass
class Target:
    goal: str
    measured: str
    met: bool


@dataclass
class Row:
    workload: str
    entities: int
    each: str
    series: list[Series]
    targets: list[Target]
    setup: str

    @property
    def title(self):
        return f"{self.workload}, n={self.entities:,}"


def setup():
    """The machine and the versions, in a sentence."""
    cpuinfo = Path("/proc/cpuinfo")
    models = re.findall(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else []
    peers = ", ".join(f"{package} {version(package)}" for package in _PEER_PACKAGES)
    return (
        f"{models[0] if models else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}, Python {platform.python_version()}; "
        f"{order.kernels()[0]} kernels; {peers}"
    )


def load():
    return [
        Row(**row | {"series": [Series(**each) for each in row["series"]],
                     "targets": [Target(**each) for each in row["targets"]]})
        for row in _stored().values()
    ]  # fmt: skip


def keep(key, row):
    rows = _stored() | {key: asdict(row)}
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(rows[name])}" for name in sorted(rows))
    replace(STORE, f'{{"version": {VERSION}, "rows": {{\n{lines}\n}}}}\n')


def replace(path, text):
    """Writes the whole file or none of it."""
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(text, "utf-8")
    draft.replace(path)


def _stored():
    return json.loads(STORE.read_text("utf-8"))["rows"] if STORE.exists() else {}
