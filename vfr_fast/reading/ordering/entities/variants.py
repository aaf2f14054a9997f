"""Other ways to write a name: a part of it, another form of its words, or a slip of the pen."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from vfr_fast.reading.english.kinds import common, is_adverb, is_past, is_plural, may_be_verb, root
from vfr_fast.reading.ordering.grammar.syntax import GRAMMAR
from vfr_fast.reading.ordering.words.vocabulary import ARTICLES, FUNCTION_WORDS, ORDER_WORDS

_DETERMINERS = ARTICLES | {"my", "our", "your", "his", "her", "its", "their"}
_COUNTING = frozenset({"which", "what", "each", "every", "any", "all", "no", "other", "another"})
_SHORTEST_TYPO = 5


class Variant(NamedTuple):
    first: int
    stop: int
    entity: str


class _Name(NamedTuple):
    entity: str
    roots: list[str]
    is_proper: bool
    is_action: bool


class Variants:
    def __init__(self, names: Mapping[str, list[str]]) -> None:
        self._by_root: dict[str, list[_Name]] = {}
        self._by_start: dict[str, set[str]] = {}
        for entity, words in names.items():
            is_action = len(words) > 1 and (words[1] in _DETERMINERS or may_be_verb(words[0]))
            roots = [root(word) for word in words if word not in _DETERMINERS]
            name = _Name(entity, roots, not entity.split()[-1].islower(), is_action)
            for each in dict.fromkeys(roots):
                self._by_root.setdefault(each, []).append(name)
            for word in filter(str.isalpha, words):
                self._by_start.setdefault(word[:2], set()).add(word)

    def find(
        self, words: list[str], written: list[str] | None, taken: Set[int]
    ) -> Iterator[Variant]:
        """Those outside the `taken` tokens. Without `written`, capitals are not asked for."""
        roots = ["" if at in taken else self._root(word) for at, word in enumerate(words)]
        at = 0
        while at < len(words):
            stop = at + 1
            if roots[at] in self._by_root and words[at] not in FUNCTION_WORDS:
                matches = [(_match(n, roots, words, at), n) for n in self._by_root[roots[at]]]
                longest = max(len(parts) for (_, parts), _ in matches)
                best = [match for match in matches if len(match[0][1]) == longest]
                whole = [match for match in best if len(match[1].roots) == longest]
                (stop, parts), name = (whole or best)[0]
                if len(whole or best) == 1 and _stands_for(name, parts, words, written, at, stop):
                    stop += not whole and words[stop : stop + 1] in (["one"], ["ones"])
                    yield Variant(at, stop, name.entity)
            at = stop

    def _root(self, word: str) -> str:
        """Its own root, or that of the one name that it seems to misspell."""
        own = root(word)
        if own in self._by_root or len(word) < _SHORTEST_TYPO or word[:2] not in self._by_start:
            return own
        near = [other for other in self._by_start[word[:2]] if is_slip(word, other)]
        is_word = word in GRAMMAR.known or may_be_verb(word) or is_past(word) or is_adverb(word)
        return root(near[0]) if len(near) == 1 and not is_word else own


def is_slip(word: str, other: str) -> bool:
    """Whether they differ by one letter, dropped, added or changed, or by two that are swapped."""
    if abs(len(word) - len(other)) > 1 or word == other or max(len(word), len(other)) < 4:
        return False
    at = next((k for k, (a, b) in enumerate(zip(word, other, strict=False)) if a != b), None)
    if at is None:
        return True
    a, b = word[at:], other[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]


def _match(name: _Name, roots: list[str], words: list[str], first: int) -> tuple[int, list[int]]:
    """How far the name's words go on in order from `first`, and which of them they are."""
    parts, stop = [name.roots.index(roots[first])], first + 1
    for at in range(first + 1, len(words)):
        if roots[at] in name.roots[parts[-1] + 1 :] and words[at] not in _DETERMINERS:
            parts.append(name.roots.index(roots[at], parts[-1] + 1))
            stop = at + 1
        elif words[at] not in _DETERMINERS or not name.is_action or at > stop:
            break
    while len(parts) > 1 and words[stop - 1] in FUNCTION_WORDS:
        parts.pop()
        stop -= 1
    return stop, parts


def _stands_for(
    name: _Name,
    parts: list[int],
    words: list[str],
    written: list[str] | None,
    first: int,
    stop: int,
) -> bool:
    said = words[first:stop]
    before, after = words[first - 1] if first else ".", words[stop] if stop < len(words) else "."
    if before in _COUNTING or not any(map(str.isalpha, said)):
        return False
    if after[0].isdecimal() or (len(said) == 1 and (len(said[0]) < 2 or said[0] in ORDER_WORDS)):
        return False
    is_whole = len(parts) == len(name.roots)
    has_capital = written is None or written[first][0].isupper()
    if name.is_proper and (has_capital or is_whole):
        if written and stop < len(words) and written[stop].istitle() and after != "i":
            return False  # It is a part of some other name.
        is_title = common("titles").issuperset(said)
        is_ordinary = written is None or first == 0
        is_ordinary = is_ordinary and not is_whole and GRAMMAR.known.issuperset(said)
        return before not in common("titles") and not is_title and not is_ordinary
    if name.is_action and parts[0] == 0:
        return len(parts) > 1 or (after not in _DETERMINERS and not _is_ordinary(said[0]))
    if is_whole:
        is_verb = said[-1].endswith("ed") and not name.entity.endswith("ing")
        return not is_verb and not (len(said) == 1 and _is_ordinary(said[0]))
    if len(said) == 1 and after != "one":
        is_other_form = said[0].endswith(("ed", "ing")) and said[0] not in name.entity.lower()
        is_other_form |= may_be_verb(said[0]) and before not in _DETERMINERS
        if is_other_form or said[0] in common("stock_nouns"):
            return False
    starts = (
        before in _DETERMINERS or before in FUNCTION_WORDS | ORDER_WORDS or not before.isalnum()
    )
    return starts and (not name.is_proper or before == "the") and _ends_name(after)


def _is_ordinary(word: str) -> bool:
    return word in GRAMMAR.known and not word.endswith("ing")


def _ends_name(word: str) -> bool:
    """Whether the word cannot be a further noun of the same phrase."""
    is_verb = may_be_verb(word) or is_past(word) or is_plural(word)
    return not word.isalnum() or word in GRAMMAR.known or is_verb or is_adverb(word)
