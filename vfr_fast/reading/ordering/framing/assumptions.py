"""Doubts for what the grammar takes for granted: one activity, one line, no gaps.

Each sentence may be plain, and only the whole text show that it could mean something else.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.lines import ASKING, Line
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.poles import RACING
from vfr_fast.reading.ordering.words.vocabulary import ARRANGEMENTS, COMPASS, LEXICON

_ACTIVITY_OF = {verb: verbs[0] for verbs in patterns.word_groups("activities") for verb in verbs}
_ACTIVITIES = frozenset(_ACTIVITY_OF)
_RIVALS = list(map(frozenset, patterns.word_groups("rivals")))
_PLACED = patterns.word_set("placed")
_TIMED = patterns.word_set("timed_events")
_DIRECTED = LEXICON.words("RELATION", "SIDE") | {"ahead", "in", "prior", "to"}
_CLOSE = frozenset({"just", "straight", "directly", "step", "steps"})
_RESULTS = frozenset({"beat", "won", "lost", "came", "arrived"})
_SIDEWAYS = frozenset({"next", "beside", "alongside"})
_LENGTHWAYS = frozenset({"behind", "front"})
_SINGLE_FILE = patterns.word_set("single_file")
_QUEUES = frozenset({"queue", "line"})
_MOVING = frozenset({"go", "goes", "went"})
_RANKING = patterns.word_set("ranking")
_SKIPPABLE = patterns.word_set("skippable")
_DUELLING = frozenset({"beat", "beats", "defeated", "beaten", "lost", "loses"})
_IN_ONE_CONTEST = (RACING - {"beat"}) | LEXICON.words("ORDINAL") | {"last", "finished", "winner"}


class _Said(NamedTuple):
    words: list[str]
    line: Line


class _Text(NamedTuple):
    """`read` are the clues, question and options. `scene` has the other sentences' words."""

    read: list[_Said]
    scene: set[str]
    words: Set[str]
    scale: str


def doubts_of_assumptions(
    passages: Sequence[Passage], lines: Sequence[Line], words: Set[str], scale: str
) -> Iterator[str]:
    if words.isdisjoint(_CUES) and len(_ACTIVITIES.intersection(words)) < 2:
        return
    text = _Text([], set(), words, scale)
    for passage, line in zip(passages, lines, strict=True):
        if line.role == "clue" or line.role in ASKING:
            text.read.append(_Said(passage.tokens.words, line))
        else:
            text.scene.update(passage.tokens.words)
    yield from _of_activities(text)
    for cues, check in _CHECKS:
        if not words.isdisjoint(cues):
            yield from check(text)


def _of_activities(text: _Text) -> Iterator[str]:
    """Who spoke first need not have sung first."""
    verbs = {_ACTIVITY_OF[w]: w for said in text.read for w in said.words if w in _ACTIVITY_OF}
    if len(verbs) > 1:
        one, other, *_ = verbs.values()
        yield f'"{one}" and "{other}" were taken to be one order'


def _of_rivals(text: _Text) -> Iterator[str]:
    said = {word for each in text.read for word in each.words}
    for one, other in zip(_RIVALS[::2], _RIVALS[1::2], strict=True):
        if (ours := one & text.words) and (theirs := other & text.words) and said & (one | other):
            yield f'"{min(ours)}" and "{min(theirs)}" were taken to be about one order'


def _of_placing(text: _Text) -> Iterator[str]:
    """Whoever sits in the middle need not be of middle height, nor have come second."""
    is_measure = text.scale not in ARRANGEMENTS and text.scale not in COMPASS
    if is_measure or any(("event", "finish") in said.line.topics for said in text.read):
        for words, line in text.read:
            is_own = line.named("scale" if is_measure else "event")
            if not is_own and (placed := _PLACED.intersection(words)):
                yield f'"{min(placed)}" was taken to be about the same order as the rest'


