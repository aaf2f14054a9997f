"""Finds why a fact may be underived only because its wording was not understood.

Any unknown paraphrase parses as some fresh predicate or individual. It still has to name what it
is about, so it repeats a word from elsewhere, or else it is a phrase that no rule takes up, or
a listed synonym.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from vfr_fast.program.terms import Atom
from vfr_fast.reading.logic.building import Builder, variables
from vfr_fast.reading.logic.doubts import Survey
from vfr_fast.reading.logic.forms import family, singulars
from vfr_fast.reading.logic.words import listed, phrases

_SHORTEST_STEM = 3
_LONGEST_STEM = 30
# A name, and its number of arguments; an individual has None.
_Symbol = tuple[str, int | None]


def doubts_of_absence(survey: Survey) -> Iterator[str]:
    builder = survey.builder
    heads = [*builder.facts, *(rule.head for rule in builder.rules if isinstance(rule.head, Atom))]
    wanted = [*builder.asked, *(it for rule in builder.rules for it in (*rule.body, *rule.unless))]
    yield from _loose_ends(builder, heads, wanted)
    yield from _shared_stems(_symbols(builder, [*heads, *wanted]))
    yield from _synonyms(survey)
    yield from _counterexamples(builder, heads)


def _loose_ends(builder: Builder, heads: list[Atom], wanted: list[Atom]) -> Iterator[str]:
    """What nothing uses must be one word, said of individuals that the text names."""
    used = {atom.predicate for atom in wanted} | _sums(builder)
    subjects = {arg for atom in (*heads, *wanted) for arg in atom.args[:1]}
    unnamed = {
        name
        for name, it in builder.names.individuals.items()
        if it.determiner != "the" and name.islower() and name not in subjects
    }
    for atom in heads:
        if atom.predicate not in used:
            phrase = " ".join([atom.predicate, *(str(it) for it in atom.args if it in unnamed)])
            if " " in phrase.removeprefix("can ") or phrase in listed("logical_verbs"):
                yield f'"{phrase}" was taken to have no bearing on the question'
            elif len(atom.args) == 2 and phrase in listed("transitive"):  # "Paris is in France"
                yield f'nothing was taken to carry along "{phrase}"'
            elif len(variables(atom)) == 2:  # "Zorps subsume wugs"
                yield f'"{phrase}" was taken to relate individuals, and not kinds'


def _synonyms(survey: Survey) -> Iterator[str]:
    """A word that the question depends on may be meant by another that the text concludes."""
    supplied = defaultdict(list)
    for key in sorted(survey.supplied):
        if sense := _sense(key[0]):
            supplied[sense, key[1]].append(key)
    for key in survey.needed:
        for other in supplied.get((_sense(key[0]), key[1]), ()):
            # Rules that lead from one word to another show that the text tells them apart.
            if other not in survey.leading_to([key]) and key not in survey.leading_to([other]):
                yield f'"{key[0]}" and "{other[0]}" were taken to be unrelated'
                return


def _sense(name: str) -> str:
    """The group of synonyms that it is in, if any."""
    word = name.removeprefix("can ")
    return "" if " " in word else _senses().get(family(word), "")


@cache
def _senses() -> dict[str, str]:
    return {family(word): group for group in phrases("synonyms") for word in group.split()}


def _counterexamples(builder: Builder, heads: list[Atom]) -> Iterator[str]:
    """Tweety's not flying settles "Can all birds fly?", which is asked of an arbitrary bird."""
    if builder.closed or not builder.asked_in_general:
        return
    concluded = {(atom.predicate, atom.negated) for atom in heads}
    for atom in builder.asked_in_general:
        if (atom.predicate, not atom.negated) in concluded:
            yield f'a question about all or any was not refuted by cases of "{atom.predicate}"'


def _sums(builder: Builder) -> set[str]:
    """Kinds such as "big dog", which rules tie to their parts."""
    return {name for name, compound in builder.names.compounds.items() if compound.is_sum}


def _symbols(builder: Builder, atoms: list[Atom]) -> list[_Symbol]:
    accounted = {"entity", *builder.goals, *_sums(builder)}
    predicates = [(it.predicate, len(it.args)) for it in atoms if it.predicate not in accounted]
    # "The cat" is stated to be a cat.
    classified = {it.predicate for it in builder.facts if it.args == (it.predicate,)}
    individuals = [(name, None) for name in builder.names.individuals if name not in classified]
    return list(dict.fromkeys([*predicates, *individuals]))


def _shared_stems(symbols: list[_Symbol]) -> Iterator[str]:
    holders: dict[str, list[_Symbol]] = defaultdict(list)
    for symbol in symbols:
        for stem in _stems(symbol[0]):
            holders[stem].append(symbol)
    for symbol in symbols:
        starts = (start for stem in _stems(symbol[0]) for start in _starts(stem))
        others = (other for start in starts for other in holders.get(start, ()) if other != symbol)
        if other := next(others, None):
            first, second = sorted((symbol[0], other[0]))
            yield f'"{first}" and "{second}" share a word, and were taken to be unrelated'


@lru_cache(maxsize=4096)
def _stems(name: str) -> list[str]:
    grammatical = listed("closed", "prepositions")
    words = [word.removesuffix("'s") for word in name.lower().split()]
    words += [part for word in words if word[-1:].isalpha() for part in word.split("-")]
    forms = (form for word in words if word not in grammatical for form in (word, *singulars(word)))
    return sorted(set(map(family, filter(None, forms))))


def _starts(stem: str) -> list[str]:
    """The stem, and those it may be made from, as "sourness" is from "sour"."""
    lengths = range(_SHORTEST_STEM, min(len(stem), _LONGEST_STEM)) if stem.isalpha() else ()
    shorter = [stem[:length] for length in lengths]
    return [stem, *shorter, *(start[:-1] + "y" for start in shorter if start[-1] == "i")]
