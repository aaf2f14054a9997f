"""The word lists of words.toml, in the forms that the reader looks them up in."""

from pathlib import Path

from vfr_fast.reading.english.lexicon import read_vocabulary

Phrase = tuple[str, ...]

_FILE = read_vocabulary(Path(__file__).with_name("words.toml"))
_ENGLISH = read_vocabulary(Path(__file__).parents[1] / "english" / "words.toml")


def _listed(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in text.split(",") if entry.strip()]


def _phrases(text: str) -> list[Phrase]:
    return [tuple(entry.split()) for entry in _listed(text)]


def _with_plurals(text: str) -> frozenset[str]:
    return frozenset(word + ending for word in _listed(text) for ending in ("", "s", "es"))


def _inflected(text: str) -> frozenset[str]:
    forms = set()
    for verb in _listed(text):
        bare = verb.removesuffix("e")
        forms |= {verb, verb + "s", verb + "es", bare + "ed", bare + "ing", verb + verb[-1] + "ing"}
        if verb.endswith("y"):
            forms |= {verb[:-1] + "ies", verb[:-1] + "ied"}
    return frozenset(forms)


ARTICLES = frozenset({"a", "an", "the"})
AUXILIARIES = frozenset(_listed(_FILE["auxiliaries"]))
PREPOSITIONS = frozenset(_listed(_FILE["prepositions"]))
LOCATIONS = frozenset(_listed(_FILE["locations"]))
STAYING = _inflected(_FILE["staying"])
CURRENCIES = frozenset("$£€")
MEASURES = CURRENCIES | frozenset(_listed(_FILE["measures"]))
CLUE_HEADINGS = frozenset(_listed(_FILE["clue_headings"]))
TITLES = frozenset(_listed(_FILE["titles"]))
PEOPLE = _with_plurals(_FILE["people"])
AGENTS = _with_plurals(_FILE["agents"])
# What a text's own word for a place is replaced by.
OWN_PLACE = "someplacenoun"
PLACES = _with_plurals(f"{_FILE['places']}, {OWN_PLACE}")
STOREYS = _with_plurals(_FILE["storeys"])
VERBS = _inflected(_FILE["verbs"])
LIKING = _inflected(_FILE["liking"])
FUNCTION_WORDS = frozenset(_listed(_FILE["plain"]))
PLAIN = FUNCTION_WORDS | PEOPLE | AGENTS | PLACES | VERBS | TITLES
GRAVE = frozenset(_listed(_FILE["grave"]))
REMARKING = frozenset(_listed(_FILE["remarking"]))
FILLING = frozenset(_listed(_FILE["filling"]))
UNSETTLING = _listed(_FILE["unsettling"])
RESTRICTING = _listed(_FILE["restricting"])
SETTING = PLAIN | _with_plurals(_FILE["setting"]) | {",", "categories"}
REQUESTS = frozenset(_listed(_FILE["requests"]))

NUMBERS = {word: int(value) for value, word in _ENGLISH["NUMBER"].items()}
ORDINALS = {word: int(value) for value, word in _ENGLISH["ORDINAL"].items()}
MONTHS = _listed(_FILE["lexicon"]["months"])
WEEKDAYS = _listed(_FILE["lexicon"]["weekdays"])
COLOURS = frozenset(_listed(_FILE["lexicon"]["colours"]))
ANIMALS = frozenset(_listed(_FILE["lexicon"]["animals"]))
COUNTRY_OF = {word: words[0] for words in _phrases(_FILE["lexicon"]["peoples"]) for word in words}
SPELLINGS = {word: usual for usual, words in _FILE["units"].items() for word in _listed(words)}
TOPICS = [(frozenset(_listed(names)), _listed(cues)) for names, cues in _FILE["topics"].items()]

# A sense of comparison, and -1 for its lesser side or 1 for its greater.
ENDS: dict[str, tuple[str, int]] = {word: (s, side) for word, (s, side) in _FILE["ends"].items()}
SENSES: dict[Phrase, tuple[str, int]] = {
    phrase: (sense, side)
    for sense, sides in _FILE["senses"].items()
    for side, words in zip((-1, 1), sides, strict=True)
    for phrase in _phrases(words)
}
SUPERLATIVES = {tuple(phrase.split()): word for phrase, word in _FILE["superlatives"].items()}
SYMBOLS = {phrase: mark for mark, words in _FILE["symbols"].items() for phrase in _phrases(words)}
BOUNDS = {phrase: bound for bound, words in _FILE["bounds"].items() for phrase in _phrases(words)}
BOUNDING = frozenset(phrase[0] for phrase in BOUNDS)
KEYWORDS = frozenset(phrase[0] for phrase in (*SENSES, *SYMBOLS) if len(phrase) == 1)
