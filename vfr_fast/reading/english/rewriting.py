"""Rewrites phrases by patterns. A pattern is a sequence of these, separated by spaces:

    word      that word; `a|an|the` is any of them, and `walk~` any regular form of it
    CLASS     a word of that class, which may stand among other choices
    [x]       optional
    (x)       captured: the replacement refers to captures as {1}, {2} and so on
    @         a name, which is a word that starts with `@`, or a pronoun; it is captured
    #         a number in digits or words; it is captured
    _         a filler
    ~         a word that ends in -ed, -ing or -ly
    *         up to five fillers, as few as will do
    ^  $      the start and the end of a clause

Patterns apply in the order in which they were added, each to the result of those before.
"""

from collections.abc import Callable, Iterator, Mapping, Set
from typing import NamedTuple

_MOST_FILLERS = 5
_PRONOUNS = frozenset({"he", "she", "it", "him", "her", "them", "they", "his", "hers"})
_CLAUSE_BREAKS = frozenset(
    {",", ";", ":", "-", "—", "(", ")", "and", "but", "or", "while", "whereas", "if", "unless",
     "then", "so", "though", "nor"}
)  # fmt: skip


class _Item(NamedTuple):
    """`words` is empty for a sign such as `@`."""

    sign: str
    words: frozenset[str]
    optional: bool
    captured: bool


class _Rule(NamedTuple):
    needs: list[frozenset[str]]
    items: list[_Item]
    replacement: str


class Rewriter:
    def __init__(self, classes: Mapping[str, Set[str]], is_filler: Callable[[str], bool]) -> None:
        self._classes, self._is_filler = classes, is_filler
        self._rules: list[_Rule] = []
        # Each rule is found by the words of its narrowest need, or by "" if it has none.
        self._numbers: dict[str, list[int]] = {}

    def add(self, pattern: str, replacement: str) -> None:
        items = [self._item(written) for written in pattern.split()]
        needs = sorted((i.words for i in items if i.words and not i.optional), key=len)
        # Fails now, and not on a user's sentence, if it refers to a capture that does not exist.
        replacement.format("", *(item for item in items if item.captured))
        for word in needs[0] if needs else [""]:
            self._numbers.setdefault(word, []).append(len(self._rules))
        self._rules.append(_Rule(needs, items, replacement))

    def rewrite(self, words: list[str]) -> list[str]:
        present = set(words)
        waiting = self._rules_after(-1, present)
        while waiting:
            rule = self._rules[number := waiting.pop()]
            if not any(map(present.isdisjoint, rule.needs)):
                before, words = words, list(self._apply(rule, words))
                if words != before:
                    present = set(words)
                    waiting = self._rules_after(number, present)
        return words

    def _rules_after(self, last: int, present: set[str]) -> list[int]:
        """The numbers of the later rules that may apply, the next one at the end."""
        found = {n for word in ("", *present) for n in self._numbers.get(word, ()) if n > last}
        return sorted(found, reverse=True)

    def _item(self, written: str) -> _Item:
        body = written.strip("[]()") or written
        if body in ("@", "#", "_", "~", "*", "^", "$"):
            return _Item(body, frozenset(), written[0] == "[", body in "@#" or written[0] == "(")
        words = frozenset().union(*map(self._choices, body.split("|")))
        return _Item("", words, written[0] == "[", written != body and "(" in written[:2])

    def _choices(self, choice: str) -> Set[str]:
        if choice.isupper():
            return self._classes[choice]
        return _forms(choice[:-1]) if choice.endswith("~") else {choice}

    def _apply(self, rule: _Rule, words: list[str]) -> Iterator[str]:
        first, at = rule.items[0], 0
        while at < len(words):
            may_start = first.sign or first.optional or words[at] in first.words
            stop, captures = (self._match(rule.items, words, at) if may_start else None) or (at, [])
            if stop > at:
                yield from rule.replacement.format("", *captures).split()
            else:
                yield words[at]
            at = max(stop, at + 1)

    def _match(self, items: list[_Item], words: list[str], at: int) -> tuple[int, list[str]] | None:
        if not items:
            return at, []
        for stop in self._stops(items[0], words, at):
            if found := self._match(items[1:], words, stop):
                captured = [" ".join(words[at:stop])] if items[0].captured else []
                return found[0], captured + found[1]
        return None

    def _stops(self, item: _Item, words: list[str], at: int) -> Iterator[int]:
        """Where the item can end, best first."""
        word = words[at] if at < len(words) else ""
        if item.sign == "*":
            yield at
            for stop in range(at, min(at + _MOST_FILLERS, len(words))):
                if not self._is_filler(words[stop]):
                    break
                yield stop + 1
        elif item.sign == "^":
            if at == 0 or words[at - 1] in _CLAUSE_BREAKS:
                yield at
        elif item.sign == "$":
            if not word or word in _CLAUSE_BREAKS:
                yield at
        elif word in item.words or (item.sign and self._has_sign(word, item.sign)):
            yield at + 1
        if item.optional:
            yield at

    def _has_sign(self, word: str, sign: str) -> bool:
        if sign == "~":
            return word.endswith(("ed", "ing", "ly"))
        if sign == "_":
            return bool(word) and self._is_filler(word)
        if sign == "@":
            return word[:1] == "@" or word in _PRONOUNS
        return word.isdecimal() or word in self._classes["NUMBER"]


def _forms(word: str) -> set[str]:
    """Every spelling that a regular verb or noun might take. Some are not words."""
    stems = (word.removesuffix("e"), word + word[-1], word[:-1] + "i" if word[-1] == "y" else word)
    return {word, word + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))}
