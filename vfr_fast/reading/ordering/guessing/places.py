"""The place, the direction or the relation that key words speak of."""

from itertools import pairwise

from vfr_fast.reading.ordering.guessing.keywords import KEYWORDS, NAME, Key, longest
from vfr_fast.reading.ordering.meanings import Meaning, toward
from vfr_fast.reading.ordering.words.vocabulary import (
    FIRST,
    FLOOR_ONE,
    LAST,
    LEXICON,
    NEGATIONS,
    Pole,
)

_DIRECT = LEXICON.words("DIRECTLY") | {"immediate", "next"}
_AFTER_A_START = frozenset({"first", "to", "at", "down", "downwards"})
# A year or a distance, and no count of entities.
_LEAST_LABEL = 100
_FLOORS = LEXICON.words("FLOOR")
_STEPS = LEXICON.words("SLOT", "FLOOR")


def take_origin(keys: list[Key]) -> tuple[Pole | None, list[Key]]:
    """Takes out "from the back" or "starting with the oldest"."""
    for at, key in enumerate(keys):
        if key.kind == "FROM":
            for stop, later in enumerate(keys[at + 1 : at + 5], at + 2):
                if pole := _as_end(later):
                    return pole, keys[:at] + keys[stop:]
                if later.kind not in ("word", "FROM"):
                    break
    for at, (key, later) in enumerate(pairwise(keys)):
        if key.kind == "end" and later.word == "first":
            return key.value, keys[:at] + keys[at + 2 :]
    return None, keys


def take_span(keys: list[Key], size: int) -> tuple[Pole | None, list[Key]]:
    """Takes out "from left to right" or "4th up to 1st", and gives the end that it starts at."""
    ends = [(at, pole) for at, key in enumerate(keys) if (pole := _as_end(key, size))]
    for (first, start), (last, stop) in pairwise(ends):
        is_joined = last - first < 7 and any(key.kind == "TO" for key in keys[first:last])
        is_penultimate = keys[first].kind == "ordinal" and keys[first].value > 1 and stop == LAST
        if is_joined and start != stop and not is_penultimate:
            if keys[first].kind in ("number", "ordinal") and _family(stop) != FIRST.scale:
                start = stop.opposite()  # "From floor 1 to the top"
            return start, keys[:first] + keys[last + 1 :]
    return None, keys


def _as_end(key: Key, size: int = 0) -> Pole | None:
    if key.kind in ("ordinal", "number") and key.value == size:
        return LAST
    if key.kind == "idiom" and key.value[2] == 1:
        return Pole(*key.value[1])
    if key.kind in ("ordinal", "number") and key.value == 1:
        return FIRST
    return key.value if key.kind == "end" else None


def find_place(keys: list[Key], size: int) -> Meaning | None:
    """The one place that the keys speak of, if there is nothing else of order among them."""
    if any(key.kind == "relation" for key in keys):
        return _by_relation(keys, size)
    if several := _one_of_several(keys, size):
        return several
    origin, keys = take_span(keys, size)
    origin, keys = (origin, keys) if origin else take_origin(keys)
    placing = [at for at, key in enumerate(keys) if key.kind in ("end", "ordinal", "number")]
    if placing and any(key.word in ("and", "or") for key in keys[placing[0] : placing[-1]]):
        return None
    if any(key.kind == "RELATING" or key.word in NEGATIONS for key in keys):
        return None
    counts, ends = _counts(keys, size), _ends(keys)
    if not counts and any(key.word in ("won", "wins") for key in keys[:3]):
        return ("at", FIRST, 1)  # Whatever "the final" or "the last race" is.
    if counts is None or len(counts) > 1 or len(ends) > 1:
        return None
    if any(key.kind == "middle" for key in keys):
        return None if counts or ends else ("middle",)
    if counts and not ends and any(key.word == "end" for key in keys):
        return None  # "Third from the shallow end"
    if not counts and not ends:
        idioms = {key.value for key in keys if key.kind == "idiom"}
        return idioms.pop() if len(idioms) == 1 and not origin else None
    end, count = (ends[0] if ends else FIRST), (counts[0] if counts else 1)
    if origin and end.scale == FIRST.scale:
        end = origin if end.first else origin.opposite()
    elif origin and origin != end:
        return None
    elif not ends and any(key.word in _FLOORS for key in keys):
        end = FLOOR_ONE
    elif not ends and any(key.kind == "GOING" for key in keys):
        end = next(key.value for key in keys if key.kind == "GOING")
    backwards = not origin and any(key.kind == "BACKWARDS" for key in keys)
    return ("at", end.opposite() if backwards else end, count)


