"""Prints the memory in use over many calls of one Engine, no two with the same text.

    python bench/memory.py [CALLS]

CALLS is a million by default, which takes about five minutes.
"""

import gc
import os
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path

import vfr_fast as vfr

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from fresh_problems import KINDS  # noqa: E402

# Calls in every thousand. The slow kinds are the rare ones.
SHARES = {
    "sum": 560, "sum in words": 60, "linear": 50, "nonlinear": 10, "order": 30, "loose order": 3,
    "logic": 15, "grid": 3, "sudoku": 40, "open order": 10, "cycle": 10, "no solution": 10,
    "unknown word": 4, "story": 5, "zero divisor": 40, "huge power": 150,
}  # fmt: skip
ROWS = 10


def resident_megabytes():
    """Of this process, and of its SymPy worker."""
    command = ["ps", "-A", "-o", "pid=,ppid=,rss="]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as lister:
        rows = [tuple(map(int, line.split())) for line in lister.stdout]
    own = sum(size for pid, _, size in rows if pid == os.getpid())
    worker = sum(size for pid, parent, size in rows if parent == os.getpid() and pid != lister.pid)
    return own * 1024 / 1e6, worker * 1024 / 1e6


def main(calls):
    engine = vfr.Engine(reader="rules")
    kinds = cycle([kind for kind in KINDS for _ in range(SHARES[kind])])
    print("    calls  RSS, MB  worker, MB  Python's blocks  CPU, s")
    for n, kind in zip(range(1, calls + 1), kinds, strict=False):
        status, text_of = KINDS[kind]
        result = engine.ask(text_of(n))
        result.to_json()  # The evidence is built only when it is read.
        if result.status != status:
            sys.exit(f"{text_of(n)!r} gave {result}, not {status}")
        if n % max(calls // ROWS, 1) == 0:
            gc.collect()
            own, worker = resident_megabytes()
            blocks, seconds = sys.getallocatedblocks(), time.process_time()
            print(f"{n:9,} {own:8.1f} {worker:11.1f} {blocks:16,} {seconds:7.0f}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
