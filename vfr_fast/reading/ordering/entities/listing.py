"""Finds the sentence, or the bullet points, that list the entities."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vfr_fast.limits import check_time
from vfr_fast.reading.english.kinds import common, is_past, is_plural
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import Tokens
from vfr_fast.reading.ordering.words.vocabulary import (
    ARTICLES,
    FUNCTION_WORDS,
    LEXICON,
    NEGATIONS,
    ORDER_WORDS,
    UNSAFE_WORDS,
)

_LONGEST_NAME = 8
_LONGEST_WITH_GROUPS = 200
_OPENS = frozenset({":", "(", "[", "-", "--", "—"})
_CLOSES = frozenset({")", "]", "-", "--", "—", ";"})
_SEPARATORS = frozenset({",", "and", ";", "/", "|"})
_VERBS = LEXICON.words("VERB", "POSTURE", "OCCUPIES", "BE", "AUXILIARY")
_EDGES = FUNCTION_WORDS | _VERBS | LEXICON.words("NUMBER") | {"named", "called", "namely"}
# With words on both sides, these make a clue of an item.
_PREDICATES = LEXICON.words(
    "BE", "DENIAL", "RELATION", "TRANSITIVE", "TRAILS", "NEEDS", "ENABLES", "ADJACENT"
) - {"'s"} | {"than", "or", "depends", "ahead", "between", "then"}
_QUALIFIERS = NEGATIONS | UNSAFE_WORDS | {"then", "each", "all", "who", "which", "with", "in"}
_NUMBERS = {**LEXICON.values("NUMBER"), **{str(n): n for n in range(2, 10)}}
_OBLIGED = frozenset({"need", "needs", "have", "has", "got", "want", "wants", "plan", "is", "are"})
_AFTER_A_LIST = frozenset({"in", "on", "at", "for", "with", "this", "one", "each", "all"})
_NARRATING = frozenset({"got", "gets", "came", "comes", "went", "goes", "took", "arrived", "had"})
_VAGUE = frozenset({"others", "etc", "more", "another", "someone", "somebody", "else"})


class Listing(NamedTuple):
    """`passages` are the indices of the sentences that make up the list. `before` and `after`
    are the words of the first of them on either side of the names."""

    entities: tuple[str, ...]
    passages: range
    before: list[str]
    after: list[str]


def listings(passages: Sequence[Passage]) -> Iterator[Listing]:
    """Everything that has the form of a list of names, in order."""
    for index, passage in enumerate(passages):
        tokens = passage.tokens
        if passage.label:
            return
        if passage.closing.startswith(":") and (found := _bulleted(passages, index)):
            yield found
        elif not _SEPARATORS.isdisjoint(tokens.words):
            set_off = _set_off(tokens) or _to_do(tokens)
            items = set_off or _running(tokens)
            names = _names([(tokens, *item) for item in items])
            if items and ((names and not set_off) or (set_off and _runs_on(tokens, items[-1]))):
                trimmed = _trimmed(items, passage, passages)
                if shorter := _names([(tokens, *item) for item in trimmed]):
                    items, names = trimmed, shorter
            if names:
                before, after = tokens.words[: items[0][0]], tokens.words[items[-1][1] :]
                yield Listing(names, range(index, index + 1), before, after)


def set_off_names(passages: Sequence[Passage]) -> Iterator[str]:
    """The names in every list that follows a colon or stands in brackets, or that is asked of."""
    for passage in passages:
        words = passage.tokens.words
        if "?" in passage.closing:
            yield from _asked_of(passage.tokens)
        for first, mark in enumerate(words[:_LONGEST_WITH_GROUPS], 1):
            if mark in (":", "(") and not passage.label:
                check_time()
                ends = (at for at in range(first, len(words)) if words[at] in (")", ";"))
                items = _split(words, first, next(ends, len(words)))
                names = _names([(passage.tokens, *item) for item in items])
                yield from names[:-1] if names and _runs_on(passage.tokens, items[-1]) else names


def _asked_of(tokens: Tokens) -> tuple[str, ...]:
    """The names in "Of sanding, primer and paint, which is third?"."""
    words = tokens.words
    first = 1 + (words[:1] == ["out"])
    if words[first - 1 : first] not in (["of"], ["among"], ["between"]):
        return ()
    items = _split(words, first, len(words))
    is_closed = len(items) > 2 and words[items[-1][0] - 1] == "and" and items[-1][1] < len(words)
    is_counted = not _NUMBERS.keys().isdisjoint(words[first : first + 2])
    return _names([(tokens, *item) for item in items]) if is_closed and not is_counted else ()


def _bulleted(passages: Sequence[Passage], heading: int) -> Listing | None:
    """Numbered lines are left alone, since their numbers may be an order."""
    items = []
    for index in range(heading + 1, len(passages)):
        if len(passages[index].bullet) != 1 or ":" in passages[index].closing:
            break
        items.append((passages[index].tokens, 0, len(passages[index].tokens.words)))
    names = () if any("," in tokens.words for tokens, _, _ in items) else _names(items)
    where = range(heading, heading + 1 + len(items))
    return Listing(names, where, [*passages[heading].tokens.words, ":"], []) if names else None


def _set_off(tokens: Tokens) -> list[tuple[int, int]]:
    """The items after a colon, or between brackets or dashes."""
    words = tokens.words
    marks = [at for at, word in enumerate(words) if word in _OPENS]
    if not marks:
        return []
    colons = [at for at in marks if words[at] == ":"]
    first = (colons[-1] if colons else marks[0]) + 1
    for mark in ";/|":
        if words[first:].count(mark) > 1 and "," not in words[first:]:
            return _split(["," if word == mark else word for word in words], first, len(words))
    stop = next((at for at in range(first, len(words)) if words[at] in _CLOSES), len(words))
    return _split(words, first, stop)


def _to_do(tokens: Tokens) -> list[tuple[int, int]]:
    """The steps in "I need to wash the car, mow the lawn and buy food"."""
    words = tokens.words
    for at, word in enumerate(words[:-1]):
        if word == "must" or (word == "to" and words[at - 1] in _OBLIGED):
            items = _split(words, at + 1, len(words))
            are_steps = all(
                stop - first > 1 and words[first] not in ARTICLES for first, stop in items
            )
            return items if are_steps and len(items) > 2 else []
    return []


def _split(words: list[str], first: int, stop: int) -> list[tuple[int, int]]:
    """Items between commas, up to the one after "and"."""
    items: list[tuple[int, int]] = []
    for at in range(first, stop + 1):
        if at == stop or words[at] == ",":
            piece = words[first:at]
            if "and" in piece and (at == stop or piece[0] == "and" or "and" not in words[at:stop]):
                joint = first + piece.index("and")
                return [*items, *([(first, joint)] if joint > first else []), (joint + 1, at)]
            items.append((first, at))
            first = at + 1
    return items


def _running(tokens: Tokens) -> list[tuple[int, int]]:
    """The items of "... A, B and C ..." in the flow of a sentence."""
    words = tokens.words
    if "and" in words[1:-1]:
        joint = words.index("and", 1)
    elif words.count(",") > 1 and "or" not in words:
        joint = len(words) - 1 - words[::-1].index(",")
    else:
        return []
    end = _name_edge(tokens, joint + 1, 1)
    items = [(joint + 1, end + (words[end:] == ["'s"]))]
    stop = joint - (words[joint - 1] == ",")
    while stop > 0:
        first = _name_edge(tokens, stop - 1, -1) + 1
        first -= first > 0 and words[first - 1] in ARTICLES
        items.append((first, stop))
        if first == 0 or words[first - 1] != ",":
            break
        stop = first - 1
    items.reverse()
    if words[joint] == "," and (len(items) < 3 or items[-1][1] < len(words)):
        return []
    # "Five swimmers, Kim, Lee, ...": the count says which items are the names.
    counts = [_NUMBERS.get(word) for word in words[: items[0][1] - 1]]
    if len(items) > 2 and len(items) - 1 in counts and words[items[0][1]] == ",":
        return items[1:]
    # "In the final, Kim, Lee and Max ...": what a leading preposition governs is no item.
    if items[0][0] and words[0] in LEXICON.values("PREPOSITION"):
        opening = words[: items[0][0]]
        if "," not in opening and _VERBS.isdisjoint(opening) and words[0] not in ("among", "of"):
            del items[0]
    return items


def _runs_on(tokens: Tokens, item: tuple[int, int]) -> bool:
    """Whether the last item may be followed by other words, as in "... and Max in some order"."""
    return not _AFTER_A_LIST.isdisjoint(tokens.words[item[0] + 1 : item[1] - 1])


def _trimmed(
    items: list[tuple[int, int]], passage: Passage, passages: Sequence[Passage]
) -> list[tuple[int, int]]:
    """In "we timed kim, lee and max today", the other sentences show where the names stop."""
    words = passage.tokens.words
    own = f" {' '.join(words)} "
    others = "".join(f" {' '.join(p.tokens.words)} ." for p in passages if p is not passage)

    def is_used(item: tuple[int, int]) -> bool:
        name = words[item[0] : item[1]]
        spaced = f" {' '.join(name[len(name) > 1 and name[0] in ARTICLES :])} "
        return spaced in others and (item in items or own.count(spaced) == 1)

    (start, head_stop), (tail_start, stop) = items[0], items[-1]
    heads = [(at, head_stop) for at in range(start, head_stop) if words[start] not in ARTICLES]
    tails = [(tail_start, at) for at in range(stop, tail_start, -1)]
    if len(tails) > 1 and words[tail_start] in ARTICLES:
        tails.pop()
    head, tail = next(filter(is_used, heads), items[0]), next(filter(is_used, tails), items[-1])
    return [head, *items[1:-1], tail]


def _name_edge(tokens: Tokens, at: int, step: int) -> int:
    """The first index, going from `at` by `step`, that is no longer part of the name there."""
    words, written = tokens.words, tokens.written
    if step > 0 and at + 1 < len(words) and words[at] in ARTICLES and written[at] != "A":
        at += 1
    if not 0 <= at < len(words):
        return at
    capital = written[at][0].isupper()
    at += step
    while 0 <= at < len(words) and words[at][0].isalnum():
        ordinary = words[at] in _EDGES or (step > 0 and words[at].endswith("ed"))
        if capital and (written[at][0].islower() or (at == 0 and ordinary)):
            break
        if not capital and ordinary:
            break
        at += step
    return at


def _names(items: list[tuple[Tokens, int, int]]) -> tuple[str, ...]:
    """The items as names, or none if any of them is not one."""
    names: dict[str, str] = {}
    for tokens, first, stop in items:
        if stop - first > 1 and tokens.words[first] in ARTICLES:
            first += 1
        words = tokens.words[first:stop]
        if not 0 < len(words) <= _LONGEST_NAME or not words[0][0].isalnum():
            return ()
        if len(words) == 1 and tokens.written[first].islower() and _is_no_name(words[0]):
            return ()
        if len(words) > 1 or words[0] in _VAGUE:
            lower = [word if word.islower() else "" for word in tokens.written[first:stop]]
            if not _is_name(lower) or not _OPENS.isdisjoint(words):
                return ()
        names[" ".join(words)] = tokens.quote(first, stop)
    return tuple(names.values()) if len(names) == len(items) > 1 else ()


def _is_no_name(word: str) -> bool:
    """What is left of a clause after "and", such as "was" or "so", is not an item."""
    is_small = word in FUNCTION_WORDS or word in common("particles") or word in ("left", "right")
    return is_small and len(word) > 1 and word not in ("will", "me", "us")


def _is_name(words: list[str]) -> bool:
    """`words` has "" for each word with a capital, which can only be part of a name."""
    if not _PREDICATES.isdisjoint(words[1:-1]) or not _VAGUE.isdisjoint(words):
        return False
    if words[0] == "" and "" in words[2:] and (words[1] in _VERBS or is_plural(words[1])):
        return False  # "Raku builds on Glazing".
    if len(words) > 2 and (words[1] in _NARRATING or (is_past(words[1]) and words[2] == "by")):
        return False  # "kim got beaten by lee".
    placed = words[-1] in ORDER_WORDS and (words[0] == "" or not _VERBS.isdisjoint(words[1:-1]))
    return not placed and words[0] not in _QUALIFIERS
