"""How likely a phrase is to be an entity, going by the words around it.

The weights in cues.toml are fitted to the labelled phrasings by training/fit_cues.py.
"""

from functools import cache
from math import exp
from pathlib import Path

from vfr_fast.reading.english.kinds import is_plural, root, singular
from vfr_fast.reading.english.lexicon import read_vocabulary
from vfr_fast.reading.ordering.finding.sentence import DETERMINERS
from vfr_fast.reading.ordering.finding.spotting import Spot

WEIGHTS_FILE = Path(__file__).with_name("cues.toml")


def likelihood(spot: Spot, spots: list[Spot], words: list[str]) -> float:
    """From 0 to 1. `spots` are all those of the sentence."""
    weights = _weights()
    return 1 / (1 + exp(-sum(weights.get(cue, 0) for cue in cues_of(spot, spots, words)) / 10))


def cues_of(spot: Spot, spots: list[Spot], words: list[str]) -> list[str]:
    """Each shows its words in place, with _ for the phrase, @ for another and | for an edge."""
    first, stop, style, role = spot
    determiner = words[first - 1] if first and words[first - 1] in DETERMINERS | {"'s"} else ""
    start = first - bool(determiner)
    inside = {at for other in spots for at in range(other.first, other.stop)}
    far, near, following, beyond = (
        "|" if not 0 <= at < len(words) else "@" if at in inside else root(words[at])
        for at in (start - 2, start - 1, stop, stop + 1)
    )
    head, crowd = singular(words[stop - 1]), min(len(spots), 4)
    return [
        f"{style}/{role}",
        f"{style}/{determiner}/{crowd}",
        f"{role}/{crowd}/{min(spots.index(spot), 3)}",
        f"{style}/{'plural' if is_plural(words[stop - 1]) else words[stop - 1].endswith('ing')}",
        f"{near}+_",
        f"{far}+?+_",
        f"{far}+{near}+_",
        f"_+{following}",
        f"_+{following}+{beyond}",
        f"{near}+_+{following}",
        f"={head}",
        f"{near}+={head}",
    ]


@cache
def _weights() -> dict[str, int]:
    """In tenths of the log of the odds."""
    by_weight = read_vocabulary(WEIGHTS_FILE)["cues"]
    return {cue: int(weight) for weight, cues in by_weight.items() for cue in cues.split()}
