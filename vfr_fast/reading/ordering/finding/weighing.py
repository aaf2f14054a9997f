"""Adjusts the weight of each candidate by what the rest of the text says."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from vfr_fast.reading.english.kinds import common, is_plural, root, singular
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.entities.groups import declarations, runs
from vfr_fast.reading.ordering.finding.candidates import Candidate, Key
from vfr_fast.reading.ordering.finding.pieces import NUMBERS
from vfr_fast.reading.ordering.finding.sentence import PLACES
from vfr_fast.reading.ordering.finding.spotting import Spot
from vfr_fast.reading.ordering.words.vocabulary import LEXICON, ORDER_WORDS

# The weight that makes a candidate an entity, where no count says otherwise.
ENOUGH = 0.95
_JUST_ENOUGH = 1.0

_MONTHS_AND_NAMES = frozenset({"april", "may", "june", "august"})


def weigh_runs(
    found: dict[Key, Candidate], passages: Sequence[Passage], spots: list[list[Spot]]
) -> set[str]:
    """Adds weight to the items of lists and groups. Returns the roots of the groups' labels."""
    labels: set[str] = set()
    asked_of: set[Key] = set()
    for passage, in_sentence in zip(passages, spots, strict=True):
        words, extents = passage.tokens.words, [spot[:2] for spot in in_sentence]
        proper = {tuple(words[s.first : s.stop]) for s in in_sentence if s.style == "proper"}
        for label, members in declarations(words, extents):
            if len(members) > 1 and (len(label) > 1 or label not in proper):
                labels.update(map(root, label))
                for first, stop in members:
                    member = found[tuple(words[first:stop])]
                    member.weight, member.is_paired = member.weight + 0.8, True
        for run in runs(words, extents):
            items = {tuple(words[first:stop]) for first, stop in run}
            for key in items if len(items) > 2 else ():
                found[key].weight += 0.6
                if "?" in passage.closing:  # "Of a, b and c, which is first?"
                    asked_of.add(key)
    for key, each in found.items() if asked_of else ():
        each.is_listed |= key in asked_of
        each.weight = each.weight + 2 if key in asked_of else each.weight * 0.4
    return labels


class Discounter:
    """Takes weight from the nouns of idioms, from dates, and from the nouns for several."""

    def __init__(self, found: dict[Key, Candidate], passages: Sequence[Passage], labels: set[str]):
        self._labels, self._general = labels, {*_general_nouns(passages)}
        self._heads = Counter(singular(key[-1]) for key in found if len(key) > 1)
        self._starts = Counter(key[0] for key in found if len(key) > 1)
        self._dates = sum(k[0] in common("calendar") and c.is_compared for k, c in found.items())
        strong = [each for each in found.values() if each.is_proper() and each.weight >= ENOUGH]
        self._orders_places = 2 * sum(each.times_as_place > 0 for each in strong) >= len(strong)
        self._strong = sum(each.weight >= ENOUGH for each in found.values())
        pairs = (pair for passage in passages for pair in pairwise(passage.tokens.words))
        self._owned = Counter(word for before, word in pairs if before in ("'s", "its"))

    def adjust(self, each: Candidate) -> None:
        if each.is_listed or each.is_option:
            return
        if len(each.key) > 1 and self._heads[singular(each.key[-1])] > 2 and each.style != "proper":
            each.weight += 1
        is_owned = self._owned[each.key[0]] > max(1, each.times / 2)
        if is_owned or self._is_label(each.key) or self._is_position(each.key):
            each.weight, each.is_parsed = each.weight * 0.05, False
        else:
            each.weight *= self._factor(each)

    def _is_position(self, key: Key) -> bool:
        """As "Seat 1" is, unless most of the names are seats."""
        is_numbered = (
            len(key) == 2
            and key[1].isdecimal()
            and (key[0] in PLACES | {"shelf"} or key[0] in self._general)
        )
        return (
            is_numbered
            and int(key[1][:3]) <= self._strong + 1
            and 2 * self._starts[key[0]] <= self._strong
        )

    def _is_label(self, key: Key) -> bool:
        telling = [root(w) for w in key if singular(w) not in common("stock_nouns") | {"one"}]
        if len(key) == 2 and is_plural(key[1]) and root(key[0]) in self._labels:
            return True  # "Either service boots".
        return self._labels.issuperset(telling) and not self._labels.isdisjoint(map(root, key))

    def _factor(self, each: Candidate) -> float:
        key, head, stock = each.key, singular(each.key[-1]), common("stock_nouns")
        is_one_word = len(key) == 1
        is_shared = is_one_word and self._heads[head] > 1
        if each.is_parsed and not (is_shared and is_plural(key[0])):
            return 1
        if is_one_word and not common("calendar").isdisjoint((head, key[0])):
            return (
                1 if each.is_compared and (self._dates > 1 or head in _MONTHS_AND_NAMES) else 0.15
            )
        if each.style == "proper":
            return 0.35 if each.times_as_place == each.times and not self._orders_places else 1
        if is_shared or (is_one_word and head in self._general):
            return 0.15 if head in self._general else 0.45
        if head in stock and self._heads[head] < 3 and (is_one_word or self._starts[key[0]] < 3):
            if each.style == "opening" and each.is_compared and is_one_word:
                return 0.4
            if all(singular(word) in stock or word in common("adjectives") for word in key):
                return 0.09
            is_compound = len(key) > 1 and each.style == "definite" and each.is_compared
            return 0.7 if each.is_paired or is_compound else 0.45
        return 0.25 if is_one_word and (key[0] in common("adjectives") | ORDER_WORDS) else 1


