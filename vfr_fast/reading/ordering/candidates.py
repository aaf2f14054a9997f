"""Gathers the phrases that could be names across a text, each with the weight of its evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from vfr_fast.reading.english.kinds import common, is_plural, may_be_verb, root, singular
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.confirming import confirmed
from vfr_fast.reading.ordering.declaring import RELATING
from vfr_fast.reading.ordering.groups import declarations, runs
from vfr_fast.reading.ordering.headcount import states_count
from vfr_fast.reading.ordering.mentions import Cast
from vfr_fast.reading.ordering.pieces import NUMBERS, Piece, pieces_of
from vfr_fast.reading.ordering.spotting import Spot, Style, spots_in
from vfr_fast.reading.ordering.variants import is_slip
from vfr_fast.reading.ordering.vocabulary import ARTICLES, LEXICON, ORDER_WORDS

Key: TypeAlias = tuple[str, ...]

_BY_ROLE = {"parsed": 3.0, "subject": 2.0, "compared": 2.0, "placed": 1.7, "other": 1.0, "setting": 0.25}
_BY_STYLE = {"proper": 1.2, "opening": 1.0, "definite": 1.0, "indefinite": 0.4, "bare": 0.7}
_STYLES: tuple[Style, ...] = ("proper", "definite", "bare", "indefinite", "opening")
_LISTED = 4.0
# The weight of a sentence that asks, or that sets the scene.
_ASIDE = 0.3
_ALSO_RELATING = frozenset({"above", "below", "follows", "next", "once", "till", "til", "b4"})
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


class _Mention(NamedTuple):
    sentence: int
    spot: Spot


@dataclass(slots=True)
class Candidate:
    """`is_compared` if it is the subject or the object of something like a clue, and `is_paired`
    if that clue has another candidate too."""

    key: Key
    name: str
    style: Style
    met_at: tuple[int, int]
    weight: float = 0.0
    times: int = 0
    sentences: set[int] = field(default_factory=set)
    is_compared: bool = False
    is_paired: bool = False
    is_parsed: bool = False
    is_listed: bool = False
    is_option: bool = False
    in_options: bool = False
    in_clues: bool = False

    def is_proper(self) -> bool:
        words = self.name.split()
        return self.style in ("proper", "opening") and not words[-1].islower()


def find_candidates(passages: Sequence[Passage], given: Sequence[str], count: int) -> list[Candidate]:
    sentences = [pieces_of(passage.tokens) for passage in passages]
    proper = {
        piece.word
        for passage, pieces in zip(passages, sentences, strict=True)
        for before, piece in pairwise(pieces)
        if piece.capital and before.word != ":" and passage.closing
    }
    options = [*_bare_options(passages, sentences)]
    known = Cast([*given, *options])
    mentions = [
        _Mention(index, spot)
        for index, pieces in enumerate(sentences)
        for spot in confirmed(passages[index], sorted(_with_known(passages[index], [*spots_in(pieces, proper)], known)))
    ]
    spots: list[list[Spot]] = [[] for _ in passages]
    for index, spot in _agreed(passages, mentions):
        spots[index].append(spot)
    found = _tally(passages, spots, _sentence_weights(passages, sentences, spots))
    for name in known.entities:
        if each := found.get(tuple(known.words[name])):
            each.is_listed, each.is_option = name in given, name in options
            each.weight += _LISTED if each.is_listed else 0
    _discount(found, passages, _weigh_runs(found, passages, spots))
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
        if spot.style == "definite" and tokens.words[stop : stop + 1] in (["one"], ["ones"]):
            stop += 1
        elif longer:
            stop = longer[0]
        elif spot.role != "parsed" and len(key) > 1 and times[key] == 1 and key[:-1] in times and tokens.gap(stop - 1) == " ":
            is_loose = may_be_verb(key[-1]) or key[-1].endswith(("s", "ing"))
            is_name = tokens.written[first][0].isupper() and spot.style == "opening"
            stop -= tokens.written[stop - 1].islower() and (is_loose or is_name)
        yield _Mention(sentence, spot._replace(stop=stop))


def _sentence_weights(passages: Sequence[Passage], sentences: list[list[Piece]], spots: list[list[Spot]]) -> list[float]:
    """How far each sentence looks like a clue, and not a greeting, a title or the question."""
    weights: list[float] = []
    is_letter = passages[0].closing[:1] == ","
    counted_at = next((at for at, p in enumerate(passages[: min(4, len(passages) // 2 + 1)]) if states_count(p.tokens.words)), 0)
    for index, (passage, pieces) in enumerate(zip(passages, sentences, strict=True)):
        words = [piece.word for piece in pieces] or [""]
        relates = not RELATING.isdisjoint(words) or not _ALSO_RELATING.isdisjoint(words)
        is_short = len(words) <= 4 and not relates and not passage.bullet
        is_signed = index > 1 and passages[index - 1].closing[:1] == ","
        if passage.label:
            weight = 0.8
        elif is_short and (words[0] in _GREETINGS or passage.closing[:1] == "," or is_signed):
            weight = 0.0
        elif "?" in passage.closing or (words[0] in _ASKING and index > 0):
            weight = _ASIDE
        elif passage.closing[:1] == ":" or (index == 0 and not passage.closing and not relates):
            weight = 0.15
        elif index == 0 and states_count(passage.tokens.words) and not relates:
            weight = _ASIDE
        elif not relates and len(spots[index]) <= 2 and index < counted_at:
            weight = _ASIDE
        elif index <= is_letter and index + 2 < len(passages) and _is_small_talk(words, spots[index], relates):
            weight = 0.4
        else:
            weight = 1.0
        weights.append(weight)
    return weights


def _is_small_talk(words: list[str], spots: list[Spot], relates: bool) -> bool:
    """Of the first sentence, or the first of a letter."""
    things = [spot for spot in spots if spot.role != "setting"]
    return len(things) == 1 and (not relates or words[0] == "hope") or "one at a time" in " ".join(words)


def _tally(
    passages: Sequence[Passage], spots: list[list[Spot]], weights: list[float]
) -> dict[Key, Candidate]:
    found: dict[Key, Candidate] = {}
    for index, passage in enumerate(passages):
        words = passage.tokens.words
        roles = [spot.role for spot in spots[index]]
        is_relation = "compared" in roles and len(roles) - roles.count("setting") > 1
        for first, stop, style, role in spots[index]:
            key, name = tuple(words[first:stop]), passage.tokens.quote(first, stop)
            each = found.setdefault(key, Candidate(key, name, style, (index, first)))
            if _STYLES.index(style) < _STYLES.index(each.style):
                each.name = name if each.style == "opening" else each.name
                each.style = style
            weight = _BY_ROLE[role] * _BY_STYLE[style] * weights[index]
            if style == "proper" and role == "other":
                weight *= 1.4
            if words[stop : stop + 1] == ["'s"] and any(spot.first == stop + 1 for spot in spots[index]):
                weight *= 0.7
            if style == "proper" and role != "setting" and weights[index] == _ASIDE:
                weight *= 2
            if role == "parsed" and "?" not in passage.closing:
                each.is_parsed, weight = True, _BY_ROLE[role]
            elif first and words[first - 1] in _GREETINGS:
                weight = 0.0
            elif passage.label and stop - first + 1 >= len(words):
                weight = 2.5
            elif index == 0 and not passage.bullet and _is_heading(words, stop):
                weight *= 0.15
            each.weight += weight
            each.times += 1
            each.sentences.add(index)
            each.is_compared |= role not in ("other", "setting")
            each.is_paired |= is_relation and role in ("subject", "compared") and weight > 0.6
            is_bare = passage.label and stop - first + 1 >= len(words)
            each.in_options |= bool(passage.label)
            each.in_clues |= not is_bare and "?" not in passage.closing
    return found


def _is_heading(words: list[str], stop: int) -> bool:
    """As "Bins" is in "Bins: glass goes before paper", but not in "Bins: before the mowing"."""
    for at in range(stop, min(stop + 4, len(words) - 3)):
        if words[at] in (":", "-", "—"):
            return ORDER_WORDS.isdisjoint(words[: at + 2]) and words[at + 1] not in ("right", "just")
    return False


def _weigh_runs(
    found: dict[Key, Candidate], passages: Sequence[Passage], spots: list[list[Spot]]
) -> set[str]:
    """Adds weight to the items of lists and groups. Returns the roots of the groups' labels."""
    labels: set[str] = set()
    for passage, in_sentence in zip(passages, spots, strict=True):
        words, extents = passage.tokens.words, [spot[:2] for spot in in_sentence]
        for label, members in declarations(words, extents):
            if len(members) > 1 and not any(spot.style == "proper" and words[spot.first] == label[-1] and len(label) == 1 for spot in in_sentence):
                labels.update(map(root, label))
                for first, stop in members:
                    found[tuple(words[first:stop])].weight += 0.8
        for run in runs(words, extents):
            items = {tuple(words[first:stop]) for first, stop in run}
            if len(items) > 2 and "?" in passage.closing:  # "Of a, b and c, which is first?"
                for key, each in found.items():
                    each.is_listed |= key in items
                    each.weight = each.weight + 2 if key in items else each.weight * 0.4
            elif len(items) > 2:
                for key in items:
                    found[key].weight += 0.6
    return labels


