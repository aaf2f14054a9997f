"""Plain wordings, made by rule. The written phrasings are idioms, and a model that has seen only
those takes a plain sentence for a hedged one."""

import random

from phrasings import Phrasing

_VERBS = [
    "is",
    "was",
    "comes",
    "came",
    "goes",
    "runs",
    "finished",
    "spoke",
    "arrived",
    "left",
    "starts",
    "plays",
    "happened",
]
_VERBS += ["is due", "came out", "goes in", "is scheduled", "was built", "is served", "must be"]
_DIRECTLY = ("right", "directly", "immediately", "straight")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")

# For each scale, the relations towards position 1 and away from it.
_PLACES = {
    "first": (("before", "ahead of", "in front of"), ("after", "behind")),
    "leftmost": (("left of", "to the left of"), ("right of", "to the right of")),
    "lowest": (("below", "under"), ("above", "on top of")),
}
# The comparatives towards position 1 and away from it, and the superlative of the far end.
_MEASURES = {
    "oldest": (("older",), ("younger", "newer", "more recent"), "youngest"),
    "cheapest": (("cheaper", "less expensive"), ("more expensive", "pricier"), "most expensive"),
    "tallest": (("taller",), ("shorter",), "shortest"),
    "longest": (("longer",), ("shorter",), "shortest"),
    "heaviest": (("heavier",), ("lighter",), "lightest"),
    "largest": (("bigger", "larger"), ("smaller",), "smallest"),
    "fastest": (("faster", "quicker"), ("slower",), "slowest"),
    "best": (("better",), ("worse",), "worst"),
    "hottest": (("hotter", "warmer"), ("colder", "cooler"), "coldest"),
    "closest": (("closer", "nearer"), ("farther", "further"), "farthest"),
    "sweetest": (("sweeter",), ("less sweet",), "least sweet"),
    "brightest": (("brighter",), ("dimmer", "less bright"), "dimmest"),
    "most popular": (("more popular",), ("less popular",), "least popular"),
    "most useful": (("more useful",), ("less useful",), "least useful"),
}
_AMOUNTS = {"cheapest": ("costs", "less", "more"), "heaviest": ("weighs", "more", "less")}


def draw(count: int, rng: random.Random) -> list[Phrasing]:
    return [_phrasing(rng) for _ in range(count)]


def _phrasing(rng: random.Random) -> Phrasing:
    first = rng.choice([*["first"] * 14, *_PLACES, *_PLACES, *_MEASURES, "oldest", "cheapest"])
    verb = rng.choice(_VERBS if first == "first" else ("is", "is", "was"))
    if rng.random() < 0.25:
        place, reading = _place(first, rng)
        if rng.random() < 0.2:
            return Phrasing(first, f"X is not {place}.", f"not X {reading}")
        return Phrasing(first, f"X {verb} {place}.", f"X {reading}")
    forwards = rng.random() < 0.5
    if first in _AMOUNTS and rng.random() < 0.3:
        verb, *words = _AMOUNTS[first]
        return Phrasing(first, f"X {verb} {words[not forwards]} than Y.", _pair("Y", forwards))
    relation, reading = _relation(first, forwards, rng), _pair("Y", forwards)
    if first in _PLACES and rng.random() < 0.25:
        relation, reading = f"{rng.choice(_DIRECTLY)} {relation}", reading.replace("before", "then")
    elif rng.random() < 0.25:
        opposite = _relation(first, not forwards, rng)
        sentence = f"X {verb} {relation} Y {rng.choice(('but', 'and'))} {opposite} Z."
        return Phrasing(first, sentence, f"{reading}, {_pair('Z', not forwards)}")
    return Phrasing(first, f"X {verb} {relation} Y.", reading)


def _pair(other: str, forwards: bool) -> str:
    return f"X before {other}" if forwards else f"{other} before X"


def _relation(first: str, forwards: bool, rng: random.Random) -> str:
    if first in _PLACES:
        return rng.choice(_PLACES[first][not forwards])
    return rng.choice(_MEASURES[first][0 if forwards else 1]) + " than"


def _place(first: str, rng: random.Random) -> tuple[str, str]:
    count, from_last = rng.choice((0, 0, 0, 1, 1, 2, 3, 4)), rng.random() < 0.4
    ordinal = _ORDINALS[count]
    reading = (f"{ordinal} last" if count else "last") if from_last else ordinal
    if first == "first":
        return reading, reading
    if first in _PLACES:
        end = (("left", "right") if first == "leftmost" else ("bottom", "top"))[from_last]
        return f"{ordinal} from the {end}" if count else f"at the {end}", reading
    end = _MEASURES[first][2] if from_last else first
    return f"the {ordinal} {end}" if count else f"the {end}", reading
