"""Sentences that define a clue's terms: '"next to" means that the numbers differ by one'."""

import re

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.places import shape_of
from vfr_fast.reading.grid.puzzle import Row
from vfr_fast.reading.grid.tokens import Token

_VERB = re.compile(r"\b(?:means?|refers? to|denotes?|(?:if|when)(?= (?:their|they|its)\b))\b")
_LOOSELY = re.compile(
    r"\b(?:not (?:necessarily|always|have to)|need not)(?: means?| be)?"
    r" (?:directly|immediately|adjacent|next)(?: to| door| next to| adjacent)?"
)
_DIRECT = re.compile(r"\b(?:directly|immediately|just|adjacent|next|beside|neighbou?r\w*)\b")
_SIDES = {"left": -1, "before": -1, "right": 1, "after": 1}
_SIZES = dict.fromkeys(("smaller", "lower", "less", "-", "minus", "<"), -1)
_SIZES |= dict.fromkeys(("larger", "higher", "greater", "bigger", "more", "+", "plus", ">"), 1)
_CHANGING = re.compile(rf"\b(?:{'|'.join(v.UNSETTLING)}|not|never|also|your|their own|last)\b")


def is_usual_gloss(tokens: list[Token], row: Row) -> bool:
    """Whether a sentence defines terms, each as the reader takes it anyway."""
    words = _LOOSELY.sub(
        lambda match: "means anywhere" if "mean" in match[0] else "anywhere", shape_of(tokens)
    )
    clauses: list[str] = []
    for part in re.split(r" (?:;|, and|, while|,|and) ", words):
        if not clauses or (_VERB.search(part) and _VERB.search(clauses[-1])):
            clauses.append(part)
        else:
            clauses[-1] += f" {part}"
    halves = [_VERB.split(clause) for clause in clauses]
    return all(len(pair) == 2 and _is_usual(pair[0], pair[1], row) for pair in halves)


def _is_usual(term: str, meaning: str, row: Row) -> bool:
    if _CHANGING.search(f"{term} {meaning}"):
        return False
    counts, numbers = ({int(n) for n in re.findall(r"\b\d+\b", part)} for part in (term, meaning))
    sides = {_SIDES[word] for word in term.split() if word in _SIDES}
    said = {_SIDES[word] for word in meaning.split() if word in _SIDES}
    sign = row.sign("across")[0]
    said |= {_SIZES[word] * sign for word in meaning.split() if word in _SIZES}
    if "between" in term and counts:
        return numbers == {count + 1 for count in counts} and len(said) != 1
    if len(sides) == 2 and not _DIRECT.search(meaning):
        return not said and not numbers
    if _DIRECT.search(term):
        is_near = numbers == {1} or (not numbers and bool(_DIRECT.search(meaning)))
        return is_near and (said <= sides if sides else len(said) != 1)
    is_loose = bool(said) or "anywhere" in meaning or "somewhere" in meaning
    return bool(sides) and said <= sides and is_loose and not (numbers or _DIRECT.search(meaning))
