"""Fits the cues that tell an entity from a passing noun, by logistic regression on the phrasings.

python training/fit_cues.py
"""

import random
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import exp
from pathlib import Path

from vfr_fast.reading.english.sentences import split_sentences
from vfr_fast.reading.ordering.finding.cues import WEIGHTS_FILE, cues_of
from vfr_fast.reading.ordering.finding.pieces import pieces_of
from vfr_fast.reading.ordering.finding.spotting import spots_in

Example = tuple[list[str], bool]

PLACEHOLDER = re.compile(r"\b[XYZW]\b")
# Made up, so that the weights favour no real name.
NAMES = ("zorp", "zilk", "zamn", "zuft")
HEADER = """# Written by training/fit_cues.py. Each key is a weight, in tenths of log odds.
version = 1

[cues]
"""
EPOCHS, RATE, DECAY, LEAST_SEEN, LEAST_WEIGHT = 8, 0.06, 0.06, 2, 2


def clues() -> Iterator[str]:
    for path in sorted(Path(__file__).with_name("phrasings").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            sentence, _, reading = line.partition(" | ")
            if PLACEHOLDER.search(reading) and "?" not in sentence:
                yield sentence


def examples(sentence: str, rng: random.Random) -> Iterator[Example]:
    """The phrases of the sentence, with names in one of the styles that people write."""
    ending = rng.choice(["", "", "", "s"])
    styles = [f"the {{}}{ending}"] * 5 + [f"{{}}{ending}"] * 2 + ["{}ing", "my {}", "a {}", ""]
    style = rng.choice(styles)
    names = {
        key: style.format(name) or name.title() for key, name in zip("XYZW", NAMES, strict=True)
    }
    text = PLACEHOLDER.sub(lambda match: names[match[0]], sentence)
    for passage in split_sentences(text[0].upper() + text[1:] if sentence[0].isupper() else text):
        words, spots = passage.tokens.words, [*spots_in(pieces_of(passage.tokens), set())]
        for spot in spots:
            is_name = any(word.startswith(NAMES) for word in words[spot.first : spot.stop])
            cues = cues_of(spot, spots, words)
            yield [cue for cue in cues if not any(name in cue for name in NAMES)], is_name


def fit(data: list[Example], rng: random.Random) -> dict[str, float]:
    seen = Counter(cue for cues, _ in data for cue in cues)
    data = [([cue for cue in cues if seen[cue] >= LEAST_SEEN], is_name) for cues, is_name in data]
    weights: dict[str, float] = defaultdict(float)
    for epoch in range(EPOCHS):
        rng.shuffle(data)
        rate = RATE * (2 - 1.8 * epoch / EPOCHS)
        for cues, is_name in data:
            error = is_name - 1 / (1 + exp(-sum(weights[cue] for cue in cues)))
            for cue in cues:
                weights[cue] += rate * (error - DECAY * weights[cue] / seen[cue])
    return weights


def main() -> None:
    rng = random.Random(0)
    data = [example for sentence in clues() for example in examples(sentence, rng)]
    by_weight = defaultdict(list)
    for cue, weight in sorted(fit(data, rng).items()):
        if abs(tenths := round(weight * 10)) >= LEAST_WEIGHT:
            by_weight[tenths].append(cue)
    tables = [
        f"{tenths} = '''\n{textwrap.fill(' '.join(cues), 100, break_on_hyphens=False)}\n'''\n"
        for tenths, cues in sorted(by_weight.items())
    ]
    WEIGHTS_FILE.write_text(HEADER + "".join(tables), "utf-8")


if __name__ == "__main__":
    main()
