"""Finds the sentences that sort the entities into groups, or that name them all in passing."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from vfr_fast.reading.english.grammar import MAX_WORDS
from vfr_fast.reading.english.kinds import is_past, is_verb
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.entities.groups import (
    Group,
    declarations,
    declared_groups,
    group_hits,
)
from vfr_fast.reading.ordering.entities.mentions import MOST_FOR_VARIANTS, Cast
from vfr_fast.reading.ordering.words.vocabulary import LEXICON, NEGATIONS, ORDER_WORDS, UNSAFE_WORDS

RELATING = (ORDER_WORDS - LEXICON.words("POINTER")) | LEXICON.words("NEEDS", "ENABLES") | {
    "than", "between", "depend", "depends", "until", "apart", "back",
}  # fmt: skip
_SAYING_MORE = RELATING | NEGATIONS | UNSAFE_WORDS | {"then", "above", "below", "follow", "wait"}
_SEPARATORS = frozenset({",", ";", "/", "&", "and"})
_CLAUSAL = LEXICON.words("BE", "AUXILIARY") - {"'s"} | {"who", "which", "for", "by", "to"}


class Declared(NamedTuple):
    """`sentences` are those that do nothing but declare the groups."""

    groups: list[Group]
    sentences: list[int]


def may_declare(words: list[str]) -> bool:
    """A quick test, for the sentence after a list."""
    return "and" in words or "," in words or "a" in words[-4:-1] or "an" in words[-4:-1]


def find_groups(passages: Sequence[Passage], cast: Cast) -> Declared:
    """Groups count only if some other sentence speaks of one."""
    if len(cast.entities) > MOST_FOR_VARIANTS:
        return Declared([], [])
    declared: list[tuple[tuple[str, ...], Sequence[str]]] = []
    plain, others = [], []
    for index, passage in enumerate(passages):
        words = passage.tokens.words
        if len(words) > MAX_WORDS:
            continue
        named = {(first, stop): name for first, stop, name, _ in cast.likely_hits(passage.tokens)}
        found = [] if passage.label or "?" in passage.closing else [*declarations(words, [*named])]
        found = [each for each in found if len(each.members) < len(cast.entities)]
        inside = {at for first, stop in named for at in range(first, stop)}
        rest = [word for at, word in enumerate(words) if at not in inside]
        is_plain = _SAYING_MORE.isdisjoint(rest)
        if not is_plain:
            found = [each for each in found if len(each.members) > 1 or "(" in words]
        declared += [(label, [named[member] for member in members]) for label, members in found]
        members = {member for each in found for member in each.members}
        if found and is_plain and (members == named.keys() or ":" in words):
            plain.append(index)
        else:
            others.append((words, inside))
    groups = declared_groups(declared)
    if groups and any(any(group_hits(words, groups, inside)) for words, inside in others):
        return Declared(groups, plain)
    return Declared([], [index for index in plain if ":" in passages[index].tokens.words])


def naming_all(passages: Sequence[Passage], cast: Cast) -> tuple[int, list[str], list[str]] | None:
    """The first sentence, if it names every entity and relates none, and its words around them."""
    for index, passage in enumerate(passages):
        hits, words = cast.exact_hits(passage.tokens), passage.tokens.words
        if passage.label or "?" in passage.closing:
            break
        if hits:
            gaps = [words[a[1] : b[0]] for a, b in pairwise(hits)]
            before, after = words[: hits[0][0]], words[hits[-1][1] :]
            is_whole = len({hit[2] for hit in hits}) == len(hits) == len(cast.entities) > 2
            if is_whole and all(map(_only_separates, gaps)) and not is_part_of_clue(before + after):
                return index, before, after
            break
    return None


def _only_separates(gap: list[str]) -> bool:
    """Whether the words between two names are a comma or the like, and perhaps a description."""
    if _SEPARATORS.isdisjoint(gap) or not all(map(_describes, gap)) or "or" in gap:
        return False
    if gap[0] == "(" and ")" in gap:
        gap = gap[gap.index(")") + 1 :]
    return len(gap) < 7 and not any(is_past(w) or is_verb(w) or w in _CLAUSAL for w in gap)


def roll_call(passages: Sequence[Passage], cast: Cast) -> range:
    """Lines that each give one name, perhaps with a description, until all have been given."""
    called: dict[str, int] = {}
    for index, passage in enumerate(passages):
        hits, words = cast.exact_hits(passage.tokens), passage.tokens.words
        if not hits and not called:
            continue
        if passage.label or len(hits) != 1 or hits[0][2] in called or hits[0][0] > 1:
            break
        rest = words[hits[0][1] :]
        if rest and (rest[0] not in (",", "(", "-", "—", ":") or not all(map(_describes, rest))):
            break
        called[hits[0][2]] = index
        if len(called) == len(cast.entities):
            is_used = any(cast.hits(p.tokens.words) for p in passages[index + 1 : -1])
            return range(min(called.values()), index + 1) if is_used else range(0)
    return range(0)


def _describes(word: str) -> bool:
    is_amount = word[0].isdecimal() or word in LEXICON.values("NUMBER") or word.endswith("est")
    return not is_amount and word not in _SAYING_MORE and word not in LEXICON.values("END")


def is_part_of_clue(rest: list[str]) -> bool:
    """Whether the words around a list say something of its order."""
    if "numbered" in rest:
        return False
    text = " ".join(rest)
    for phrase in _NO_ORDER:
        text = text.replace(phrase, "")
    rest = text.split()
    relating = not RELATING.isdisjoint(rest) or not {"above", "below", "follow"}.isdisjoint(rest)
    return relating or ("next" in rest and "each" not in rest)


_NO_ORDER = (
    "one after another", "one after the other", "one behind the other", "one above the other",
    "side by side", "from left to right", "consecutive", "last night", "last week", "last year",
    "next week", "back to back", "need to", "needs to",
)  # fmt: skip
