"""Decides which of a text's lists declare its categories."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from vfr_fast.limits import in_time
from vfr_fast.program.terms import Span
from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.lines import Line, is_clue_heading
from vfr_fast.reading.grid.listing import Listing, Tokens, listings_in
from vfr_fast.reading.grid.puzzle import Category, new_category
from vfr_fast.reading.grid.tokens import Token, is_verbal

_LONGEST_LINE = 400
_LONGEST_LABEL = 3
_LONGEST_HEADING = 8
_CLUE_WORDS = frozenset({"either", "neither", "nor", "not", "between", "than", "if", "other"})
_NOT_CATEGORIES = frozenset({"option", "choice", "answer", "example", "format", "instruction"})
_LIST_NOUNS = frozenset({"options", "choices", "values"})
_OFFERING = frozenset({"possible", "available", "allowed", "valid", "multiple"})
_NAMING = frozenset({"name", "number", "favorite", "favourite", "drink"}) | v.PLACES
_LAYING_OUT = frozenset({"to", "through", "left", "right", "row", "line"})
_QUOTED = re.compile(r'"[^"]+"|`[^`]+`')
_ONE_TO_ONE = re.compile(
    r"\b(?:differ|differs|different|unique|distinct|no two|exactly one|one (?:\w+ ){0,2}each"
    r"|one \w+ per|match|one to one|once|apiece|in some order|(?:no one|nobody) shares"
    r"|their own)\b",
    re.IGNORECASE,
)


class Declared(NamedTuple):
    """`lines` has, for each line that declares something, its tokens other than values.

    `misfits` are lines with a list of another length. It `is_labelled` if two lists are marked."""

    categories: list[Category]
    lines: dict[int, Tokens]
    misfits: set[int]
    doubts: list[str]
    is_labelled: bool


class _Found(NamedTuple):
    lines: range
    listing: Listing


def find_categories(lines: list[Line], text: str) -> Declared:
    found = [each for each in _listings(lines, text) if _is_well_formed(each.listing)]
    sizes: Counter[int] = Counter()
    for _, listing in found:
        size = len(listing.values)
        sizes[size] += 10 if listing.marked else 1 if size == 2 else 3
    width = max(sizes, key=lambda size: (sizes[size], size), default=0)
    marked = [each for each in found if each.listing.marked and len(each.listing.values) == width]
    counts = Counter(token.key for line in lines for token in line.tokens)
    headings = {token.key for each in marked for token in each.listing.heading[-_LONGEST_LABEL:]}
    declared = Declared([], {}, set(), [], len(marked) > 1)
    owners: dict[str, int] = {}
    topics = Counter(key for each in found for key in _topics(each.listing))
    marked_keys = {_keys(each.listing) for each in marked}
    is_one_to_one = cache(lambda: _ONE_TO_ONE.search(text))
    for each in in_time(found):
        span, listing = each
        is_used = any(counts[value[-1].key] > 1 for value in listing.values)
        if len(listing.values) != width:
            is_labelled = len(listing.heading) <= _LONGEST_LABEL or len(listing.values) > 2
            if listing.marked and is_used and is_labelled and not _overlaps(listing, headings):
                declared.misfits.update(span)
            continue
        if not listing.marked:
            # Any "and" joins a pair, and a clue's phrases have a relation in them.
            has_relation = any(t.text in v.KEYWORDS for value in listing.values for t in value)
            if has_relation or (width == 2 and not is_one_to_one()):
                continue
            own = _topics(listing)
            of_others = {key for key in _keys(listing) if topics[key] > (key in own)}
            if _overlaps(listing, of_others) or _continues_kinds(listing):
                continue
            if _overlaps(listing, headings) or (len(marked) > 1 and not is_used):
                continue
            if _repeats(listing, owners, lines[span[0]]) or _keys(listing) in marked_keys:
                continue
        elif _overlaps(listing, (headings & _keys(listing)) - {t.key for t in listing.heading}):
            continue
        for value in listing.values:
            owners.setdefault(value[-1].key, len(declared.categories))
        whole = Span(lines[span[0]].span.start, lines[span[-1]].span.end)
        declared.categories.append(_category(listing, text, whole))
        taken = {token.start for value in listing.values for token in value}
        implied = {value[0].key for value in listing.values if not value[0].end}
        for at in span:
            rest = declared.lines.get(at, lines[at].tokens)
            declared.lines[at] = [t for t in rest if t.start not in taken and t.key not in implied]
    if len(declared.categories) > len(marked) and not is_one_to_one():
        declared.doubts.append(
            "the text does not say that each value belongs to exactly one holder"
        )
    return declared


def _listings(lines: list[Line], text: str) -> Iterator[_Found]:
    among_clues = False
    for at, line in enumerate(in_time(lines)):
        among_clues = among_clues or (at > 1 and is_clue_heading(line))
        if line.label or line.asks or len(line.tokens) > _LONGEST_LINE:
            continue
        listings = listings_in(line, text) + _weekdays(line)
        for listing in listings:
            if not listing.heading and at and 0 < len(lines[at - 1].tokens) <= 12:
                is_label = text[lines[at - 1].span.end - 1] in ":*" or len(lines[at - 1].tokens) < 3
                if is_label and listing.values[-1][-1] is line.tokens[-1] and not among_clues:
                    yield _Found(
                        range(at - 1, at + 1), Listing(lines[at - 1].tokens, listing[1], True)
                    )
                    continue
            if not listing.marked and not among_clues and (name := _quoted(listing.heading, text)):
                yield _Found(range(at, at + 1), Listing(name, listing.values, True))
                continue
            is_clue = among_clues or not _CLUE_WORDS.isdisjoint(line.words)
            if listing.marked or not is_clue:
                yield _Found(range(at, at + 1), listing)
        if not listings and line.tokens and not _is_item(line):
            stop = at + 1
            while stop < len(lines) and _is_item(lines[stop]):
                stop += 1
            if stop > at + 2:
                values = [item.tokens for item in lines[at + 1 : stop]]
                yield _Found(range(at, stop), Listing(line.tokens, values, True))


def _quoted(heading: Tokens, text: str) -> Tokens:
    """The name in 'attribute "pet" takes the values', if the rest is stock words."""
    if not heading:
        return []
    match = _QUOTED.search(text, max(heading[0].start - 1, 0), heading[-1].end)
    name = [token for token in heading if match and match.start() < token.start < match.end()]
    is_stock = all(token in name or token.word in v.SETTING for token in heading)
    return name if is_stock else []


def _weekdays(line: Line) -> list[Listing]:
    """As in "Monday to Friday"."""
    for first, joint, last in zip(line.words, line.words[1:], line.words[2:], strict=False):
        if first in v.WEEKDAYS and joint in ("to", "through", "-") and last in v.WEEKDAYS:
            days = v.WEEKDAYS[v.WEEKDAYS.index(first) : v.WEEKDAYS.index(last) + 1]
            # They are nowhere in the text, and so have no offsets.
            values = [[Token(day.title(), day, day, 0, 0)] for day in days]
            return [Listing([Token("day", "day", "day", 0, 0)], values, True)] if days[1:] else []
    return []


def _is_item(line: Line) -> bool:
    """A bullet that holds one value."""
    is_short = bool(line.bullet) and 0 < len(line.tokens) <= 3
    return (
        is_short
        and not any(t.word in ",:" for t in line.tokens)
        and not any(is_verbal(word) for word in line.words[1:])
    )


def _is_well_formed(listing: Listing) -> bool:
    spellings = {tuple(token.word for token in value) for value in listing.values}
    heading = _subject(listing.heading)
    is_label = len(heading) <= 2 and any(token.key in _NOT_CATEGORIES for token in heading)
    has_clue = any(
        len(value) > 3 and t.text in _CLUE_WORDS for value in listing.values for t in value
    )
    if any(token.key in v.CLUE_HEADINGS for token in listing.heading[-2:]):
        has_clue = has_clue or any(is_verbal(t.text) for value in listing.values for t in value[1:])
    # In prose, "seats 1, 2 and 3" describes the row.
    numbers = [value[-1].number for value in listing.values]
    is_row = numbers == list(range(1, len(numbers) + 1)) and not listing.marked
    lead = [*listing.heading[-3:], listing.values[0][0]]
    if any(t.word == "numbered" for value in listing.values for t in value[:1]):
        return False
    is_row = is_row and any(t.word in v.PLACES or t.word == "numbered" for t in lead)
    counts = {value[0].number for value in listing.values}  # As in "4 houses, 4 owners".
    is_tally = None not in counts and any(value[-1].word in v.PLACES for value in listing.values)
    is_tally = is_tally and len({value[-1].key for value in listing.values}) > 1
    if is_row or is_tally or _describes_row(listing) or listing.values[-1][-1].word == "etc":
        return False
    return len(spellings) == len(listing.values) and not is_label and not has_clue


def _describes_row(listing: Listing) -> bool:
    """As in "Puzzle: 4 houses, left to right" and "(4 houses, positions 1 to 4)"."""
    first, *others = listing.values
    counts_places = first[0].number is not None and first[-1].word in v.PLACES
    return counts_places and any(t.word in _LAYING_OUT for value in others for t in value)


def _overlaps(listing: Listing, headings: set[str]) -> bool:
    """Whether it lists the names of categories."""
    return 2 * len(_keys(listing) & headings) > len(listing.values)


def _continues_kinds(listing: Listing) -> bool:
    """As "pet, drink and job" does in "a different name, pet, drink and job"."""
    words = [token.word for token in listing.heading[-4:]]
    return words[-1:] == [","] and not {"different", "unique", "distinct"}.isdisjoint(words)


def _repeats(listing: Listing, owners: dict[str, int], line: Line) -> bool:
    """Whether it is a clue's list of values that were declared before."""
    known = [{owners[t.key] for t in value if t.key in owners} for value in listing.values]
    if not any(known):
        return False
    is_plain = all(len(value) <= 2 for value in listing.values)
    has_heading = bool(listing.heading) and listing.heading[0].start < listing.values[0][0].start
    ends_line = listing.values[-1][-1] is line.tokens[-1]
    names_value = any(token.key in owners and token.number is None for token in listing.heading)
    return (
        not (is_plain and has_heading and ends_line and len(set().union(*known)) == 1)
        or names_value
    )