def _one_of_several(keys: list[Key], size: int) -> Meaning | None:
    """As in "one of the first two" and "in the top three"."""
    telling = [key for key in keys if key.kind != "word" and key.word != "one"]
    if len(telling) != 2 or any(key.word in NEGATIONS for key in keys):
        return None
    pole, count = _as_end(telling[0]), telling[1]
    is_joined = keys[keys.index(telling[0]) + 1] is count and count.kind == "number"
    if pole is None or not is_joined or not 1 < count.value < size:
        return None
    return ("or", *[("at", pole, k) for k in range(1, count.value + 1)])


def _by_relation(keys: list[Key], size: int) -> Meaning | None:
    """A place given by a relation to no name: "before everyone else", "has two people behind
    them" or "right after the winner"."""
    relations = [at for at, key in enumerate(keys) if key.kind == "relation"]
    at = relations[0]
    pole, before, after = keys[at].value, keys[:at], [k for k in keys[at + 1 :] if k.word != "than"]
    words = [key.word for key in after]
    if len(relations) > 1 or any(key.kind in ("end", "ordinal", "RELATING") for key in before):
        return None
    negations = [key.word for key in keys if key.word in NEGATIONS]
    if negations:
        is_empty = negations in (["nobody"], ["nothing"], ["no"]) and negations[0] not in words
        is_had = not {"has", "have", "had", "with"}.isdisjoint(key.word for key in before)
        return ("at", pole, 1) if is_empty and is_had else None
    if words and longest(KEYWORDS, ("EVERYONE",), words, 0):
        return ("at", pole, 1)
    if before and before[-1].word in LEXICON.values("DIRECTLY"):
        place = find_place(after, size)
        if place is None or place[0] != "at" or _family(place[1]) != _family(pole):
            return None
        count = place[2] + (-1 if place[1].first == pole.first else 1)
        return ("at", pole if place[1].first == pole.first else pole.opposite(), count)
    had = [key.value for key in before[-4:] if key.kind == "number" and key.value < size]
    passed = [key.value for key in after[:3] if key.kind == "number" and key.value < size]
    if len(had + passed) != 1 or any(key.kind in ("end", "ordinal", "idiom") for key in after):
        return None
    return ("at", pole, had[0] + 1) if had else ("at", pole.opposite(), passed[0] + 1)


def _family(pole: Pole) -> str:
    return FIRST.scale if pole.scale in ("queue", "contest") else pole.scale


def _counts(keys: list[Key], size: int) -> list[int] | None:
    """Ordinals, and numbers such as "lane 3". None if a number is not the entities' either."""
    counts = []
    for at, key in enumerate(keys):
        previous = keys[at - 1] if at else key
        if key.kind == "ordinal":
            counts.append(key.value)
        elif key.kind != "number":
            continue
        elif previous.word == "but":
            counts.append(key.value + 1)
        elif previous.kind == "word" and previous.word not in KEYWORDS.values("NOT_NUMBERED"):
            counts.append(key.value)
        elif key.value != size and key.word != "one" and key.value < _LEAST_LABEL:
            return None
    ranked = [key.value for key in keys if key.kind == "ordinal"]
    # In "the first red one" and "taking one a day, which is third", "one" is no place.
    return ranked if ranked and counts in ([*ranked, 1], [1, *ranked]) else counts


