"""A whole order in a text."""

import json
import re
from collections.abc import Iterator
from itertools import groupby, islice

from vfr_fast.errors import InvalidError
from vfr_fast.limits import check_time
from vfr_fast.reading.replies.marks import Speller, marked
from vfr_fast.reading.replies.places import placed_lists

FORMS = "write it as 'a > b > c', with commas, one name a line, or as a JSON list"

_SEPARATORS = (" > ", "->", "→", ">", "\t", ";", "|")
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+(?:st|nd|rd|th)?[.):])\s+")
_ASIDE = re.compile(r"^(?:```|//|[#%] ).*", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b\d\.)(?<!\b\d\d\.)\s+|:\s")
_JOINT = re.compile(r"(?:^| )(?:and then|and finally|and|then|followed by|\d+[.)]) ")
_LEAD_IN = re.compile(r"^.*\b(?:is|are|be|was|goes) ")
_HEADING = re.compile(r"names?|order|ranking|entity|entities|items?|answer|solution", re.IGNORECASE)
_PYTHON_LIST = re.compile(r"\[\s*(?:'[^'\\]*'\s*(?:,\s*)?)+\]")
_MOST_WORDS_OF_A_NAME = 2


def read_order(text: str, spell: Speller, reverse: bool = False) -> list[str]:
    """The names by their stated places, or else as listed. One that is no entity's stays, for the
    verifier to name. `reverse` is whether the order was asked for from the last position."""
    names = _as_listed(text, spell)
    for placed in placed_lists(text, spell):
        if placed.names == names or (placed.alone and not spell.names.issuperset(names)):
            if len(placed.names) < len(spell.names):  # The verifier will say what is missing.
                return placed.names
            ordered = placed.in_order()
            if reverse and ordered != placed.names:
                hint = "number the names as they are listed, or not at all"
                raise InvalidError("the places may count from either end", suggestion=hint)
            return ordered
    return names


def _as_listed(text: str, spell: Speller) -> list[str]:
    # Blanked, not dropped, so that an error's line number is still the file's.
    text = _ASIDE.sub(lambda line: line[0] if _starts_with_name(line[0], spell) else "", text)
    if text.lstrip().startswith("[") and not any(name[:1] == "[" for name in spell.names):
        return [*map(spell, _json_names(text))]
    names = [*map(spell, _listed(text, spell))]
    if len(names) == 1 and not spell.knows(names[0]):
        words = [*map(spell, names[0].replace(" - ", " ").split())]
        names = words if spell.names.issuperset(words) else names
    if names and not spell.knows(names[0]) and _HEADING.fullmatch(names[0]):
        names = names[1:]
    if not names:
        raise InvalidError("the candidate is empty", suggestion=FORMS)
    if spell.names.issuperset(names):
        return names
    everywhere = _lists_in(text, spell)
    pointed_at = [each for part in marked(text) for each in islice(_lists_in(part, spell), 1)]
    return _fullest(pointed_at or [*everywhere], spell) or names


def _fullest(lists: list[list[str]], spell: Speller) -> list[str] | None:
    sizes = {tuple(names): len(spell.names.intersection(names)) for names in lists}
    most = max(sizes.values(), default=0)
    fullest = [names for names, size in sizes.items() if size == most]
    if len(fullest) > 1:
        hint = "give just one, or put 'The answer is' before it"
        raise InvalidError("the candidate holds more than one order", suggestion=hint)
    return list(fullest[0]) if fullest else None


def _lists_in(text: str, spell: Speller) -> Iterator[list[str]]:
    """The lists among prose, down the page or within a sentence, that have two names or more."""
    inner = {word for name in spell.names for word in name.casefold().split()[:-1]}
    lines = filter(None, map(str.strip, text.splitlines()))
    for are_items, block in groupby(lines, lambda line: _is_item(line, spell)):
        if are_items:
            lists = [[spell(_LIST_MARK.sub("", line)) for line in block]]
        else:
            lists = [_within(each, spell) for line in block for each in _sentences(line, inner)]
        yield from (names for names in lists if len(spell.names.intersection(names)) > 1)


def _sentences(line: str, inner: set[str]) -> Iterator[str]:
    """No sentence ends at a word from inside a name, such as the first of "Dr. Oyelle"."""
    start = 0
    for end in _SENTENCE_END.finditer(line):
        word = line[max(start, end.start() - 20) : end.start() + 1].strip().rpartition(" ")[2]
        if word.casefold().lstrip("*") not in inner:
            yield line[start : end.start()]
            start = end.end()
    yield line[start:]


def _is_item(line: str, spell: Speller) -> bool:
    check_time()
    name = _LIST_MARK.sub("", line)
    if spell.knows(name):
        return True
    is_short = len(name.split()) <= _MOST_WORDS_OF_A_NAME
    return is_short and not re.search(r"[,;>→\t]|[.:!?][^\w.:!?]*$", name)


def _within(sentence: str, spell: Speller) -> list[str]:
    names: list[str] = []
    for piece in _listed(sentence.strip("[]{}$*. "), spell):
        if not names and not spell.knows(piece):
            piece = _LEAD_IN.sub("", piece)
        names += [piece] if spell.knows(piece) else filter(None, _JOINT.split(piece))
    return [*map(spell, names)]


def _starts_with_name(line: str, spell: Speller) -> bool:
    return not spell.names.isdisjoint(islice(_listed(line, spell), 1))


def _json_names(text: str) -> list[str]:
    if _PYTHON_LIST.fullmatch(text.strip()):
        return text.split("'")[1::2]
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        message = f"the candidate is not valid JSON ({error.msg})"
        raise InvalidError(message, error.lineno, error.colno, FORMS) from None
    except (RecursionError, ValueError):
        items = None
    if items is None or any(type(item) not in (str, int) for item in items):
        raise InvalidError("a JSON candidate must be a flat list of names")
    return [str(item) for item in items]


def _listed(text: str, spell: Speller) -> Iterator[str]:
    known = spell.names
    for line in map(str.strip, text.splitlines()):
        # A name may itself hold a separator, or look like an item of a list.
        separator = next((mark for mark in _SEPARATORS if mark in line), ",")
        for piece in map(str.strip, [line] if line in known else line.split(separator)):
            check_time()
            if name := piece if piece in known else _LIST_MARK.sub("", piece.rstrip(",")):
                yield name
