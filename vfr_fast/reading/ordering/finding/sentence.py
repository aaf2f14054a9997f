"""The part that a phrase plays in a sentence, as far as its neighbours show."""

from typing import Literal

from vfr_fast.reading.english.kinds import common, is_plural, may_be_verb
from vfr_fast.reading.ordering.finding.pieces import EDGE, NUMBERS, Piece
from vfr_fast.reading.ordering.words.vocabulary import ARTICLES, LEXICON, UNSAFE_WORDS

# "placed" stands just before a word of order. "parsed" is a name in the grammar's own parse.
Role = Literal["parsed", "subject", "compared", "placed", "setting", "other"]

DETERMINERS = ARTICLES | {"my", "our", "your", "his", "her", "its", "their"}
OPENS_CLAUSE = frozenset(
    {"", ",", ";", ":", "-", "--", "—", "(", "and", "but", "so", "then", "while", "whereas", "if"}
    | {"unless", "yet", "though", "although", "that", "because", "either", "neither", "both"}
    | {"only", "when", "once", "where", "also", "or", "nor"}
)
COMPARING = LEXICON.words("RELATION", "TRANSITIVE", "TRAILS", "NEEDS", "ADJACENT") | {
    "than", "until", "till", "til", "between", "b4", "once", "unless", "nor", "neither", "either",
    "without", "beyond", "then", "over",
}  # fmt: skip
BEFORE_OF = frozenset({"ahead", "front", "left", "right", "top", "north", "south", "east", "west"})
PLACES = LEXICON.words("SLOT", "FLOOR") | {"lane", "lanes", "room", "rooms", "day", "week"}

_BEFORE_TO = frozenset({"next", "prior", "adjacent", "lost", "door", "compared"})
_SURPASSING = (
    "out",
    "overt",
    "undercut",
    "supersed",
    "overrid",
    "replac",
    "pipp",
    "trounc",
    "thrash",
)
_NOT_SURPASSING = frozenset({"out", "outside", "outer", "output", "outdoor", "outfit", "overture"})
_SAYING = frozenset({"say", "says", "said", "reads", "states", "claims", "thinks", "insists"})
_CLAIMING = _SAYING | {"claimed", "thought", "insisted", "predicted", "bet", "reckoned", "reckons"}
_INSIDE = frozenset({"in", "into", "during", "per", "through", "across", "along"})
_LONGEST_SETTING = 5
_PARTS = frozenset({"top", "bottom", "front", "back", "middle", "centre", "center", "rear"})
_ASIDES = frozenset({"who", "which", "despite", "being", "our", "my"})
_BEFORE_IN = frozenset(
    {"fold", "stir", "pour", "mix", "throw", "put", "tip", "whisk", "plug", "hand"}
)
_LOCATING = _INSIDE | {"at", "on", "for", "of", "from", "among"}
_REMAINING = frozenset({"other", "remaining", "fourth", "fifth", "sixth", "seventh"})
_BEFORE_A_VERB = frozenset({"only", "also", "just", "still", "always", "both", "then", "directly"})