def _keys(listing: Listing) -> frozenset[str]:
    return frozenset(value[-1].key for value in listing.values)


def _topics(listing: Listing) -> set[str]:
    return {token.key for token in listing.heading[-_LONGEST_HEADING:]}


def _subject(heading: Tokens) -> Tokens:
    """Of "pet options" and "possible pet values", "pet"."""
    if len(heading) < 2 or heading[-1].word not in _LIST_NOUNS:
        return heading
    rest = [token for token in heading[:-1] if token.word not in _OFFERING]
    is_named = any(t.word not in v.SETTING or t.word == "name" or t.word in v.PEOPLE for t in rest)
    return rest if is_named else heading


def _category(listing: Listing, text: str, span: Span) -> Category:
    listing = listing._replace(heading=_subject(listing.heading))
    described = all(len(value) > 1 and _opens_predicate(value[0].text) for value in listing.values)
    about = _about(listing.heading)
    are_origins = all(value[-1].word in v.COUNTRY_OF for value in listing.values)
    name = " ".join(about) or ("nationality" if are_origins else "name")
    label = [token for token in listing.heading if token.word not in (",", "and", *v.ARTICLES)]
    is_clause = any(token.word in ("different", "unique", "each") for token in label)
    if 0 < len(label) <= _LONGEST_LABEL and listing.marked and not is_clause:
        name = text[label[0].start : label[-1].end] or label[0].text
        about = [token.word for token in label]
    values = []
    for value in listing.values:
        core = (
            _core(value) if described else value[value[0].text in v.ARTICLES and len(value) > 1 :]
        )
        about += [token.word for token in value if token not in core and token.word not in v.PLAIN]
        values.append((_label(core, text), core))
    verbs = [t.word for t in listing.heading if t.word in v.VERBS and t.word not in v.LIKING]
    category = new_category(" ".join(name.split()), about + verbs[-1:], values, span)
    category.described = described
    category.label = _label_keys(listing.heading)
    return category


