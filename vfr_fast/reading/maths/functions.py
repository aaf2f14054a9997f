"""Writes out a function such as "p(w) = w^2 - 4" wherever the text uses it."""

from dataclasses import replace
from typing import NamedTuple

from vfr_fast.reading.maths.lexicon import ASKING, ENDS, SYMBOL_OPERATORS
from vfr_fast.reading.maths.marks import EDGE
from vfr_fast.reading.maths.nodes import check_size
from vfr_fast.reading.maths.tokens import Token

_MOST_FUNCTIONS = 4
_HEAD = ["word", "(", "word", ")", "="]
_HEADS = (_HEAD, [*_HEAD[:-1], "is"])
_IN_FORMULA = SYMBOL_OPERATORS | {"#", "(", ")", "raised"}
_AFTER_FORMULA = ENDS | ASKING | {"", ",", ";", "and"}
_DEPTHS = {"(": 1, ")": -1}


class _Function(NamedTuple):
    name: str
    parameter: str
    body: list[Token]


def without_functions(tokens: list[Token]) -> list[Token]:
    """A definition stays, to be refused, unless every other mention of its name is a use."""
    for _ in range(_MOST_FUNCTIONS):
        found = _definition(tokens)
        if found is None:
            break
        function, rest = found
        written = _written_out(function, rest)
        if written is None:
            break
        tokens = written
    return tokens


def _definition(tokens: list[Token]) -> tuple[_Function, list[Token]] | None:
    """The first function that is defined, and the tokens without its definition."""
    keys = [*(token.key for token in tokens), ""]
    for at, key in enumerate(keys):
        if key != "word" or keys[at : at + len(_HEAD)] not in _HEADS:
            continue
        if at and keys[at - 1] in _IN_FORMULA | {"=", "word"}:
            continue
        stop = start = at + len(_HEAD)
        while keys[stop] in _IN_FORMULA or (keys[stop] == "word" and len(tokens[stop].text) == 1):
            stop += 1
        function = _Function(tokens[at].text, tokens[at + 2].text, tokens[start:stop])
        letters = {token.text for token in function.body}
        is_whole = keys[stop] in _AFTER_FORMULA and keys[start:stop].count("(") == (
            keys[start:stop].count(")")
        )
        if is_whole and function.parameter in letters and function.name not in letters:
            return function, [*tokens[:at], replace(tokens[at], key="filler"), *tokens[stop:]]
    return None


def _written_out(function: _Function, tokens: list[Token]) -> list[Token] | None:
    padded = [*tokens, EDGE]
    written = [EDGE]
    at = uses = 0
    while at < len(tokens):
        token, after, stop = tokens[at], padded[at + 1], at + 1
        is_name = token.key == "word" and token.text == function.name
        if is_name and after.key == "(":
            stop = _after_brackets(tokens, at + 1)
            argument = tokens[at + 1 : stop]
            if not argument or any(each.text == function.name for each in argument):
                return None
            check_size(len(written) + len(function.body) * len(argument))
            formula = _applied(function, argument)
        elif is_name and written[-1].key == "roots":
            formula = function.body
        elif is_name and written[-1].text.lower() in ("function", "polynomial"):
            at += 1
            continue
        elif is_name:
            return None
        elif token.key == "roots" and after.key in ENDS | {""} and not uses:
            written.append(token)  # "What are its zeros?"
            formula = function.body
        else:
            written.append(token)
            at += 1
            continue
        opening = replace(token, key="(", text="(")
        closing = replace(token, key=")", text=")", spaced=False)
        end = tokens[stop - 1].end
        check_size(len(written) + len(formula))
        written += (replace(it, start=token.start, end=end) for it in (opening, *formula, closing))
        at, uses = stop, uses + 1
    return written[1:] if uses else None


def _after_brackets(tokens: list[Token], start: int) -> int:
    """Where the bracket at `start` has closed, or `start` if it never does."""
    depth = 0
    for at in range(start, len(tokens)):
        depth += _DEPTHS.get(tokens[at].key, 0)
        if not depth:
            return at + 1
    return start


def _applied(function: _Function, argument: list[Token]) -> list[Token]:
    if [token.text for token in argument[1:-1]] == [function.parameter]:
        return function.body
    return [
        each
        for token in function.body
        for each in (argument if token.text == function.parameter else [token])
    ]
