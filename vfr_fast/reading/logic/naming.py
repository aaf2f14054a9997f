"""Gives one name to all the forms of a predicate or an individual, by comparing a text's words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vfr_fast.program.terms import Atom, Var
from vfr_fast.reading.english.kinds import common
from vfr_fast.reading.logic.forms import (
    looks_plural,
    plain_verbs,
    singulars,
    with_s,
    without_s,
)
from vfr_fast.reading.logic.meanings import Argument, Concept, Individual, Literal
from vfr_fast.reading.logic.syntax import Words
from vfr_fast.reading.logic.words import listed, table

_BUILT_INS = ("entity", "type")


class Compound(NamedTuple):
    """A kind such as "big dog". It `is_sum` of its parts if they are known to be adjectives."""

    modifiers: tuple[str, ...]
    head: str | None
    is_sum: bool


class Names:
    """`doubts` are by predicate, since they matter only if the question depends on it."""

    def __init__(self, literals: Iterable[Literal], written: dict[str, str]) -> None:
        self.compounds: dict[str, Compound] = {}
        self.doubts: dict[str, str] = {}
        self.general_doubts: dict[str, None] = {}
        self.individuals: dict[str, Individual] = {}
        self.assumes_people = False
        # Nouns such as "animal" that nothing is said to be; left out beside other conditions.
        self.broad: set[str] = set()
        self._written = written
        self._names: dict[tuple[Concept, int], tuple[list[str], bool]] = {}
        literals = list(literals)
        concepts = {(each.concept, len(each.args)) for each in literals}
        self._constants = {a for each in literals for a in each.args if isinstance(a, Individual)}
        nominal = [c for c, _ in concepts if c.sort != "verb" and c.words]
        self._singulars = {c.words[-1] for c in nominal if c.number != "many"}
        self._singulars |= {it.words[-1] for it in self._constants if it.determiner}
        self._singulars |= {word for c in nominal for word in c.words[:-1]}
        verbs = [c for c, _ in concepts if c.sort == "verb"]
        self._third = {c.words[0] for c in verbs if c.number == "one" and not c.mood}
        self._plain = {c.words[0] for c in verbs if c.mood != "past" and not without_s(c.words[0])}
        self._third_of = {plain: word for word in self._third for plain in without_s(word)}
        self._pasts = {
            plain: c.words[0]
            for c in verbs
            if c.mood == "past"
            for plain in plain_verbs(c.words[0])
        }
        alone = [c for c in nominal if not c.link]
        self._qualities = {" ".join(self._singular(c)) for c in alone}
        self._predicated = {" ".join(self._singular(c)) for c in alone if not c.selects}
        self._adjectives = {" ".join(c.words) for c in alone if c.sort == "is"}
        self._adjectives |= {w for c in alone if self._is_vacuous(c) for w in c.words[:-1]}
        kinds = (c for c in alone if c.sort == "kind" and not c.selects)
        self.kinds = {" ".join(self._singular(c)) for c in kinds}
        self._has_kinds = bool(self.kinds)

    def atoms(self, literal: Literal) -> list[Atom]:
        """None for "is a thing", and two for "is a big red thing"."""
        key = (literal.concept, len(literal.args))
        if key not in self._names:
            self._names[key] = self._predicates(*key)
        names, is_passive = self._names[key]
        args = tuple(map(self.argument, literal.args[:: -1 if is_passive else 1]))
        if literal.negated and len(names) != 1:
            name = " ".join([*names, "thing"])
            self.compounds[name] = Compound(tuple(names), None, True)
            names = [name]
        return [Atom(predicate=name, args=args, negated=literal.negated) for name in names]

    def argument(self, argument: Argument) -> str | Var:
        if isinstance(argument, Var):
            return argument
        determiner, words = argument
        if not determiner and Individual("a", words) in self._constants:
            determiner = "a"
        for singular in singulars(words[-1]) if not determiner else ():
            if Individual("a", (*words[:-1], singular)) in self._constants:
                determiner, words = "a", (*words[:-1], singular)
        name = " ".join(self._written.get(word, word) for word in words)
        if determiner == "a":
            name = ("an " if name[0] in "aeiou" else "a ") + name
        if determiner or name not in self.individuals:
            self.individuals[name] = Individual(determiner, words)
        return name

    def kind_of(self, words: Words) -> str | None:
        """The predicate that these words would be as a noun, if the text has it."""
        heads = (words[-1], *singulars(words[-1]), with_s(words[-1]))
        choices = (" ".join((*words[:-1], head)) for head in heads)
        return next((choice for choice in choices if choice in self._qualities), None)

    def _singular(self, concept: Concept) -> Words:
        *modifiers, head = concept.words
        if concept.number == "one":
            return concept.words
        known = [word for word in singulars(head) if word in self._singulars]
        if len(known) > 1:
            self.general_doubts[f'"{head}" may be the plural of {" or ".join(known)}'] = None
        if head in self._singulars and not looks_plural(head):
            return concept.words
        return (*modifiers, known[0] if known else table("plurals").get(head, head))

    def _is_vacuous(self, concept: Concept) -> bool:
        """Whether any individual fits its noun."""
        head = concept.words[-1]
        if not concept.selects and len(concept.words) == 1:
            return head in ("thing", "things")
        if head in listed("persons"):
            return "person" not in self._predicated
        return head in listed("things")

    def _predicates(self, concept: Concept, arity: int) -> tuple[list[str], bool]:
        if concept.sort == "verb":
            return [self._verb(concept)], False
        words, link = concept.words, concept.link
        if len(words) == 1 and concept.sort == "is":
            is_passive = link == ("by",) and not words[0].endswith("ing")
            is_ongoing = words[0].endswith("ing")
            plain = self._plain_verb(words[0]) if is_passive or is_ongoing else None
            if plain is not None:
                mood = "did" if concept.mood == "past" else ""
                name = self._verb(Concept("verb", (plain,), () if is_passive else link, mood))
                if is_ongoing and arity and words[0] not in listed("weather"):
                    self.doubts[name] = f'"is {words[0]}" was taken as "{name}"'
                return [name], is_passive
        was = ("was",) * (concept.mood in ("past", "did") and not concept.selects)
        if link:
            return [" ".join((*was, *(self._singular(concept) if words else ()), *link))], False
        names = list(self._nominal(concept))
        return [" ".join((*was, f"is {n}" if n in _BUILT_INS else n)) for n in names], False

    def _plain_verb(self, participle: str) -> str | None:
        known = (self._plain, self._third_of, self._pasts)
        return next((v for v in plain_verbs(participle) if any(v in k for k in known)), None)

    def _verb(self, concept: Concept) -> str:
        verb = concept.words[0]
        if concept.mood == "can":
            name = f"can {verb}"
        elif concept.mood == "did":
            name = self._pasts.get(verb, f"did {verb}")
        elif concept.mood == "past":
            name = verb
        else:
            name = verb if without_s(verb) else self._third_of.get(verb) or with_s(verb)
        name = " ".join((name, *concept.link))
        is_taken = name in self._qualities and concept.mood != "past"
        return f"does: {name}" if is_taken else name

    def _nominal(self, concept: Concept) -> Iterator[str]:
        *modifiers, head = words = self._singular(concept)
        name = " ".join(words)
        is_broad = head.removesuffix("s") in listed("broad_kinds")
        is_broad &= concept.selects and not {head, name} & self._predicated
        if is_broad:
            self.general_doubts[f'the text does not say who counts as "{head}"'] = None
        if is_broad and self._has_kinds and not modifiers:
            self.broad.add(name)
        elif self._is_vacuous(concept) or is_broad:
            self.assumes_people |= head == "person" and self._has_kinds
            whole = " ".join(modifiers)
            yield from [whole] if whole in self._predicated else modifiers
            return
        is_noun = concept.sort == "kind" or head != concept.words[-1] or looks_plural(head)
        if modifiers and is_noun and listed("false_modifiers").isdisjoint(modifiers):
            known = self._adjectives | common("adjectives") | listed("common_adjectives")
            self.compounds[name] = Compound(tuple(modifiers), head, known.issuperset(modifiers))
        yield name
