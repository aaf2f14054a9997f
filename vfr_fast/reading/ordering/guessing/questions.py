"""What a sentence asks."""

from collections.abc import Iterator, Sequence

from vfr_fast.reading.ordering.guessing.claims import INVERTED, guess_statement, guess_yes_or_no
from vfr_fast.reading.ordering.guessing.keywords import KEYWORDS, NAME, Key, longest
from vfr_fast.reading.ordering.guessing.options import take_mode
from vfr_fast.reading.ordering.guessing.places import (
    find_place,
    find_relation,
    find_start,
    take_origin,
    take_span,
)
from vfr_fast.reading.ordering.guessing.wording import MARKS, ONE, OTHER, Parse, Wording
from vfr_fast.reading.ordering.meanings import Meaning
from vfr_fast.reading.ordering.words.vocabulary import FIRST, FLOOR_ONE, LEXICON, NEGATIONS, Pole

_WHO = frozenset({"who", "whos", "whom", "whose", "which", "what", "whats"})
_CHOOSING = frozenset({"which", "what", "except", "choose", "pick", "select", "option", "mark"})
_SEVERAL = frozenset({"everyone", "everybody", "everything", "ones", "pair"})
_DIRECTING = ("FROM", "BACKWARDS", "GOING")
_PLACING = ("end", "ordinal", "idiom")
_BEFORE_A_LISTING = INVERTED | LEXICON.words("ARTICLE") | _WHO | {"my", "our", "their", "of"}


def guess_question(
    wording: Wording, options: Sequence[Wording]
) -> tuple[Parse | None, Parse] | None:
    """What is supposed, if anything, and what is asked."""
    for supposed, rest in _suppositions(wording) if wording.words else ():
        if rest and (asked := _asked(wording, rest, options)):
            return supposed, asked
    return None


def guess_direction(wording: Wording) -> Pole | None:
    """The end that a sentence such as "Oldest first, please" starts at."""
    words, names = wording.blank(wording.words)
    keys = wording.keys(words)
    if names or len(words) > 12 or any(key.kind == "RELATING" for key in keys):
        return None
    return find_start(keys, wording.size) if _gives_direction(keys, wording.size) else None


def _suppositions(wording: Wording) -> Iterator[tuple[Parse | None, list[str]]]:
    """As in "If Kim is first, who is last?" and "Kim beat Lee, so who won?"."""
    words = wording.words
    while words[1:] and words[0] in ("so", "and", "now", "but", ","):
        words = words[1:]
    supposing = longest(KEYWORDS, ("SUPPOSING",), words, 0)
    start = 1 + len(supposing.rest) if supposing else 0
    named = next((first for first, _, _ in wording.hits(words)), len(words))
    for at in range(named + 2, len(words) - 1):
        if words[at] in MARKS or words[at] in _WHO or words[at] in ("then", "so"):
            parse = wording.parse("statement", words[start:at])
            if parse := parse or (supposing and guess_statement(wording, words[start:at])):
                yield parse, _trimmed(words[at:])
    if "if" in words[2:] and not _WHO.isdisjoint(words[: words.index("if", 2)]):
        at = words.index("if", 2)
        if parse := guess_statement(wording, words[at + 1 :]):
            yield parse, _trimmed(words[:at])
    if not supposing or named == len(words) or not _WHO.isdisjoint(words[:named]):
        yield None, words[start:]


def _trimmed(words: list[str]) -> list[str]:
    while words and (words[0] in MARKS or words[0] in ("then", "so")):
        words = words[1:]
    return words[:-1] if words[-1:] == [","] else words


def _asked(wording: Wording, written: list[str], options: Sequence[Wording]) -> Parse | None:
    words, names = wording.blank(written)
    asks = wording.is_marked or _opens_by_asking(words)
    if names and (asks or options) and (claim := guess_yes_or_no(wording, written)):
        return Parse([("holds", meaning) for meaning in claim.meanings], claim.names)
    if KEYWORDS.find("UNSAFE", words):
        return None
    if options and (not _CHOOSING.isdisjoint(words) or "who" in words or words[-1] == "that"):
        meaning = _choice(wording, words, names, options)
    elif _is_modal(words):
        return None
    elif asks or (options and words[-1] in INVERTED):
        meaning = _open(wording, words, names)
    else:
        meaning = None if names else _about_all(wording, words, is_asked=False)
    return Parse([meaning], names) if meaning else _from_asking_word(wording, written)