def _general_nouns(passages: Sequence[Passage]) -> Iterator[str]:
    """The nouns in "five runners" and "which runner"."""
    for passage in passages:
        words = passage.tokens.words
        for at, word in enumerate(words[:-1]):
            if word in ("which", "each", "every"):
                if words[at + 1] not in LEXICON.values("BE") and words[at - 1] != ",":
                    yield singular(words[at + 1])
            elif words[at - 1 : at + 1] == ["of", "either"] and words[at + 1].isalpha():
                yield words[at + 1]
            elif NUMBERS.get(word, 0) > 2 or word in ("3", "4", "5", "6", "7"):
                yield from [singular(w) for w in words[at + 1 : at + 3] if is_plural(w)][:1]


def favour_alike(candidates: Collection[Candidate]) -> None:
    """The entities of one problem are written alike, so the odd ones out count for less."""
    totals = dict.fromkeys(("proper", "definite", "bare"), 0.0)
    for each in candidates:
        for style, share in _shares(each).items() if each.weight >= ENOUGH else ():
            totals[style] += share * min(each.weight, 4)
    most = max(totals.values()) or 1
    for each in candidates:
        share = max(totals[style] for style in _shares(each)) / most
        if each.is_listed or each.is_parsed or share == 1:
            continue
        if totals["proper"] == most and not each.is_proper():
            each.weight *= 0.45 if each.is_paired else 0.1 + 0.5 * share
        elif each.is_paired or (each.style == "opening" and each.is_compared):
            each.weight *= 0.9
        else:
            each.weight *= 0.3 + 0.5 * share


def favour_same_form(candidates: Collection[Candidate]) -> None:
    """Among quoted titles, or the likes of "Gate 3" and "Pier 9", one more is an entity too."""
    numbered = [each for each in candidates if each.is_proper() and each.key[-1].isdecimal()]
    for of_form in ([c for c in candidates if c.is_quoted], numbered):
        alike = [each for each in of_form if each.weight >= ENOUGH / 4]
        strong = sum(each.weight >= ENOUGH for each in candidates)
        if sum(each.weight >= ENOUGH for each in alike) == strong > 1:
            for each in alike:
                each.weight = max(each.weight, _JUST_ENOUGH)


def _shares(candidate: Candidate) -> dict[str, float]:
    if candidate.style == "opening":
        return {"proper": 0.7, "bare": 0.5} if candidate.is_proper() else {"bare": 1}
    return {"definite" if candidate.style == "indefinite" else candidate.style: 1}
