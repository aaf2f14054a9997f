"""Finds the entities of a text that does not list them all, by weighing its noun phrases."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from vfr_fast.reading.english.kinds import is_plural
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.candidates import Candidate, find_candidates
from vfr_fast.reading.ordering.vocabulary import ORDER_WORDS

UNNAMED = "the unnamed one"

_LEAD_IN_MARKS = frozenset({":", ",", "-", "--", "—"})
# The weight that makes a candidate an entity: with no count, and to make a count up.
_ENOUGH, _BARELY = 0.95, 0.2
# A count does not drop a candidate of this weight, since the text may be miscounting.
_SURE = 2.0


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
    candidates = find_candidates(passages, given, count)
    weights = _weights(candidates)
    ranked = sorted(candidates, key=lambda each: (not each.is_parsed, -weights[each.key]))
    size = sum(weight >= _ENOUGH for weight in weights.values())
    if count > size:
        size = min(count, sum(weight >= _BARELY for weight in weights.values()))
    elif count and count < size and not _is_sure(ranked[count], ranked[count - 1], weights):
        size = count
    chosen = sorted(ranked[:size], key=lambda each: each.met_at)
    names = tuple(each.name for each in chosen)
    doubts = [*_guessed(chosen, weights), *_overlong(chosen)]
    doubts += [
        f'"{each.name}" was taken not to be an entity'
        for each in ranked[size:]
        if weights[each.key] >= _ENOUGH
    ]
    if count == size + 1 > 3 and all(each.is_proper() for each in chosen):
        doubts.append(f"{count} are counted and {size} named, so one was taken to have no name")
        names += (UNNAMED,)
    # Options that name every entity once are as good as a list.
    options = [index for index, passage in enumerate(passages) if passage.label]
    named_in = sorted([*each.sentences.intersection(options)] for each in chosen)
    if size > 2 and named_in == [[at] for at in options] and all(each.in_clues for each in chosen):
        return Inferred(names, tuple(doubts), (), True)
    return Inferred(names, tuple(doubts), (*_confusable(chosen), *_inseparable(chosen, passages), *_unlike(chosen)))


def _weights(candidates: list[Candidate]) -> dict[tuple[str, ...], float]:
    """The entities of one problem are written alike, so the odd ones out count for less."""
    totals = dict.fromkeys(("proper", "definite", "bare"), 0.0)
    for each in candidates:
        if each.weight >= _ENOUGH:
            for style, share in _shares(each).items():
                totals[style] += share * min(each.weight, 4)
    most = max(totals.values()) or 1
    weights = {}
    for each in candidates:
        share = max(totals[style] for style in _shares(each)) / most
        if each.is_listed or each.is_parsed or share == 1:
            fit = 1.0
        elif each.is_proper():
            fit = 0.9 if each.is_paired or each.style == "opening" and each.is_compared else 0.3 + 0.5 * share
        elif totals["proper"] == most:
            fit = 0.45 if each.is_paired else 0.1 + 0.5 * share
        else:
            fit = 0.9 if each.is_paired or each.style == "opening" else 0.3 + 0.5 * share
        weights[each.key] = each.weight * fit
    return weights


def _shares(candidate: Candidate) -> dict[str, float]:
    if candidate.style == "opening":
        return {"proper": 0.7, "bare": 0.5} if candidate.is_proper() else {"bare": 1}
    return {"definite" if candidate.style == "indefinite" else candidate.style: 1}


def _is_sure(extra: Candidate, last: Candidate, weights: dict[tuple[str, ...], float]) -> bool:
    is_clear = extra.is_paired and extra.is_proper() and last.is_proper()
    return extra.is_parsed or is_clear and weights[extra.key] >= _SURE


def _guessed(chosen: list[Candidate], weights: dict[tuple[str, ...], float]) -> Iterator[str]:
    for each in chosen:
        if weights[each.key] < _ENOUGH or not (each.is_proper() or each.is_compared):
            yield f'"{each.name}" was guessed to be an entity'
        elif each.name.islower() and not ORDER_WORDS.isdisjoint(each.key):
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


def _unlike(chosen: list[Candidate]) -> Iterator[str]:
    """Beside "Kim", "lunch" may be no entity, and "the boys" are probably not one."""
    proper = [each.name for each in chosen if each.style == "proper" and each.name.istitle()]
    has_person = any(each.name.istitle() and not is_plural(each.key[-1]) for each in chosen)
    for each in chosen:
        if proper and not each.is_proper():
            yield f'"{each.name}" was taken to be an entity, though it is unlike "{proper[0]}"'
        elif has_person and each.name.islower() and is_plural(each.key[-1]):
            yield f'"{each.name}" was taken to be one entity'
        if not each.in_clues:
            yield f'"{each.name}" is in no clue'
