"""Reads by key words a question or an option that the grammar could not. All is in doubt here."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.keywords import (
    KEYWORDS,
    NAME,
    Key,
    find_place,
    find_start,
    keys_of,
    longest,
    take_origin,
    without,
)
from vfr_fast.reading.ordering.matching import Matcher
from vfr_fast.reading.ordering.meanings import Meaning, negated, toward
from vfr_fast.reading.ordering.mentions import Cast
from vfr_fast.reading.ordering.vocabulary import (
    ARTICLES,
    FIRST,
    FLOOR_ONE,
    LAST,
    LEXICON,
    NEGATIONS,
    UNSAFE_WORDS,
    Pole,
)

_WHO = frozenset({"who", "whos", "whom", "whose", "which", "what", "whats"})
_INVERTED = LEXICON.words("BE", "DENIABLE_AUXILIARY") | {"would", "might"}
_MARKS = frozenset(",;:-—()?") | {"--"}
_UNSAFE = (UNSAFE_WORDS - KEYWORDS.words("ASKS", "POLITE")) - {"heard", "think", "wait", "appears"}
_CHOOSING = frozenset({"which", "what", "except", "choose", "pick", "select", "option", "mark"})
_LONGEST = 60
_ONE, _OTHER = ("name", 0, 1), ("name", 1, 1)


class Parse(NamedTuple):
    meanings: list[Meaning]
    names: list[str]


class Guesser:
    """`scales` are those of the text's clues, and `options` the words of each option."""

    def __init__(
        self, cast: Cast, matcher: Matcher, scales: Set[str], options: list[Passage]
    ) -> None:
        self._cast, self._matcher, self._scales, self._options = cast, matcher, scales, options
        self._size = len(cast.entities)
        self._unnamed: set[str] = set()

    def question(self, passage: Passage) -> tuple[Parse | None, Parse] | None:
        """What is supposed, if anything, and what is asked."""
        words = passage.tokens.words
        if not words or len(words) > _LONGEST:
            return None
        self._look_at(passage)
        for supposed, rest in self._suppositions(words):
            if asked := self._asked(rest, "?" in passage.closing):
                return supposed, asked
        return None

    def claim(self, passage: Passage) -> Parse | None:
        """A statement, perhaps with words about its truth round it: "True or false: ..."."""
        self._look_at(passage)
        return self._claim(passage.tokens.words) if len(passage.tokens.words) <= _LONGEST else None

    def asks_for_verdict(self, passage: Passage) -> bool:
        """As "Is the following true?" does, but not "The statements are true."."""
        words = passage.tokens.words
        rest = without("VERDICT", words)
        if not (KEYWORDS.words("ABOUT_A_CLAIM") | _MARKS).issuperset(rest) or not words:
            return False
        if words[0] == "is" and words[-1] in LEXICON.values("CLAIM") and self._options:
            return True
        verdicts = len(KEYWORDS.find("VERDICT", words))
        return verdicts > 1 or ("?" in passage.closing and verdicts == 1 and "false" not in words)

    def direction(self, passage: Passage) -> Pole | None:
        """The end that a sentence such as "Oldest first, please" starts at."""
        self._look_at(passage)
        words, names = self._blank(passage.tokens.words)
        keys = self._keys(words)
        said = any(key.kind in ("end", "BACKWARDS", "GOING") for key in keys)
        if names or not said or len(words) > 12 or any(key.kind == "RELATING" for key in keys):
            return None
        directing = ("FROM", "TO", "BACKWARDS", "GOING")
        if not any(key.kind in directing or key.word == "first" for key in keys):
            return None
        return find_start(keys, self._size)

    def option(self, passage: Passage, kind: str) -> Parse | None:
        """`kind` is that of the question."""
        self._look_at(passage)
        written = passage.tokens.words
        while written and written[-1] in (",", "or", ";"):
            written = written[:-1]
        if not written or len(written) > _LONGEST:
            return None
        words, names = self._blank(written)
        if not names:
            meaning = self._nameless_option(words, kind)
            return Parse([meaning], []) if meaning else None
        if kind == "holds" and words[0] in ("yes", "no", "true", "false"):
            return Parse([("truth", LEXICON.values("TRUTH")[words[0]])], [])
        keys = self._keys([word for word in words if word not in ("then", ">", "→")])
        is_bare = all(k.kind == "word" and k.word not in NEGATIONS | {"or"} for k in keys)
        if len(set(names)) == len(names) == self._size and is_bare and "<" not in words:
            return Parse([("list", *[("name", k, 1) for k in range(self._size)])], names)
        if len(names) == 1 and is_bare and kind != "which":
            return Parse([_ONE], names)
        return self._statement(written)

    def _nameless_option(self, words: list[str], kind: str) -> Meaning | None:
        if len(words) == 1 and words[0] in LEXICON.values("TRUTH"):
            return ("truth", LEXICON.values("TRUTH")[words[0]])
        if KEYWORDS.find("NONE", words)[:1] and not KEYWORDS.find("UNKNOWN", words):
            rest = set(without("NONE", words))
            return ("none",) if rest <= {"is", "are", "must", "be", "true", "correct"} else None
        if found := KEYWORDS.find("UNKNOWN", words):
            if words[found[0][0]] not in ("certain", "sure", "known") or len(words) > 1:
                return ("truth", "unknown")
        truths = {LEXICON.values("TRUTH").get(word) for word in words} - {None}
        if len(truths) == 1 and NEGATIONS.isdisjoint(words[1:]) and words[0] != "not":
            return ("truth", truths.pop())
        place = find_place(self._keys(words), self._size) if kind == "where" else None
        return place and ("place", place)

    def _look_at(self, passage: Passage) -> None:
        """Notes the names that, in this sentence, are only everyday words."""
        likely = {hit[2] for hit in self._cast.likely_hits(passage.tokens)}
        self._unnamed = self._cast.named_in(passage.tokens.words) - likely

    def _hits(self, words: list[str]) -> Iterator[tuple[int, int, str]]:
        taken = 0
        for first, stop, entity, _ in self._cast.hits(words):
            if first >= taken and entity not in self._unnamed:
                taken = stop
                yield first, stop, entity

    def _blank(self, words: list[str]) -> tuple[list[str], list[str]]:
        blanked: list[str] = []
        names, copied = [], 0
        for first, stop, entity in self._hits(words):
            article = first > copied and words[first - 1] in ARTICLES
            blanked += [*words[copied : first - article], NAME]
            names.append(entity)
            copied = stop
        return blanked + words[copied:], names

    def _keys(self, words: list[str]) -> list[Key]:
        return keys_of(words, self._scales)

    def _suppositions(self, words: list[str]) -> Iterator[tuple[Parse | None, list[str]]]:
        """As in "If Kim is first, who is last?" and "Kim beat Lee, so who won?"."""
        supposing = longest(KEYWORDS, ("SUPPOSING",), words, 0)
        start = 1 + len(supposing.rest) if supposing else 0
        named = next((first for first, _, _ in self._hits(words)), len(words))
        for at in range(named + 2, len(words) - 1):
            if words[at] in _MARKS or words[at] in _WHO or words[at] in ("then", "so"):
                parse = self._statement(words[start:at]) if supposing else self._parse(words[:at])
                if parse:
                    yield parse, _trimmed(words[at:])
            if words[at] == "if" and (parse := self._statement(words[at + 1 :])):
                yield parse, _trimmed(words[:at])
        if "if" in words[1:named] and words[0] in _WHO:
            at = words.index("if")
            if parse := self._statement(words[at + 1 :]):
                yield parse, _trimmed(words[:at])
        if not supposing or named == len(words):
            yield None, words[start:]

    def _asked(self, written: list[str], marked: bool) -> Parse | None:
        words, names = self._blank(written)
        if not words or not (marked or _asks(words) or self._options):
            return None
        if names and (claim := self._yes_or_no(written)):
            return Parse([("holds", meaning) for meaning in claim.meanings], claim.names)
        if self._options and not names and (mode := self._which(words)):
            return Parse([("which", mode)], [])
        if not (marked or _asks(words)) and words[-1] not in _INVERTED:
            return None
        meanings, parsed_names = self._from_asking_word(written)
        if meanings:
            return Parse(meanings, parsed_names)
        words = without("IDLE", words) if not names else words
        if not _UNSAFE.isdisjoint(words) or _is_modal(words):
            return None
        if len(set(names)) == self._size > 2 or not names:
            meaning = self._about_all(self._blank(written)[0])
        else:
            meaning = self._about_some(words, len(names))
        if meaning is None and not names and not LEXICON.words("PRONOUN").isdisjoint(words):
            meaning = self._where(words, ("pronoun",))
        return Parse([meaning], names) if meaning else None

    def _from_asking_word(self, written: list[str]) -> Parse:
        """What the grammar makes of the question without its polite opening."""
        at = next((at for at, word in enumerate(written) if word in _WHO), 0)
        opening, names = self._blank(written[:at])
        if not at or names or any(key.kind != "word" for key in self._keys(opening)):
            return Parse([], [])
        return Parse(*self._matcher.parse("asked", written[at:]))

    def _about_all(self, words: list[str]) -> Meaning | None:
        """Who is at a place, or the whole order."""
        if words.count("if") == 1 and words[words.index("if") :][1:2] in (["i"], ["we"], ["you"]):
            words = [word for word in words if word != "if"]
        keys = self._keys(words)
        ends = [at for at, key in enumerate(keys) if key.kind in ("end", "ordinal", "idiom")]
        spans = len(ends) > 1 and any(key.kind == "TO" for key in keys[ends[0] : ends[-1]])
        spans = spans and (keys[ends[0]].kind != "ordinal" or keys[ends[0]].value == 1)
        listing = [words[first] for first, _ in KEYWORDS.find("LISTING", words)]
        asks_one = _asks_for_one(words)
        place = find_place(keys, self._size)
        if place and (asks_one or not (listing or spans or _asks_for_all(words))):
            return ("who", "must", place)
        if not (listing or spans or _asks_for_all(words)) or (asks_one and not spans):
            return None
        if any(key.word in ("than", "between", "why", "except") for key in keys):
            return None
        start = find_start(keys, self._size)
        return start and ("order", ("at", start, 1))

    def _about_some(self, words: list[str], named: int) -> Meaning | None:
        keys = self._keys(words)
        relations = [key for key in keys if key.kind == "relation"]
        ends = [key for key in keys if key.kind == "end" or key.word == "first"]
        if not NEGATIONS.isdisjoint(words) or named > 1 + ("or" in words or "and" in words) * 9:
            return None
        if "between" in words and named == 2:
            between = ("between", _ONE, _OTHER)
            return ("how many", between) if "many" in words else ("who", "must", between)
        if named > 1:
            poles = {key.value if key.word != "first" else FIRST for key in relations + ends}
            if len(poles) != 1 or any(key.kind == "ordinal" and key.value > 1 for key in keys):
                return None
            if _WHO.isdisjoint(words) and "or" not in words:
                return None
            return ("among", ("at", poles.pop(), 1), *[("name", k, 1) for k in range(named)])
        if asked := self._where(words, _ONE):
            return asked
        said = _relation(words, keys, _ONE)
        if said is None or ("many" not in words and _WHO.isdisjoint(words)):
            return None
        if "many" in words:
            return ("how many", said) if said[0] == "toward" and not said[2] else None
        return ("who", "must", said) if words[-1] == NAME or _WHO.issuperset(words[:1]) else None

    def _where(self, words: list[str], who: Meaning) -> Meaning | None:
        origin, keys = take_origin(self._keys(words))
        if any(key.kind in ("relation", "RELATING", "ordinal", "middle") for key in keys):
            return None
        if any(key.kind == "number" and key.value not in (1, self._size) for key in keys):
            return None
        slot = any(word in ("which", "what") for word in words[:-2]) and "who" not in words
        if not KEYWORDS.find("WHERE", words) and not (slot and _is_inverted(words)):
            return None
        if any(key.kind in ("end", "BACKWARDS") for key in keys):
            origin = origin or find_start(keys, self._size)
        floors = not LEXICON.words("FLOOR").isdisjoint(words)
        return ("where", who, ("at", origin or (FLOOR_ONE if floors else FIRST), 1))

    def _which(self, words: list[str]) -> str | None:
        """How an option is to hold, if the options are statements or orders."""
        if _CHOOSING.isdisjoint(words) and words[-1] != "that":
            return None
        blanked = [self._blank(option.tokens.words) for option in self._options]
        lists = any(len(names) == self._size for _, names in blanked)
        if not lists and not any(names and len(said) > 2 for said, names in blanked):
            return None
        keys = self._keys(words)
        if lists and any(key.kind in ("end", "BACKWARDS", "GOING") for key in keys):
            return None
        if not lists and find_place(keys, self._size):
            return None
        return mode_of(words)

    def _yes_or_no(self, written: list[str]) -> Parse | None:
        for _, stop in reversed(KEYWORDS.find("WHETHER", written)):
            if claim := self._claim(written[stop:]):
                return claim
        named = next(self._hits(written))
        for at in range(named[0]):
            if written[at] in _WHO or written[at] in ("where", "when", "how", "why"):
                return None
            if written[at] in _INVERTED and (at == 0 or written[at - 1] in _MARKS | {"so", "and"}):
                if claim := self._uninverted(_untagged(written[at:])):
                    return claim
        return self._claim(written) if KEYWORDS.find("VERDICT", written) else None

    def _uninverted(self, written: list[str]) -> Parse | None:
        verb, *rest = written
        stop = next((stop for _, stop, _ in self._hits(rest)), 0)
        if not stop or "or" in rest or not NEGATIONS.isdisjoint(rest):
            return None
        verb = verb if verb in LEXICON.values("BE") else "does"
        return self._parse([*rest[:stop], verb, *rest[stop:]]) or self._statement(rest)

    def _claim(self, written: list[str]) -> Parse | None:
        around = KEYWORDS.words("ABOUT_A_CLAIM", "VERDICT") | _MARKS
        hits = list(self._hits(written))
        if not hits:
            return None
        if not around.issuperset(without("VERDICT", written[: hits[0][0]])):
            return self._statement(_untagged(written)) if "false" not in written else None
        body = written[hits[0][0] :]
        cuts = [at for at in range(len(body), 1, -1) if around >= {*without("VERDICT", body[at:])}]
        if "false" in written and "true" not in written:
            return None
        for parse in (self._parse, self._statement):
            for cut in cuts:
                if claim := parse(_untagged(body[:cut])):
                    return claim
        return None

    def _parse(self, written: list[str]) -> Parse | None:
        meanings, names = self._matcher.parse("statement", written) if written else ([], [])
        return Parse(meanings, names) if meanings else None

    def _statement(self, written: list[str]) -> Parse | None:
        """By the grammar, or else one name at a place, or one relation between two."""
        if parse := self._parse(written):
            return parse
        words, names = self._blank(written)
        denials = [word for word in words if word in NEGATIONS]
        if len(denials) > 1 or set(denials) - LEXICON.words("DENIAL") - {"not"}:
            return None
        if not _UNSAFE.isdisjoint(words) or not {"or", "and", "but"}.isdisjoint(words):
            return None
        words = [word for word in words if word not in denials]
        said = None
        if len(names) == 1:
            said = find_place(self._keys(words), self._size)
        elif len(names) == 2:
            inner = words[words.index(NAME) + 1 :]
            said = _relation(inner, self._keys(inner), _OTHER)
        if said is None:
            return None
        return Parse([("is", _ONE, negated(said) if denials else said)], names)


