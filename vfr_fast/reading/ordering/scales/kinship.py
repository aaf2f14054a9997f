"""Decides whether two scales of one text are two orders, or two ways to speak of one."""

from collections.abc import Mapping, Set
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from vfr_fast.reading.ordering.words.poles import STACKED, more_of, points_alike
from vfr_fast.reading.ordering.words.vocabulary import ARRANGEMENTS, DIRECTIONS, FUNCTION_WORDS

# "Mirrored" is one order with position 1 at opposite ends.
Kinship: TypeAlias = Literal["same", "mirrored", "apart", "unclear"]
MERGED = ("same", "mirrored")

# Scales whose words are readily borrowed for another.
_LOOSE = frozenset({"sequence", "vertical", "amount"})
_RANKING = frozenset({"finish", "score"})
_ORIGINS = frozenset({"born", "make", "release", "open", "start"})
_RANKED = frozenset({"speed", "quality", "amount", "seniority", "strength"})
_HIGH_OR_LOW = frozenset({"extent", "quality", "price", "pay", "heat", "loudness", "wealth"})
_NOT_AMOUNTS = frozenset({"age", "distance", "seniority", "across", "longitude", "latitude"})
_NEAR_SYNONYMS = [
    {"size", "extent"},
    {"size", "width"},
    {"size", "pay"},
    {"longitude", "across"},
    {"distance", "extent"},
    {"pay", "wealth"},
    {"speed", "quality"},
    {"age", "seniority"},
    {"width", "thickness"},
]
_COUNTING = frozenset({"more", "fewer", "less", "most", "fewest", "least"})
_PRICING = frozenset({"worth", "paid", "pay", "spent", "spend", "sold", "sells", "fetched", "cost"})
_TALL = frozenset({"tall", "taller", "tallest", "height"})
# Whoever came first has been there longest; otherwise what takes longest ends last.
_WAITING = frozenset({"been", "service", "serving", "standing", "waited", "known", "worked"})
_LASTING = frozenset({
    "last", "lasts", "lasted", "outlasts", "outlasted", "keep", "keeps", "took", "takes", "take",
    "slept", "stayed", "time", "lived", "survived",
})  # fmt: skip
_NUMBERING = frozenset({"number", "numbers", "numbered"})
_TIMES = frozenset({"time", "times"})
_QUEUING = frozenset({"ahead", "behind", "front", "back", "queue", "line", "seat", "seats"})
# On a journey, "further up" may be later or sooner.
_TRAVELLING = frozenset(
    {"walking", "climbing", "driving", "heading", "uphill", "upstream", "lift", "elevator"}
)
_RECENT = frozenset({"recent", "recently", "newest", "newer"})


class Usage(NamedTuple):
    """How a text uses a scale: the `pairs` that its clues compare, and its sentences' `words`.

    It `suffices` if its clues are enough to link all the entities.
    """

    scale: str
    clues: int
    suffices: bool
    events: Set[str]
    pairs: Set[tuple[object, ...]]
    words: Set[str]
    wins_low: bool = False  # As in golf.


def kin_of(asked: str, usages: Mapping[str, Usage], words: Set[str]) -> dict[str, Kinship]:
    """What each scale is to the asked one. Two may be one order by way of a third."""

    def between(one: str, other: str) -> Kinship:
        return "same" if one == other else _kinship(usages[one], usages[other], words)

    direct = {name: between(asked, name) for name in usages}
    kin = dict(direct)
    merged = [name for name in usages if kin[name] in MERGED]
    for bridge in merged:
        for name in usages:
            if name not in merged and (link := between(bridge, name)) in MERGED:
                kin[name] = "same" if link == kin[bridge] else "mirrored"
                merged.append(name)
    firm = [name for name in merged if name not in _LOOSE]
    pairs = combinations(merged, 2)
    clashes = any(_clash(usages[a], usages[b], kin[a] == kin[b]) for a, b in pairs)
    if not clashes and all(between(a, b) in MERGED for a, b in combinations(firm, 2)):
        return kin
    if usages[asked].clues or sum(way in MERGED for way in direct.values()) < 3:
        return direct
    # "Highest rent" is on the scale of "rents for more", and not that of "smaller".
    others = [name for name in usages if name != asked]
    echoed = [name for name in others if _roots(usages[name]) & _roots(usages[asked])]
    if len(echoed) == 1 and direct[echoed[0]] in MERGED:
        return direct | {name: "apart" for name in others if name not in echoed}
    return {name: "unclear" if name in merged and name != asked else kin[name] for name in kin}


def _roots(usage: Usage) -> set[str]:
    return {word[:4] for word in usage.words - FUNCTION_WORDS if len(word) > 3}


def _clash(one: Usage, other: Usage, is_same: bool) -> bool:
    """Whether, taken for one order, they would put two entities both ways round, or say again
    what is already settled."""
    ways = (1, -1) if one.suffices or other.suffices else (-1,) if is_same else (1,)
    return any(pair[::way] in other.pairs for pair in one.pairs for way in ways)


