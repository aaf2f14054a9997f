"""Doubts for clues that may be of another time than one another, or than the question."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.lines import ASKING, Line

_PRESENT = frozenset({"is", "are", "isn't", "aren't"})
_PAST = frozenset({"was", "were", "wasn't", "weren't"})
_PERFECT = frozenset({"had", "has", "have"})
_OF_STATES = frozenset({"been", "finished", "placed", "come", "won"})
# "Will" alone may be a name.
_FUTURE = frozenset(
    ("will", verb) for verb in ("be", "not", "finish", "come", "go", "arrive", "beat", "win")
)
_LIVING = frozenset({"live", "lives", "lived"})
# Beside clues of finishing or arriving, these may tell of something else.
_OF_OTHER_TIES = _LIVING | {
    "sit", "sits", "sat", "seated", "stands", "stood", "parked", "next", "beside", "ran", "went",
    "depends", "needs", "relies", "blocks",
}  # fmt: skip
# To be ahead is to finish ahead, but not to arrive or speak first.
_IN_LINE = frozenset({"ahead", "behind", "front"})


def doubts_of_event(passages: Sequence[Passage], lines: Sequence[Line]) -> Iterator[str]:
    """Who sits in front need not have won. Sets aside who lives where, if an event is asked of."""
    if not any(line.role == "clue" and line.named("event") for line in lines):
        yield "the clues were taken to be about the event that is asked about"
        return
    is_asked = any(line.role in ASKING and line.named("event") for line in lines)
    is_contest = any(("event", "finish") in line.topics for line in lines)
    others = _OF_OTHER_TIES if is_contest else _OF_OTHER_TIES | _IN_LINE
    for passage, line in zip(passages, lines, strict=True):
        said = passage.tokens.words
        if line.role != "clue" or others.isdisjoint(said) or line.named("event"):
            continue
        if is_asked and not _LIVING.isdisjoint(said) and len(line.constraints) == 1:
            line.set_aside("it is about where someone lives")
            yield "a clue of where someone lives was set aside"
        else:
            yield "a clue that names no event was taken to be about the same one"


def doubts_of_time(
    passages: Sequence[Passage], lines: Sequence[Line], words: Set[str], is_measure: bool
) -> Iterator[str]:
    """On a measure, such as height, the question's tense counts too."""
    is_mixed = not (_PRESENT.isdisjoint(words) or _PAST.isdisjoint(words))
    if not is_mixed and "will" not in words and _PERFECT.isdisjoint(words):
        return
    tenses: set[str] = set()
    for passage, line in zip(passages, lines, strict=True):
        said = passage.tokens.words
        if line.role == "clue" or (is_measure and line.role == "question" and line.topics):
            tenses.update(_tenses(said))
        # In "can't start until it has finished", the perfect is only a step's end.
        for word, verb in pairwise(said[:-1] if line.role == "clue" else ()):
            if word in _PERFECT and verb in _OF_STATES:
                yield f'"{word} {verb}" was taken to be about the same time as the rest'
    if len(tenses) > 1:
        yield "clues in different tenses were taken to be about one time"


def _tenses(words: list[str]) -> Iterator[str]:
    if not _PRESENT.isdisjoint(words):
        yield "present"
    elif "finished" in words and _PERFECT.isdisjoint(words):
        yield "past"
    if not _PAST.isdisjoint(words):
        yield "past"
    if not _FUTURE.isdisjoint(pairwise(words)):
        yield "future"
