"""Rebuilds the shipped router from the project's own examples, the same every time.

python training/routing/build.py [OUTPUT]
"""

import json
import sys
from pathlib import Path

from examples import generate
from vfr_fast.routing.learning import learn
from vfr_fast.routing.router import SHIPPED

COUNT_PER_CATEGORY = 3000
SEED = 0
PROBLEMS = Path(__file__).parents[1] / "problems"


def training_examples() -> list[tuple[str, str]]:
    """Generated queries, and the ordering problems that the reader was tuned on."""
    files = (PROBLEMS / "tuning.jsonl", PROBLEMS / "more_tuning.jsonl")
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    written = [(json.loads(line)["text"], "ordering") for line in lines]
    return generate(COUNT_PER_CATEGORY, SEED) + written


def main(output: str | Path = SHIPPED) -> None:
    # Exceptions would make the file many times larger, and help on no other text.
    router = learn(training_examples(), exceptions=False).router
    router.save(output)
    print(", ".join(f"{category}: {len(dfa)} states" for category, dfa in router.dfas.items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
