"""Lists for a person, cut short when they are long."""

from collections.abc import Iterator, Sequence

MOST_NAMES = 12
_MOST_ITEMS = 50


def section(title: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield from ("", f"{title}:")
        yield from (f"  {item}" for item in items[:_MOST_ITEMS])
    if len(items) > _MOST_ITEMS:
        yield f"  ... and {len(items) - _MOST_ITEMS:,} more; --json lists them all"


def first_few(items: Sequence[str]) -> str:
    rest = len(items) - MOST_NAMES
    return ", ".join(items[:MOST_NAMES]) + (f" and {rest:,} more" if rest > 0 else "")
