"""What the rules of every part are built with."""

from collections.abc import Callable

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.logic.syntax import (
    Joined,
    Not,
    Tree,
)


def fixed(value: Tree) -> Callable[[], Tree]:
    return lambda: value


def add_list(grammar: Grammar, name: str, item: str, ands: str = "and|but|yet") -> None:
    """`name` is one item, or several joined by one conjunction throughout."""
    rule, rest = grammar.rule, f"<more_{name}>"
    rule(name, item)
    rule(name, f"{item} {rest}", _prepend)
    rule(name, f"both {item} {rest}", lambda a, b: _prepend(a, b) if b.word == "and" else None)
    rule(name, f"either {item} {rest}", lambda a, b: _prepend(a, b) if b.word == "or" else None)
    rule(rest[1:-1], f", {item} {rest}", _prepend)
    for written, word in ((ands, "and"), ("or", "or")):
        rule(rest[1:-1], f"[,] {written} {item}", lambda a, w=word: Joined(w, (a,)))
        rule(
            rest[1:-1],
            f"[,] {written} {item} {rest}",
            lambda a, b, w=word: _prepend(a, b) if b.word == w else None,
        )
    rule(name, f"neither {item} <nor_{name}>", lambda a, b: Not(Joined("or", (a, *b))))
    rule(f"nor_{name}", f"[,] nor {item}", lambda a: (a,))
    rule(f"nor_{name}", f"[,] [nor] {item} <nor_{name}>", lambda a, b: (a, *b))


def _prepend(first: Tree, rest: Joined) -> Joined:
    return Joined(rest.word, (first, *rest.parts))
