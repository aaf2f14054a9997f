"""The fallback chain: hands a text from one rule reader to the next, the router's choice first."""

import re
from collections.abc import Callable
from functools import cache
from typing import Literal, TypeAlias

from vfr_fast.certifying.evidence import doubts_of, gaps_of
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.inputs.titles import possible_title
from vfr_fast.limits import check_time, in_time
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.program.terms import Span

World: TypeAlias = Literal["open", "closed"]
_Reader: TypeAlias = Callable[[str, World | None], Reading | None]

# The cheapest come first.
_FALLBACKS = ("arithmetic", "algebra", "logic", "ordering", "grid", "sudoku")
_ASKS_AN_AMOUNT = re.compile(
    r"\bhow (many|much|long|old|far)\b|\bwhat\b.{0,20}\btotal\b", re.IGNORECASE
)


def read_by_rules(text: str, routed: str, world: World | None) -> Reading | None:
    """The best reading, or None if the text is for no rule reader, and so is a word problem.

    A reading that can be certified ends the search. Next best are one with doubts, a reader's
    InvalidError or LimitError, and a reading with gaps.
    """
    readings: list[Reading] = []
    errors: list[InvalidError | LimitError] = []
    for category in in_time(_turns(routed)):
        try:
            reading = _reader(category)(text, world)
        except (InvalidError, LimitError) as error:
            check_time()  # The next reader might have done better than those so far.
            errors.append(error)
            continue
        if reading is not None:
            if not gaps_of(reading) and not doubts_of(reading):
                return reading
            readings.append(reading)
    if whole := [reading for reading in readings if not gaps_of(reading)]:
        return whole[0]
    if errors:
        raise errors[0]
    return next((each for each in readings if _is_of_its_kind(each, routed)), None)


def blaming_title(text: str, routed: str, world: World | None) -> Reading | None:
    """For a text that no reader could take: its title as the gap, if the rest can be read."""
    if not (span := possible_title(text)):
        return None
    title, body = Span(*span), Span(span[1], len(text))
    try:
        rest = read_by_rules(text[body.start :].lstrip(), routed, world)
    except InvalidError:
        return None
    if rest is None or gaps_of(rest):
        return None
    sentences = (
        Sentence(title, "unread", note="the rest can be read without it"),
        Sentence(body, "clue"),
    )
    return Reading(text, None, sentences, category=rest.category)


def _is_of_its_kind(partial: Reading, routed: str) -> bool:
    """It decides whose gaps are reported, and what a model is asked to do."""
    if partial.category != "ordering":
        return partial.category == routed or _share_read(partial) >= 0.5
    # A story's comparisons read as clues, so what it asks says more.
    if _ASKS_AN_AMOUNT.search(partial.text):
        return routed == "ordering" and _share_read(partial) >= 0.5
    return routed == "ordering" or bool(partial.program and partial.program.question)


@cache
def _turns(routed: str) -> tuple[str, ...]:
    return tuple(sorted(_FALLBACKS, key=lambda category: category != routed))


@cache
def _reader(category: str) -> _Reader:
    """A reader is imported when a text first reaches it."""
    if category == "ordering":
        from vfr_fast.reading.ordering import read_ordering

        return lambda text, world: read_ordering(text)
    if category == "grid":
        from vfr_fast.pipeline.grid_reading import read_grid_puzzle

        return lambda text, world: read_grid_puzzle(text)
    if category == "sudoku":
        from vfr_fast.reading.sudoku import read_sudoku

        return lambda text, world: read_sudoku(text)
    if category == "logic":
        from vfr_fast.reading.logic import read_logic

        return read_logic
    from vfr_fast.reading.maths import read_algebra, read_arithmetic

    read = read_algebra if category == "algebra" else read_arithmetic
    return lambda text, world: read(text)


def _share_read(reading: Reading) -> float:
    """Of the sentences that state or ask something. It is 0 if no statement was read."""
    roles = [s.role for s in reading.sentences if s.role in ("clue", "question", "unread")]
    return 1 - roles.count("unread") / len(roles) if "clue" in roles else 0
