"""Puts a board and the sentences round it together into a reading."""

import re
from collections.abc import Iterator
from contextlib import suppress

from vfr_fast.errors import InvalidError
from vfr_fast.limits import in_time
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.program.sudoku import Box, Sudoku, usual_box
from vfr_fast.program.terms import Span
from vfr_fast.reading.sudoku.blocks import count_marks, find_blocks, plain
from vfr_fast.reading.sudoku.framing import NAME, Framing, frame
from vfr_fast.reading.sudoku.layouts import Layout, lay_out
from vfr_fast.reading.sudoku.symbols import digits_of

_SENTENCE = re.compile(r"\S(?:[^\r\n]*?(?:(?<=[a-z]{3})[.!?]+|(?<=\w)\?)(?= +[A-Z])|[^\r\n]*\S)?")
_RUN_OF_BLANKS = re.compile(r"([._])[ ,;|\t]?\1")
_RUN_OF_ANY_BLANKS = re.compile(r"([-0*?xX,;\t])(?:[ ,;|\t]{0,2}\1){2}")
_NUMBER = re.compile(r"-?[1-9]\d*(?:\.\d*)?|-?0?\.\d+")
_SMALL_LINE = re.compile(r"[1-4._]{16}|[1-6._]{36}")
_MOST_MARKS = 5_000


def read(text: str) -> Reading | None:
    source, text = text, plain(text)
    blocks = find_blocks(text)
    if not blocks:
        return None
    span = max(blocks, key=lambda block: count_marks(text[block.start : block.end]))
    block, named = text[span.start : span.end], NAME.search(text) is not None
    if not 8 <= count_marks(block) <= _MOST_MARKS and not (named and block.count("\n") >= 3):
        return None
    sure = named or _looks_like_a_board(block)
    try:
        layout = _layout(text, span)
        digits, assumptions = digits_of(layout.rows)
        _check_range(digits, len(layout.rows))
    except InvalidError:
        if sure:
            raise
        return None

    side = len(layout.rows)
    before, after = [*_sentences(text, 0, span.start)], [*_sentences(text, span.end, len(text))]
    framings = {each: frame(text[each.start : each.end], side) for each in in_time(before + after)}
    stated = {framing.box for framing in framings.values() if framing.box}
    sudoku = Sudoku(_box(layout, stated), bytes(digits))
    has_gaps = any(framing.objection or framing.doubtful for framing in framings.values())
    if not sure and not _passes_for_a_board(sudoku, layout.flat, has_gaps):
        return None

    form = f"a {side}x{side} Sudoku with {side * side - digits.count(0)} givens"
    sentences = [Sentence(span, "clue", forms=(form,))]
    questions = {framing.question for framing in framings.values()} - {None}
    sentences += [_account(*each, sudoku, len(questions)) for each in framings.items()]
    doubts = tuple(
        f"taken for a title or small talk: {source[each.start : each.end]}"
        for each, framing in framings.items()
        if framing.doubtful
    )
    assumptions += ("boxes of {} rows by {} columns".format(*sudoku.box),)
    if layout.labelled:
        assumptions += ("a first row or column that counts up holds labels",)
    sentences.sort(key=lambda sentence: sentence.span)
    return Reading(
        source,
        None,
        tuple(sentences),
        doubts=doubts,
        category="sudoku",
        problem=sudoku,
        assumptions=assumptions,
        board_question=next(iter(questions), None),
    )


def _account(span: Span, framing: Framing, sudoku: Sudoku, questions: int) -> Sentence:
    if framing.objection:
        return Sentence(span, "unread", note=framing.objection)
    if framing.question is None:
        return Sentence(span, "framing", note="it adds nothing to the rules of Sudoku")
    if questions > 1:
        return Sentence(span, "unread", note="ask one question at a time")
    if framing.question == "unique":
        return Sentence(span, "question", forms=("whether there is just one solution",))
    return Sentence(span, "question", forms=(f"the digit of {sudoku.name(framing.question)}",))


def _layout(text: str, span: Span) -> Layout:
    block = text[span.start : span.end]
    try:
        return lay_out(block)
    except InvalidError:
        # A board within a sentence may be followed by that sentence's stop.
        if block[-1] in ".?" and text[: span.start].rstrip(" ")[-1:] not in "\r\n":
            with suppress(InvalidError):
                return lay_out(block[:-1])
        raise


def _check_range(digits: list[int], side: int) -> None:
    for at, digit in enumerate(digits):
        if digit > side:
            message = f"r{at // side + 1}c{at % side + 1} holds {digit}"
            raise InvalidError(message, suggestion=f"a {side}x{side} board holds 1 to {side}")


def _looks_like_a_board(block: str) -> bool:
    """Whether a block is surely meant as a board, even if it is ill-formed and nothing says so."""
    marks, block = count_marks(block), block.strip()
    if _NUMBER.fullmatch(block):
        share_of_zeros = block.count("0") / len(block)
        return 78 <= len(block) <= 84 and share_of_zeros > 0.4 and len(set(block)) > 7
    if _SMALL_LINE.fullmatch(block) and block.count(".") + block.count("_") >= 4:
        return ".." in block or "__" in block
    if marks >= 12 and len(_RUN_OF_BLANKS.findall(block)) >= 3 and not re.search(r"\d{5}", block):
        return marks >= 60 or len(block.splitlines()) >= 3
    runs = len(_RUN_OF_ANY_BLANKS.findall(block)) + len(_RUN_OF_BLANKS.findall(block))
    is_tall = len(block.splitlines()) >= 8 or block.count("[") >= 8
    return marks >= 16 and runs >= 4 and (is_tall or (marks >= 60 and "," not in block))


def _passes_for_a_board(sudoku: Sudoku, flat: bool, has_gaps: bool) -> bool:
    """Whether a square of small numbers is better taken for a Sudoku than a number or a matrix."""
    rows = sudoku.rows(sudoku.givens)
    repeats = any(row.count(digit) > 1 for row in rows for digit in row if digit)
    if sudoku.side >= 9:
        return not flat or (not repeats and len(set(sudoku.givens)) > 7)
    return not flat and not has_gaps and (0 in sudoku.givens or not repeats)


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    return (Span(*sentence.span()) for sentence in _SENTENCE.finditer(text, start, end))


def _box(layout: Layout, stated: set[Box]) -> Box:
    """A drawing settles which way round a stated shape lies."""
    side = len(layout.rows)
    drawn = {Box(rows, side // rows) for rows in [layout.box_rows] if rows}
    drawn |= {Box(side // columns, columns) for columns in [layout.box_columns] if columns}
    if len(drawn or stated) > 1 or len({frozenset(box) for box in drawn | stated}) > 1:
        raise InvalidError("the bars, rules and words disagree on the shape of a box")
    box = next(iter(drawn or stated), usual_box(side))
    assert box is not None
    return box