def _ends(keys: list[Key]) -> list[Pole]:
    named = [key for key in keys if key.kind == "end"]
    named = [key for key in named if key.word != "end"] or named
    if len(named) > 1:  # "Last on the right" has one end.
        named = [key for key in named if key.word not in ("last", "winner")] or named
    return list(dict.fromkeys(key.value for key in named))


def find_start(keys: list[Key], size: int) -> Pole | None:
    """Where a list is to start: FIRST if nothing is said, and None if that is not clear."""
    if any(key.kind in ("number", "ordinal") and key.value not in (1, size) for key in keys):
        return None
    if any(key.word in NEGATIONS for key in keys):
        return None
    origin = take_span(keys, size)[0]
    if origin:
        return origin
    origin, _ = take_origin(keys)
    ends = [(at, pole) for at, key in enumerate(keys) if (pole := _start_named(keys, at, key))]
    if origin and origin != FIRST:
        return origin
    if len(ends) == 2 and keys[ends[1][0]].word in ("top", "bottom", "end"):
        # "With the oldest at the top" speaks of the list's own top.
        return ends[0][1] if keys[ends[1][0]].word == "top" else ends[0][1].opposite()
    if not ends:
        start = next((key.value for key in keys if key.kind == "GOING"), FIRST)
        return start.opposite() if any(key.kind == "BACKWARDS" for key in keys) else start
    at, pole = next((each for each in ends if each[1] != FIRST), ends[0])
    if ends[0][1] == FIRST and ends[0][0] < at and _family(pole) == FIRST.scale:
        return FIRST  # "The winner first and the loser last"
    following = next((key for key in keys[at + 1 :] if key.kind == "end"), None)
    comes_last = following and following.value == LAST and keys[at + 1].kind != "TO"
    ending = any(key.kind == "TO" and key.word != "to" for key in keys[max(at - 4, 0) : at])
    return pole.opposite() if comes_last or ending else pole


def _start_named(keys: list[Key], at: int, key: Key) -> Pole | None:
    following = [later.word for later in keys[at + 1 : at + 3]]
    is_led = any(earlier.kind == "TO" for earlier in keys[max(at - 2, 0) : at])
    if key.kind == "idiom" and not is_led and _AFTER_A_START.isdisjoint(following):
        return None
    if key.kind == "number" and following[:1] != ["to"]:
        return None
    if key.kind == "number" and at and keys[at - 1].word in _FLOORS:
        return FLOOR_ONE
    if key.kind == "relation" and following[:1] in (["first"], ["to"]):
        return Pole(*key.value)
    return _as_end(key)


def find_relation(words: list[str], keys: list[Key], who: Meaning) -> Meaning | None:
    """The one relation to a name that follows it, such as "right after" or "next to"."""
    if NAME not in words or "by" in words:
        return None
    named = [key.word for key in keys].index(NAME)
    if any(key.kind in ("relation", "ordinal") for key in keys[named:]):
        return None
    before, keys = words[: words.index(NAME)], keys[:named]
    poles = [key.value for key in keys if key.kind == "relation"]
    sides = LEXICON.values("SIDE")
    if before[-1:] == ["of"] and before[-2:-1] and before[-2] in sides:
        poles, before = [*poles, sides[before[-2]]], before[:-2]
    elif words[-2:-1] == ["'s"] and words[-1] in sides:
        poles = [*poles, sides[words[-1]]]
    elif not poles and not {"follows", "follow", "followed"}.isdisjoint(before):
        poles = [LAST]
    if any(key.kind == "ordinal" or (key.kind == "number" and key.word != "one") for key in keys):
        return None
    if not poles and LEXICON.find("ADJACENT", before):
        return ("apart", 1, who)
    if len(poles) != 1:
        return None
    one_step = any(a == "one" and b in _STEPS for a, b in pairwise(before))
    return toward(poles[0], who, 1 if one_step or not _DIRECT.isdisjoint(before[-5:]) else None)
