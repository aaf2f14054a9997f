"""The spots of a whole text, made to agree with one another and with the names that it gives."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from vfr_fast.limits import in_time
from vfr_fast.reading.english.grammar import MAX_WORDS
from vfr_fast.reading.english.kinds import common, may_be_verb
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.english.tokens import Tokens
from vfr_fast.reading.ordering.entities.mentions import Cast
from vfr_fast.reading.ordering.finding.confirming import confirmed
from vfr_fast.reading.ordering.finding.pieces import NUMBERS, Piece, pieces_of
from vfr_fast.reading.ordering.finding.spotting import Spot, Style, spots_in
from vfr_fast.reading.ordering.words.vocabulary import ARTICLES, ORDER_WORDS

_LONGEST_OPTION = 5
_TRADES = ("er", "or", "ist", "ian", "vet", "agent", "smith")
_NO_NAMES = frozenset(
    {"true", "false", "yes", "no", "none", "uncertain", "unknown", "undetermined", "neither"}
    | {"cannot", "can't", "not", "it", "all", "both", "either", "impossible", "there"}
)


def gather_spots(passages: Sequence[Passage], known: Cast) -> list[list[Spot]]:
    """By sentence. One that is too long to be read has none."""
    sentences = [
        pieces_of(p.tokens) if len(p.tokens.words) <= MAX_WORDS else [] for p in in_time(passages)
    ]
    capitalised = {
        piece.word
        for passage, pieces in zip(passages, sentences, strict=True)
        for before, piece in pairwise(pieces)
        if piece.capital and before.word != ":" and passage.closing
    }
    found = [
        confirmed(passage, _with_known(passage.tokens, [*spots_in(pieces, capitalised)], known))
        if pieces
        else []
        for passage, pieces in in_time(zip(passages, sentences, strict=True))
    ]
    spotted = [(passage.tokens, spots) for passage, spots in zip(passages, found, strict=True)]
    times = Counter(
        tuple(tokens.words[spot.first : spot.stop])
        for tokens, spots in spotted
        for spot in spots
        if not _is_before_one(tokens, spot)
    )
    shops = _shops(spotted)
    return [
        _outermost(
            spot._replace(stop=spot.stop + 1)
            if tuple(tokens.words[spot.first : spot.stop]) in shops
            else _agreed(tokens, spot, times)
            for spot in spots
        )
        for tokens, spots in spotted
    ]


def _outermost(spots: Iterable[Spot]) -> list[Spot]:
    kept: list[Spot] = []
    for spot in spots:
        if not kept or spot.stop > kept[-1].stop:
            kept.append(spot)
    return kept


def _shops(spotted: list[tuple[Tokens, list[Spot]]]) -> set[tuple[str, ...]]:
    """Names such as "the vet's" and "St Olave's", among others that are not possessives."""
    alone: set[tuple[str, ...]] = set()
    owners, others = alone.copy(), alone.copy()
    for tokens, spots in spotted:
        for first, stop, _, _ in spots:
            key, (mark, after) = (
                tuple(tokens.words[first:stop]),
                [*tokens.words[stop : stop + 2], "", ""][:2],
            )
            if mark != "'s":
                others.add(key)
            elif len(key) == 1 and tokens.written[first].istitle():
                owners.add(key)  # More likely a person's, as in "Kim is before Lee's".
            elif not (key[-1].endswith(_TRADES) or tokens.written[first].istitle()):
                owners.add(key)
            elif after in ("", ",", "and", "is", "was", "comes", "came"):
                alone.add(key)
            else:
                owners.add(key)
    return alone - owners - others if owners <= others and len(others) > len(alone) else set()


def bare_options(passages: Sequence[Passage]) -> Iterator[str]:
    """The options that are nothing but a name."""
    for passage in passages:
        pieces = pieces_of(passage.tokens) if passage.label else []
        if 0 < len(pieces) <= _LONGEST_OPTION and pieces[0].word not in _NO_NAMES:
            pieces = pieces[len(pieces) > 1 and pieces[0].word in ARTICLES :]
            if _is_name(pieces):
                yield passage.tokens.quote(pieces[0].first, pieces[-1].stop)


def _is_name(pieces: list[Piece]) -> bool:
    first = pieces[0].word
    lower = [piece for piece in pieces if not piece.capital and not piece.quoted]
    says = any(p.is_finite() or p.word in ORDER_WORDS for p in lower if p is not pieces[0])
    is_list = any(piece.word in (",", "and", "or", ">", "only") for piece in pieces)
    is_place = first in ORDER_WORDS or first in NUMBERS or first[0].isdecimal()
    return not (says or is_list or pieces[0].is_mark() or (is_place and (lower or not pieces[1:])))


def _with_known(tokens: Tokens, spots: list[Spot], known: Cast) -> list[Spot]:
    """Names that are known already take the place of the spots inside them."""
    for first, stop, _, _ in known.exact_hits(tokens):
        inside = [spot for spot in spots if spot.first < stop and first < spot.stop]
        if all(spot.stop - spot.first <= stop - first for spot in inside):
            is_capital = tokens.written[first][0].isupper()
            style: Style = "bare" if not is_capital else "proper" if first else "opening"
            like = inside[0] if inside else Spot(first, stop, style, "other")
            spots = [spot for spot in spots if spot not in inside]
            spots.append(like._replace(first=first, stop=stop))
    return sorted(spots)


def _is_before_one(tokens: Tokens, spot: Spot) -> bool:
    return spot.style == "definite" and tokens.words[spot.stop :][:1] in (["one"], ["ones"])


def _agreed(tokens: Tokens, spot: Spot, times: Counter[tuple[str, ...]]) -> Spot:
    """Where one mention runs on further than another, the two are made to agree if they can."""
    words, (first, stop) = tokens.words, spot[:2]
    if _is_before_one(tokens, spot):
        return spot._replace(stop=stop + 1)
    for end in range(min(stop + 2, len(words)), stop, -1):
        if tuple(words[first:end]) in times:
            return spot._replace(stop=end)
    key = tuple(words[first:stop])
    if first == 0 and spot.style == "proper" and times[key] == 1 and key[1:] in times:
        has_verb = stop < len(words) and Piece(0, 0, words[stop], False).is_finite()
        if not has_verb and spot.role != "parsed" and key[0] not in common("titles"):
            return spot._replace(first=1)  # "Spread Jam over Toast".
    if spot.role == "parsed" or times[key] > 1 or key[:-1] not in times:
        return spot
    is_loose = may_be_verb(key[-1]) or key[-1].endswith(("s", "ing")) or spot.style == "opening"
    is_apart = tokens.written[stop - 1].islower() and tokens.gap(stop - 1) == " "
    return spot._replace(stop=stop - 1) if is_loose and is_apart else spot
