"""Which words of an algebra problem are unknowns."""

from dataclasses import replace

from vfr_fast.reading.maths.lexicon import SYMBOL_OPERATORS
from vfr_fast.reading.maths.marks import EDGE
from vfr_fast.reading.maths.tokens import Token

_LONGEST_PRODUCT = 3  # letters, as in xyz
_FUNCTIONS = ("sin", "cos", "tan", "log", "ln", "exp", "pi", "sqrt")


def with_names(tokens: list[Token], doubts: list[str]) -> list[Token]:
    """A lone letter is an unknown, and so is a word that somewhere stands beside a symbol."""
    tokens = _with_subscripts(tokens, doubts)
    letters = {token.text for token in tokens if token.key == "word" and len(token.text) == 1}
    words = {
        token.text
        for before, token, after in zip([EDGE, *tokens], tokens, [*tokens[1:], EDGE], strict=False)
        if token.key == "word" and (_is_symbol(before) or _is_symbol(after) or not token.spaced)
    }
    named = []
    for token, after in zip(tokens, [*tokens[1:], EDGE], strict=False):
        name = token.text
        if token.key != "word":
            named.append(token)
        elif len(name) == 1:
            named.append(replace(token, key="name"))
        elif _holds_function(name):
            named.append(replace(token, key="function"))
        elif len(name) <= _LONGEST_PRODUCT and not letters.isdisjoint(name):
            if not letters.issuperset(name):
                doubts.append(f"“{name}” was read as a product of letters")
            named += [
                Token(
                    "name", letter, token.start + at, token.start + at + 1, token.spaced and not at
                )
                for at, letter in enumerate(name)
            ]
        elif after.key == "(" and not after.spaced:
            named.append(replace(token, key="function"))
        elif name in words and name.lstrip("\\").isalpha():
            named.append(replace(token, key="name", text=name.lstrip("\\")))
        else:
            named.append(token)
    return named


def _is_symbol(token: Token) -> bool:
    return token.key in SYMBOL_OPERATORS or token.text == "="


def _holds_function(name: str) -> bool:
    """Such as sinx, or pir in 2pir."""
    name = name.lower()
    return any(name[:-1] == function or name[1:] == function for function in _FUNCTIONS)


def _with_subscripts(tokens: list[Token], doubts: list[str]) -> list[Token]:
    """x1, x_1, x_{1} and x₁ are one unknown."""
    merged = [EDGE]
    bare: dict[str, set[str]] = {}
    for token in tokens:
        base = merged[-1]
        digits = token.key == "#" and token.text.isdecimal() and len(base.text) == 1
        if base.key != "word" or token.spaced or not (digits or token.key == "subscript"):
            merged.append(token)
            continue
        if digits and base.text in "xX" and merged[-2].text == "0" and not base.spaced:
            doubts.append("“0x…” was read as a product, not as hexadecimal")
        if digits:
            bare.setdefault(base.text, set()).add(token.text)
        index = token.text.strip("_{}")
        base.text = base.text.lstrip("\\") + (index if index.isdecimal() else "_" + index)
        base.key, base.end = "name", token.end
    for letter, indices in bare.items():
        if indices.isdisjoint("01"):
            doubts.append(f"“{letter}{min(indices)}” was read as a name, not a power or a product")
    return merged[1:]
