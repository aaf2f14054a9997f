"""An order as someone typed or saved it."""

import json
import os.path
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from vfr_fast.cli.inputs import read_text, require_utf8
from vfr_fast.errors import InvalidError
from vfr_fast.limits import MAX_PROGRAM_CHARACTERS

_QUOTES = "\"'‘’“”"
_SEPARATORS = (" > ", "->", "→", ">", "\t", ";")
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_ASIDE = re.compile(r"^(?:```|//|[#%] ).*", re.MULTILINE)
_FORMS = "write it as 'a > b > c', with commas, one name a line, or as a JSON list"


def read_candidate(argument: str, entities: Sequence[str]) -> list[str]:
    """The names in `argument`, or in the file that it names, spelled as in `entities`."""
    # Unlike Path.exists, this is simply false for an order too long to be a file name.
    inline = argument != "-" and not os.path.exists(argument)  # noqa: PTH110
    if inline:
        text = require_utf8(argument, "the candidate")
    else:
        text = read_text(argument, "the candidate", MAX_PROGRAM_CHARACTERS)
    known = set(entities)
    # Blanked, not dropped, so that an error's line number is still the file's.
    text = _ASIDE.sub(lambda line: line[0] if _starts_with_entity(line[0], known) else "", text)
    is_json = text.lstrip().startswith("[") and not any(name[:1] == "[" for name in entities)
    names = _json_names(text) if is_json else list(_listed_names(text, known))
    if not known.issuperset(names):
        names = _respelled(names, entities)
    if not names:
        raise InvalidError("the candidate is empty", suggestion=_FORMS)
    if inline and not is_json and len(names) == 1 and names[0] not in known:
        raise InvalidError(f"{argument!r} is neither a file nor an order", suggestion=_FORMS)
    return names


def _starts_with_entity(line: str, known: set[str]) -> bool:
    return not known.isdisjoint(islice(_listed_names(line, known), 1))


def _json_names(text: str) -> list[str]:
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        message = f"the candidate is not valid JSON ({error.msg})"
        raise InvalidError(message, error.lineno, error.colno, _FORMS) from None
    except (RecursionError, ValueError):
        items = None
    if items is None or any(type(item) not in (str, int) for item in items):
        raise InvalidError("a JSON candidate must be a flat list of names")
    return [str(item) for item in items]


def _listed_names(text: str, known: set[str]) -> Iterator[str]:
    for line in map(str.strip, text.splitlines()):
        # A name may itself hold a separator, or look like an item of a list.
        separator = next((mark for mark in _SEPARATORS if mark in line), ",")
        for piece in map(str.strip, [line] if line in known else line.split(separator)):
            if name := piece if piece in known else _LIST_MARK.sub("", piece):
                yield name


def _respelled(names: list[str], entities: Sequence[str]) -> list[str]:
    """Forgives quotes, a full stop, spacing and letter case, where that leaves one entity."""
    spellings: dict[str, list[str]] = {}
    for entity in entities:
        spellings.setdefault(_plain(entity), []).append(entity)
    matches = (spellings.get(_plain(name), []) for name in names)
    return [m[0] if len(m) == 1 else name for name, m in zip(names, matches, strict=True)]


def _plain(name: str) -> str:
    return " ".join(name.removesuffix(".").strip(_QUOTES).casefold().split())
