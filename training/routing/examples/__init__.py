"""Labelled queries to learn a router from. They look like problems, but need not be solvable."""

import random

from .boards import board
from .grammar import Grammar

CATEGORIES = ("sudoku", "grid", "ordering", "logic", "algebra", "arithmetic", "word")


def generate(count_per_category: int, seed: int) -> list[tuple[str, str]]:
    """Shuffled (text, category) pairs, the same for the same arguments. Short texts may repeat."""
    examples = []
    for category in CATEGORIES:
        # A stream for each category, so that editing one's phrases leaves the others unchanged.
        rng = random.Random(f"{seed} {category}")
        grammar = Grammar(category, rng)
        for _ in range(count_per_category):
            text = _as_typed(grammar.query(), rng)
            if category == "sudoku":
                text = text.replace("%board%", board(rng))
            examples.append((text, category))
    random.Random(seed).shuffle(examples)
    return examples


def _as_typed(text: str, rng: random.Random) -> str:
    if rng.random() < 0.1:
        text = text.lower()
    if rng.random() < 0.1:
        text = text.rstrip(".?")
    return text
