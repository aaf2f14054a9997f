"""The lexicon of ordering problems, and the scales that its words point along."""

from pathlib import Path
from typing import NamedTuple

from vfr_fast.program.reading import Direction
from vfr_fast.reading.english.lexicon import Lexicon, read_vocabulary, stem


class Pole(NamedTuple):
    """One end of a scale; `first` if it is the end at position 1."""

    scale: str
    first: bool

    def opposite(self) -> "Pole":
        return Pole(self.scale, not self.first)


FIRST, LAST = Pole("sequence", True), Pole("sequence", False)
# Where floor numbers start. It is the bottom, unless the text says otherwise.
FLOOR_ONE = Pole("floor", True)

# Scales of time and place, which a text may or may not mean as one and the same order.
ARRANGEMENTS = frozenset({"sequence", "across", "vertical"})
COMPASS = ("longitude", "latitude")

LEXICON = Lexicon()
DIRECTIONS: dict[str, Direction] = {}


def _load() -> None:
    classes = read_vocabulary(Path(__file__).with_name("vocabulary.toml"))
    measures = classes.pop("MEASURES")
    for name, scale in classes.pop("scales").items():
        DIRECTIONS[name] = Direction(scale["first"].pop("name"), scale["last"].pop("name"))
        for end in ("first", "last"):
            for word_class, listed in scale[end].items():
                LEXICON.add(word_class, listed, Pole(name, end == "first"))
        if name in measures:
            LEXICON.add("MEASURES", measures[name], Pole(name, scale["more"] == "first"))
    LEXICON.add_classes(classes)
    for path in sorted(Path(__file__).parent.glob("*_words.toml")):
        LEXICON.add_classes(read_vocabulary(path))


_load()

ORDER_WORDS = LEXICON.words(
    "RELATION", "COMPARATIVE", "SUPERLATIVE", "ORDINAL", "SIDE", "TRANSITIVE", "TRAILS", "WINS",
    "ADJACENT", "TOGETHER", "MIDDLE",
) | {"ahead", "front", "next", "lost"}  # fmt: skip
NEGATIONS = LEXICON.words("NEGATION", "DENIAL")
UNSAFE_WORDS = LEXICON.words("HEDGE", "HEARSAY", "RETRACTION")
FUNCTION_WORDS = NEGATIONS | LEXICON.words(
    "ARTICLE", "BE", "PRONOUN", "AUXILIARY", "DENIABLE_AUXILIARY", "PREPOSITION", "CONJUNCTION",
    "DETERMINER",
)  # fmt: skip
ARTICLES = LEXICON.words("ARTICLE")
_BY_STEM: dict[str, Pole] = {
    stem(word, "er"): pole
    for word, pole in LEXICON.values("COMPARATIVE").items()
    if word.endswith("er") and word != "better"
}


def own_scale(word: str, ending: str = "") -> Pole:
    """The "more" end of an adjective: on its comparative's scale, or else on one of its own."""
    root = stem(word, ending)
    return _BY_STEM.get(root) or Pole("?" + root, True)


def direction_of(scale: str, words: set[str]) -> Direction:
    """The ends of a scale, in the words of a text where there is a choice."""
    if scale not in DIRECTIONS:
        forms = sorted(word for word in words if scale[1:] in _stems(word))
        superlative = next((word for word in forms if word.endswith("est")), None)
        if superlative is None and forms:
            word = forms[0]
            superlative = word[:-1] + "st" if word.endswith("er") else f"most {word}"
        first = superlative or f"most {scale[1:]}"
        return Direction(first, f"least {first[5:]}" if " " in first else f"opposite of {first}")
    first, last = (_used_form(name, words) for name in DIRECTIONS[scale])
    return Direction(first, last)


def used_forms(name: str, words: set[str]) -> list[str]:
    """Those of the superlatives "x or y" that the text uses, as they are or as comparatives."""
    return [form for form in name.split(" or ") if form in words or form[:-2] + "r" in words]


def _used_form(name: str, words: set[str]) -> str:
    return (used_forms(name, words) or name.split(" or "))[0]


def _stems(word: str) -> tuple[str, ...]:
    return stem(word), stem(word, "er"), stem(word, "est")
