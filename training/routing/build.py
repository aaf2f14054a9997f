"""Rebuilds the shipped router from the project's own examples, the same every time.

python training/routing/build.py [OUTPUT]
"""

import json
import sys
from pathlib import Path

from vfr_fast.routing.learning import learn
from vfr_fast.routing.router import SHIPPED

from examples import generate

COUNT_PER_CATEGORY = 3000
SEED = 0
# Queries written one by one are more varied than generated ones, so each counts as several.
WRITTEN_REPEATS = 8
HERE = Path(__file__).resolve().parent
PROBLEMS = HERE.parent / "problems"

Examples = list[tuple[str, str]]


def labelled(file: Path) -> Examples:
    records = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    return [(record["text"], record.get("category", "ordering")) for record in records]


def training_examples() -> Examples:
    """Generated and written queries, and the ordering problems that the reader was tuned on."""
    return [
        *generate(COUNT_PER_CATEGORY, SEED),
        *labelled(HERE / "written.jsonl") * WRITTEN_REPEATS,
        *labelled(PROBLEMS / "tuning.jsonl"),
        *labelled(PROBLEMS / "more_tuning.jsonl"),
    ]


def main(output: str | Path = SHIPPED) -> None:
    # Exceptions would make the file many times larger, and help on no other text.
    router = learn(training_examples(), exceptions=False).router
    router.save(output)
    print(", ".join(f"{category}: {len(dfa)} states" for category, dfa in router.dfas.items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
