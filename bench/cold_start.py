"""Times a first `vfr ask` on each kind of problem, against importing NumPy and pydantic.

python bench/cold_start.py [ROUNDS]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

BASELINE = "import numpy; from pydantic import BaseModel"
PROBLEMS = {
    "ordering": (Path(__file__).parents[1] / "examples" / "race.txt").read_text("utf-8"),
    "grid": "There are 2 houses. Names: Ana, Bo. Pets: cat, dog. Ana lives in the first house. "
    "Bo has the dog. Who has the cat?",
    "sudoku": "1.3.\n.4.2\n2.4.\n.3.1",
    "logic": "Bob is red. All red things are big. Is Bob big?",
    "arithmetic": "What is 12 times 7?",
    "linear equation": "Solve 2x + 3 = 7",
    "quadratic": "Solve x^2 = x + 1",
    "equation for SymPy": "Solve sqrt(x + 2) = x",
    "unread by every reader": "Tom has 3 apples and buys 4 more. How many apples does he have?",
}


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # of the largest process


def cost_of(arguments: list[str], cache: str) -> Cost:
    environment = {**os.environ, "VFR_CACHE": cache, "PYTHONDONTWRITEBYTECODE": ""}
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.DEVNULL, env=environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == (arguments[-1] == PROBLEMS["unread by every reader"]), arguments
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)


def main(rounds: int = 15) -> None:
    commands = {"baseline": ["-c", BASELINE]}
    commands |= {kind: ["-m", "vfr_fast", "ask", text] for kind, text in PROBLEMS.items()}
    with tempfile.TemporaryDirectory() as no_models:
        runs = [[cost_of(each, no_models) for each in commands.values()] for _ in range(rounds + 1)]
    # The first round only fills the caches of files and bytecode.
    costs = [Cost(*map(median, zip(*each, strict=True))) for each in zip(*runs[1:], strict=True)]
    print(f"{'':<24}{'ms':>6}{'CPU ms':>8}{'ratio':>7}{'MB':>5}")
    for kind, cost in zip(commands, costs, strict=True):
        print(
            f"{kind:<24}{cost.seconds * 1e3:>6.0f}{cost.cpu_seconds * 1e3:>8.0f}"
            f"{cost.seconds / costs[0].seconds:>7.2f}{cost.megabytes:>5.0f}"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
