"""Prints, as a Markdown table, how often each router's first choice is the labelled category.

python training/routing/measure.py [ROUTER ...] [--data FOLDER] [--model REF --answers FILE]

A ROUTER is shipped, features, model, rpni, regex or paper (L* on the paper's alphabet). All but
shipped and regex are learned afresh, from the shipped router's examples.
"""

import argparse
import json
import runpy
import shelve
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from vfr_fast.models import Message, Reply, load_model
from vfr_fast.routing import Alphabet, Router
from vfr_fast.routing.learning import DEFAULT_BUDGET, learn, standard_alphabet

from build import HERE, SEED, Examples, labelled, training_examples
from examples import generate

ROOT = HERE.parents[1]
FRESH_PER_CATEGORY = 1000
PAPER_CLASSES = 12
PAPER_CUT = 15
FIGURES = (
    *("States", "Membership queries", "Equivalence queries"),
    *("Queries to the model", "Answered as the classifier did"),
)


class RememberingModel:
    """Keeps a model's replies on disk, so that a run that was cut short resumes."""

    def __init__(self, ref: str, file: str) -> None:
        self.name = ref
        self._file = file
        self._model = load_model(ref)

    def complete(self, messages: Sequence[Message], **settings: Any) -> Reply:
        key = json.dumps([self.name, messages])
        with shelve.open(self._file) as replies:
            if key not in replies:
                replies[key] = self._model.complete(messages, **settings)
            return replies[key]


def paper_alphabet() -> Alphabet:
    """Our first twelve classes, as the paper keeps them. Any other word is narrative."""
    classes = [
        each._replace(keep="collapse" if each.name == "narrative" else "all")
        for each in standard_alphabet().classes[:PAPER_CLASSES]
    ]
    return Alphabet(classes, PAPER_CUT)


def router_of(name: str, arguments: argparse.Namespace) -> tuple[Callable[[str], str], list[int]]:
    """A function that routes, and the first few of FIGURES."""
    if name == "regex":
        return runpy.run_path(str(ROOT / "bench/peers/regex_router.py"))["route"], []
    if name == "shipped":
        router, queries = Router.shipped(), []
    else:
        learned = learn(
            training_examples(),
            method="rpni" if name == "rpni" else "lstar",
            model=RememberingModel(arguments.model, arguments.answers) if name == "model" else None,
            budget=arguments.budget,
            alphabet=paper_alphabet() if name == "paper" else None,
            exceptions=False,
        )
        router, *queries = learned
    return router.route, [sum(map(len, router.dfas.values())), *queries]


def test_sets(data: Path) -> Iterator[tuple[str, Examples]]:
    seen = set(training_examples())
    fresh = generate(FRESH_PER_CATEGORY, SEED + 1)
    yield "generated", [example for example in fresh if example not in seen]
    for file in (HERE / "held_out.jsonl", *sorted(data.glob("*.jsonl"))):
        yield file.stem, labelled(file)
    boards = [line for file in data.glob("sudoku/*") for line in file.read_text().splitlines()]
    if boards:
        yield "sudoku", [(line.partition("\t")[0], "sudoku") for line in boards]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("routers", nargs="*", default=["shipped"])
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data")
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--budget", type=int, default=DEFAULT_BUDGET)
    parser.add_argument("--answers", help="where the model's replies are kept")
    arguments = parser.parse_args()
    if unknown := set(arguments.routers) - {
        "shipped",
        "features",
        "model",
        "rpni",
        "regex",
        "paper",
    }:
        parser.error(f"unknown router {min(unknown)}")
    if "model" in arguments.routers and not arguments.answers:
        parser.error("model needs --answers")
    routers = [router_of(name, arguments) for name in arguments.routers]
    rows = [["", "Texts", *arguments.routers], ["---", *["---:"] * (len(routers) + 1)]]
    for n, title in enumerate(FIGURES):
        rows.append([title, "", *(f"{f[n]:,}" if f[n:] and f[n] else "" for _, f in routers)])
    for title, examples in test_sets(arguments.data):
        right = [sum(route(text) == label for text, label in examples) for route, _ in routers]
        shares = (f"{count / len(examples):.1%}" for count in right)
        rows.append([f"`{title}`", f"{len(examples):,}", *shares])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
