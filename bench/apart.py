"""Runs a command in a process of its own, for its CPU time and peak memory.

On Linux a child's peak starts at its parent's, so this file, run as a script, stands between.
"""

import json
import resource
import signal
import subprocess
import sys
from typing import NamedTuple


class Finished(NamedTuple):
    output: str | None  # None if the cap stopped it
    seconds: float
    megabytes: float


def run(command, cap=120):
    """`cap` is in whole seconds of CPU time."""
    launcher = [sys.executable, "-S", __file__, str(cap), *map(str, command)]
    return Finished(*json.loads(subprocess.check_output(launcher)))


def ours(script):
    """Runs Python with `vfr` and `workloads` imported. The peak includes the interpreter."""
    imports = "import vfr_fast as vfr; from vfr_fast import workloads"
    return run([sys.executable, "-c", f"{imports}\n{script}"])


def _launch(cap, *command):
    resource.setrlimit(resource.RLIMIT_CPU, (int(cap), int(cap) + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    process = subprocess.run(command, capture_output=True, text=True)
    if process.returncode not in (0, -signal.SIGXCPU):
        sys.exit(f"{command[0]} ended with {process.returncode}: {process.stderr}")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    output = None if process.returncode else process.stdout
    print(json.dumps([output, usage.ru_utime + usage.ru_stime, peak / 1e6]))


if __name__ == "__main__":
    _launch(*sys.argv[1:])
