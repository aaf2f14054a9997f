"""A context-free grammar over word classes, with a meaning built for every complete parse.

A rule's pattern is a sequence of these, separated by spaces:

    word      that word; `a|an|the` is any of them
    CLASS     an entry of that lexicon class; its value is passed to the rule's action
    <part>    anything that the rules for `part` match; its meaning is passed
    NAME      a stretch that the caller marked as a name; its value is passed
    ?word     an unknown word, by its shape (see `shape_of`); its value is passed

`~` in front keeps a value from being passed. `[x]` is optional, and passes None when absent. An
action that returns None rejects the match. Meanings must be hashable. No rule may match nothing
or begin with its own part.

The rules of a part share their prefixes in a trie, and each node remembers which moves a
vocabulary word allows, so a parse only visits rules that can go on.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from vfr_fast.reading.english.lexicon import Entry, Lexicon, shape_of

Action: TypeAlias = Callable[..., Any]
Names: TypeAlias = Mapping[int, Sequence[tuple[int, Any]]]
_Matches: TypeAlias = dict[tuple[int, Any], None]

NAME = "NAME"
MAX_WORDS = 250

# Bounds the work on a sentence with very many parses.
_STEPS_PER_WORD = 400

_END = "?end"
_OWN_VALUE = object()


class TooComplexError(Exception):
    """The sentence is too long, or has too many parses, to be matched."""


class _Node:
    __slots__ = ("actions", "children", "moves")

    def __init__(self) -> None:
        self.children: dict[str, _Node] = {}
        self.actions: list[tuple[Action, tuple[int, ...]]] = []
        self.moves: dict[str, tuple[list[Any], list[Any]]] = {}


def _only(value: Any) -> Any:
    return value


def _passes_value(symbol: str) -> bool:
    return symbol[0] in "<?" or symbol[0].isupper()


class Grammar:
    """Add all the rules before the first parse."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.known = {_END, *lexicon.entries}
        self.roots: dict[str, _Node] = {}
        self._first: dict[str, frozenset[str]] = {}

    def rule(self, part: str, pattern: str, action: Action = _only) -> None:
        """Adds a way to make `part`. By default it means what its one valued symbol means."""
        paths: list[tuple[_Node, tuple[int, ...]]] = [(self.roots.setdefault(part, _Node()), ())]
        argument = 0
        for written in pattern.split():
            symbol = written.strip("[]")
            valued = _passes_value(symbol)
            if symbol[0] != "~" and not valued:
                self.known.update(symbol.split("|"))
            skipped = [(node, (*gaps, argument) if valued else gaps) for node, gaps in paths]
            paths = [(_child(node, symbol), gaps) for node, gaps in paths]
            if written != symbol:
                paths += skipped
            argument += valued
        for node, gaps in paths:
            node.actions.append((action, gaps))

    def parse(self, part: str, words: list[str], names: Names) -> list[Any]:
        """Every distinct meaning of all of `words` as a `part`.

        `names` maps the index at which a name may start to its possible (stop, value) pairs.
        """
        if len(words) > MAX_WORDS:
            raise TooComplexError
        try:
            matches = _Parse(self, words, names).matches(self.roots[part], 0)
        except RecursionError:
            raise TooComplexError from None
        return [meaning for stop, meaning in matches if stop == len(words)]

    def moves(self, node: _Node, key: str) -> tuple[list[Any], list[Any]]:
        """The words and the parts that can follow `node`. A key is a word, or its shape, with
        `@` in front if a name starts there too."""
        word = key.removeprefix("@")
        entries: Sequence[Entry] = self.lexicon.entries.get(word, ())
        symbols = {word, *(entry.word_class for entry in entries)}
        if word != key:
            symbols.add(NAME)
        steps: list[Any] = []
        parts: list[Any] = []
        for written, child in node.children.items():
            symbol = written.removeprefix("~")
            keep = _passes_value(written)
            if symbol[0] == "<":
                if not symbols.isdisjoint(self._first_symbols(symbol[1:-1])):
                    parts.append((child, keep, self.roots[symbol[1:-1]]))
                continue
            for choice in symbols.intersection(symbol.split("|")):
                if choice == NAME:
                    parts.append((child, keep, None))
                elif choice == word:
                    steps.append((child, keep, _OWN_VALUE, []))
                else:
                    steps += [(child, keep, e.value, e.rest) for e in entries if e[0] == choice]
        node.moves[key] = steps, parts
        return steps, parts

    def _first_symbols(self, part: str) -> frozenset[str]:
        if part not in self._first:
            first: set[str] = set()
            for written in self.roots[part].children:
                symbol = written.removeprefix("~")
                is_part = symbol[0] == "<"
                first.update(self._first_symbols(symbol[1:-1]) if is_part else symbol.split("|"))
            self._first[part] = frozenset(first)
        return self._first[part]


def _child(node: _Node, symbol: str) -> _Node:
    if symbol not in node.children:
        node.children[symbol] = _Node()
    return node.children[symbol]


class _Parse:
    __slots__ = ("budget", "found", "grammar", "keys", "names", "values", "words")

    def __init__(self, grammar: Grammar, words: list[str], names: Names) -> None:
        self.grammar, self.words, self.names = grammar, words, names
        self.keys = [*words, _END]
        self.values: list[Any] = words.copy()
        known = grammar.known
        for at, word in enumerate(words):
            if word not in known:
                self.keys[at], self.values[at] = shape_of(word)
        for at in names:
            self.keys[at] = "@" + self.keys[at]
        self.found: dict[tuple[_Node, int], _Matches] = {}
        self.budget = _STEPS_PER_WORD * len(self.keys)

    def matches(self, root: _Node, at: int) -> _Matches:
        found: _Matches = {}
        self.found[root, at] = found
        self._walk(root, at, (), found)
        return found

    def _walk(self, node: _Node, at: int, values: tuple[Any, ...], found: _Matches) -> None:
        for action, gaps in node.actions:
            arguments = values
            for gap in gaps:
                arguments = (*arguments[:gap], None, *arguments[gap:])
            meaning = action(*arguments)
            if meaning is not None:
                found[at, meaning] = None
        if not node.children:
            return
        key = self.keys[at]
        steps, parts = node.moves.get(key) or self.grammar.moves(node, key)
        for child, keep, value, rest in steps:
            stop = at + 1
            if rest:
                stop += len(rest)
                if self.words[at + 1 : stop] != rest:
                    continue
            if keep:
                passed = self.values[at] if value is _OWN_VALUE else value
                self._walk(child, stop, (*values, passed), found)
            else:
                self._walk(child, stop, values, found)
        for child, keep, root in parts:
            matches = self.names[at] if root is None else self.found.get((root, at))
            if matches is None:
                matches = self.matches(root, at)
            for stop, value in matches:
                self.budget -= 1
                if self.budget < 0:
                    raise TooComplexError
                self._walk(child, stop, (*values, value) if keep else values, found)
