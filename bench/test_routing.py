"""The workload "routing": choose the category of a query, singly and in a batch."""

import sys
from pathlib import Path

from peers import regex_router

from vfr_fast.routing import CATEGORIES, Router

sys.path.append(str(Path(__file__).parents[1] / "training"))
from routing.examples import generate

ROUNDS = 10
SHORT = 100  # characters
# Not the seed of the examples that the shipped router was learned from.
SEED = 977


def accuracy(found, examples):
    return sum(a == b for a, (_, b) in zip(found, examples, strict=True)) / len(examples)


def test_routing_singly(race):
    examples = generate(race.size(3_000, 100), SEED)
    examples.insert(0, ("A warm-up.", "word"))
    texts, count = [text for text, _ in examples], len(examples) - 1
    mean = sum(map(len, texts[1:])) / count
    race.describe("routing", count, f"{len(CATEGORIES)} categories; {mean:.0f} characters a query")
    ours = race.ours("route", Router.shipped().route, texts, together=count // ROUNDS)
    theirs = race.peer("regexes", None, regex_router.route, texts, together=count // ROUNDS)
    assert accuracy(ours, examples[1:]) > accuracy(theirs, examples[1:]) > 0.8
    race.target_ratio(10, "route", "regexes")


def test_routing_in_a_batch(race):
    texts = [text for text, _ in generate(race.size(10_000, 100), SEED) if len(text) <= SHORT]
    size = len(texts) // (ROUNDS + 1)
    batches = [texts[start : start + size] for start in range(0, size * (ROUNDS + 1), size)]
    race.describe("routing, batch", size, f"each query, of up to {SHORT} characters")
    router = Router.shipped()
    found = race.ours("route_many", router.route_many, batches, per=size)
    assert found == [list(map(router.route, batch)) for batch in batches[1:]]
    race.peer(
        "regexes", None, lambda batch: list(map(regex_router.route, batch)), batches, per=size
    )
    rate = 1 / race.series["route_many"].typical
    race.target("route_many: 1 million queries a second", f"{rate / 1e6:.2f} million", rate > 1e6)