def mode_of(words: list[str]) -> str | None:
    """Whether an option "must", "could" or "cannot" hold, or could be "false"."""
    start = next((at for at, word in enumerate(words) if word in ("which", "what")), 0)
    words = without("IDLE", words[start:] if "except" not in words[:start] else words)
    modes, rest, at = [], [], 0
    while at < len(words):
        entry = longest(KEYWORDS, ("MODE",), words, at)
        modes += [entry.value] if entry else []
        rest += [] if entry else [words[at]]
        at += 1 + len(entry.rest) if entry else 1
    denials = sum(word in NEGATIONS for word in rest)
    is_false = not LEXICON.words("FALSE").isdisjoint(rest)
    if not modes and not is_false and LEXICON.words("TRUE", "ORDER").isdisjoint(rest):
        return None
    if denials > 1 or (denials and "except" in rest) or {"must", "could"} <= set(modes):
        return "must" if not denials and not is_false and "must" not in rest + words else None
    mode = "cannot" if "cannot" in modes else modes[0] if modes else "must"
    if is_false:
        mode = {"must": "cannot", "could": "false", "cannot": "must"}[mode]
    if denials:
        weakened = "necessarily" in words or "have" in words or "always" in words
        mode = {"must": "false" if weakened else "cannot", "could": "cannot"}.get(mode, "could")
    opposite = {"could": "cannot", "cannot": "could", "must": "false", "false": "must"}
    return opposite[mode] if "except" in rest else mode


