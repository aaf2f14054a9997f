"""Finds the lists in a sentence that could declare a category's values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.lines import Line
from vfr_fast.reading.grid.tokens import Token, is_verbal

Tokens = list[Token]

_LONGEST_VALUE = 9
_OPENERS = frozenset({":", "(", "—", "-", "--", "=", "→", ">"})
_BREAKS = _OPENERS | {")", ";"}
_JOINS = frozenset({"and", "or"})
_LEADS = v.PREPOSITIONS | {
    "of",
    "named",
    "called",
    "include",
    "includes",
    "either",
    "among",
    "namely",
    "values",
}
_GENERAL = frozenset({"different", "unique", "same", "certain"})
_TAILS = v.PREPOSITIONS | {"each", "all", "who", "which", "that", "respectively"}


class Listing(NamedTuple):
    """`heading` leads up to the values. A list is `marked` if a colon or bracket sets it off."""

    heading: Tokens
    values: list[Tokens]
    marked: bool


def listings_in(line: Line, text: str) -> list[Listing]:
    if line.tokens and line.tokens[0].word == "|":
        cells = _split(line.tokens, {"|"})
        values = _values(cells[1], True) if len(cells) == 2 else cells[1:]
        return [Listing(cells[0], values, True)] if len(values) > 1 else []
    found = []
    heading: Tokens = []
    for opener, segment in _segments(line.tokens, text):
        if opener in _OPENERS and heading and (values := _values(segment, True)):
            found.append(Listing(heading, values, True))
            heading = []
        elif segment and segment[0].word == "one" and (values := _one_by_one(segment)):
            found.append(Listing([], values, False))
        elif prose := list(_in_prose(segment)):
            found += prose
            heading = [token for token in segment if token.start > prose[-1].values[-1][-1].start]
        elif opener != "(" and (segment or opener != ")"):
            heading = segment
    return found


def _segments(tokens: Tokens, text: str) -> Iterator[tuple[str, Tokens]]:
    opener, start = "", 0
    has_commas = any(token.word == "," for token in tokens)
    for at, token in enumerate(tokens):
        is_suffix = token.word == "-" and text[token.start - 1] != " "
        if token.word in _BREAKS and not is_suffix and (token.word != ";" or has_commas):
            yield opener, tokens[start:at]
            opener, start = token.word, at + 1
        elif at > start and re.search(r"[\[{]", text[tokens[at - 1].end : token.start]):
            yield opener, tokens[start:at]
            opener, start = ":", at
    yield opener, tokens[start:]


def _split(tokens: Tokens, marks: set[str] | frozenset[str]) -> list[Tokens]:
    parts: list[Tokens] = [[]]
    for token in tokens:
        if token.word in marks:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def _values(tokens: Tokens, marked: bool) -> list[Tokens]:
    """The tokens as a list and nothing else, or no values."""
    parts = _split(tokens, {",", ";", "|"})
    if len(parts) == 1:
        parts = _split(tokens, {"/"})
    if not parts:
        return []
    last = parts[-1]
    if len(parts) > 1 and last[0].word in _JOINS:
        parts[-1] = last[1:]
    elif joins := [at for at, token in enumerate(last) if token.word in _JOINS]:
        parts[-1:] = [last[: joins[0]], last[joins[0] + 1 :]]
    if len(parts) < 2 or not all(0 < len(part) <= _LONGEST_VALUE for part in parts):
        return []
    if all(len(part) > 1 and part[0].word in ("one", "another", "the") for part in parts):
        return [part[1:] if part[0].word != "the" else part for part in parts]
    is_clause = any(token.text in v.AUXILIARIES for part in parts for token in part[1:])
    return [] if is_clause else parts


def _one_by_one(tokens: Tokens) -> list[Tokens]:
    """As in "one house is red, one is green and one is blue"."""
    parts = _split(tokens, {",", "and"})
    if len(parts) < 3 or any(len(part) < 3 or part[0].word != "one" for part in parts):
        return []
    return [part[1:] if is_verbal(part[1].word) else part[2:] for part in parts]


def _in_prose(tokens: Tokens) -> Iterator[Listing]:
    """Lists such as "the pets are a cat, a dog and a fish", whose first and last values must be
    told from the words around them."""
    start = 0
    for at, token in enumerate(tokens):
        if token.word not in _JOINS or at <= start:
            continue
        parts = _split(tokens[start:at], {","})
        values: list[Tokens] = []
        while parts and _is_bare(parts[-1]):
            values.insert(0, parts.pop())
        if parts and (first := _trailing_value(parts[-1])):
            values.insert(0, first)
        last = _leading_value(tokens[at + 1 :], values)
        if values and last:
            heading = [t for t in tokens[start:at] if t.start < values[0][0].start]
            start = at + 1 + len(last)
            if len(values[0]) == 2 and values[0][0].word in v.PLACES and last[0].number:
                heading, values[0] = values[0][:1], values[0][1:]  # As in "rooms 11, 12 and 13".
            if not heading and [t.word for t in tokens[start : start + 1]] in (["are"], ["were"]):
                heading = tokens[start : start + 4]
            if not any(token.word in _GENERAL for value in (*values, last) for token in value):
                yield Listing(heading, [*values, last], False)
    if not start:
        parts = _split(tokens, {","})
        first = (parts[0] if _is_bare(parts[0]) else _trailing_value(parts[0])) if parts else []
        if first and len(parts) > 1 and all(map(_is_bare, parts[1:])):
            yield Listing(parts[0][: -len(first)], [first, *parts[1:]], False)


def _ends_value(token: Token) -> bool:
    """An "-ing" word may be a hobby, and a capital marks a name."""
    word = token.word
    return token.text.islower() and not word.endswith("ing") and is_verbal(word)


def _is_bare(part: Tokens) -> bool:
    if len(part) == 1:
        return part[0].text not in _TAILS
    counts = part[0].form == "spelled" and (part[0].text[0].isupper() or part[1].word == "of")
    if part[0].word in _LEADS or any(token.word in _GENERAL for token in part):
        return False
    has_verb = any(_ends_value(token) or token.text in _LEADS - {"of"} for token in part)
    return len(part) <= 4 and not counts and not has_verb and part[0].word not in _TAILS


def _trailing_value(part: Tokens) -> Tokens:
    for at in range(len(part) - 1, max(len(part) - 6, -1), -1):
        if at < len(part) - 1 and (_ends_value(part[at]) or part[at].word in _LEADS):
            value = part[at + 1 :]
            if any(token.word in _GENERAL for token in value):
                return []
            break
    else:
        value = []
    # "the three friends Ann, Bob and Cy"
    names = len(part)
    while names > 1 and part[names - 1].text[0].isupper():
        names -= 1
    if names < len(part) and part[names - 1].text.islower() and part[names - 1].word[-1] == "s":
        return part[names:]
    return value


def _leading_value(tokens: Tokens, others: list[Tokens]) -> Tokens:
    value: Tokens = []
    are_names = all(other[-1].text[0].isupper() for other in others)
    for token in tokens[:6]:
        stops = token.word == "," or token.word in _JOINS or token.text in _TAILS
        has_head = bool(value) and value[-1].word not in v.ARTICLES
        if stops or token.text in v.AUXILIARIES:
            break
        if has_head and (_ends_value(token) or (are_names and token.text.islower())):
            break
        value.append(token)
    is_clause = len(value) > 1 and _ends_value(value[0]) and value[0].word.endswith("s")
    return value if len(value) <= 4 and not is_clause else []
