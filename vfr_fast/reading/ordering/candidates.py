"""Gathers the phrases that could be names across a text, each with the weight of its evidence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from vfr_fast.reading.english.kinds import common, is_plural, may_be_verb, root, singular
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.mentions import Cast
from vfr_fast.reading.ordering.pieces import NUMBERS, Piece, pieces_of
from vfr_fast.reading.ordering.spotting import Spot, Style, spots_in
from vfr_fast.reading.ordering.vocabulary import ARTICLES, LEXICON, ORDER_WORDS

Key: TypeAlias = tuple[str, ...]

_BY_ROLE = {"subject": 2.0, "compared": 2.0, "other": 1.0, "setting": 0.25}
_BY_STYLE = {"proper": 1.2, "opening": 0.8, "definite": 1.0, "indefinite": 0.4, "bare": 0.7}
_STYLES: tuple[Style, ...] = ("proper", "definite", "bare", "indefinite", "opening")
_LISTED = 4.0
_GREETINGS = frozenset({"hi", "hello", "hey", "dear", "morning", "afternoon", "hiya", "thanks"})
_ASKING = frozenset(
    {"who", "whos", "which", "what", "whats", "where", "how", "list", "rank", "name", "give"}
    | {"sort", "order", "please", "write", "arrange", "tell"}
)
_NO_NAMES = frozenset(
    {"true", "false", "yes", "no", "none", "uncertain", "unknown", "undetermined", "neither"}
    | {"cannot", "can't", "not", "it", "all", "both", "either", "impossible", "there"}
)
# More would not be a problem that anyone wrote without a list, and merging them is quadratic.
_MOST_TO_MERGE = 60


class Given(NamedTuple):
    """What lists and declarations have shown: some names, and the nouns for groups of them."""

    names: Sequence[str] = ()
    nouns: Set[str] = frozenset()


class _Mention(NamedTuple):
    sentence: int
    spot: Spot


@dataclass(slots=True)
class Candidate:
    """`is_compared` if it is the subject or the object of something like a clue."""

    key: Key
    name: str
    style: Style
    met_at: tuple[int, int]
    weight: float = 0.0
    times: int = 0
    sentences: set[int] = field(default_factory=set)
    is_compared: bool = False
    is_listed: bool = False
    is_option: bool = False
    in_clues: bool = False

    def is_proper(self) -> bool:
        words = self.name.split()
        return self.style in ("proper", "opening") and not words[-1].islower()


def find_candidates(passages: Sequence[Passage], given: Given, count: int) -> list[Candidate]:
    sentences = [pieces_of(passage.tokens) for passage in passages]
    proper = {
        piece.word
        for passage, pieces in zip(passages, sentences, strict=True)
        for before, piece in zip(pieces, pieces[1:], strict=False)
        if piece.capital and before.word != ":" and passage.closing
    }
    options = [*_bare_options(passages, sentences)]
    known = Cast([*given.names, *options])
    mentions = [
        _Mention(index, spot)
        for index, pieces in enumerate(sentences)
        for spot in _with_known(passages[index], [*spots_in(pieces, proper)], known)
    ]
    found = _tally(passages, _agreed(passages, mentions), _sentence_weights(passages, sentences))
    for name in known.entities:
        if each := found.get(tuple(known.words[name])):
            each.is_listed, each.is_option = name in given.names, name in options
            each.weight += _LISTED if each.is_listed else 0
    _discount(found, passages, given.nouns)
    if len(found) <= _MOST_TO_MERGE:
        _merge_short_forms(found, count)
    return [*found.values()]


def _bare_options(passages: Sequence[Passage], sentences: list[list[Piece]]) -> Iterator[str]:
    """The options that are nothing but a name."""
    for passage, pieces in zip(passages, sentences, strict=True):
        if not passage.label or not 0 < len(pieces) <= 5 or pieces[0].word in _NO_NAMES:
            continue
        if len(pieces) > 1 and pieces[0].word in ARTICLES:
            pieces = pieces[1:]
        lower = [piece for piece in pieces if not piece.capital and not piece.quoted]
        says = any(p.is_finite() or p.word in ORDER_WORDS for p in lower if p is not pieces[0])
        is_place = pieces[0].word in ORDER_WORDS or pieces[0].word in NUMBERS
        is_place = is_place or pieces[0].word[0].isdecimal()
        is_list = any(p.word in (",", "and", "or", ">", "only") for p in pieces)
        if not (says or is_list or is_place and (lower or len(pieces) == 1)):
            yield passage.tokens.quote(pieces[0].first, pieces[-1].stop)


def _with_known(passage: Passage, spots: list[Spot], known: Cast) -> Iterator[Spot]:
    """Names that are known already take the place of the spots inside them."""
    for first, stop, _, _ in known.exact_hits(passage.tokens):
        inside = [spot for spot in spots if spot.first < stop and first < spot.stop]
        if any(spot.stop - spot.first > stop - first for spot in inside):
            continue
        spots = [spot for spot in spots if spot not in inside]
        capital = passage.tokens.written[first][0].isupper()
        style: Style = "bare" if not capital else "proper" if first else "opening"
        yield Spot(first, stop, *(inside[0][2:] if inside else (style, "other")))
    yield from spots


def _key(passages: Sequence[Passage], sentence: int, first: int, stop: int) -> Key:
    return tuple(passages[sentence].tokens.words[first:stop])


def _agreed(passages: Sequence[Passage], mentions: list[_Mention]) -> Iterator[_Mention]:
    """Where one mention runs on further than another, the two are made to agree if they can."""
    times: dict[Key, int] = defaultdict(int)
    for sentence, spot in mentions:
        times[_key(passages, sentence, spot.first, spot.stop)] += 1
    for sentence, spot in sorted(mentions):
        tokens, (first, stop) = passages[sentence].tokens, spot[:2]
        key = _key(passages, sentence, first, stop)
        ends = range(min(stop + 2, len(tokens.words)), stop, -1)
        longer = [end for end in ends if _key(passages, sentence, first, end) in times]
        if longer:
            stop = longer[0]
        elif len(key) > 1 and times[key] == 1 and key[:-1] in times and tokens.gap(stop - 1) == " ":
            is_loose = may_be_verb(key[-1]) or key[-1].endswith(("s", "ing"))
            is_name = tokens.written[first][0].isupper() and spot.style == "opening"
            stop -= tokens.written[stop - 1].islower() and (is_loose or is_name)
        yield _Mention(sentence, spot._replace(stop=stop))


def _sentence_weights(passages: Sequence[Passage], sentences: list[list[Piece]]) -> list[float]:
    """How far each sentence looks like a clue, and not a greeting, a title or the question."""
    weights: list[float] = []
    for index, (passage, pieces) in enumerate(zip(passages, sentences, strict=True)):
        words = [piece.word for piece in pieces] or [""]
        relates = not ORDER_WORDS.isdisjoint(words) or "than" in words
        is_short = len(words) <= 4 and not relates and not passage.bullet
        is_signed = index > 1 and passages[index - 1].closing[:1] == ","
        if passage.label:
            weight = 0.8
        elif is_short and (words[0] in _GREETINGS or passage.closing[:1] == "," or is_signed):
            weight = 0.0
        elif "?" in passage.closing or (words[0] in _ASKING and index > 0):
            weight = 0.3
        elif passage.closing[:1] == ":" or (index == 0 and not passage.closing and not relates):
            weight = 0.15
        elif index == 0 and _counts(words) and not relates:
            weight = 0.3
        else:
            weight = 1.0
        weights.append(weight)
    return weights


def _counts(words: list[str]) -> bool:
    return any(NUMBERS.get(word, 0) > 2 or word in "3456789" for word in words if word)


def _tally(
    passages: Sequence[Passage], mentions: Iterator[_Mention], weights: list[float]
) -> dict[Key, Candidate]:
    found: dict[Key, Candidate] = {}
    for sentence, (first, stop, style, role) in mentions:
        passage = passages[sentence]
        key, name = _key(passages, sentence, first, stop), passage.tokens.quote(first, stop)
        each = found.setdefault(key, Candidate(key, name, style, (sentence, first)))
        if _STYLES.index(style) < _STYLES.index(each.style):
            each.name = name if each.style == "opening" else each.name
            each.style = style
        weight = _BY_ROLE[role] * _BY_STYLE[style] * weights[sentence]
        if style == "proper" and role != "setting" and weights[sentence] == 0.3:
            weight *= 2
        if first and passage.tokens.words[first - 1] in _GREETINGS:
            weight = 0.0
        if passage.label and stop - first + 1 >= len(passage.tokens.words):
            weight = 2.5
        each.weight += weight
        each.times += 1
        each.sentences.add(sentence)
        each.is_compared |= role in ("subject", "compared")
        each.in_clues |= not passage.label and "?" not in passage.closing
    return found


def _discount(found: dict[Key, Candidate], passages: Sequence[Passage], nouns: Set[str]) -> None:
    """Takes weight from the nouns of idioms, from dates, and from the noun for them all."""
    general = {*nouns, *_general_nouns(passages)}
    stock, calendar = common("stock_nouns"), common("calendar")
    heads: dict[str, int] = defaultdict(int)
    for key in found:
        heads[singular(key[-1])] += len(key) > 1
    dates = sum(key[0] in calendar and each.is_compared for key, each in found.items())
    for key, each in found.items():
        head = singular(key[-1])
        if each.is_listed or each.is_option:
            continue
        if len(key) == 1 and head in calendar and not (each.is_compared and (dates > 1 or head in _NAMES)):
            each.weight *= 0.15
        elif each.style == "proper":
            continue
        elif len(key) == 1 and (head in general or heads[head] > 1):
            each.weight *= 0.15 if head in general else 0.45
        elif head in stock and heads[head] < 3:
            is_plain = all(singular(w) in stock or w in common("adjectives") for w in key)
            if each.style == "opening" and each.is_compared and len(key) == 1:
                each.weight *= 0.4
            else:
                each.weight *= 0.09 if is_plain else 0.45
        elif len(key) == 1 and (key[0] in common("adjectives") or key[0] in ORDER_WORDS):
            each.weight *= 0.25


_NAMES = frozenset({"april", "may", "june", "august"})


def _general_nouns(passages: Sequence[Passage]) -> Iterator[str]:
    """The nouns in "five runners" and "which runner"."""
    for passage in passages:
        words = passage.tokens.words
        for at, word in enumerate(words[:-1]):
            if word in ("which", "each", "every") and words[at + 1] not in LEXICON.values("BE"):
                yield from [singular(words[at + 1])] * (words[at - 1] != ",")
            elif NUMBERS.get(word, 0) > 2 or word in ("3", "4", "5", "6", "7"):
                yield from [singular(w) for w in words[at + 1 : at + 3] if is_plural(w)][:1]


def _merge_short_forms(found: dict[Key, Candidate], count: int) -> None:
    """"The spray" is the nasal spray, unless one sentence has both or the count needs both."""
    roots = {key: [root(word) for word in key if word not in ARTICLES] or [""] for key in found}
    for key in sorted(found, key=lambda key: (len(key), found[key].weight)):
        short = found[key]
        fuller = [
            other
            for other in found.values()
            if other is not short and _shortens(short, roots[key], other, roots[other.key])
        ]
        strong = sum(each.weight >= 1 for each in found.values())
        is_needed = count >= strong and short.weight >= 1 and all(o.weight >= 1 for o in fuller)
        if len(fuller) != 1 or short.is_listed or (is_needed and short.is_compared):
            continue
        other = fuller[0]
        other.weight += short.weight
        other.sentences |= short.sentences
        other.is_compared |= short.is_compared
        other.is_option |= short.is_option
        other.in_clues |= short.in_clues
        other.met_at = min(other.met_at, short.met_at)
        del found[key]


def _shortens(short: Candidate, part: list[str], full: Candidate, whole: list[str]) -> bool:
    if short.is_option and full.is_option:
        return False
    is_apart = short.is_compared and full.is_compared and short.sentences & full.sentences
    if part == whole:
        return not is_apart and not short.is_proper() and not short.is_option
    if len(part) >= len(whole) or is_apart:
        return False
    if part not in (whole[: len(part)], whole[-len(part) :], [whole[0], whole[-1]]):
        return False
    if not all(word.isalpha() and len(word) > 1 for word in full.key) or "-" in full.name[-6:]:
        return False
    if full.is_proper():
        return short.is_proper() and not full.name.split()[-1].isupper()
    return full.is_option or full.is_listed or full.met_at < short.met_at and full.weight > 0.5
