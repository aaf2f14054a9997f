"""Printing many orders, one a line."""

import json
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vfr_fast._core.enumerating import concatenate
from vfr_fast.cli.output import printable
from vfr_fast.program import Program

_BYTES_A_WRITE = 1 << 18


def print_orders(program: Program, blocks: Iterable[NDArray[Any]], as_json: bool) -> bool:
    """Prints each block as it comes, in the direction asked. Returns whether there was an order."""
    names = program.labels or map(program.name, range(program.size))
    if as_json:
        spelled, separator, opening, closing = map(json.dumps, names), ", ", "[", "]\n"
    else:
        spelled, separator, opening, closing = map(_shown, names), " > ", "", "\n"
    words = list(spelled)
    inner = [word + separator for word in words]
    if program.groups:
        # A row of the grid stands where an entity would. Its group says where in it a word is.
        start, bar, end = ("[", ", ", "]") if as_json else ("", " | ", "")
        width = program.width
        words[:width] = [start + word for word in words[:width]]
        words[-width:] = [word + end for word in words[-width:]]
        inner = [word + bar for word in words[:-width]] + [w + separator for w in words[-width:]]
    # Piece i is entity i with a separator, and piece size + i is the same at the end of a line.
    pieces = [piece.encode() for piece in (*inner, *(word + closing for word in words))]
    pieces.append(opening.encode())
    text, starts = b"".join(pieces), np.cumsum([0, *map(len, pieces)], dtype=np.int64)
    rows_a_write = max(1, _BYTES_A_WRITE // int(starts[program.size]))
    question = program.question
    step = -1 if question and question.kind == "order" and question.reverse else 1
    cells = np.arange(program.size).reshape(-1, program.width).T[::step].ravel()
    in_turn = cells if program.groups else slice(None, None, step)

    printed = False
    for block in blocks:
        for first in range(0, len(block), rows_a_write):
            rows = block[first : first + rows_a_write, in_turn]
            chosen = np.empty((len(rows), program.size + 1), np.int32)
            chosen[:, 0], chosen[:, 1:] = len(pieces) - 1, rows
            chosen[:, -1] += program.size
            sys.stdout.write(concatenate(text, starts, chosen.ravel()).decode())
            printed = True
        sys.stdout.flush()
    return printed


def _shown(name: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return printable(name).encode(encoding, "backslashreplace").decode(encoding)