def _of_closeness(text: _Text) -> Iterator[str]:
    """By the clock, on a measure or on a map, a third can come between two that are close."""
    is_timed = any(not _TIMED.isdisjoint(said.line.named("event")) for said in text.read)
    is_timed = is_timed or not RACING.isdisjoint(text.words)
    for said in text.read:
        for word, following in pairwise(said.words):
            if word not in _CLOSE or following not in _DIRECTED:
                continue
            if word == "just":
                is_vague = text.scale not in ARRANGEMENTS or (is_timed and not _counts_places(text))
            elif word in ("step", "steps"):
                is_vague = is_timed or text.scale == "vertical"
            else:
                is_vague = text.scale in COMPASS or (word, following) == ("straight", "ahead")
            if is_vague:
                yield f'"{word} {following}" was taken to count places'


def _of_future(text: _Text) -> Iterator[str]:
    """Who won last time need not win the next."""
    clues = {word for said in text.read if said.line.role == "clue" for word in said.words}
    if "will" not in clues and not _RESULTS.isdisjoint(clues) and "will" not in text.scene:
        yield "a question about the future was taken to be about what has happened"


def _of_dimensions(text: _Text) -> Iterator[str]:
    """Whoever sits next to Kim is neither in front of her nor above her."""
    is_across = text.scale in ("vertical", *COMPASS) or not _LENGTHWAYS.isdisjoint(text.words)
    if is_across and _SINGLE_FILE.isdisjoint(text.words):
        for said in text.read:
            if not _SIDEWAYS.isdisjoint(said.words) and "next to last" not in " ".join(said.words):
                yield '"next to" was taken to be along the one line'


def _of_gaps(text: _Text) -> Iterator[str]:
    """A building may have more floors, and a route more stops, than there are entities."""
    if _SKIPPABLE.isdisjoint(text.scene):
        for said in text.read:
            is_counted = any(w.isdecimal() or w in LEXICON.values("NUMBER") for w in said.words)
            may_skip = any(each.op != "next" for each in said.line.constraints)
            if is_counted and may_skip and (nouns := _SKIPPABLE.intersection(said.words)):
                yield f"each {min(nouns).removesuffix('s')} was taken to hold one of the entities"


def _of_duels(text: _Text) -> Iterator[str]:
    """In separate matches, Kim may beat Lee, Lee beat Max, and Max beat Kim."""
    clues = [said.words for said in text.read if said.line.role == "clue"]
    are_duels = not any(map(_DUELLING.isdisjoint, clues))
    if are_duels and not text.scene and _IN_ONE_CONTEST.isdisjoint(text.words):
        yield "the wins were taken to be in one contest, and not in separate matches"


def _of_moves(text: _Text) -> Iterator[str]:
    """In a queue that already stands, to go somewhere is to move."""
    stands = False
    for said in text.read:
        if stands and not _MOVING.isdisjoint(said.words) and said.line.constraints:
            yield '"go" was taken to say where someone is, and not that they move'
        stands = stands or (said.line.role == "clue" and "is" in said.words)


def _counts_places(text: _Text) -> bool:
    """Whether the scene or a clue shows that the text is about places, and not about margins."""
    clues = (said.line for said in text.read if said.line.role == "clue")
    is_placed = any(each.op == "position" for line in clues for each in line.constraints)
    return is_placed or not _RANKING.isdisjoint(text.scene)


# A check is made only of a text that has one of its words.
_CHECKS = (
    (frozenset().union(*_RIVALS[::2]), _of_rivals),
    (_PLACED, _of_placing),
    (_CLOSE, _of_closeness),
    (frozenset({"will"}), _of_future),
    (_SIDEWAYS, _of_dimensions),
    (_SKIPPABLE, _of_gaps),
    (_DUELLING, _of_duels),
    (_QUEUES, _of_moves),
)
_CUES = frozenset().union(*(cues for cues, _ in _CHECKS))