def _discount(found: dict[Key, Candidate], passages: Sequence[Passage], labels: Set[str]) -> None:
    """Takes weight from the nouns of idioms, from dates, and from the noun for them all."""
    general = {*_general_nouns(passages)}
    stock, calendar = common("stock_nouns"), common("calendar")
    heads: dict[str, int] = defaultdict(int)
    for key in found:
        heads[singular(key[-1])] += len(key) > 1
    starts = Counter(key[0] for key in found if len(key) > 1)
    dates = sum(key[0] in calendar and each.is_compared for key, each in found.items())
    for key, each in found.items():
        head = singular(key[-1])
        if each.is_listed or each.is_option:
            continue
        if len(key) > 1 and heads[head] > 2 and each.style != "proper":
            each.weight += 1
        is_label = not labels.isdisjoint(map(root, key)) and labels.issuperset(root(word) for word in key if singular(word) not in stock)
        is_owned = all(passages[at].tokens.words.count(key[0]) == _owned(passages[at], key) for at in each.sentences)
        if is_owned and each.times > 1 or is_label:
            each.weight, each.is_parsed = each.weight * 0.05, False
        elif each.is_parsed and not (len(key) == 1 and heads[head] > 1 and is_plural(key[0])):
            continue
        elif len(key) == 1 and head in calendar and not (each.is_compared and (dates > 1 or head in _NAMES)):
            each.weight *= 0.15
        elif each.style == "proper":
            continue
        elif len(key) == 1 and (head in general or heads[head] > 1):
            each.weight *= 0.15 if head in general else 0.45
        elif head in stock and heads[head] < 3 and not (len(key) > 1 and starts[key[0]] > 2):
            is_plain = all(singular(w) in stock or w in common("adjectives") for w in key)
            if each.style == "opening" and each.is_compared and len(key) == 1:
                each.weight *= 0.4
            else:
                each.weight *= 0.09 if is_plain else 0.7 if each.is_paired else 0.45
        elif len(key) == 1 and (key[0] in common("adjectives") or key[0] in ORDER_WORDS):
            each.weight *= 0.25


