"""Finds the entities of a text that does not list them, from the way its clues parse."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vfr_fast.reading.english.grammar import MAX_WORDS, TooComplexError
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import Tokens
from vfr_fast.reading.ordering.meanings import Meaning
from vfr_fast.reading.ordering.syntax import GRAMMAR
from vfr_fast.reading.ordering.vocabulary import (
    ARTICLES,
    FUNCTION_WORDS,
    LEXICON,
    ORDER_WORDS,
    UNSAFE_WORDS,
)

_LONGEST_NAME = 5
_LEAD_IN_MARKS = frozenset({":", ",", "-", "--", "—"})

# A name with one of these in lower case is more likely a description, or a misreading.
_SUSPECT = ORDER_WORDS | UNSAFE_WORDS | LEXICON.words(
    "ALARM", "DENIABLE", "NUMBER", "DIRECTLY", "EXACTLY", "ADVERB", "NOT_AN_ENTITY", "TEXT",
    "CLAIM", "POSTURE",
)  # fmt: skip
_NEVER_ALONE = LEXICON.words("PRONOUN", "DETERMINER", "NEGATION", "CONJUNCTION") - {"i"} | {"the"}
_ALSO_NAMES = frozenset({"a", "will"})

_Key = tuple[str, ...]


class Inferred(NamedTuple):
    """`doubts_of_cast` fall away if the text states how many entities there are, and it agrees."""

    entities: tuple[str, ...]
    doubts: tuple[str, ...]
    doubts_of_cast: tuple[str, ...]
    is_complete: bool = False


class _Found(NamedTuple):
    name: str
    suspect: bool
    opens_sentence: bool


def lead_in_marks(words: list[str]) -> list[int]:
    """Where a lead-in such as "In the final," may end: at the first mark, or the first colon."""
    if _LEAD_IN_MARKS.isdisjoint(words):
        return []
    marks = [at for at, word in enumerate(words) if at and word in _LEAD_IN_MARKS]
    return sorted({*marks[:1], *[at for at in marks if words[at] == ":"][:1]})


def infer_entities(passages: Sequence[Passage]) -> Inferred:
    found: dict[_Key, _Found] = {}
    in_options: list[list[_Key]] = []
    distinct: set[frozenset[_Key]] = set()
    unparsed = []
    times: Counter[_Key] = Counter()
    vouched: set[_Key] = set()
    for passage in passages:
        tokens = passage.tokens
        spans = _parsed_names(tokens, "option" if passage.label else "sentence")
        if spans is None:
            unparsed.append(tokens)
            continue
        keys = [tuple(tokens.words[first:stop]) for first, stop in spans]
        times.update(keys)
        for key, (first, stop) in zip(keys, spans, strict=True):
            if key not in found or (found[key].opens_sentence and first):
                suspect = _is_suspect(tokens, first, stop)
                found[key] = _Found(tokens.quote(first, stop), suspect, first == 0)
        if passage.label:
            in_options.append(keys)
        # A name that is only asked about, or is a whole option, may be nobody in the problem.
        is_bare = len(keys) == 1 and len(tokens.words) <= len(keys[0]) + 1
        if "?" not in passage.closing and not (passage.label and is_bare):
            vouched.update(keys)
        if len(keys) == 2:
            distinct.add(frozenset(keys))
    # Options that name every entity once are as good as a list.
    stray = [key for key in found if key not in vouched]
    if len(found) > 2 and not stray and sorted(in_options) == sorted([key] for key in found):
        return Inferred(tuple(entry.name for entry in found.values()), (), (), True)
    found = {key: entry for key, entry in found.items() if not entry.suspect}
    _drop_short_forms(found)
    guessed = _guesses(unparsed, found)
    names = tuple(entry.name for entry in found.values())
    doubts = [f'"{name}" was guessed to be an entity' for name in guessed[:1]]
    doubts += _overlong(found, times)
    of_cast = [*_doubts(found, distinct), *_groups(found)]
    of_cast += [f'"{found[key].name}" is in no clue' for key in stray if key in found]
    return Inferred(names + guessed, tuple(doubts), tuple(of_cast))


def _parsed_names(tokens: Tokens, part: str) -> list[tuple[int, int]] | None:
    """The names in the sentence's likeliest parse, after any lead-in; None if it has no parse."""
    words = tokens.words
    if len(words) > MAX_WORDS:
        return None
    best: tuple[int, list[tuple[int, int]]] | None = None
    for start in (0, *(mark + 1 for mark in lead_in_marks(words))):
        names = {
            first - start: [
                (stop - start, ("name", (first, stop), _width(tokens, first, stop)))
                for stop in _stops(tokens, first)
            ]
            for first in range(start, len(words))
        }
        try:
            meanings = GRAMMAR.parse(part, words[start:], {k: v for k, v in names.items() if v})
        except TooComplexError:
            return None
        for meaning in meanings:
            spans = sorted(set(_spans(meaning)))
            cost = sum(_cost(tokens, *span) for span in spans)
            if best is None or cost < best[0]:
                best = cost, spans
        if best:
            return best[1]
    return None


