"""Finds where a chain of reasoning may break on wording alone.

Only predicates that the question depends on are looked at.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, combinations, product

from vfr_fast.program.terms import Atom, Rule, Span, Term, Var
from vfr_fast.reading.logic.building import Builder, variables
from vfr_fast.reading.logic.forms import family
from vfr_fast.reading.logic.words import listed, phrases

# Comparing more than this in pairs would take too long.
_MOST_PAIRS = 40_000
_MOST_INDIVIDUALS = 200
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
        self.needed = self.leading_to(map(_key, builder.asked))
        self.conditions = [atom for rule in builder.rules for atom in (*rule.body, *rule.unless)]

    def leading_to(self, keys: Iterable[_Key]) -> dict[_Key, None]:
        """These predicates, and all that they depend on."""
        found = dict.fromkeys(keys)
        waiting = list(found)
        for key in waiting:
            for rule in self.rules_for.get(key, ()):
                for other in map(_key, (*rule.body, *rule.unless)):
                    if other not in found and other[0] != "entity":
                        found[other] = None
                        waiting.append(other)
        return found

    def is_ordering(self) -> bool:
        """Whether it compares or schedules things, and has no rule to say how that works."""
        stock = _families("order") if self.builder.rules else _families("order", "schedule")
        ruled = set(map(_key, self.conditions))
        is_derived = bool(self.builder.rules) and not self.supplied.isdisjoint(self.needed)
        return any(
            key[1] == 2 and key not in ruled and _has_word(key[0], stock)
            for key in (*self.needed, *(() if is_derived else self.supplied))
            if key not in self.rules_for
        )

    def asks_in_vain(self) -> bool:
        """Whether it asks "who" or "which" of something that no sentence concludes.

        That is the mark of a puzzle to be solved by elimination.
        """
        asked = self.builder.asked
        if len(asked) == 1 and not variables(*asked):
            return False
        heads = [*self.builder.facts, *map(_head, self.builder.rules)]
        return bool(asked) and not any(_may_match(a, head) for a in asked for head in heads)

    def doubts(self) -> Iterator[str]:
        names = self.builder.names
        if self.asks_in_vain():
            yield "no sentence concludes what is asked"
        yield from names.general_doubts
        yield from (names.doubts[name] for name, _ in self.needed if name in names.doubts)
        bodies = (rule.body for key in self.needed for rule in self.rules_for.get(key, ()))
        if names.assumes_people and any([it.predicate for it in b] == ["entity"] for b in bodies):
            yield "every individual was taken to be a person"
        yield from self._unstated_persons()
        yield from self._alike_predicates()
        yield from self._alike_individuals()
        yield from self._relations()

    def exclusions(self, spans: set[Span]) -> Iterator[str]:
        """People take "No cat is a dog" both ways, and forward chaining does not.

        `spans` are those of such sentences.
        """
        if not spans or self.builder.closed:
            return
        rules = [rule for rule in self.builder.rules if rule.span in spans and len(rule.body) == 1]
        pairs = dict.fromkeys((rule.body[0].predicate, _head(rule).predicate) for rule in rules)
        heads = (*self.builder.facts, *map(_head, self.builder.rules))
        affirmed = {atom.predicate for atom in heads if not atom.negated}
        asked = {atom.predicate for atom in self.builder.asked}
        for kind, excluded in pairs:
            if kind in asked and excluded in affirmed and (excluded, kind) not in pairs:
                yield f'"{excluded}" was not taken to rule out "{kind}"'

    def _has_general_rule(self, key: _Key) -> bool:
        return any(len(variables(_head(rule))) == 2 for rule in self.rules_for.get(key, ()))

    def _alike_predicates(self) -> Iterator[str]:
        """A predicate that nothing concludes, or that nothing uses, may be another one reworded."""
        wanted = {*map(_key, self.conditions), *self.needed}
        supplied = sorted(self.supplied)
        missing = [key for key in self.needed if key not in self.supplied]
        idle = [key for key in supplied if key not in wanted]
        if len(missing) * len(supplied) + len(self.needed) * len(idle) > _MOST_PAIRS:
            yield "there are too many predicates to check for variant wordings"
            return
        by_words = defaultdict(list)
        for key in supplied:
            by_words[_content(key[0])].append(key)
        pairs = [(key, other) for key in self.needed for other in by_words[_content(key[0])]]
        pairs += (
            (key, other)
            for key, other in chain(product(missing, supplied), product(self.needed, idle))
            if _are_alike(key[0], other[0], key not in self.supplied and other not in wanted)
            or (key not in self.supplied and _are_akin(key[0], other[0]))
        )
        # As the "smoking" of "stopped smoking" is to "smokes".
        individuals = self.builder.names.individuals.items()
        objects = {_content(name): name for name, it in individuals if not it.determiner}
        for name, _ in missing:
            if other_name := objects.get(_content(name)):
                yield f'"{name}" and "{other_name}" were taken to be unrelated'
        linked = {(_key(_head(r)), _key(atom)) for r in self.builder.rules for atom in r.body}
        for key, other in pairs:
            if key != other and linked.isdisjoint([(key, other), (other, key)]):
                yield f'"{key[0]}" and "{other[0]}" were taken to be unrelated'

    def _unstated_persons(self) -> Iterator[str]:
        """Where some are said to be people, a rule about "people" may be meant for others too."""
        if ("person", 1) in self.needed and ("person", 1) in self.supplied:
            kinds = self.builder.names.kinds
            sorted_out = {fact.args for fact in self.builder.facts if fact.predicate in kinds}
            if any(atom.args[:1] not in sorted_out for atom in self.builder.asked):
                yield "only those said to be people were taken to be"

    def _alike_individuals(self) -> Iterator[str]:
        individuals = self.builder.names.individuals
        if len(individuals) > _MOST_INDIVIDUALS:
            subjects = {str(a) for atom in self.builder.asked for a in atom.args} & set(individuals)
            pairs = [(a, b) for a in subjects for b in individuals if a != b]
        else:
            pairs = list(combinations(individuals, 2))
        described = {arg for fact in self.builder.facts for arg in fact.args}
        words = {name: set(map(family, it.words)) for name, it in individuals.items()}
        for a, b in pairs:
            first, second = words[a], words[b]
            is_typo = not (a in described and b in described) and _is_typo(a.lower(), b.lower())
            if first <= second or second <= first or is_typo:
                yield f'"{a}" and "{b}" were taken to be different'

    def _relations(self) -> Iterator[str]:
        facts = self.builder.facts
        stated = {(fact.predicate, fact.args) for fact in facts}
        if all((atom.predicate, atom.args) in stated for atom in self.builder.asked):
            return
        related: dict[_Key, list[tuple[Term, ...]]] = defaultdict(list)
        for fact in facts:
            related[_key(fact)] += [fact.args] * (not fact.negated)
        shared = {
            _key(it) for rule in self.builder.rules for it in rule.body if _is_shared(rule, it)
        }
        for key in self.needed:
            name, arity = key
            if arity != 2:
                continue
            pairs = related[key]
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
            if key in shared and any(str(b).startswith(("a ", "an ")) for _, b in pairs):
                yield f'an unnamed object of "{name}" was taken as one individual'


def _may_match(a: Atom, b: Atom) -> bool:
    pairs = zip(a.args, b.args, strict=False)
    agree = all(x == y or isinstance(x, Var) or isinstance(y, Var) for x, y in pairs)
    return _key(a) == _key(b) and a.negated >= b.negated and agree


def _is_shared(rule: Rule, relation: Atom) -> bool:
    """Whether the relation's object is a variable that the rule uses again."""
    args = [arg for atom in (_head(rule), *rule.body, *rule.unless) for arg in atom.args]
    return any(isinstance(arg, Var) and args.count(arg) > 1 for arg in relation.args[1:])


@cache
def _families(*lists: str) -> frozenset[str]:
    return frozenset(map(family, listed(*lists)))


def _has_word(name: str, stock: frozenset[str]) -> bool:
    words = name.split()
    if words[1:] == ["after"] and family(words[0]) in map(family, ("look", "take", "chase")):
        return False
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
def _content(name: str) -> frozenset[str]:
    """The same for "flies" and "can fly", or for "red" and "was red"."""
    words = [word for word in name.split() if word not in _AUXILIARIES]
    return frozenset([family(w) for w in words if w not in listed("prepositions")] or words)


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
    is_typo = _is_typo(a, b) or (are_loose_ends and _is_typo(family(a), family(b)))
    return is_typo or (are_loose_ends and is_derived)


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
