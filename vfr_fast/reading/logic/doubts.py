"""Finds where a chain of reasoning may break on wording alone.

Only predicates that the question depends on are looked at.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from vfr_fast.program.terms import Atom, Rule, Var
from vfr_fast.reading.logic.building import Builder, variables
from vfr_fast.reading.logic.forms import family
from vfr_fast.reading.logic.words import listed, phrases

# Comparing more predicates or individuals than this in pairs would take too long.
_MOST_COMPARED = 200
_NEGATIVE_PREFIXES = ("un", "non-", "non", "in", "im", "ir", "il", "dis")
_AUXILIARIES = frozenset({"can", "was", "did", "does:", "is", "a", "an"})

_Key = tuple[str, int]


def _key(atom: Atom) -> _Key:
    return atom.predicate, len(atom.args)


def _head(rule: Rule) -> Atom:
    assert isinstance(rule.head, Atom)
    return rule.head


class Survey:
    """Which predicates the program concludes, and which of them the question needs."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.rules_for: dict[_Key, list[Rule]] = defaultdict(list)
        for rule in builder.rules:
            self.rules_for[_key(_head(rule))].append(rule)
        self.supplied = {*map(_key, builder.facts), *self.rules_for}
        self.needed = dict.fromkeys(map(_key, builder.asked))
        waiting = list(self.needed)
        for key in waiting:
            for rule in self.rules_for.get(key, ()):
                for other in map(_key, (*rule.body, *rule.unless)):
                    if other not in self.needed and other[0] != "entity":
                        self.needed[other] = None
                        waiting.append(other)
        self.conditions = [atom for rule in builder.rules for atom in (*rule.body, *rule.unless)]

    def is_ordering(self) -> bool:
        """Whether it compares or schedules things, and has no rule to say how that works."""
        stock = _families("order") if self.builder.rules else _families("order", "schedule")
        ruled = set(map(_key, self.conditions))
        return any(
            key[1] == 2 and key not in ruled and _has_word(key[0], stock)
            for key in (*self.needed, *self.supplied)
            if key not in self.rules_for
        )

    def doubts(self) -> Iterator[str]:
        names = self.builder.names
        yield from names.general_doubts
        yield from (names.doubts[name] for name, _ in self.needed if name in names.doubts)
        yield from self._alike_predicates()
        yield from self._alike_individuals()
        yield from self._relations()

    def _has_general_rule(self, key: _Key) -> bool:
        return any(len(variables(_head(rule))) == 2 for rule in self.rules_for.get(key, ()))

    def _alike_predicates(self) -> Iterator[str]:
        if len(self.needed) * len(self.supplied) > _MOST_COMPARED**2:
            yield "there are too many predicates to check for variant wordings"
            return
        wanted = {*map(_key, self.conditions), *self.needed}
        linked = {
            frozenset((_key(_head(rule)), _key(atom)))
            for rule in self.builder.rules
            for atom in rule.body
        }
        for key in self.needed:
            is_missing = key not in self.supplied
            for other in sorted(self.supplied):
                if other == key or frozenset((key, other)) in linked:
                    continue
                is_idle = other not in wanted
                if _same_words(key[0], other[0]) or (
                    (is_missing or is_idle)
                    and _are_alike(key[0], other[0], is_missing and is_idle)
                    or is_missing
                    and _are_akin(key[0], other[0])
                ):
                    yield f'"{key[0]}" and "{other[0]}" were taken to be unrelated'

    def _alike_individuals(self) -> Iterator[str]:
        individuals = self.builder.names.individuals
        if len(individuals) > _MOST_COMPARED:
            subjects = {str(a) for atom in self.builder.asked for a in atom.args} & set(individuals)
            pairs = [(a, b) for a in subjects for b in individuals if a != b]
        else:
            pairs = list(combinations(individuals, 2))
        described = {arg for fact in self.builder.facts for arg in fact.args}
        for a, b in pairs:
            first, second = ({family(w) for w in individuals[it].words} for it in (a, b))
            is_typo = not (a in described and b in described) and _is_typo(a.lower(), b.lower())
            if first <= second or second <= first or is_typo:
                yield f'"{a}" and "{b}" were taken to be different'

    def _relations(self) -> Iterator[str]:
        facts = self.builder.facts
        stated = {(fact.predicate, fact.args) for fact in facts}
        if all((atom.predicate, atom.args) in stated for atom in self.builder.asked):
            return
        for key in self.needed:
            name, arity = key
            if arity != 2:
                continue
            pairs = [fact.args for fact in facts if _key(fact) == key and not fact.negated]
            is_chain = not {a for a, _ in pairs}.isdisjoint(b for _, b in pairs)
            recursive = [r for r in self.rules_for.get(key, ()) if key in map(_key, r.body)]
            is_ruled = any(len(variables(_head(rule))) == 2 for rule in recursive)
            if is_ruled or (not pairs and key not in self.rules_for):
                continue
            if _has_word(name, _families("symmetric")):
                yield f'"{name}" was taken to hold one way only'
            elif _has_word(name, _families("order")) and not self._has_general_rule(key):
                yield f'"{name}" was taken as a plain relation, with no order behind it'
            elif is_chain and (not self.builder.rules or _has_word(name, _families("transitive"))):
                yield f'"{name}" was not taken to carry along a chain'
            if any(_is_shared(rule, key) for rule in self.builder.rules) and any(
                str(b).startswith(("a ", "an ")) for _, b in pairs
            ):
                yield f'an unnamed object of "{name}" was taken as one individual'


