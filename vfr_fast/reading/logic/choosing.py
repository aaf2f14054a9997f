"""Picks one tree for each sentence. Where the words can be divided in several ways, the plainest
wins, and a word that has a role elsewhere in the text is likely to have it here too."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from vfr_fast.reading.english.kinds import common, is_adverb, is_past, may_be_verb
from vfr_fast.reading.logic.forms import ends_in_s, family, looks_plural
from vfr_fast.reading.logic.syntax import Clause, Joined, Not, Noun, Predicate, Tensed, Tree, Words
from vfr_fast.reading.logic.words import listed

# A phrase in a role, such as ("verb", ("chas",)).
_Use: TypeAlias = tuple[str, Words]
# The cost of a tree's shape, which no other sentence can lower.
_SHAPE: _Use = ("", ())
_FAMILIAR = 3
_LONGEST = 3


def choose(candidates: list[list[Tree]]) -> list[list[Tree]]:
    """The best trees of each sentence. More than one means that it is ambiguous."""
    if all(len(trees) < 2 for trees in candidates):
        return candidates
    weighed = [[(tree, list(_costs(tree))) for tree in trees] for trees in candidates]
    votes = [_agreed(trees) for trees in weighed]
    seen = Counter(use for uses in votes for use in uses if use != _SHAPE)
    chosen = []
    for trees, own in zip(weighed, votes, strict=True):
        totals = [
            sum(cost if seen[use] <= (use in own) else min(cost, 1) - 1 for use, cost in costs)
            + _FAMILIAR * sum(len(use[1]) for use, _ in costs if seen[use] <= (use in own))
            for _, costs in trees
        ]
        best = min(totals, default=0)
        chosen.append([each[0] for each, total in zip(trees, totals, strict=True) if total == best])
    return chosen


def strained_phrase(tree: Tree) -> str:
    """A name or a quality that may hide a verb, as "Ann doubts Bob" in "Ann doubts Bob is red"."""
    if _is_words(tree):
        words = [word for word in tree if word not in (",", "or", "of") and word.islower()]
        hides_verb = any(looks_plural(w) or is_past(w) for w in tree[1:-1] if w in words)
        is_list = "," in tree or tree[-1] in listed("persons", "things")
        return " ".join(tree) if not is_list and (hides_verb or len(words) > _LONGEST) else ""
    parts = (part for part in tree if isinstance(part, tuple) and part)
    return next(filter(None, map(strained_phrase, parts)), "")


def _agreed(trees: list[tuple[Tree, list[tuple[_Use, int]]]]) -> set[_Use]:
    """The uses on which the plainest trees agree."""
    totals = [sum(cost for _, cost in costs) for _, costs in trees]
    best = min(totals, default=0)
    uses = [
        {use for use, _ in costs}
        for (_, costs), total in zip(trees, totals, strict=True)
        if total == best
    ]
    return set.intersection(*uses) if uses else set()


def _costs(tree: Tree, number: str = "") -> Iterator[tuple[_Use, int]]:
    if isinstance(getattr(tree, "such", None), Clause):
        yield _SHAPE, 3
    if isinstance(tree, Noun):
        if tree.determiner != "pronoun":
            yield from _noun_costs(tree)
    elif isinstance(tree, Predicate):
        if tree.sort == "after":
            yield _SHAPE, 2 + 2 * len(tree.words)
        if tree.sort == "verb":
            verb = tree.words[0]
            is_known = may_be_verb(verb) or verb in ("has", "have")
            cost = 0 if is_known else 3 if verb in common("adjectives") or is_adverb(verb) else 1
            yield ("verb", (family(verb),)), cost + 2 * (number == "past")
            if len(tree.link) > 1:
                yield ("link", tree.link[:1]), 2
        elif tree.words:
            is_verb_like = number != "many" and looks_plural(tree.words[-1])
            cost = _oddness(tree.words) + 4 * is_verb_like + 4 * ("," in tree.words)
            yield from _described(tree.words, cost + (tree.sort == "is") * (len(tree.words) - 1))
    elif isinstance(tree, Joined):
        # In "whatever is a cat or a dog", the list belongs to the relative clause.
        yield _SHAPE, 3 * sum(isinstance(it, Noun) and bool(it.such) for it in tree.parts[:-1])
    elif isinstance(tree, Not):
        # "Do not bark and bite" denies only the barking.
        yield _SHAPE, int(isinstance(tree.part, Joined) and tree.part.word == "and")
    elif isinstance(tree, Tensed):
        number = "past" if tree.mood == "past" and not tree.number else tree.number
    if isinstance(tree, tuple):
        for part in tree:
            if isinstance(part, tuple) and part and not _is_words(part):
                yield from _costs(part, number)


def _is_words(part: tuple[Tree, ...]) -> bool:
    return type(part) is tuple and isinstance(part[0], str)


def _noun_costs(noun: Noun) -> Iterator[tuple[_Use, int]]:
    words, head = noun.words, noun.words[-1]
    cost = _oddness(words) + 2 * ("of" in words)
    if noun.number == "many" and not looks_plural(head.lower()) and head != "someone":
        cost += 4
    elif noun.number == "one" and looks_plural(head) and head.islower():
        cost += 3 if ends_in_s(head) and (noun.determiner or len(words) > 1) else 0
    if noun.determiner == "the" or (not noun.determiner and noun.number != "many"):
        yield ("name", tuple(map(family, words))), cost
    else:
        yield from _described(words, cost)


def _described(words: Words, cost: int) -> Iterator[tuple[_Use, int]]:
    yield _SHAPE, cost
    for word in words:
        if word not in (",", "or") and word not in listed("persons", "things"):
            yield ("quality", (family(word),)), 0


def _oddness(words: Words) -> int:
    """How unlike one phrase these words are."""
    cost = 0
    for word, following in zip(words, words[1:], strict=False):
        if word[0].isupper() and following[0].isupper():
            continue
        cost += 1 + 5 * (looks_plural(word) or word in listed("persons", "things"))
        cost += 3 * (word[0].isupper() != following[0].isupper() and not word.endswith("'s"))
    return cost
