"""Redraws the marked parts of docs/performance.md, and its plot, from the stored results."""

import re
from collections import defaultdict
from pathlib import Path

import plot
import ratios
import results

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"

_ORDER = (
    "small", "large", "mix", "dis", "near-miss", "or and between", "enumerate", "count",
    "routing", "algebra", "chaining", "zebra", "sudoku", "preferences",
)  # fmt: skip


def redraw():
    rows = sorted(results.load(), key=_place)
    parts = {
        "targets": markdown(ratios.targets(rows)),
        "losses": markdown(ratios.losses(rows)),
        "times": markdown(ratios.times(rows)),
        "setup": _setups(rows),
        "plot": "![Time against entities, with the peers](performance.svg)",
    }
    results.replace(PAGE.with_suffix(".svg"), plot.svg(rows))
    results.replace(PAGE, filled(PAGE.read_text("utf-8"), parts))


def filled(text, parts):
    for name, part in parts.items():
        marked = re.search(rf"<!-- {name} -->\n(.*?)<!-- /{name} -->", text, re.S)
        if marked is None:
            raise ValueError(f"{PAGE.name} has lost its markers for {name}")
        text = f"{text[: marked.start(1)]}\n{part}\n\n{text[marked.end(1) :]}"
    return text


def markdown(table):
    heading, *rows = table
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    rule = ["-" * width for width in widths]
    return "\n".join(
        f"| {' | '.join(map(str.ljust, row, widths))} |" for row in (heading, rule, *rows)
    )


def _place(row):
    return _ORDER.index(row.workload.partition(",")[0]), row.workload, row.entities


def _setups(rows):
    titles = defaultdict(list)
    for row in rows:
        titles[row.setup].append(row.title)
    if len(titles) == 1:
        return f"Measured on {rows[0].setup}."
    return "\n\n".join(f"Measured on {setup}: {'; '.join(of)}." for setup, of in titles.items())


if __name__ == "__main__":
    redraw()