def _is_shared(rule: Rule, key: _Key) -> bool:
    """Whether the relation's object is a variable that the rule uses again."""
    args = [arg for atom in (_head(rule), *rule.body, *rule.unless) for arg in atom.args]
    objects = [atom.args[1] for atom in rule.body if _key(atom) == key]
    return any(isinstance(arg, Var) and args.count(arg) > 1 for arg in objects)


@cache
def _families(*lists: str) -> frozenset[str]:
    return frozenset(map(family, listed(*lists)))


def _has_word(name: str, stock: frozenset[str]) -> bool:
    words = name.split()
    return (
        family(words[0]) in stock
        or words[-1] == "than"
        and "than" in stock
        or (
            len(words) > 1
            and any(family(word) in stock for word in words if word not in ("in", "on"))
        )
    )


@lru_cache(maxsize=4096)
def _content(name: str) -> set[str]:
    words = [word for word in name.split() if word not in _AUXILIARIES]
    return {family(word) for word in words if word not in listed("prepositions")} or set(words)


def _same_words(a: str, b: str) -> bool:
    """As "flies" and "can fly", or "red" and "was red"."""
    return _content(a) == _content(b)


def _are_alike(a: str, b: str, are_loose_ends: bool) -> bool:
    first, second = _content(a), _content(b)
    if first < second or second < first:
        return True
    if any(a == prefix + b or b == prefix + a for prefix in _NEGATIVE_PREFIXES):
        return min(len(a), len(b)) > 2 and not (a.endswith("us") and b.endswith("us"))
    if a.replace("-", " ") == b.replace("-", " ") or a.replace("-", "") == b.replace("-", ""):
        return True
    short, long = sorted((a, b), key=len)
    is_derived = len(short) > 2 and long.startswith(family(short)) and " " not in long
    return _is_typo(a, b) or (are_loose_ends and is_derived)


def _is_typo(a: str, b: str) -> bool:
    """One letter changed, added or swapped with the next, but not the first letter."""
    if a[0] != b[0] or abs(len(a) - len(b)) > 1 or max(len(a), len(b)) < 4 or not a.isalpha():
        return False
    at = next(
        (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )
    a, b = a[at:], b[at:]
    is_swap = a[:2] == b[1::-1] and a[2:] == b[2:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or is_swap


@cache
def _groups() -> dict[str, set[str]]:
    groups: dict[str, set[str]] = defaultdict(set)
    for group in phrases("akin"):
        members = set(map(family, group.split()))
        for member in members:
            groups[member] |= members
    return dict(groups)


def _are_akin(a: str, b: str) -> bool:
    return any(
        not _groups().get(word, set()).isdisjoint(_content(b)) for word in _content(a) - _content(b)
    )