def _label_keys(heading: Tokens) -> tuple[str, ...]:
    """Of "the five favorite foods are", "favorite food"."""
    kept = [
        at
        for at, token in enumerate(heading)
        if token.word in _NAMING
        or token.key in _NAMING
        or (token.number is None and token.word not in v.SETTING | _OFFERING)
    ] or [at for at, token in enumerate(heading) if len(heading) == 1]
    return tuple(token.key for token in heading[kept[0] : kept[-1] + 1]) if kept else ()


def _about(heading: Tokens) -> list[str]:
    """The words of a heading's last clause that say what kind of thing is listed."""
    nouns = [token.word for token in heading if token.word not in v.AUXILIARIES]
    if nouns and nouns[-1] in v.PEOPLE:
        return nouns[-1:]
    words: list[str] = []
    for token in reversed(heading):
        if token.word in (",", "and") and words:
            break
        is_noun = token.key in ("name", "house", "floor", "seat", "position", "room", "office")
        if (
            token.number is None
            and token.word.isalpha()
            and (is_noun or token.word not in v.SETTING)
        ):
            words.insert(0, token.word)
    return words[-4:]


def _opens_predicate(word: str) -> bool:
    return (
        word == "only"
        or word in v.AUXILIARIES
        or (is_verbal(word) and word[-2:] not in ("ed", "ng"))
    )


def _core(value: Tokens) -> Tokens:
    """Of "is a root beer lover", "root beer"."""
    value = value[1:]
    while len(value) > 1 and value[0].text in v.VERBS | v.FUNCTION_WORDS:
        value = value[1:]
    return value[:-1] if len(value) > 1 and value[-1].word in v.AGENTS else value


def _label(tokens: Tokens, text: str) -> str:
    start, end = tokens[0].start, tokens[-1].end
    if start == end:
        return tokens[0].text
    if text[end : end + 1] in (".", "!", "'") and text[end + 1 : end + 2] in (",", "."):
        end += text[end] != "'" or text[start - 1] != "'"
    return " ".join(text[start:end].split())