def _choice(
    wording: Wording, words: list[str], names: list[str], options: Sequence[Wording]
) -> Meaning | None:
    said, named = max((each.blank(each.words) for each in options), key=lambda x: len(x[1]))
    are_orders = len(named) == wording.size and len(said) <= 3 * wording.size and not names
    are_statements = any(_is_statement(each) for each in options)
    mode, rest = take_mode(words, of_claims=are_orders or are_statements)
    if mode is None:
        return None
    keys = wording.keys(rest)
    is_plain = bool(mode) or not LEXICON.words("TRUE").isdisjoint(rest)
    if are_orders:
        start = find_start(keys, wording.size)
        inner = ("order", ("at", start, 1)) if start and (is_plain or _is_listing(rest)) else None
    elif are_statements and not find_place(keys, wording.size):
        return ("which", mode or "must") if is_plain or (len(rest) < 4 and not names) else None
    elif mode and not {"latest", "earliest"}.isdisjoint(words) and names:
        return None
    else:
        inner = _open(wording, rest, names)
    return ("which", mode, inner) if inner and mode not in ("", "must") else inner


def _is_statement(option: Wording) -> bool:
    words, names = option.blank(option.words)
    return bool(names) and any(key.kind != "word" for key in option.keys(words))


def _open(wording: Wording, words: list[str], names: list[str]) -> Meaning | None:
    if len(set(names)) == wording.size > 2:
        return _about_all(wording, words)
    if names:
        return _about_some(wording, words, len(names))
    if {"he", "she", "him", "her"}.intersection(words[-3:]) and _WHO.isdisjoint(words[:1]):
        return _where(wording, words, ("pronoun",))
    return _about_all(wording, words)


def _from_asking_word(wording: Wording, written: list[str]) -> Parse | None:
    """What the grammar makes of the question without its polite opening."""
    at = next((at for at, word in enumerate(written) if word in _WHO), 0)
    opening, names = wording.blank(written[:at])
    if names or any(key.kind != "word" or key.word in NEGATIONS for key in wording.keys(opening)):
        return None
    return wording.parse("asked", written[at:]) if wording.is_marked else None


def _about_all(wording: Wording, words: list[str], is_asked: bool = True) -> Meaning | None:
    """Who is at a place, or the whole order."""
    keys = wording.keys(words)
    counted = [key.value for key in keys if key.kind == "ordinal"]
    if counted[:3] == [1, 2, 3] and len(counted) + ("last" in words) == wording.size:
        return ("order", ("at", FIRST, 1))  # "Who was first, second and third?"
    spans = take_span(keys, wording.size)[0] is not None
    place = find_place(keys, wording.size) if is_asked else None
    if _asks_for_one(words) and (place or not spans):
        return place and ("who", "must", place)
    if _is_listing(words) or spans or (is_asked and _asks_for_all(words, keys, wording.size)):
        if not is_asked and not (_gives_direction(keys, wording.size) or _is_wished(words)):
            return None
        if any(key.word in ("than", "between", "why", "except") for key in keys):
            return None
        if start := find_start(keys, wording.size):
            return ("order", ("at", start, 1))
    return place and ("who", "must", place)


def _about_some(wording: Wording, words: list[str], named: int) -> Meaning | None:
    keys = wording.keys(words)
    is_count = "many" in words
    if not NEGATIONS.isdisjoint(words) or not _SEVERAL.isdisjoint(words) or words[0] == "list":
        return None
    if "between" in words and named == 2 and not _WHO.isdisjoint([*words, "who" * is_count]):
        between = ("between", ONE, OTHER)
        return ("how many", between) if is_count else ("who", "must", between)
    if named > 1:
        return None if is_count else _among(words, keys, named)
    if not is_count and (asked := _where(wording, words, ONE)):
        return asked
    said = find_relation(words, keys, ONE)
    if said and is_count:
        return ("how many", said) if said[0] == "toward" and not said[2] else None
    at = words.index(NAME)
    if words[at - 1] in INVERTED:  # "Who is Kim right behind?"
        rest = [*words[at + 1 :], NAME]
        said = find_relation(rest, wording.keys(rest), ONE)
        if said and said[0] == "toward":
            said = ("toward", said[1].opposite(), *said[2:])
    return ("who", "must", said) if said and not _WHO.isdisjoint(words) else None


def _among(words: list[str], keys: list[Key], named: int) -> Meaning | None:
    """As in "Who is older, Kim or Lee?"."""
    first, last = words.index(NAME), len(words) - words[::-1].index(NAME)
    if _WHO.isdisjoint(words) or not {NAME, ",", "and", "or"}.issuperset(words[first:last]):
        return None
    poles = {key.value for key in keys if key.kind in ("relation", "end")}
    poles |= {FIRST if key.value == 1 else None for key in keys if key.kind == "ordinal"}
    if len(poles) != 1 or None in poles or ("or" not in words and "of" not in words[:first]):
        return None
    if "than" in words or any(key.word in LEXICON.values("RELATION") for key in keys):
        return None
    return ("among", ("at", poles.pop(), 1), *[("name", key, 1) for key in range(named)])


