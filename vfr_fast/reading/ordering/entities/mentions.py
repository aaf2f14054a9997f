"""Where a text mentions each entity."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeAlias

from vfr_fast.reading.english.grammar import MAX_WORDS
from vfr_fast.reading.english.kinds import is_past
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import Tokens, words_of
from vfr_fast.reading.ordering.entities.groups import (
    Group,
    GroupHit,
    group_hits,
    implied_groups,
    singles_out,
)
from vfr_fast.reading.ordering.entities.variants import Variants
from vfr_fast.reading.ordering.grammar.syntax import GRAMMAR
from vfr_fast.reading.ordering.words.vocabulary import ARTICLES, FUNCTION_WORDS, LEXICON

# With more entities than this, a problem is generated, and its names are written in full.
MOST_FOR_VARIANTS = 60

_ENDING = 12
_OWNERS = frozenset({"my", "our", "your", "his", "her", "their"})
_AFTER_A_NAME = (FUNCTION_WORDS - ARTICLES) | LEXICON.words("VERB", "RELATION", "TRANSITIVE")


# (first, stop, entity, certain): tokens that spell a name. Unless it is certain, they may be
# ordinary words instead.
Hit: TypeAlias = tuple[int, int, str, bool]


class Cast:
    """The entities of one problem, ready to be found in any of its sentences.

    `groups` are those that the text declares. `doubts` grows as mentions are taken on trust.
    """

    def __init__(self, entities: Iterable[str], passages: Sequence[Passage] = ()) -> None:
        self._passages = passages
        self.words = {entity: words_of(entity) for entity in entities}
        self.entities = tuple(self.words)
        self.groups: Sequence[Group] = ()
        self.doubts: list[str] = []
        spellings = {tuple(words): entity for entity, words in self.words.items()}
        # "The red one" is the red van, if all of them are vans.
        heads = {words[-1] for words in spellings}
        self.shared_noun = heads.pop() if len(heads) == 1 and len(spellings) > 1 else ""
        if self.shared_noun and all(len(words) > 1 for words in spellings):
            for words, entity in list(spellings.items()):
                spellings.setdefault((*words[:-1], "one"), entity)
        for words in [words for words in spellings if len(words) > 2 and words[-1] == "."]:
            spellings.setdefault(words[:-1], spellings[words])  # "A.J" at the end of a sentence.
        if ("me",) in spellings:
            spellings.setdefault(("i",), spellings["me",])
        self._spellings = {
            words: (entity, not GRAMMAR.known.issuperset(words))
            for words, entity in spellings.items()
        }
        self._lengths: dict[str, list[int]] = {}
        for spelling in sorted(spellings, key=len, reverse=True):
            lengths = self._lengths.setdefault(spelling[0], [])
            if len(spelling) not in lengths:
                lengths.append(len(spelling))

    def named_in(self, words: list[str]) -> set[str]:
        return {entity for _, _, entity, _ in self.hits(words)}

    def begins_name(self, word: str) -> bool:
        return word in self._lengths

    def hits(self, words: list[str]) -> list[Hit]:
        """The longest name at each place. Only those that are not certain can overlap."""
        found: list[Hit] = []
        taken = 0
        lengths = self._lengths
        if lengths.keys().isdisjoint(words):
            return found
        for at, word in enumerate(words):
            if word not in lengths or at < taken:
                continue
            for length in lengths[word]:
                match = self._spellings.get(tuple(words[at : at + length]))
                if match and at + length <= len(words):
                    found.append((at, at + length) + match)
                    if match[1]:
                        taken = at + length
                        break
        return found

    def likely_hits(self, tokens: Tokens) -> list[Hit]:
        """Every likely mention of one entity, in full or not. None of them overlap."""
        hits = self.exact_hits(tokens)
        if not self._may_be_named_in(tokens.words):
            return hits
        taken = _covered([*hits, *self.group_hits(tokens.words)])
        variants = self._variants.find(
            tokens.words, tokens.written if tokens.cased else None, taken
        )
        return sorted(hits + [(*variant, False) for variant in variants])

    def group_hits(self, words: list[str]) -> list[GroupHit]:
        """Where the words speak of every member of a group."""
        groups = [*self.groups, *self._implied_groups]
        return [*group_hits(words, groups, _covered(self.hits(words)))] if groups else []

    def part_asked_of(self, words: list[str]) -> str:
        """The word for a declared group, if the sentence ranks within that group alone."""
        return singles_out(
            words, self.groups, _covered([*self.hits(words), *self.group_hits(words)])
        )

    def spelled_out(self, words: list[str]) -> tuple[list[str], list[str]]:
        """The words with each name in full and each group as its members, and the doubts."""
        if len(words) > MAX_WORDS or not (self.groups or self._may_be_named_in(words)):
            return words, []
        hits, groups = self.hits(words), self.group_hits(words)
        variants = self._variants.find(words, self._as_written(words), _covered([*hits, *groups]))
        changes = [*groups, *(GroupHit(a, b, (entity,), "") for a, b, entity in variants)]
        covered = _covered(changes)
        changes += [
            GroupHit(first - 1, stop, (entity,), "")
            for first, stop, entity, certain in hits
            if certain
            and first
            and words[first - 1] in _OWNERS
            and covered.isdisjoint((first - 1, first))
        ]
        spelled, doubts = words.copy(), []
        for first, stop, members, joint in sorted(changes, reverse=True):
            names = [self.words[member] for member in members]
            spelled[first:stop] = _enumeration(names, joint)
            said, meant = " ".join(words[first:stop]), ", ".join(members)
            doubts.append(f'"{said}" was taken to mean "{meant}"')
        return spelled, doubts[::-1]

    def _may_be_named_in(self, words: list[str]) -> bool:
        """Most sentences have no word that even starts like a name's."""
        is_small = len(words) <= MAX_WORDS and len(self.entities) <= MOST_FOR_VARIANTS
        return is_small and not self._starts.isdisjoint([word[:3] for word in words])

    def _as_written(self, words: list[str]) -> list[str] | None:
        """The capitals of a sentence of the text, or of its end; None for other words."""
        tokens = self._by_ending.get(tuple(words[-_ENDING:]))
        if tokens and tokens.cased and tokens.words[-len(words) :] == words:
            return tokens.written[-len(words) :]
        return None

    @cached_property
    def _by_ending(self) -> dict[tuple[str, ...], Tokens]:
        return {tuple(p.tokens.words[-_ENDING:]): p.tokens for p in self._passages}

    @cached_property
    def _starts(self) -> set[str]:
        return {word[:3] for words in self.words.values() for word in words} - {"the"}

    @cached_property
    def _variants(self) -> Variants:
        return Variants(self.words)

    @cached_property
    def _implied_groups(self) -> list[Group]:
        return implied_groups(self.words)

    def exact_hits(self, tokens: Tokens) -> list[Hit]:
        """The hits that look like names, for where no parse decides. None of them overlap."""
        found: list[Hit] = []
        for hit in self.hits(tokens.words):
            overlaps = found and hit[0] < found[-1][1]
            if not overlaps and _looks_like_name(hit, tokens):
                found.append(hit)
        return found


def _covered(hits: Iterable[Hit | GroupHit]) -> set[int]:
    return {at for hit in hits for at in range(hit[0], hit[1])}


def _enumeration(names: list[list[str]], joint: str) -> list[str]:
    words = ["neither"] if joint == "nor" else []
    for name in names[:-2]:
        words += [*name, ","]
    return [*words, *names[-2], joint, *names[-1]] if len(names) > 1 else words + names[0]


def _looks_like_name(hit: Hit, tokens: Tokens) -> bool:
    first, stop, entity, certain = hit
    if certain:
        return True
    if tokens.cased and entity[0].isupper() and not tokens.written[first][0].isupper():
        return False
    capital_inside = first > 0 and tokens.written[first].isupper()
    return capital_inside or not is_article(tokens.words, first, stop)


def is_article(words: list[str], first: int, stop: int) -> bool:
    """Whether what could be the name "A" is more likely the article."""
    if stop - first > 1 or words[first] not in ARTICLES:
        return False
    following = words[stop] if stop < len(words) else ","
    return following.isalnum() and following not in _AFTER_A_NAME and not is_past(following)
