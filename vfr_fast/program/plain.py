"""A short cut through the statements that make up most of any large program.

It reads constraints, types and facts with no escape or comment inside. It reports no error: it
stops at the first statement that it does not know, and the parser, which defines the language,
reads that one.
"""

import re

from vfr_fast._core import plain as compiled
from vfr_fast.limits import check_time
from vfr_fast.program.spelling import CONSTRAINT_WORDS, RESERVED_WORDS, number_or_name
from vfr_fast.program.terms import Atom, Constraint, Membership, Span

_NAME = r'(?:\w++|"[^"\\\n\u00a0\u2007\u202f]++")'
_GAP = r"\s*+(?:%[^\n]*+\s*+)*+"
_LIST = rf"\(\s*+({_NAME}(?:,\s*+{_NAME})*+)\s*+\)"
_NAMES = re.compile(_LIST)
_spellings = re.compile(_NAME).findall
_FACT = re.compile(rf"{_GAP}(\w++){_LIST}\.")
_KEYWORDS = frozenset((*CONSTRAINT_WORDS, *RESERVED_WORDS, "entities", "entity", "type"))


def read_plain_names(source: str, offset: int) -> tuple[list[str], int] | None:
    """The names of a list such as `(a, b, c)` at `offset`, and the offset after it."""
    found = _NAMES.match(source, offset)
    return None if found is None else (_names(found[1]), found.end())


def read_plain_statements(
    source: str,
    offset: int,
    constraints: list[Constraint],
    types: list[Membership],
    facts: list[Atom],
) -> int:
    """Appends a run of plain statements from `offset` on, and returns the offset after it."""
    offset = compiled.read_constraints(source, offset, constraints)
    while found := _FACT.match(source, offset):
        check_time()
        predicate, span = found[1], Span(found.start(1), found.end())
        keyword = predicate.lower()
        if keyword not in _KEYWORDS:
            args = tuple(map(_constant, _spellings(found[2])))
            facts.append(Atom(predicate=predicate, args=args, span=span))
        elif keyword == "type" and len(names := _names(found[2])) == 2:
            types.append(Membership(entity=names[0], type=names[1], span=span))
        else:
            break
        offset = span.end
    return offset


def _names(text: str) -> list[str]:
    if '"' in text:
        return [name.strip('"') for name in _spellings(text)]
    return text.replace(",", " ").split()


def _constant(spelling: str) -> str | int:
    return spelling[1:-1] if spelling[0] == '"' else number_or_name(spelling)
