"""Spots the phrases of a sentence that could be names, without understanding the sentence."""

from collections.abc import Iterator, Set
from typing import Literal, NamedTuple

from vfr_fast.reading.english.kinds import (
    common,
    is_participle,
    is_past,
    is_plural,
    is_verb,
    may_be_verb,
)
from vfr_fast.reading.ordering.pieces import EDGE, NUMBERS, Piece
from vfr_fast.reading.ordering.vocabulary import ARTICLES, FUNCTION_WORDS, LEXICON, UNSAFE_WORDS

_LONGEST = 4
_DETERMINERS = ARTICLES | {"my", "our", "your", "his", "her", "its", "their"}
_QUANTIFIERS = frozenset(
    {"each", "every", "any", "all", "no", "this", "these", "those", "which", "what", "some", "many"}
)
_OPENS_CLAUSE = frozenset(
    {"", ",", ";", ":", "-", "--", "—", "(", "and", "but", "so", "then", "while", "whereas", "if"}
    | {"unless", "yet", "though", "although", "that", "because", "either", "neither", "both"}
    | {"only", "when", "once", "where", "also", "or", "nor"}
)
_MAY_OPEN_CLAUSE = frozenset(
    {"before", "after", "until", "till", "til", "as", "than", "time", "since", "what", "whatever"}
)
_RELATING = LEXICON.words("RELATION", "TRANSITIVE", "TRAILS", "NEEDS", "ADJACENT") | {
    "than", "until", "till", "til", "between", "b4", "once", "unless", "nor", "neither", "either",
    "without", "beyond", "then", "over",
}  # fmt: skip
_BEFORE_OF = frozenset({"ahead", "front", "left", "right", "top", "north", "south", "east", "west"})
_BEFORE_TO = frozenset({"next", "prior", "adjacent", "lost", "door", "compared"})
_PLACES = LEXICON.words("SLOT", "FLOOR") | {"lane", "lanes", "room", "rooms", "day", "week"}

# "opening" is a capital that may be only the start of the sentence.
Style = Literal["proper", "opening", "definite", "indefinite", "bare"]
Role = Literal["parsed", "subject", "compared", "placed", "setting", "other"]


class Spot(NamedTuple):
    """The tokens `first` to `stop - 1`, which leave out any article."""

    first: int
    stop: int
    style: Style
    role: Role


def spots_in(pieces: list[Piece], proper: Set[str]) -> Iterator[Spot]:
    """`proper` are the words that have a capital inside some sentence of the text."""
    sentence = _Sentence(pieces, proper)
    at, previous = 0, (0, "other")
    while at < len(pieces):
        first, stop, style = sentence.phrase_at(at)
        is_role = style != "proper" and sentence[stop].capital and sentence[stop].word != "i"
        if style and stop > first and not (is_role and style == "definite"):  # "His wife Ivy".
            role = sentence.role_of(at, stop)
            is_joined = sentence[at - 1].word in ("and", "or") and previous[0] == at - 1
            if is_joined and previous[1] == "compared":
                role = "compared"
            yield Spot(pieces[first].first, pieces[stop - 1].stop, style, role)
            previous = stop, role
        at = max(stop, at + 1)


