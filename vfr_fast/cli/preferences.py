"""A penalty as lines for a person."""

from collections.abc import Iterator
from typing import Any


def penalty_line(evidence: dict[str, Any]) -> Iterator[str]:
    if "penalty" in evidence:
        penalty, bound = evidence["penalty"], evidence.get("lower_bound")
        gap = "" if bound in (None, penalty) else f" (the least possible is {bound:,} or more)"
        yield f"Penalty: {penalty:,}{gap}"


def broken_preferences(evidence: dict[str, Any]) -> list[str]:
    """The heaviest come first."""
    items = sorted(evidence.get("broken_preferences", ()), key=lambda item: -item["weight"])
    return [f"{item['statement']}, weight {item['weight']:,}" for item in items]
