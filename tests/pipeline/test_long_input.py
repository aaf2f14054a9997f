"""Long input costs time in proportion, and the deadline stops its reading."""

import itertools
import time
from contextlib import suppress

import pytest

import vfr_fast as vfr
from vfr_fast import limits
from vfr_fast.pipeline.proposing.checking import check
from vfr_fast.reading.english.rewriting import Rewriter
from vfr_fast.reading.grid import declaring, read_grid
from vfr_fast.reading.replies.marks import Speller
from vfr_fast.reading.replies.orders import read_order
from vfr_fast.reading.replies.rows import _without_margins, read_rows
from vfr_fast.reading.sudoku.blocks import find_blocks

HOUSES = "There are 3 houses in a row.\nNames: Ann, Bob, Cy\nPets: cat, dog, fish\n"


def ask(text, timeout):
    return vfr.ask(text, reader="rules", timeout=timeout).status


def solve(text, timeout):
    return vfr.solve(text, timeout=timeout).status


def verify(text, timeout):
    try:
        return "invalid" if check("entities(a, b, c).", text, timeout, None).violations else "valid"
    except vfr.LimitError:
        return "limit"


# None of these reaches a solver, and the clock moves one second each time it is read.
@pytest.mark.parametrize(
    ("call", "text", "in_the_end"),
    [
        (ask, "The moon is a harsh mistress, they said. " * 60, "unread"),
        (ask, "What is " + "1 + " * 600 + "?", "unread"),
        (solve, "p(a, b). " * 300 + ")", "invalid"),
        (solve, "p(X) :- q(X). " * 200 + ")", "invalid"),
        (solve, '{"entities": [' + "1, " * 800 + "]", "invalid"),
        (verify, "a, b, " * 400, "invalid"),
    ],
    ids=["prose", "sum", "facts", "rules", "JSON", "candidate"],
)
def test_the_deadline_stops_a_reader(call, text, in_the_end, monkeypatch):
    assert call(text, 600) == in_the_end
    clock = itertools.count()
    monkeypatch.setattr(limits, "monotonic", clock.__next__)
    assert call(text, 50) == "limit"
    assert next(clock) < 60


@pytest.mark.parametrize(("length", "left"), [(100, 10), (10_000, 3)])
def test_only_a_long_text_is_read_on_the_clock(length, left, monkeypatch):
    times = [0]
    monkeypatch.setattr(limits, "monotonic", lambda: times[-1])
    deadline = limits.Deadline(10)
    deadline.read(lambda text: times.append(7), "x" * length)
    assert deadline.remaining() == left
    times.append(100)
    limits.check_time()  # The reading is over, so nothing is watched.


def rows(text):
    read_rows(text, [Speller(["Ann"]), Speller(["cat"])], 1)


def order(text):
    read_order(text, Speller(["Ann", "Bob"]))


# Each takes well under a second, and would take minutes if its cost were quadratic.
@pytest.mark.parametrize(
    ("read", "text"),
    [
        (find_blocks, "x" * 400_000),
        (order, "." * 200_000 + "x"),
        (_without_margins, [["Ann", "cat"]] * 100_000),
        (
            rows,
            "[{" + "".join(f'"{n}": 1, ' for n in range(9_000)) + '"a": 1}' + ",{}" * 9_000 + "]",
        ),
    ],
    ids=["blanks", "dots", "rows", "keys"],
)
def test_a_degenerate_text_does_not_hang(read, text):
    start = time.process_time()
    with suppress(vfr.InvalidError):
        read(text)
    assert time.process_time() - start < 20


def test_a_grid_reader_looks_at_each_list_a_few_times(monkeypatch):
    seen, topics = [], declaring._topics
    monkeypatch.setattr(declaring, "_topics", lambda listing: seen.append(1) or topics(listing))
    read_grid(HOUSES + "The drinks are tea, milk and water. " * 100)
    assert 100 <= len(seen) <= 300


def test_a_rewrite_is_seen_by_later_patterns_only():
    rewriter = Rewriter({}, str.isalpha)
    for pattern, replacement in [("b", "never"), ("a", "b"), ("b c", "d"), ("@ $", "{1} e")]:
        rewriter.add(pattern, replacement)
    assert rewriter.rewrite(["a", "c", "a", "@x"]) == ["d", "b", "@x", "e"]
