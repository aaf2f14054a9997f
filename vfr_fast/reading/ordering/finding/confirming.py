"""Lets the grammar confirm and correct the spots of a sentence that it can parse."""

from collections.abc import Iterator

from vfr_fast.reading.english.grammar import TooComplexError
from vfr_fast.reading.english.kinds import is_adverb, is_past, may_be_verb
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import Tokens
from vfr_fast.reading.ordering.finding.spotting import Spot, Style
from vfr_fast.reading.ordering.grammar.syntax import GRAMMAR
from vfr_fast.reading.ordering.meanings import Meaning, mentions
from vfr_fast.reading.ordering.words.vocabulary import (
    ARTICLES,
    FUNCTION_WORDS,
    LEXICON,
    ORDER_WORDS,
    UNSAFE_WORDS,
)

_NO_NAME = (FUNCTION_WORDS - {"a", "will"}) | ORDER_WORDS | (UNSAFE_WORDS - {"may"})
_NO_NAME |= {"well"} | LEXICON.words(
    "NUMBER", "DIRECTLY", "EXACTLY", "ADVERB", "NOT_AN_ENTITY", "THING"
)
_LANDMARKS = LEXICON.words("NOT_AN_ENTITY") | {"roof", "ground", "ceiling", "surface", "serving"}
_EVERYONE = [[word, "of"] for word in ("lot", "rest", "bunch", "pair", "remainder")]
# How unlikely a name is that was not spotted as it stands. None is made longer, since it
# could then take in a verb or a hedge.
_SHORTENED, _UNSPOTTED = 2, 3


def confirmed(passage: Passage, spots: list[Spot]) -> list[Spot]:
    """If the sentence parses beyond doubt, the names in that parse, in the role "parsed"."""
    tokens = passage.tokens
    choices = {spot[:2]: (cost, spot) for cost, spot in _choices(tokens, spots)}
    names: dict[int, list[tuple[int, Meaning]]] = {}
    for first, stop in choices:
        names.setdefault(first, []).append((stop, ("name", (first, stop), 1)))
    try:
        meanings = GRAMMAR.parse("option" if passage.label else "sentence", tokens.words, names)
    except TooComplexError:
        return spots
    parses = [sorted(set(_extents(m))) for m in meanings if not mentions(m, "doubt")]
    if not parses or (passage.label and meanings[0][0] != "is" and len(spots) < 2):
        return spots

    def cost(extents: list[tuple[int, int]]) -> float:
        left_out = sum(all(first != spot.first for first, _ in extents) for spot in spots)
        return sum(choices[extent][0] for extent in extents) + left_out / 2

    return [choices[extent][1]._replace(role="parsed") for extent in min(parses, key=cost)]


def _choices(tokens: Tokens, spots: list[Spot]) -> Iterator[tuple[int, Spot]]:
    words, written = tokens.words, tokens.written
    spotted = {at for spot in spots for at in range(spot.first, spot.stop)}
    free = [at not in spotted and _may_be_name(word) for at, word in enumerate(words)]
    for at in range(len(words)):
        is_order = words[at + 1 : at + 2] == ["the"] and may_be_verb(words[at])
        if free[at] and not is_order:
            style: Style = "definite" if at and words[at - 1] in ARTICLES else "bare"
            if written[at][0].isupper():
                style = "proper" if at else "opening"
            yield _UNSPOTTED, Spot(at, at + 1, style, "other")
    for spot in spots:
        first, stop = spot[:2]
        if stop > first + 1 and written[stop - 1].islower() and tokens.gap(stop - 1) == " ":
            yield _SHORTENED, spot._replace(stop=stop - 1)
        is_everyone = words[first : stop + 1] in _EVERYONE
        if (stop > first + 1 or written[first] not in _LANDMARKS) and not is_everyone:
            yield 0, spot


def _may_be_name(word: str) -> bool:
    return (
        word.isalpha()
        and word not in _NO_NAME
        and word not in _LANDMARKS
        and not is_adverb(word)
        and not is_past(word)
    )


def _extents(meaning: Meaning) -> Iterator[tuple[int, int]]:
    if meaning[:1] == ("name",):
        yield meaning[1]
    else:
        for part in meaning:
            if type(part) is tuple:
                yield from _extents(part)
