"""Sudoku boards in the layouts that people paste. The givens are random, so they may clash."""

import math
import random


def board(rng: random.Random) -> str:
    size = rng.choice((4, 4, 4, 9, 9, 9, 9, 9, 9, 9, 16, 25))
    symbols = [str(value) for value in range(1, size + 1)]
    if size == 16 and rng.random() < 0.3:
        symbols = list("123456789ABCDEFG")
    blank = rng.choice("....000_")
    filled = rng.uniform(0.15, 0.65)
    rows = [
        [rng.choice(symbols) if rng.random() < filled else blank for _ in range(size)]
        for _ in range(size)
    ]
    gap = rng.choice(("", "", " ")) if len(symbols[-1]) == 1 else " "
    layout = rng.choice((_line, _line, _rows, _rows, _boxes, _boxes, _csv, _lists))
    return layout(rows, gap, rng)


def _line(rows: list[list[str]], gap: str, rng: random.Random) -> str:
    return rng.choice((gap, gap, gap, gap, " ", " / ")).join(gap.join(row) for row in rows)


def _rows(rows: list[list[str]], gap: str, rng: random.Random) -> str:
    label = rng.choice(("",) * 8 + ("Row {}: ",))
    return "\n".join(label.format(n) + gap.join(row) for n, row in enumerate(rows, 1))


def _boxes(rows: list[list[str]], gap: str, rng: random.Random) -> str:
    side = math.isqrt(len(rows))
    starts = range(0, len(rows), side)
    lines = [f"{gap}|{gap}".join(gap.join(row[s : s + side]) for s in starts) for row in rows]
    framed = rng.random() < 0.4
    if framed:
        lines = [f"|{gap}{line}{gap}|" for line in lines]
    joint = rng.choice("++-")
    rule = "".join(joint if character == "|" else "-" for character in lines[0])
    between = rng.choice((f"\n{rule}\n", f"\n{rule}\n", "\n", "\n\n"))
    text = between.join("\n".join(lines[s : s + side]) for s in starts)
    return f"{rule}\n{text}\n{rule}" if framed else text


def _csv(rows: list[list[str]], gap: str, rng: random.Random) -> str:
    comma = rng.choice((",", ",", ", ", ";", "\t"))
    text = "\n".join(comma.join(row) for row in rows)
    return text.replace("_", "")


def _lists(rows: list[list[str]], gap: str, rng: random.Random) -> str:
    inner = rng.choice((",\n", ", ")).join(f"[{f',{gap}'.join(row)}]" for row in rows)
    return f"[{inner}]".replace(".", "0")