class Sentence:
    """Its pieces by index, with an empty one beyond either end."""

    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces = pieces

    def __getitem__(self, at: int) -> Piece:
        return self._pieces[at] if 0 <= at < len(self._pieces) else EDGE

    def role_of(self, at: int, stop: int) -> Role:
        """Of the phrase that starts, with any determiner, at `at`."""
        at -= self[at].word == "'s"
        before, after = self[at - 1].word, self[stop].word
        if before == "of" and self[at - 2].word in _PARTS and self[at - 3].word == "the":
            return "other" if self[stop - 1].capital else "setting"
        if self._is_compared(at):
            return "compared"
        if before == "in" and self[at - 2].word in _BEFORE_IN and self.opens_clause(at - 2):
            return "placed"
        if after == "'s" and self[stop + 2].word in _SAYING:
            return "setting"
        if self._is_source(at, stop):
            return "setting"
        if after in _SAYING and (self[stop + 1].capital or not self.is_noun(stop + 1)):
            return "setting"
        if self.opens_clause(at) and (after in ("'s", "and", "or") or self.ends_subject(stop)):
            return "subject"
        if at == 0 and after == "," and self[stop + 1].word in _ASIDES:
            return "subject"
        is_start = before == "from" and self[at].capital
        if before in _LOCATING and self[at - 2].word in OPENS_CLAUSE and not is_start:
            return "setting"
        if (
            before in _INSIDE
            and self[at - 2].word not in _BEFORE_IN
            and after not in ("than", "as")
            and not self[stop - 1].capital
        ):
            return "setting"
        if before in ("is", "was") and any(self[k].word in _REMAINING for k in range(at - 4, at)):
            return "subject"  # "The other one is Kim".
        if after in ("than", "as"):  # "Faster at the library than at the hostel".
            return "subject" if before == self[stop + 1].word else "other"
        return "placed" if after in COMPARING or after in ("first", "last", "ahead") else "other"

    def _is_source(self, at: int, stop: int) -> bool:
        """As Sam is in "according to Sam" and "Sam wrongly claimed that ..."."""
        verb = stop + self[stop].word.endswith("ly")
        goes_on = self[verb + 1].word == "that" or self[verb + 1].capital
        is_wrong = [self[stop + k].word for k in range(3)] == ["was", "wrong", "to"]
        is_cited = self[at - 2].word == "according"
        return is_cited or is_wrong or (self[verb].word in _CLAIMING and goes_on)

    def opens_clause(self, at: int) -> bool:
        """As a subject does, also in "On the pole the raven ...", which lacks its comma."""
        if self[at - 1].word in OPENS_CLAUSE:
            return True
        is_located = at <= _LONGEST_SETTING and self[0].word in _LOCATING and self.is_noun(at - 1)
        has_verb = is_located and any(self[k].is_finite() for k in range(at))
        return is_located and self[at].word in ARTICLES and not has_verb

    def _is_compared(self, at: int) -> bool:
        before, earlier = self[at - 1].word, self[at - 2].word
        return (
            before in COMPARING
            or (before.startswith(_SURPASSING) and before not in _NOT_SURPASSING)
            or (before in ("in", "at", "on", "for", "to") and earlier in ("than", "as"))
            or (before == "as" and self[at - 3].word in ("as", "so"))
            or (before == "of" and earlier in BEFORE_OF)
            or (before == "to" and earlier in _BEFORE_TO)
            or earlier.startswith(("depend", "wait"))
        )

    def ends_subject(self, stop: int, strictly: bool = False) -> bool:
        """Whether what is said of a subject could start there."""
        piece = self[stop + (self[stop].word in _BEFORE_A_VERB)]
        if piece.is_finite() or piece.word in COMPARING or piece.word in ("-", ":", "—", "first"):
            return True
        if is_plural(piece.word) and not piece.capital and not piece.is_closed():
            return True
        return not strictly and (may_be_verb(piece.word) or piece.word in ("right", "straight"))

    def ends_phrase(self, stop: int) -> bool:
        return self[stop].is_mark() or self[stop].word in ("and", "or") or self.ends_subject(stop)

    def is_noun(self, at: int) -> bool:
        piece = self[at]
        if piece.is_closed() or piece.is_finite() or piece.is_adjective():
            return False
        return piece.word not in NUMBERS and piece.word not in UNSAFE_WORDS

    def is_label(self, at: int) -> bool:
        """A number that belongs to the name before it: "Unit 7", but not "Kim 2 places ahead"."""
        word, following = self[at].word, self[at + 1].word
        if not word.lstrip("# ")[:1].isdecimal() or word.endswith(("st", "nd", "rd", "th")):
            return False
        is_amount = is_plural(following) and following[:-1] in common("stock_nouns")
        return not is_amount or (may_be_verb(following) and following not in PLACES)