_NAMES = frozenset({"april", "may", "june", "august"})


def _owned(passage: Passage, key: Key) -> int:
    """How often it is somebody's, as "car" is in "Kim's car"."""
    return [*pairwise(passage.tokens.words)].count(("'s", key[0]))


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
    roots = {key: [root(word) for word in key if word not in ARTICLES | {"one", "ones"}] or [""] for key in found}
    for key in sorted(found, key=lambda key: (len(key), found[key].weight, -found[key].met_at[0])):
        short = found[key]
        fuller = [
            other
            for other in found.values()
            if other is not short and _shortens(short, roots[key], other, roots[other.key])
        ]
        strong = sum(each.weight >= 1 for each in found.values())
        if not fuller and 0 < count < strong and short.times == 1:
            fuller = [other for other in found.values() if _is_misspelt(short, other)]
        is_needed = count >= strong and short.weight >= 1 and all(o.weight >= 1 for o in fuller)
        is_name = short.is_parsed and short.times > 1 and any(o.is_parsed for o in fuller)
        is_name = is_name and not short.is_proper() and not 0 < count < strong
        if len(fuller) != 1 or short.is_listed or is_name or (is_needed and short.is_compared):
            continue
        other = fuller[0]
        other.weight += short.weight
        other.sentences |= short.sentences
        other.is_compared |= short.is_compared
        other.is_option |= short.is_option
        other.is_parsed |= short.is_parsed
        other.in_clues |= short.in_clues
        other.met_at = min(other.met_at, short.met_at)
        del found[key]


def _is_misspelt(slip: Candidate, other: Candidate) -> bool:
    return slip.sentences.isdisjoint(other.sentences) and is_slip(slip.name, other.name)


def _shortens(short: Candidate, part: list[str], full: Candidate, whole: list[str]) -> bool:
    if short.in_options and full.in_options:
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
    is_action = not ARTICLES.isdisjoint(full.key) or short.key[-1] == "one"
    return is_action or full.is_option or full.is_listed or full.met_at < short.met_at and full.weight > 0.5
