"""Takes out the words that choose among roots: "x > 0", "the largest root", "the sum of the roots".

What it leaves of a restriction is refused by the grammar.
"""

from dataclasses import replace
from fractions import Fraction

from vfr_fast.program.maths import Bound, Selection
from vfr_fast.program.terms import Span
from vfr_fast.reading.maths.lexicon import ASKING, ENDS
from vfr_fast.reading.maths.marks import EDGE
from vfr_fast.reading.maths.tokens import Token

_COMPARISONS = {
    spelling: spellings.split()[0]
    for spellings in (r"< \lt", r"> \gt", r"<= ≤ \le \leq", r">= ≥ \ge \geq", r"!= ≠ \ne \neq")
    for spelling in spellings.split()
}
_SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonzero": "!="}
_EXTREMES = dict.fromkeys(("largest", "larger", "greatest", "greater", "biggest"), "largest")
_EXTREMES |= dict.fromkeys(("smallest", "smaller", "least", "lesser"), "smallest")
_ONE = frozenset({"root", "solution", "value"})
_SEVERAL = frozenset({"roots", "solutions", "values", "zeros", "zeroes"})
_PAUSES = ENDS | {"", ",", ";", ":", "and"}
_OPENERS = frozenset({"with", "for", "where", "if", "given", "given that", "such that", "when"})
_REACH = 6  # tokens


def without_restrictions(tokens: list[Token]) -> tuple[list[Token], Selection | None]:
    padded = [*tokens, *[EDGE] * _REACH]
    asks = any(token.key in ASKING for token in tokens)
    kept, picks = [EDGE], []
    bounds: list[Bound] = []
    at = 0
    while at < len(tokens):
        before, ahead = kept[-1], padded[at : at + _REACH]
        token, word = ahead[0], ahead[0].text.lower()
        requested = before.key in ASKING or before.key in ("all", "for")
        if clause := _bound_clause(before, ahead, asks):
            bound, length = clause
            if bounds and before.text.lower() in _OPENERS:
                return tokens, None  # "for x > 0 and for x < 0" are two problems
            bounds.append(bound)
            named = before.key == "solve for"
            kept.append(token if named else replace(token, key=","))
            at += length
            continue
        if requested and word in _SIGNS and _noun(ahead[1:], _SIGNS[word] == "<"):
            bounds.append(Bound("", _SIGNS[word], 0, Span(token.start, token.end)))
        elif requested and word in _EXTREMES and _noun_after_sign(ahead) in _ONE:
            picks.append(_EXTREMES[word])
        elif requested and token.key in ("sum", "product") and _noun(ahead[1:]) in _SEVERAL:
            picks.append(token.key)
        else:
            kept.append(token)
        at += 1
    if len(picks) > 1 or not (bounds or picks):
        return tokens, None
    return kept[1:], Selection(tuple(bounds), "".join(picks))


def _noun_after_sign(ahead: list[Token]) -> str:
    return _noun(ahead[2:] if ahead[1].text.lower() in _SIGNS else ahead[1:])


def _noun(ahead: list[Token], negative: bool = False) -> str:
    """The word for a root that comes next. "The negative value of x" may be -x."""
    if ahead[0].key == "name" and not negative:
        return "value"
    words = " ".join(token.text.lower() for token in ahead).split()
    word = next((word for word in words if word not in ("all", "the", "real", "possible")), "")
    return word if word in _ONE | _SEVERAL and not (negative and "value" in word) else ""


def _bound_clause(before: Token, ahead: list[Token], asks: bool) -> tuple[Bound, int] | None:
    """A whole clause such as "x > -1", "(x ≠ 0)" or "x is positive", and its length."""
    bracketed = ahead[0].key == "(" and ahead[0].spaced
    name, verb, *rest = ahead[bracketed:]
    opened = before.key in _PAUSES | {"solve for"} or before.text.lower() in _OPENERS
    if name.key != "name" or not (bracketed or opened):
        return None
    value: int | Fraction
    if verb.key == "is" and rest[0].text.lower() in _SIGNS:
        comparison, value, last = _SIGNS[rest[0].text.lower()], 0, 0
    elif verb.text in _COMPARISONS and rest[last := int(rest[0].key == "-")].key == "#":
        comparison, value = _COMPARISONS[verb.text], rest[last].value * (-1 if last else 1)
    else:
        return None
    after = rest[last + 1]
    questioned = after.key == "?" and not (asks and before.text.lower() in _OPENERS | {"and"})
    # "Tell me if x > 0" asks, and "if x > 0 and ..." supposes.
    questioned |= before.text.lower() in ("if", "when") and after.key not in ("and", ",")
    if after.key not in ({")"} if bracketed else _PAUSES | ASKING) or questioned:
        return None
    span = Span(name.start, rest[last].end)
    return Bound(name.text, comparison, value, span), 3 + last + 2 * bracketed
