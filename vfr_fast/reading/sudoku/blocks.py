"""Finds the stretches of a text that are not prose, and so may be boards."""

import re
from collections.abc import Iterator

from vfr_fast.program.terms import Span

HEAVY_BAR = "‖"

_LOOKALIKES = {
    " ": "\ufeff\u00a0\u2007\u2009\u200b\u202f\u3000`",
    "+": "".join(map(chr, range(0x2500, 0x2580))),
    "|": "│┆┊╎¦",
    HEAVY_BAR: "║┃",
    "-": "─━═┄┈\u2013\u2014\u2212",
    ".": "·•∙⋅□☐",
    "'": "\u2018\u2019",
    '"': "“”",
}
_PLAIN = {ord(odd): plain for plain, odds in _LOOKALIKES.items() for odd in odds}
_PLAIN |= {0xFF10 + digit: str(digit) for digit in range(10)}

ROW_LABEL = re.compile(r"[ \t]*(?:(?:row|r) ?(\d\d?)[ \t]*[:=)]|row ?(\d\d?) |(\d\d?)[:)])", re.I)
_LINE = re.compile(r"[^\r\n]+")
_RULE = re.compile(rf"[-=+~:*|{HEAVY_BAR}\s]*")
# A run of x is judged once, at its start.
_NOT_BLANKS = r"(?!(?<=x)x|x++(?![a-z]))"
_PROSE = re.compile(
    r"\b(?:r\d\d?c|column )\d\d?\?(?=\s)|"
    r"(?<!\S)(\d\d?)x\1(?![^\s:])"
    rf"|{_NOT_BLANKS}(?:[a-z]{{2,}}|[a-wyz](?=[.:]\s+[a-z]))[.!?]?(?=\s|$)"
    rf"|{_NOT_BLANKS}[a-z]{{2,}}|[^-\sa-z0-9._*?…,;/|{HEAVY_BAR}'\"\[\]{{}}]",
    re.I,
)
_MARK = re.compile(r"[-0-9._*?xX]")
_GROUP = re.compile(r"[-\w.*?]+", re.ASCII)
_LETTERED = re.compile(rf"[-0-9A-Y._*?\s|{HEAVY_BAR}]+|[-0-9a-y._*?\s|{HEAVY_BAR}]+")
_EMPTY_CELL = re.compile(r"\b(?:None|null)\b")
_FEWEST_CELLS = 16


def plain(text: str) -> str:
    """The text with one spelling for each kind of mark, and every offset unchanged."""
    return _EMPTY_CELL.sub(lambda word: "_".ljust(len(word[0])), text.translate(_PLAIN))


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line) is not None


def find_blocks(text: str) -> list[Span]:
    """The runs of lines that hold only cells and rules, and long runs of cells within prose."""
    blocks: list[Span] = []
    for start, end in _pieces(text):
        if blocks and not text[blocks[-1].end : start].strip():
            start = blocks.pop().start
        blocks.append(Span(start, end))
    return [block for block in blocks if not is_rule(text[block.start : block.end])]


def count_marks(block: str) -> int:
    """Roughly how many cells a block has."""
    lines = (line for line in block.splitlines() if not is_rule(line))
    return sum(len(group) for line in lines for group in _GROUP.findall(line))


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    for line in _LINE.finditer(text):
        label = ROW_LABEL.match(text, *line.span())
        start, end = label.end() if label else line.start(), line.end()
        words = [word.span() for word in _PROSE.finditer(text, start, end)]
        if not words or is_rule(line[0]) or _is_lettered(text[start:end]):
            if line[0].strip(" "):
                yield line.span()
            continue
        starts, ends = [start, *(word[1] for word in words)], [*(word[0] for word in words), end]
        for first, last in zip(starts, ends, strict=True):
            gap = text[first:last]
            if len(_MARK.findall(gap)) >= _FEWEST_CELLS or "[" in gap or "]" in gap:
                yield last - len(gap.lstrip(" ,;")), first + len(gap.rstrip(" ,;"))


def _is_lettered(line: str) -> bool:
    """Whether letters that run together are the cells of a large board, and not words."""
    groups = _GROUP.findall(line)
    cells = "".join(groups)
    if not _LETTERED.fullmatch(line) or len({*map(len, groups)}) != 1:
        return False
    return len(cells) >= (_FEWEST_CELLS if cells.isalpha() else 10)
