"""Undoes the layout that a spreadsheet or a word processor gives a problem. Lines end in LF."""

import re
from collections.abc import Iterator

from vfr_fast.inputs.characters import Edit
from vfr_fast.inputs.titles import title_end

_UNDERLINE = re.compile(r"\n(={3,}+|-{3,}+)[ \t]*+\n")
# Word's bullets are private characters of the Symbol and Wingdings fonts, or the letter o.
_FONT_BULLET = re.compile(
    r"^[ \t]*+([\uf076\uf0a7\uf0b7\uf0d8\uf0fc]|o(?=\t\w[^\t\n]*+$))", re.MULTILINE
)
_NAMED_O = re.compile(r"\bo\b(?![\t'’])")

_ROW = r'("(?:[^"]|"")*+"|[^"{0}\n]*+)({0}*+)(?:\n|\Z)'
_ROWS = {separator: re.compile(_ROW.format(separator)) for separator in ",;"}
_SURELY_EXPORTED = re.compile(r'(?:[,;.?"][,;]|[.?]")$|""', re.MULTILINE)
_SUDOKU_CELL = re.compile(r'"?(?:\d\d?(?:\.0)?|.)?"?')

_INNER_STOP = re.compile(r"(?<=[a-z]{4}[.?!]) ++(?=[A-Z])")
_BREAK = re.compile(rf"(?<![ \t])[ \t]*+\n[ \t]*+|\n|{_INNER_STOP.pattern}")
_BROKEN_SENTENCE = re.compile(r"\n(?<=[\w, ]\n)[ \t]*+[a-z]")
_LOOSE_BREAK = re.compile(r"(?<=[^\n]{25}[\w,)=+*/^-])\n(?![A-Z(\s]|\d\d?[.)]\s++\S)")
_MARKER = re.compile(r"[^\w\s$(\"“'‘]|[(\[]?(?:\d{1,3}|[A-Za-z]|[ivx]{2,4})[.):\]](?:\s|\Z)")
_LARGE_NUMBER = re.compile(r"(?:[2-9]\d|\d{3})\. ")
_OPTION = re.compile(r"[(\[]?[A-Za-z][.):\]]\s")
_LABELLED = re.compile(r"[^\s:]++(?: [^\s:]++)? ?:")
_DANGLING = re.compile(r"\b(?:if|unless|when|whenever|either|or)[:,* ]*+\Z", re.IGNORECASE)
_GOVERNING = re.compile(r"\b(?:if|unless|when|whenever|either|(?:true|false|case) that)\b", re.I)
_JOINING = re.compile(r"\W*+(?:and|or|but|then)\b", re.IGNORECASE)
_WRAPPED_WIDTHS = range(30, 160)
# Lines set in a proportional font hold unequal numbers of characters.
_FULL = 0.8


def mark_edits(text: str) -> Iterator[Edit]:
    if (end := title_end(text)) and (underline := _UNDERLINE.match(text, end)):
        yield *underline.span(1), ""
    if not text.isascii() or "o\t" in text:
        o_is_a_name = _NAMED_O.search(text)
        for bullet in _FONT_BULLET.finditer(text):
            if not (bullet[1] == "o" and o_is_a_name):
                yield *bullet.span(1), "•"


def column_edits(text: str) -> Iterator[Edit]:
    """The quotes and empty cells of a CSV file that has text in its first column alone."""
    last = text.rstrip()[-1:]
    if last not in _ROWS and '"' not in text:
        return
    rows = _rows(text, last if last in _ROWS else ",")
    if len({row[2] for row in rows}) != 1 or not _SURELY_EXPORTED.search(text):
        return
    if len(rows) > 1 and all(_SUDOKU_CELL.fullmatch(row[1]) for row in rows):
        return
    for row in rows:
        start, end = row.span(1)
        if row[1].startswith('"'):
            yield start, start + 1, ""
            for pair in re.finditer('""', row[1][1:-1]):
                yield start + pair.end(), start + pair.end() + 1, ""
            end -= 1
        yield end, row.end(2), ""


def _rows(text: str, separator: str) -> list[re.Match[str]]:
    """Those that are not blank; none if any has a second cell, or quotes that CSV would omit."""
    rows, at = [], 0
    while at < len(text):
        if not (row := _ROWS[separator].match(text, at)):
            return []
        if (
            row[1].startswith('"')
            and not row[2]
            and {separator, '"', "\n"}.isdisjoint(row[1][1:-1])
        ):
            return []
        if row[0].strip():
            rows.append(row)
        at = row.end()
    return rows


def wrap_edits(text: str) -> Iterator[Edit]:
    """Moves each line break of wrapped prose to the end of its sentence.

    So every sentence is on one line, and evidence still gives the line on which it starts.
    """
    wrapped = _wrapped_lines(text)
    if not wrapped:
        return
    line = owed = 0
    for gap in _BREAK.finditer(text):
        ends_line = "\n" in gap[0]
        if ends_line and line in wrapped:
            owed += 1
            yield *gap.span(), "" if text[gap.start() - 1] == "-" else " "
        elif owed:
            yield *gap.span(), "\n" * owed + (gap[0] if ends_line else "")
            owed = 0
        line += ends_line


def may_be_broken(text: str, start: int, end: int) -> bool:
    """Whether a sentence begins or ends at a line break that may only be the margin's."""
    places = (max(start - 1, 0), end)
    return any(_LOOSE_BREAK.match(text, at) for at in places)


def may_be_one_sentence(line: str, following: str) -> bool:
    """Whether an "if" or "either" in a line that has no full stop may reach into the next."""
    if _DANGLING.search(line, max(len(line) - 20, 0)):
        return True
    return bool((line.endswith(",") or _JOINING.match(following)) and _GOVERNING.search(line))


def _wrapped_lines(text: str) -> set[int]:
    """The indices of the lines that run on. Equations, a line each, are never joined."""
    if "=" in text or len(_BROKEN_SENTENCE.findall(text)) < 2 or not _INNER_STOP.search(text):
        return set()
    lines = [line.rstrip() for line in text.split("\n")]
    width = max(map(len, lines))
    if width not in _WRAPPED_WIDTHS:
        return set()
    wrapped = set()
    for at, (line, following) in enumerate(zip(lines, map(str.lstrip, lines[1:]), strict=False)):
        is_full = len(line) + len(following.partition(" ")[0]) >= _FULL * width
        if line and following and is_full and _runs_on(line.lstrip(), following):
            wrapped.add(at)
    return wrapped if sum(lines[at + 1].lstrip()[0].islower() for at in wrapped) > 1 else set()


def _runs_on(line: str, following: str) -> bool:
    if line[-1] == "-" and line[-3:-1].isalpha() and following[:2].isalpha():
        return True  # A word or a name is broken at its hyphen.
    if line.rstrip("\"”'’)*").endswith((".", "?", "!", ":", "-", "|")):
        return False
    if _MARKER.match(following):
        # "88. " may be the end of "Route 88", unless a list is under way.
        return bool(_LARGE_NUMBER.match(following)) and not _MARKER.match(line)
    if following[0].islower():
        return not (_LABELLED.match(line) and _LABELLED.match(following))
    is_prose = any(mark in following for mark in ".,?")
    return is_prose and not _OPTION.match(line) and not _LABELLED.match(following)