def _relation(words: list[str], keys: list[Key], who: Meaning) -> Meaning | None:
    """The one relation to a name that follows it, such as "right after" or "next to"."""
    if NAME not in words or "by" in words:
        return None
    named = [key.word for key in keys].index(NAME)
    if any(key.kind in ("relation", "ordinal", "end") for key in keys[named:]):
        return None
    before, keys = words[: words.index(NAME)], keys[:named]
    poles = [key.value for key in keys if key.kind == "relation"]
    poles += [
        LEXICON.values("SIDE")[w] for w in before if w in ("left", "right") and "of" in before
    ]
    if "right" in before and len(poles) == 2:
        poles.remove(LEXICON.values("SIDE")["right"])
    if not poles and not {"follows", "follow", "followed"}.isdisjoint(before):
        poles = [LAST]
    numbers = [at for at, key in enumerate(keys) if key.kind in ("number", "ordinal")]
    if LEXICON.find("ADJACENT", before):
        return None if poles or numbers else ("apart", 1, who)
    if len(poles) != 1 or (numbers and keys[numbers[0]].word != "one"):
        return None
    direct = LEXICON.words("DIRECTLY") | {"immediate", "next"}
    return toward(
        poles[0],
        who,
        1
        if direct.intersection(before[:-2] + before[-2:-1] * (poles[0].scale != "across"))
        else None,
    )


