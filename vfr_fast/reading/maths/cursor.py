"""A place in the tokens, and what the grammar has gathered on its way there."""

from collections.abc import Iterator
from contextlib import contextmanager

from vfr_fast.errors import LimitError
from vfr_fast.limits import MAX_NESTING
from vfr_fast.reading.maths.lexicon import PREFIXES, VERBS
from vfr_fast.reading.maths.marks import EDGE
from vfr_fast.reading.maths.nodes import Node
from vfr_fast.reading.maths.tokens import Token

_OPERANDS = (PREFIXES - VERBS) | {"#", "name", "number", "(", "|", "it", "itself"}
_SIGNS = frozenset({"-", "+", "minus", "negative"})
_CAUSES = {
    "": "it stops short",
    "function": "“{}” is a function that has no exact rational value here",
    "constant": "“{}” is not an exact rational number",
    "restriction": "“{}” may restrict the answer in a way that cannot be expressed",
    "whole": "“{}” may restrict the answer in a way that cannot be expressed",
    "<": "“{}” makes an inequality, and only equations are solved",
    "unit": "“{}” mixes units or currencies, which are not converted",
    "time": "a colon between digits may be a time or a ratio",
    "code": "“{}” may be part of a date, a code or a repeating decimal",
    "tight comma": "a comma between digits may be a decimal comma; write a point",
    "...": "“{}” leaves something out",
}


class NotReadError(Exception):
    """Why a sentence is unread."""


class Cursor:
    def __init__(self, tokens: list[Token], algebra: bool, doubts: list[str]) -> None:
        self.tokens = [*tokens, EDGE, EDGE, EDGE, EDGE, EDGE]
        self.at = 0
        self.key = self.tokens[0].key
        self.algebra = algebra
        self.doubts = doubts
        self.decimal = False
        self.it: Node | None = None  # what "it" and "the result" stand for
        self.used_it = False
        self.seed: Node | None = None  # an operand already read, to be taken as the next one
        self.depth = 0
        self.open_lists = 0
        self.in_bars = False
        self.seen_power = False

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead]

    def take(self) -> Token:
        token = self.tokens[self.at]
        self.at += 1
        self.key = self.tokens[self.at].key
        return token

    def accept(self, *keys: str) -> bool:
        return self.key in keys and bool(self.take())

    def expect(self, *keys: str) -> Token:
        if self.key not in keys:
            raise self.stuck()
        return self.take()

    def at_operand(self, ahead: int = 0) -> bool:
        key = self.peek(ahead).key
        return key in _OPERANDS or key in _SIGNS

    def at_comparison(self) -> bool:
        return self.key in ("more", "fewer") and self.peek().text.lower().endswith("than")

    def recall(self) -> Node:
        if self.it is None:
            raise NotReadError("it refers to a result, and none came before")
        self.used_it = True
        return self.it.shaped("closed")

    def stuck(self) -> NotReadError:
        token = self.peek()
        key = "constant" if token.key == "word" and token.text in ("e", "i") else token.key
        if key in (".", "?", "!", "\n"):
            key = ""
        return NotReadError(
            _CAUSES.get(key, "“{}” was not understood here").format(token.text[:40])
        )

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self.depth == MAX_NESTING:
            message = f"the expression is nested more than {MAX_NESTING} deep"
            raise LimitError("size", message, "flatten it")
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1