def _where(wording: Wording, words: list[str], who: Meaning) -> Meaning | None:
    origin, keys = take_span(wording.keys(words), wording.size)
    origin, keys = (origin, keys) if origin else take_origin(keys)
    keys = [key for key in keys if key.word not in ("down", "up", "along")]
    if any(key.kind in ("relation", "RELATING", "middle") for key in keys):
        return None
    numbers = [key.value for key in keys if key.kind in ("number", "ordinal")]
    if not {1, wording.size}.issuperset(numbers):
        return None
    if not KEYWORDS.find("WHERE", words) and not _asks_which_slot(words):
        return None
    if origin is None and any(key.kind in ("end", "BACKWARDS") for key in keys):
        origin = find_start(keys, wording.size)
    floors = not LEXICON.words("FLOOR").isdisjoint(words)
    return ("where", who, ("at", origin or (FLOOR_ONE if floors else FIRST), 1))


def _asks_which_slot(words: list[str]) -> bool:
    """As in "which seat does Kim get" and "which is Kim's seat"."""
    if NAME not in words or {"which", "what", "whats"}.isdisjoint(words) or "who" in words:
        return False
    at = words.index(NAME)
    follows_verb = at > 2 and words[at - 1] in INVERTED
    return follows_verb or (at > 1 and (words[-1] in INVERTED or words[at + 1 : at + 2] == ["'s"]))


def _opens_by_asking(words: list[str]) -> bool:
    """Whether a clause opens, after any polite words, with a word that asks."""
    opening = True
    for at, word in enumerate(words):
        if opening and (longest(KEYWORDS, ("ASKS",), words, at) or (not at and word in INVERTED)):
            return True
        opening = word in MARKS or word == "so" or (opening and word in KEYWORDS.values("POLITE"))
    return NAME not in words and not {"who", "whos", "whats"}.isdisjoint(words[:6])


def _asks_for_one(words: list[str]) -> bool:
    """As in "who is first in the order", but not "in which order" or "who sits where"."""
    at = next((at for at, word in enumerate(words) if word in _WHO), None)
    if at is None:
        return False
    if words[at - 1] in ("in", "by", "to") and _is_listing(words[:at]):
        return False  # "The order in which ...", "rank them by who ..."
    rest = words[at + 1 :]
    if words[at].startswith("who"):
        return {"where", "when", "which", "what", "who"}.isdisjoint(rest[:4])
    listed = KEYWORDS.find("LISTING", rest)
    if not listed:
        return rest[:2] not in (["are", "the"], ["were", "the"])
    between = rest[: listed[0][0]]
    if between[:1] and between[0] in _BEFORE_A_LISTING:
        return not {"in", "on", "through", "to"}.isdisjoint(between) or "the" in between[3:]
    return len(between) > 1


def _is_listing(words: list[str]) -> bool:
    return bool(KEYWORDS.find("LISTING", words))


def _is_wished(words: list[str]) -> bool:
    """As in "I'd be grateful for the full order"."""
    return not KEYWORDS.words("WISH").isdisjoint(words) and NEGATIONS.isdisjoint(words)


def _asks_for_all(words: list[str], keys: list[Key], size: int) -> bool:
    if not {"everyone", "everybody", "names"}.isdisjoint(words) and "else" not in words:
        return True
    counted = any(key.kind == "number" and key.value == size for key in keys[:5])
    if counted and all(key.kind not in ("end", "ordinal", "idiom", "middle") for key in keys):
        return True
    if {"them", "all"}.intersection(words[1:4]) and "of" not in words[:4]:
        return True
    return _gives_direction(keys, size) and not any(
        k.kind == "ordinal" and k.value > 1 for k in keys
    )


def _gives_direction(keys: list[Key], size: int) -> bool:
    if (
        take_span(keys, size)[0]
        or take_origin(keys)[0]
        or any(k.kind in _DIRECTING[1:] for k in keys)
    ):
        return True
    placing = [key for key in keys if key.kind in _PLACING]
    leads = (
        len(placing) == 2 and placing[0].kind != "ordinal" and placing[1].word in ("first", "top")
    )
    return leads or (len(placing) == 1 and keys[-1].word in ("down", "up") and len(keys) > 2)


def _is_modal(words: list[str]) -> bool:
    """ "Who could be first?" asks for more than one name; "could you say who" does not."""
    start = next((at for at, word in enumerate(words) if word in _WHO), len(words))
    return not {"could", "might", "may", "possible", "possibly"}.isdisjoint(words[start:])
