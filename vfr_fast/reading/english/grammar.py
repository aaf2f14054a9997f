"""A context-free grammar over word classes, with a meaning built for every complete parse.

A rule's pattern is a sequence of these, separated by spaces:

    word      that word; `a|an|the` is any of them
    CLASS     an entry of that lexicon class; its value is passed to the rule's action
    <part>    anything that the rules for `part` match; its meaning is passed
    NAME      a stretch that the caller marked as a name; its value is passed
    ?word     an unknown word, by its shape (see `shape_of`); its value is passed
    ?any      any word that the grammar's `is_filler` accepts; it is passed

`~` in front keeps a value from being passed. `[x]` is optional, and passes None when absent. An
action that returns None rejects the match. Meanings must be hashable. No rule may match nothing
or begin with its own part.

The rules of a part share their prefixes in a trie. Each node has a table of what the next word
allows, so a parse visits only rules that can go on, and ends only parts that the word can follow.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from vfr_fast.reading.english.lexicon import UNKNOWN, Lexicon, shape_of

Action: TypeAlias = Callable[..., Any]
Names: TypeAlias = Mapping[int, Sequence[tuple[int, Any]]]
_Matches: TypeAlias = dict[tuple[int, Any], None]
# The rules that end at a node, the words that go on from it, and the parts that do.
_Moves: TypeAlias = tuple[Sequence[Any], Sequence[Any], Sequence[Any]]

NAME = "NAME"
MAX_WORDS = 250

# Bounds the work on a sentence with very many parses.
_STEPS_PER_WORD = 100

_END = "?end"
_ANY = "?any"
_OWN_VALUE = object()


class TooComplexError(Exception):
    """The sentence is too long, or has too many parses, to be matched."""


def _only(value: Any) -> Any:
    return value


# The commonest moves: a rule ends, and means what its one part means.
_HAND_ON: _Moves = ([(_only, ())], [], [])


class _Node(dict[str, _Moves | None]):
    """A place within the rules of `part`. It maps the key of the next word to its moves, if any.

    A key is a vocabulary word or the shape of another, with `@` in front if a name starts there.
    """

    __slots__ = ("actions", "children", "grammar", "part")

    def __init__(self, grammar: Grammar, part: str) -> None:
        self.grammar, self.part = grammar, part
        self.children: dict[str, _Node] = {}
        self.actions: list[tuple[Action, tuple[int, ...]]] = []

    def __missing__(self, key: str) -> _Moves | None:
        moves = self[key] = self.grammar._moves(self, key)
        return moves


def _passes_value(symbol: str) -> bool:
    return symbol[0] in "<?" or symbol[0].isupper()


class Grammar:
    """Add all the rules before the first parse. `known` holds every word that it has a use for.

    `?word` also matches a word that only begins a phrase, or whose classes are all `open_classes`.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        open_classes: Iterable[str] = (),
        is_filler: Callable[[str], bool] | None = None,
    ) -> None:
        self.lexicon = lexicon
        self._is_filler = is_filler
        # Fillers can be divided among the rules in many ways.
        self._steps_per_word = _STEPS_PER_WORD * (10 if is_filler else 1)
        self._open_classes = frozenset(open_classes)
        self._literals: set[str] = set()
        self.known = set(lexicon.entries)
        self._roots: dict[str, _Node] = {}
        self._nodes_after: dict[str, list[_Node]] = {}
        self._first: dict[str, set[str]] = {}
        self._follow: dict[str, set[str]] = {}

    def rule(self, part: str, pattern: str, action: Action = _only) -> None:
        """Adds a way to make `part`. By default it means what its one valued symbol means."""
        root = self._roots.setdefault(part, _Node(self, part))
        paths: list[tuple[_Node, tuple[int, ...]]] = [(root, ())]
        argument = 0
        for written in pattern.split():
            symbol = written.strip("[]")
            valued = _passes_value(symbol)
            if symbol[0] != "~" and not valued:
                self.known.update(symbol.split("|"))
                self._literals.update(symbol.split("|"))
            skipped = [(node, (*gaps, argument) if valued else gaps) for node, gaps in paths]
            paths = [(self._child(node, symbol), gaps) for node, gaps in paths]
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
        keys = [*words, _END]
        values: list[Any] = words
        if not self.known.issuperset(words):
            values = words.copy()
            for at, word in enumerate(words):
                if word not in self.known:
                    keys[at], values[at] = shape_of(word)
        for at in names:
            keys[at] = "@" + keys[at]
        moves = self._roots[part][keys[0]]
        try:
            budget = self._steps_per_word * len(keys)
            matches = _match(moves, keys, words, values, names, budget) if moves else {}
        except RecursionError:
            raise TooComplexError from None
        return [meaning for stop, meaning in matches if stop == len(words)]

    def _child(self, node: _Node, symbol: str) -> _Node:
        if symbol not in node.children:
            child = node.children[symbol] = _Node(self, node.part)
            if symbol.startswith(("<", "~<")):
                self._nodes_after.setdefault(symbol.strip("~<>"), []).append(child)
        return node.children[symbol]

    def _moves(self, node: _Node, key: str) -> _Moves | None:
        word = key.removeprefix("@")
        entries = self.lexicon.entries.get(word, [])
        symbols = {word, *(entry.word_class for entry in entries)}
        if word != key:
            symbols.add(NAME)
        elif self._is_filler and self._is_filler(word):
            symbols.add(_ANY)
        closed = [e for e in entries if not e.rest and e.word_class not in self._open_classes]
        if entries and not closed and word not in self._literals:
            symbols.add(UNKNOWN)
        steps: list[Any] = []
        parts: list[Any] = []
        for written, child in node.children.items():
            symbol = written.removeprefix("~")
            keep = _passes_value(written)
            if symbol[0] == "<":
                if moves := self._roots[symbol[1:-1]][key]:
                    parts.append((child, keep, symbol, moves))
                continue
            for choice in sorted(symbols.intersection(symbol.split("|"))):
                if choice == NAME:
                    parts.append((child, keep, NAME, None))
                elif choice in (word, UNKNOWN, _ANY):
                    steps.append((child, keep, _OWN_VALUE, []))
                else:
                    steps += [(child, keep, e.value, e.rest) for e in entries if e[0] == choice]
        can_end = node.actions and (key == _END or symbols & self._symbols_after(node.part))
        found = (node.actions if can_end else [], steps, parts)
        return _HAND_ON if found == _HAND_ON else found if any(found) else None

    def _symbols_from(self, node: _Node) -> set[str]:
        symbols: set[str] = set()
        for written in node.children:
            symbol = written.removeprefix("~")
            if symbol[0] != "<":
                symbols.update(symbol.split("|"))
                continue
            if symbol not in self._first:
                self._first[symbol] = self._symbols_from(self._roots[symbol[1:-1]])
            symbols |= self._first[symbol]
        return symbols

    def _symbols_after(self, part: str) -> set[str]:
        if part not in self._follow:
            symbols: set[str] = set()
            ended = [part]
            for inner in ended:
                for node in self._nodes_after.get(inner, ()):
                    symbols |= self._symbols_from(node)
                    if node.actions and node.part not in ended:
                        ended.append(node.part)
            self._follow[part] = symbols
        return self._follow[part]