def _asks(words: list[str]) -> bool:
    """Whether a clause opens, after any polite words, with a word that asks."""
    opening = True
    for at, word in enumerate(words):
        if opening and (longest(KEYWORDS, ("ASKS",), words, at) or (not at and word in _INVERTED)):
            return True
        opening = word in _MARKS or word == "so" or (opening and word in KEYWORDS.values("POLITE"))
    keys = keys_of(words, frozenset())
    kinds = [
        key.kind for key in keys if key.word not in KEYWORDS.values("POLITE") or key.word == "to"
    ]
    return (
        kinds[:3] in (["end", "TO", "end"], ["ordinal", "TO", "end"], ["end", "TO", "ordinal"])
        and len(kinds) < 6
    )


def _asks_for_one(words: list[str]) -> bool:
    """As in "who is first in the order", but not "in which order" or "who sits where"."""
    for at, word in enumerate(words):
        if word in _WHO:
            if word.startswith("who"):
                return {"where", "when", "which", "what"}.isdisjoint(words[at + 1 :])
            listed = [first for first, _ in KEYWORDS.find("LISTING", words[at:])]
            between = words[at : at + listed[0]] if listed else ["in"]
            return not {"in", "on", "of"}.isdisjoint(between) and "following" not in between
    return False


def _asks_for_all(words: list[str]) -> bool:
    if not {"everyone", "everybody", "names"}.isdisjoint(words) and "else" not in words:
        return True
    verbs = [at for at, word in enumerate(words) if word in ("name", "give", "put", "write")]
    following = words[verbs[0] + 1 : verbs[0] + 3] if verbs else []
    return any(w in ("them", "all") or w in LEXICON.values("NUMBER") for w in following) or (
        bool(verbs) and "from" in words and not any(w in LEXICON.values("ORDINAL") for w in words)
    )


def _is_modal(words: list[str]) -> bool:
    """ "Who could be first?" asks for more than one name; "could you say who" does not."""
    start = next((at for at, word in enumerate(words) if word in _WHO), len(words))
    return not {"could", "might", "may", "possible", "possibly"}.isdisjoint(words[start:])


def _is_inverted(words: list[str]) -> bool:
    """As in "which seat does Kim get" and "which number Kim is"."""
    at = words.index(NAME) if NAME in words else 0
    return at > 2 and words[at - 1] in _INVERTED or (at > 1 and words[-1] in _INVERTED)


def _trimmed(words: list[str]) -> list[str]:
    while words and (words[0] in _MARKS or words[0] in ("then", "so")):
        words = words[1:]
    return words[:-1] if words[-1:] == [","] else words


def _untagged(words: list[str]) -> list[str]:
    for tag in (["or", "not"], ["yes", "or", "no"], ["true", "or", "false"], ["then"]):
        if words[-len(tag) :] == tag:
            words = words[: -len(tag)]
    while words and words[-1] in _MARKS:
        words = words[:-1]
    return words