class _Sentence:
    def __init__(self, pieces: list[Piece], proper: Set[str]) -> None:
        self._pieces, self._proper = pieces, proper

    def __getitem__(self, at: int) -> Piece:
        return self._pieces[at] if 0 <= at < len(self._pieces) else EDGE

    def phrase_at(self, at: int) -> tuple[int, int, Style | None]:
        """Its first piece, its stop and its style; no style if it is to be skipped."""
        piece = self[at]
        if piece.quoted:
            return at, at + 1, "proper"
        if stop := self._action_stop(at):
            return at, stop, "opening" if piece.capital else "bare"
        if piece.word == "me" and self.role_of(at, at + 1) == "compared" and self[at - 1].word != "for":
            return at, at + 1, "proper"
        if self._is_proper(at):
            stop = self._proper_stop(at)
            if self._is_acronym(at, stop):
                stop = self._noun_stop(at, stop)
            return at, stop, "proper"
        if self._is_numbered(at):
            return at, at + 2, "proper"
        if piece.word == "'s" and self[at - 1].capital and self._is_noun(at + 1):
            first, stop, style = self._after_determiner(at)
            return first, stop, "indefinite" if style == "definite" else style
        if piece.word in _DETERMINERS:
            return self._after_determiner(at)
        if piece.word in _QUANTIFIERS or piece.word in NUMBERS or piece.word.isdecimal():
            counts = piece.word != "no" and self._is_noun(at + 1) and not self[at + 1].capital
            return at, self._noun_stop(at, at + 2) if counts else at + 1, None
        is_epithet = self[at + 1].capital and piece.is_adjective()
        if is_epithet or not self._starts_bare(at):
            return at, at + 1, None
        stop = self._noun_stop(at, at + 1)
        if piece.capital and stop > at + 1 and not self._ends_subject(stop):
            stop = at + 1
        if piece.is_adjective() and stop == at + 1 and not self._is_plain_subject(at):
            return at, stop, None
        return at, stop, "opening" if piece.capital else "bare"

    def role_of(self, at: int, stop: int) -> Role:
        if self[at].word == "'s":
            at -= 1
        before, earlier, after = self[at - 1].word, self[at - 2].word, self[stop]
        if before in ("in", "at", "on", "for", "to") and earlier in ("than", "as"):
            return "compared"
        if before in _RELATING or (before == "of" and earlier in _BEFORE_OF):
            return "compared"
        if (before == "to" and earlier in _BEFORE_TO) or earlier.startswith(("depend", "wait")):
            return "compared"
        if after.word in ("say", "says", "said", "reads", "states", "lists", "shows"):
            return "setting"
        if before in _OPENS_CLAUSE and (after.word == "'s" or self._ends_subject(stop) or after.word in ("and", "or")):
            return "subject"
        if before in ("in", "at", "on", "for", "during", "of", "per", "into", "from"):
            if self[at - 2].word in _OPENS_CLAUSE:
                return "setting"
            is_place = before in ("in", "into", "during", "per") and after.word not in ("than", "as")
            if is_place and not self[stop - 1].capital:
                return "setting"
        if before in ("is", "was") and not _REMAINING.isdisjoint(self[k].word for k in range(at - 4, at)):
            return "subject"
        if after.word in ("than", "as") and before == self[stop + 1].word:
            return "subject"
        if after.word != "than" and after.word in _RELATING | {"first", "last", "ahead"}:
            return "placed"
        return "other"

    def _action_stop(self, at: int) -> int:
        """As in "Paying the rent comes before walking the dog"; 0 if it is no such phrase."""
        word = self[at].word
        if not word.endswith("ing") or self[at].is_closed() or self[at + 1].word not in _DETERMINERS:
            return 0
        if not self._is_noun(at + 2):
            return 0
        stop = self._noun_stop(at, at + 3)
        is_subject = self[at - 1].word in _OPENS_CLAUSE and self._ends_subject(stop, strictly=True)
        is_subject = is_subject and self[stop].word not in _RELATING
        is_object = at and self[at - 1].word in _RELATING and self._action_stop(0)
        return stop if is_subject or is_object else 0

    def _is_numbered(self, at: int) -> bool:
        """As in "version 2.9" and "bus 42", but not "seat 3"."""
        word, label = self[at].word, self[at + 1].word
        is_letter = len(label) == 1 and self[at + 1].capital and label != "i"
        is_label = is_letter and not may_be_verb(word) or self._is_label(at + 1)
        is_noun = not (self[at].is_closed() or self[at].is_finite() or self[at].is_adjective())
        is_noun = is_noun and word not in _PLACES and word not in NUMBERS and not is_plural(word)
        return is_label and is_noun and self.role_of(at, at + 2) in ("subject", "compared")

    def _opens(self, at: int) -> bool:
        return at == 0 or self[at - 1].word in (":", "(")

    def _is_proper(self, at: int) -> bool:
        piece, following = self[at], self[at + 1]
        if not piece.capital or piece.word in ("i", "i'm", "i've", "i'd", "i'll", "the", "ok"):
            return False
        if piece.word in ("cannot", "except", "not", "must", "true", "false", "could"):
            return False
        if piece.word == "a" and at == 0:
            return following.is_finite() or following.is_closed() or is_plural(following.word) and self._ends_phrase(at + 2)
        if not self._opens(at):
            return True
        if piece.is_closed():
            return piece.word in self._proper and (following.is_finite() or following.word == "and")
        if following.capital and following.word != "i" or following.word in ("&", "."):
            return self._begins_long_name(at)
        if following.word[:1].isdecimal() and not following.word.endswith(("st", "nd", "rd", "th")):
            return piece.word not in _PLACES and not is_plural(piece.word) and not piece.is_finite()
        return piece.word in self._proper or self._proper_stop(at) > at + 1

    def _begins_long_name(self, at: int) -> bool:
        """In "Ask Kim" and "Young Kim", the name is the second word."""
        word = self[at].word
        if word in self._proper:
            return True
        if word in ("young", "poor", "tall"):
            return False
        ordinary = may_be_verb(word) or is_past(word) or word.endswith("ing") and len(word) > 5
        if ordinary or word in ("true", "morning", "afternoon", "evening", "question"):
            return not is_verb(word) and self._ends_subject(self._proper_stop(at))
        return True

    def _proper_stop(self, at: int) -> int:
        stop = at + 1
        while True:
            piece, following = self[stop], self[stop + 1]
            if piece.quoted or piece.word in ("i", "except", "cannot", "not"):
                return stop
            if piece.capital or self._is_label(stop):
                stop += 1
            elif piece.word == "." and (following.word.isdecimal() or len(self[stop - 1].word) == 1):
                stop += 2 if following.word else 0
                if not following.word:
                    return stop
            elif piece.word in common("joints") and following.capital and self._may_join(at, stop):
                stop += 2
            elif {piece.word, following.word} <= common("joints") and self[stop + 2].capital:
                stop += 3
            elif piece.word == "and" and following.capital and self._is_one_thing(at, stop):
                stop += 2
            elif piece.word == "'s" and following.capital and (self[at - 1].word == "the" or self[at].word == "st" or self[stop + 2].is_finite() and following.word not in common("titles")):
                stop += 2
            elif piece.word in ("the", "of") and self._is_epithet(at, stop):
                stop += 2 + (piece.word == "of")
            else:
                return stop

    def _is_one_thing(self, at: int, joint: int) -> bool:
        """As in "War and Peace is long"."""
        return at == 0 and self[joint + 2].word in ("is", "was", "comes", "has", "plays")

    def _may_join(self, at: int, joint: int) -> bool:
        """The "of" in "Left of Kim" joins nothing."""
        word = self[joint - 1].word
        ordinary = word in _BEFORE_OF or word in common("stock_nouns") or self[at].is_adjective()
        return not (at == 0 and joint == 1 and (ordinary or word in NUMBERS))

    def _is_epithet(self, at: int, joint: int) -> bool:
        """As in "Matilda the Wise" and "Lord of the Isles"."""
        if self[joint].word == "of":
            return self[joint + 1].word == "the" and self[joint + 2].capital and at > 0
        word = self[at].word
        ordinary = at == 0 and (may_be_verb(word) or is_past(word) or word.endswith("ing"))
        return self[joint + 1].capital and not ordinary and word not in common("calendar")

    def _is_label(self, at: int) -> bool:
        """A number that belongs to the name before it: "Unit 7", but not "Kim 2 places ahead"."""
        word, following = self[at].word, self[at + 1].word
        if not word.lstrip("# ")[:1].isdecimal() or word.endswith(("st", "nd", "rd", "th")):
            return False
        is_amount = is_plural(following) and following[:-1] in common("stock_nouns")
        return not is_amount or may_be_verb(following) and following not in _PLACES

    def _is_acronym(self, at: int, stop: int) -> bool:
        """As in "DB backup"."""
        return stop == at + 1 and self[at].shouted and self._ends_phrase(self._noun_stop(at, stop))

    def _after_determiner(self, at: int) -> tuple[int, int, Style | None]:
        first = at + 1
        piece = self[first]
        if piece.quoted:
            return first, first + 1, "proper"
        if piece.capital and piece.word != "i":
            if self[at].word == "her":
                return at, at + 1, None
            return first, self._noun_stop(at, self._proper_stop(first)), "proper"
        if piece.is_closed() or not piece.word or (self[at].word == "her" and piece.is_finite()):
            return at, at + 1, None
        stop = self._noun_stop(at, first + 1)
        if piece.word in NUMBERS or piece.word.isdecimal() or self._is_rank(first, stop):
            is_label = piece.word.isdecimal() and int(piece.word[:4]) > 12
            return first, stop, "definite" if is_label else None
        if self[stop].word == "of" and self._is_noun(stop + 1) and not self[stop + 1].capital:
            nouns = {self[stop - 1].word, self[stop + 1].word}
            if self[stop - 1].word not in common("stock_nouns") and nouns.isdisjoint(_MEASURED) and self[at].word == "the":
                stop = self._noun_stop(at, stop + 2)
        return first, stop, "indefinite" if self[at].word in ("a", "an") else "definite"

    def _is_rank(self, first: int, stop: int) -> bool:
        """As in "the tallest tree" and "the second stop"; "her first tooth" may be a name."""
        word = self[first].word
        if word in LEXICON.values("ORDINAL") or word in ("last", "final", "remaining", "whole"):
            return self[first - 1].word == "the" and not self._is_compared(first - 1, stop)
        is_graded = word.endswith("est") and len(word) > 5 and not word.endswith(_NOT_GRADED)
        is_graded = is_graded or word in LEXICON.values("SUPERLATIVE") and word not in _ALSO_KINDS
        is_alone = stop == first + 1 or self[first - 1].word in ("a", "an")
        return is_graded or (self[first].is_adjective() and word.endswith("er") and is_alone)

    def _is_compared(self, at: int, stop: int) -> bool:
        head = self[stop - 1]
        is_noun = not head.is_adjective() and head.word not in common("stock_nouns")
        return is_noun and self.role_of(at, stop) == "compared"

    def _is_noun(self, at: int) -> bool:
        piece = self[at]
        if not piece.word or piece.is_closed() or piece.is_finite() or piece.word in NUMBERS:
            return False
        return piece.word not in UNSAFE_WORDS and not piece.is_adjective()

    def _starts_bare(self, at: int) -> bool:
        piece, before = self[at], self[at - 1]
        word = piece.word
        if word in ("left", "right", "home") and not piece.capital:
            return False
        if piece.is_closed() or word in UNSAFE_WORDS or before.word == "'s" and not piece.capital:
            return piece.capital and word not in FUNCTION_WORDS and self._is_named_subject(at)
        if self._is_plain_subject(at):
            return True
        if is_past(word) and not piece.capital or is_verb(word) or is_participle(word):
            return False
        if may_be_verb(word) or word.endswith("ing") or is_past(word):
            if is_plural(word) and before.word == "," and self[at + 1].word in _RELATING:
                return False  # The verb after an aside.
            if self[at + 1].word in _DETERMINERS or self[at + 1].word in ("them", "it", "me", "all"):
                return False
            if self.role_of(at, at + 1) == "compared" or before.word in ("on", "with", "for"):
                return True
            opens = before.word in _OPENS_CLAUSE and not self[at + 1].capital
            return opens and self._ends_subject(self._noun_stop(at, at + 1), strictly=True)
        if piece.is_adjective() or word.endswith(("er", "est")) and self[at + 1].word == "than":
            return before.word in _OPENS_CLAUSE | _RELATING and self._is_noun(at + 1)
        is_predicate = before.word in LEXICON.values("BE") or before.word in ("more", "less", "most")
        is_item = before.word in ("are", "were") and self[self._noun_stop(at, at + 1)].word in (",", "and")
        is_predicate = is_predicate and not is_item and self.role_of(at, at + 1) != "subject"
        is_verb_slot = before.word in ("i", "we", "you", "they", "he", "she", "it", "who", "which")
        follows_name = at > 0 and not before.is_closed() and not before.is_finite()
        follows_name = follows_name and not may_be_verb(before.word) and not before.is_adjective()
        return not (is_predicate or is_verb_slot or follows_name and is_plural(word))

    def _is_plain_subject(self, at: int) -> bool:
        """Whatever stands before "is" or "goes" at the start of a clause is its subject."""
        following = self[at + 1]
        opens = self[at - 1].word in _OPENS_CLAUSE and not is_past(self[at].word) or self[at].capital
        has_verb = following.is_finite() and following.word != "left"
        graded = self[at].is_adjective() and self[at].word not in common("adjectives")
        return opens and has_verb and not graded and self[at].word not in ("last", "right", "left")

    def _is_named_subject(self, at: int) -> bool:
        """A name such as "Tilly" or "Molly" looks like an adverb."""
        word = self[at].word
        if not word.endswith("ly") or word in common("particles") or word in UNSAFE_WORDS:
            return False
        return self[at + 1].word in ("'s", "and") or self._ends_subject(at + 1, strictly=True)

    def _ends_subject(self, stop: int, strictly: bool = False) -> bool:
        """Whether what is said of a subject could start there."""
        piece = self[stop]
        if piece.word in ("only", "also", "just", "still", "always", "both", "then", "directly"):
            piece = self[stop + 1]
        if piece.is_finite() or piece.word in _RELATING or piece.word in ("-", ":", "—", "first"):
            return True
        if is_plural(piece.word) and not piece.capital and not piece.is_closed():
            return True
        return not strictly and (may_be_verb(piece.word) or piece.word in ("right", "straight"))

    def _ends_phrase(self, stop: int) -> bool:
        return self[stop].is_mark() or self[stop].word in ("and", "or") or self._ends_subject(stop)

    def _noun_stop(self, start: int, stop: int) -> int:
        """Takes in the nouns from `stop` on, of a phrase that began at `start`."""
        limit = stop + _LONGEST - 1
        while stop < limit and self._continues(start, stop):
            stop += 1
        return stop

    def _continues(self, start: int, at: int) -> bool:
        piece, last, following = self[at], self[at - 1], self[at + 1]
        word = piece.word
        if not word or piece.quoted or piece.is_closed() or word in NUMBERS or word in UNSAFE_WORDS:
            return False
        if word[0].isdecimal():
            return self._is_label(at) and not is_plural(last.word)
        if piece.capital:
            return len(word) == 1 and word != "i" or last.is_adjective() or piece.shouted
        if piece.is_finite() or is_participle(word):
            is_noun = last.is_adjective() and last.word not in ("last", "first")
            return is_noun and following.is_finite()
        if piece.is_adjective() or word in ("back", "left", "front", "top", "bottom"):
            return (last.is_adjective() or word in _MODIFIERS) and self._is_noun(at + 1)
        if last.is_adjective():
            return True
        if word.endswith("er") and following.word == "than":
            return False
        takes_object = following.word in _DETERMINERS | _OBJECTS or following.capital
        before = self[start - 1].word
        if is_plural(word):
            if following.word in ("are", "were", "have", "do", "can", "must", "will", "and", "-"):
                return True
            if following.is_finite() and not is_plural(following.word) and following.word not in ("last", "left"):
                return True
            if before in _OPENS_CLAUSE:
                return not following.word or following.is_mark() and not may_be_verb(word)
            return not (takes_object or before in _MAY_OPEN_CLAUSE and word in _ALSO_EVENTS)
        if is_plural(last.word) and not last.capital:
            return not may_be_verb(word) and not takes_object or following.is_finite()
        if word.endswith("ing"):
            return not takes_object and following.word not in ("in", "up", "out", "off")
        return not (takes_object and before in _OPENS_CLAUSE)


_NOT_GRADED = ("forest", "harvest", "request", "contest", "ingest", "digest", "protest", "manifest")
_ALSO_KINDS = frozenset({"top", "bottom", "front", "back", "best"})
_OBJECTS = frozenset({"me", "us", "you", "him", "them", "it"})
_REMAINING = frozenset({"other", "remaining", "fourth", "fifth", "sixth", "seventh"})
_MEASURED = frozenset({"time", "place", "people", "course", "thing", "things", "day", "order"})
_MODIFIERS = frozenset({"little", "big", "old", "new", "hot", "cold", "sweet", "long", "short"})
# After "before the ...", these are verbs more often than plural nouns.
_ALSO_EVENTS = frozenset(
    {"lands", "ends", "opens", "closes", "runs", "passes", "ships", "dries", "sets", "cools"}
    | {"boils", "plays", "stops", "clears", "signs", "kicks", "rises", "pushes", "fires", "wraps"}
    | {"turns", "shows", "returns", "launches", "moves", "airs", "blooms", "charges", "loads"}
)
