"""Sudoku boards drawn for a person."""

from collections.abc import Iterator, Sequence
from typing import Any


def drawn(rows: Sequence[Sequence[int]], box: Sequence[int]) -> Iterator[str]:
    """In ASCII, and in a form that `vfr ask` reads back."""
    height, width = box
    digits = len(str(len(rows)))
    rule = "+" + ("-" * ((digits + 1) * width + 1) + "+") * height
    for number, row in enumerate(rows):
        if number % height == 0:
            yield rule
        cells = [str(digit or ".").rjust(digits) for digit in row]
        boxes = (" ".join(cells[at : at + width]) for at in range(0, len(row), width))
        yield f"| {' | '.join(boxes)} |"
    yield rule


def board_sections(evidence: dict[str, Any]) -> Iterator[str]:
    """The solutions, or the givens that contradict each other."""
    if "board" not in evidence:
        return
    board = evidence["board"]
    solutions = board.get("solutions", ())
    titles = ["Solution"] if len(solutions) == 1 else ["One solution", "Another"]
    grids = dict(zip(titles, solutions, strict=False))
    if clashes := board.get("clashes"):
        yield from ("", "Givens that clash:", *(f"  {clash}" for clash in clashes))
    elif not solutions:
        blamed = {tuple(item["cell"]) for item in evidence["conflict"]}
        grids["These givens alone leave no solution"] = [
            [digit if (r, c) in blamed else 0 for c, digit in enumerate(row, 1)]
            for r, row in enumerate(board["givens"], 1)
        ]
    for title, rows in grids.items():
        yield from ("", f"{title}:", *(f"  {line}" for line in drawn(rows, board["box"])))