def _stops(tokens: Tokens, first: int) -> Iterator[int]:
    """Where a name that starts at `first` could end."""
    words, written = tokens.words, tokens.written
    word = words[first]
    if not word[0].isalnum():
        return
    if word in FUNCTION_WORDS:
        after_article = first > 0 and words[first - 1] in ARTICLES
        capital = written[first][0].isupper()
        if word in _ALSO_NAMES or (word not in _NEVER_ALONE and (capital or after_article)):
            yield first + 1
        if word in ARTICLES or not (after_article or (capital and first)):
            return
    else:
        yield first + 1
    proper = written[first][0].isupper()
    for at in range(first + 1, min(first + _LONGEST_NAME, len(words))):
        capital = written[at][0].isupper()
        if words[at] in ("of", "'s"):
            if not (proper and at + 1 < len(words) and written[at + 1][0].isupper()):
                return
        elif not words[at][0].isalnum() or (words[at] in FUNCTION_WORDS and not capital):
            return
        elif capital and written[at - 1].islower() and words[at - 1].isalpha() and at > first + 1:
            if words[at - 1] != "of":
                return
            yield at + 1
        else:
            yield at + 1


def _width(tokens: Tokens, first: int, stop: int) -> int:
    """Words with capitals count as one, since none of them can be a verb."""
    return 1 + sum(word.islower() for word in tokens.written[first + 1 : stop])


def _is_suspect(tokens: Tokens, first: int, stop: int) -> bool:
    for at in range(first, stop):
        word = tokens.words[at]
        if word in _SUSPECT and (at == 0 or tokens.written[at].islower()):
            return True
        if stop > first + 1 and word.endswith("ly") and tokens.written[at].islower():
            return True
    if stop == first + 1 and tokens.written[first] in LEXICON.values("END"):
        return True
    return tokens.words[first].isdecimal() or (tokens.words[first:stop] == ["i"] and first == 0)


def _cost(tokens: Tokens, first: int, stop: int) -> int:
    """Of two parses, the one that explains more words by the grammar is likelier; but a word with
    a capital inside a sentence belongs to a name."""
    cost = 0
    for at in range(first, stop):
        if at and tokens.written[at][0].isupper() and tokens.words[at] not in ("true", "false"):
            cost -= 1 if at > first or first > 1 else 0
        else:
            cost += 3 if tokens.words[at] in GRAMMAR.known else 1
    return cost


def _spans(meaning: Meaning) -> Iterator[tuple[int, int]]:
    if meaning[:1] == ("name",):
        yield meaning[1]
    else:
        for part in meaning:
            if type(part) is tuple:
                yield from _spans(part)


def _drop_short_forms(found: dict[_Key, _Found]) -> None:
    """Beside "the red van", "the red one" is no new entity."""
    for key in [key for key in found if key[-1] in ("one", "ones")]:
        del found[key]