def _kinship(asked: Usage, other: Usage, words: Set[str]) -> Kinship:
    both_arranged = {asked.scale, other.scale} <= ARRANGEMENTS
    merged = _merged(asked, other, words) or _merged(other, asked, words)
    if (is_alike := points_alike(asked.scale, other.scale)) is not None:
        merged = "same" if is_alike else "mirrored"
    elif asked.suffices and not both_arranged and _is_seldom_borrowed(asked, other):
        return "apart"
    is_surely_one = both_arranged or is_alike is not None
    if merged and (is_surely_one or not _clash(asked, other, merged == "same")):
        return merged
    # A text seldom compares the same two entities twice on one scale.
    is_repeated = _clash(asked, other, True) or _clash(asked, other, False)
    if is_repeated and not both_arranged:
        return "apart"
    if not {asked.scale, other.scale} <= DIRECTIONS.keys():
        return "unclear"
    if both_arranged:
        return "apart" if asked.clues and is_repeated and asked.events | other.events else "unclear"
    if asked.clues:
        return "unclear" if other.scale in _LOOSE and not asked.suffices else "apart"
    return "apart" if ARRANGEMENTS.isdisjoint((asked.scale, other.scale)) else "unclear"


def _is_seldom_borrowed(asked: Usage, other: Usage) -> bool:
    """Then a text that has no need of the other scale's clues likelier means two orders."""
    scales = {asked.scale, other.scale}
    if "sequence" in scales:
        if (asked.events | other.events) & (_ORIGINS - {"start", "born"}):
            return False
        return bool(other.clues) and not scales.isdisjoint(("age", "speed", "quality"))
    return bool(other.clues) and scales.isdisjoint(_LOOSE) and len(scales & DIRECTIONS.keys()) == 1


def _merged(loose: Usage, firm: Usage, words: Set[str]) -> Kinship | None:
    """How the words of one scale may be borrowed for the other."""
    is_stack = not STACKED.isdisjoint(words)
    if loose.scale == "sequence":
        is_uphill = firm.scale == "vertical" and not _TRAVELLING.isdisjoint(words)
        return None if is_uphill else _numbered(loose, firm, is_stack)
    agrees = more_of(loose.scale).first == more_of(firm.scale).first
    by_amount: Kinship = "same" if agrees else "mirrored"
    if loose.scale == "amount":
        return by_amount if _is_amount_of(loose, firm, is_stack) else None
    if _counts(loose) and firm.scale in ("size", "vertical", "quality"):
        return by_amount if not is_stack or "stairs" in loose.words else None
    if loose.scale == "vertical" and firm.scale in ("depth", "across"):
        is_number = not _NUMBERING.isdisjoint(loose.words)
        return "same" if firm.scale == "depth" or is_number else None
    if firm.scale in ARRANGEMENTS:
        is_score = loose.scale == "size" and not loose.clues and firm.scale == "vertical"
        return by_amount if is_score and not is_stack else None
    if loose.scale == "vertical" and firm.scale == "speed" and _TIMES & loose.words:
        return "same"
    if loose.scale == "vertical":
        return (
            by_amount if not loose.clues or (firm.scale in _HIGH_OR_LOW and not is_stack) else None
        )
    if loose.scale == "extent" and _TALL.isdisjoint(loose.words):
        if firm.scale == "speed":
            return "mirrored"
        if firm.scale in ("age", "seniority") and not _WAITING.isdisjoint(loose.words):
            return "same"
    return by_amount if {loose.scale, firm.scale} in _NEAR_SYNONYMS else None


def _counts(usage: Usage) -> bool:
    """Whether the scale is one such as "more caps"."""
    return usage.scale[0] == "?" and not _COUNTING.isdisjoint(usage.words)


def _is_amount_of(amount: Usage, firm: Usage, is_stack: bool) -> bool:
    if firm.scale == "sequence" or (firm.scale in _NOT_AMOUNTS and amount.clues):
        return False
    if firm.scale == "vertical":
        return not (is_stack and firm.clues and amount.clues)
    if amount.clues and not _PRICING.isdisjoint(amount.words):
        return firm.scale in ("price", "pay", "strength", "quality")
    return firm.scale != "across"


def _numbered(sequence: Usage, firm: Usage, is_stack: bool) -> Kinship | None:
    """What "first" and "before" mean on another scale."""
    events = sequence.events
    is_ranking = events <= _RANKING
    if firm.wins_low and is_ranking and firm.scale not in ("quality", "speed", "across", "age"):
        return "mirrored" if more_of(firm.scale).first else "same"
    if firm.scale == "age":
        is_queued = not _QUEUING.isdisjoint(sequence.words) and "age" not in sequence.words
        is_dated = events <= _ORIGINS and not is_queued
        is_dated = is_dated or not _RECENT.isdisjoint(firm.words) or "born" in sequence.words
        is_dated = is_dated or not _RECENT.isdisjoint(sequence.words)
        is_dated = is_dated or ("born" in firm.events and events <= {"born", "arrive"})
        return "same" if is_dated else None
    if firm.scale in ("longitude", "latitude"):
        return None  # A journey may go either way.
    if firm.scale == "across":
        return "same" if not events or (is_ranking and not sequence.clues) else None
    if firm.scale == "vertical":
        if is_stack or not _NUMBERING.isdisjoint(firm.words):
            return None if events else "same"
        if _TIMES & firm.words:
            return "same"
        return "mirrored" if is_ranking or not sequence.clues else None
    if firm.scale == "extent" and _TALL.isdisjoint(firm.words):
        if not _WAITING.isdisjoint(firm.words):
            return "same"
        if not _LASTING.isdisjoint(firm.words):
            return "mirrored"
    if not is_ranking or (firm.scale not in _RANKED and sequence.clues):
        return None
    if not events:
        return "same"
    # Whoever has most wins, but nobody wins by being tall or cheap.
    if firm.scale == "price" or not _TALL.isdisjoint(firm.words):
        return None
    return "same" if more_of(firm.scale).first else "mirrored"