def _match(
    start: _Moves,
    keys: list[str],
    words: list[str],
    own_values: list[Any],
    names: Names,
    budget: int,
) -> _Matches:
    """The (stop, meaning) of each match from the first word. Most of a reading's time is here."""
    parsed: dict[tuple[str, int], Any] = {(NAME, at): spans for at, spans in names.items()}

    def walk(moves: _Moves, at: int, values: tuple[Any, ...], found: _Matches) -> None:
        nonlocal budget
        actions, steps, parts = moves
        for action, gaps in actions:
            arguments = values
            for gap in gaps:
                arguments = (*arguments[:gap], None, *arguments[gap:])
            meaning = action(*arguments)
            if meaning is not None:
                found[at, meaning] = None
        for child, keep, value, rest in steps:
            stop = at + 1
            if rest:
                stop += len(rest)
                if words[at + 1 : stop] != rest:
                    continue
            if onward := child[keys[stop]]:
                if not keep:
                    walk(onward, stop, values, found)
                elif value is _OWN_VALUE:
                    walk(onward, stop, values + (own_values[at],), found)
                elif onward is _HAND_ON:
                    found[stop, value] = None
                else:
                    walk(onward, stop, values + (value,), found)
        for child, keep, part, first_moves in parts:
            matches = parsed.get((part, at))
            if matches is None:
                matches = parsed[part, at] = {}
                walk(first_moves, at, (), matches)
            for stop, value in matches:
                onward = child[keys[stop]]
                if onward is _HAND_ON and keep:
                    found[stop, value] = None
                elif onward:
                    budget -= 1
                    if budget < 0:
                        raise TooComplexError
                    walk(onward, stop, values + (value,) if keep else values, found)

    matches: _Matches = {}
    walk(start, 0, (), matches)
    parsed.clear()  # `walk` refers to itself, so all this would wait for the garbage collector.
    return matches
