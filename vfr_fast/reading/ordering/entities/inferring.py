"""Finds the entities of a text that does not list them all, by weighing its noun phrases."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from vfr_fast.limits import in_time
from vfr_fast.reading.english.kinds import is_plural
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.entities.mentions import MOST_FOR_VARIANTS, Cast
from vfr_fast.reading.ordering.entities.variants import is_slip
from vfr_fast.reading.ordering.finding.candidates import Candidate, tally
from vfr_fast.reading.ordering.finding.gathering import bare_options, gather_spots
from vfr_fast.reading.ordering.finding.merging import merge_variants
from vfr_fast.reading.ordering.finding.weighing import (
    ENOUGH,
    Discounter,
    favour_alike,
    favour_same_form,
    weigh_runs,
)
from vfr_fast.reading.ordering.words.genders import is_given_name
from vfr_fast.reading.ordering.words.vocabulary import ORDER_WORDS, UNSAFE_WORDS

UNNAMED = "the unnamed one"

_TELLING = ORDER_WORDS | UNSAFE_WORDS - {"may"}
_LEAD_IN_MARKS = frozenset({":", ",", "-", "--", "—"})
# Weights: of being in a list, of what may make a count up, and of what a count cannot drop.
_LISTED, _BARELY, _SURE = 4.0, 0.1, 2.0


class Inferred(NamedTuple):
    """`doubts_of_cast` fall away if the text states how many entities there are, and it agrees."""

    entities: tuple[str, ...]
    doubts: tuple[str, ...]
    doubts_of_cast: tuple[str, ...]
    is_complete: bool = False


def lead_in_marks(words: list[str]) -> list[int]:
    """Where a lead-in such as "In the final," may end: at the first mark, or the first colon."""
    if _LEAD_IN_MARKS.isdisjoint(words):
        return []
    marks = [at for at, word in enumerate(words) if at and word in _LEAD_IN_MARKS]
    return sorted({*marks[:1], *[at for at in marks if words[at] == ":"][:1]})


def infer_entities(passages: Sequence[Passage], count: int, given: Sequence[str]) -> Inferred:
    """`count` is how many the text seems to say there are, or 0. `given` are names in lists."""
    candidates = weighed_candidates(passages, count, given)
    # Where most have capitals, a faint one with a capital is likelier than a noun without.
    strong = [each.is_proper() for each in candidates if each.weight >= ENOUGH]
    boost = 3 if count and strong.count(True) > 2 * strong.count(False) else 1
    ranked = sorted(
        candidates, key=lambda c: (not c.is_parsed, -c.weight * (boost if c.is_proper() else 1))
    )
    size = sum(each.weight >= ENOUGH for each in ranked)
    if count > size:
        # Among people, a stray noun is less likely to be the missing one than nobody is.
        are_proper = size > 1 and all(each.is_proper() for each in ranked[:size])
        least = _BARELY * (4 if are_proper else 1)
        size = min(
            count, sum(each.weight >= (_BARELY if each.is_proper() else least) for each in ranked)
        )
    elif 0 < count < size and not _is_sure(ranked[count], ranked[count - 1]):
        size = count
    chosen = sorted(ranked[:size], key=lambda each: each.met_at)
    names = tuple(map(_with_last_dot, _cased_alike(chosen)))
    doubts = [*_guessed(chosen), *_overlong(chosen)]
    doubts += [
        f'"{c.name}" was taken not to be an entity' for c in ranked[size:] if c.weight >= ENOUGH
    ]
    if count == size + 1 > 3 and all(each.is_proper() for each in chosen):
        doubts.append(f"{count} are counted and {size} named, so one was taken to have no name")
        names += (UNNAMED,)
    # Options that name every entity once are as good as a list.
    options = {index for index, passage in enumerate(passages) if passage.label}
    named_in = sorted([*each.sentences & options] for each in chosen)
    if (
        size > 2
        and named_in == [[at] for at in sorted(options)]
        and all(c.in_clues for c in chosen)
    ):
        return Inferred(names, tuple(doubts), (), True)
    of_cast = (
        *_confusable(chosen),
        *_misspelt(chosen),
        *_inseparable(chosen, passages),
        *_unlike(chosen),
    )
    return Inferred(names, tuple(doubts), of_cast)


def weighed_candidates(
    passages: Sequence[Passage], count: int, given: Sequence[str]
) -> list[Candidate]:
    listed, options = set(given), [*bare_options(passages)]
    known = Cast([*given, *options])
    spots = gather_spots(passages, known)
    found = tally(passages, spots)
    for name, words in known.words.items():
        if each := found.get(tuple(words)):
            each.is_listed |= name in listed
            each.is_option |= name in options
            each.weight += _LISTED if name in listed else 0
    discounter = Discounter(found, passages, weigh_runs(found, passages, spots))
    for each in in_time(found.values()):
        discounter.adjust(each)
    merge_variants(found, count)
    favour_alike(found.values())
    favour_same_form(found.values())
    return [*found.values()]


def _cased_alike(chosen: list[Candidate]) -> list[str]:
    """Beside "milk" and "juice", the capital of "Tea" only opens its sentences."""
    others = [each for each in chosen if each.style != "opening"]
    are_common = bool(others) and all(c.style == "bare" and c.name.islower() for c in others)
    return [
        each.name.lower() if are_common and _may_be_common(each.name) else each.name
        for each in chosen
    ]


def _may_be_common(name: str) -> bool:
    return name[1:].islower() and not is_given_name(name)


def _with_last_dot(name: str) -> str:
    """The last dot of "A.J." may have been taken for the end of a sentence."""
    return name + "." if name[-2:-1] == "." and name[-1].isupper() else name


def _is_sure(extra: Candidate, last: Candidate) -> bool:
    """Whether the text is more likely miscounting than `extra` is no entity."""
    is_clear = extra.is_paired and extra.is_proper() and last.is_proper()
    return extra.is_parsed or extra.is_option or (is_clear and extra.weight >= _SURE)


def _guessed(chosen: list[Candidate]) -> Iterator[str]:
    for each in chosen:
        if each.weight < ENOUGH or not (each.is_proper() or each.is_compared):
            yield f'"{each.name}" was guessed to be an entity'
        elif each.name.islower() and not _TELLING.isdisjoint(each.key):
            yield f'all of "{each.name}" was taken to be a name'


def _overlong(chosen: list[Candidate]) -> Iterator[str]:
    """A name that is met once may have taken in a word that matters, as in "kim sortof won"."""
    loose = [each for each in chosen if " " in each.name and not each.is_proper()]
    for each in loose:
        if each.times == 1 and 2 * len(loose) < len(chosen):
            yield f'all of "{each.name}" was taken to be a name'


def _inseparable(chosen: list[Candidate], passages: Sequence[Passage]) -> Iterator[str]:
    """Two names that are only ever met as "Salt and Pepper" may be one."""
    for one, other in pairwise(chosen):
        if one.sentences == other.sentences and not one.is_listed:
            both = " ".join([*one.key, "and", *other.key])
            if all(both in " ".join(passages[at].tokens.words) for at in one.sentences):
                yield f'"{one.name} and {other.name}" was taken to be two entities'


def _confusable(chosen: list[Candidate]) -> Iterator[str]:
    by_key = {each.key: each for each in chosen}
    for key, each in by_key.items():
        parts = {key[a:b] for a in range(len(key)) for b in range(a + 1, len(key) + 1)} - {key}
        parts.add((*key[:-1], key[-1] + "s"))
        for part in sorted(parts & by_key.keys()):
            if each.sentences.isdisjoint(by_key[part].sentences):
                yield f'"{by_key[part].name}" and "{each.name}" were taken to be different entities'


def _misspelt(chosen: list[Candidate]) -> Iterator[str]:
    words = [each for each in chosen[:MOST_FOR_VARIANTS] if each.name.isalpha()]
    for one, other in combinations(words, 2):
        is_alike = one.name[:2] == other.name[:2] and is_slip(one.name, other.name)
        if is_alike and one.sentences.isdisjoint(other.sentences):
            yield f'"{one.name}" and "{other.name}" were taken to be different entities'


def _unlike(chosen: list[Candidate]) -> Iterator[str]:
    """Beside "Kim", "lunch" may be no entity, and "the boys" are probably not one."""
    proper = [each.name for each in chosen if each.style == "proper" and each.name.istitle()]
    has_person = any(each.name.istitle() and not is_plural(each.key[-1]) for each in chosen)
    is_one_plural = sum(is_plural(each.key[-1]) for each in chosen) == 1
    for each in chosen:
        if proper and not each.is_proper():
            yield f'"{each.name}" was taken to be an entity, though it is unlike "{proper[0]}"'
        elif (has_person or is_one_plural) and each.name.islower() and is_plural(each.key[-1]):
            yield f'"{each.name}" was taken to be one entity'
        if not each.in_clues:
            yield f'"{each.name}" is in no clue'