def _is_proper(name: str) -> bool:
    words = name.split()
    return not (words[0].islower() or words[-1].islower())


def _overlong(found: dict[_Key, _Found], times: Counter[_Key]) -> Iterator[str]:
    """A name that is met once may have taken in a word that matters, as in "Kim kinda won"."""
    loose = [key for key, e in found.items() if " " in e.name and not _is_proper(e.name)]
    for key in loose:
        if times[key] == 1 and 2 * len(loose) < len(found):
            yield f'all of "{found[key].name}" was taken to be a name'


def _doubts(found: dict[_Key, _Found], distinct: set[frozenset[_Key]]) -> Iterator[str]:
    for key, entry in found.items():
        parts = {key[a:b] for a in range(len(key)) for b in range(a + 1, len(key) + 1)} - {key}
        parts.add((*key[:-1], key[-1] + "s"))
        for part in sorted(parts & found.keys()):
            if frozenset((key, part)) not in distinct:
                yield f'"{found[part].name}" and "{entry.name}" were taken to be different entities'
    proper = [e.name for e in found.values() if e.name.istitle() and not e.opens_sentence]
    for entry in found.values():
        if proper and not _is_proper(entry.name):
            yield f'"{entry.name}" was taken to be an entity, though it is unlike "{proper[0]}"'


def _groups(found: dict[_Key, _Found]) -> Iterator[str]:
    """Beside "Kim", "the boys" are probably not one entity."""
    plural = {key: key[-1].endswith("s") and not key[-1].endswith("ss") for key in found}
    if any(entry.name.istitle() and not plural[key] for key, entry in found.items()):
        for key, entry in found.items():
            if plural[key] and entry.name.islower():
                yield f'"{entry.name}" was taken to be one entity'


def _guesses(unparsed: list[Tokens], found: dict[_Key, _Found]) -> tuple[str, ...]:
    """Likely names in sentences that did not parse: those that recur, and those that stand in a
    sentence with another name or a word of order. They let another reader try those sentences."""
    runs = [dict(_name_like(tokens)) for tokens in unparsed]
    times = Counter(key for in_sentence in runs for key in in_sentence)
    known_words = {word for key in found for word in key}
    styles = {entry.name[0].isupper() for entry in found.values() if not entry.opens_sentence}
    if not styles:
        capitals = sum(name[0].isupper() for in_sentence in runs for name in in_sentence.values())
        styles = {2 * capitals >= times.total()}
    guessed: dict[_Key, str] = {}
    for tokens, in_sentence in zip(unparsed, runs, strict=True):
        fitting = {key: name for key, name in in_sentence.items() if name[0].isupper() in styles}
        is_clue = any(key in found or times[key] > 1 for key in fitting)
        if is_clue or (len(fitting) > 1 and not ORDER_WORDS.isdisjoint(tokens.words)):
            for key, name in fitting.items():
                if not known_words.issuperset(key) and (found or times[key] > 1 or name.istitle()):
                    guessed.setdefault(key, name)
    return tuple(guessed.values())


def _name_like(tokens: Tokens) -> Iterator[tuple[_Key, str]]:
    """Runs of capitalised words, and runs of unknown words after "the"."""
    words, written = tokens.words, tokens.written
    at = 0
    while at < len(words):
        stop = at
        if written[at][0].isupper() and (
            words[at] not in GRAMMAR.known or (at and words[at] not in FUNCTION_WORDS)
        ):
            while stop < len(words) and (written[stop][0].isupper() or words[stop].isdecimal()):
                stop += 1
        elif at and words[at - 1] == "the":
            limit = min(at + 2, len(words))
            while stop < limit and words[stop].isalpha() and words[stop] not in GRAMMAR.known:
                stop += 1
        if stop > at:
            yield tuple(words[at:stop]), tokens.quote(at, stop)
        at = max(stop, at + 1)
