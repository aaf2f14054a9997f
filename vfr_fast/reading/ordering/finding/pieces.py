"""A sentence as a writer sees its words: "build-docs", "v2.1" and a quoted title are one each."""

from typing import NamedTuple

from vfr_fast.reading.english.kinds import common, is_adverb, is_past, is_verb
from vfr_fast.reading.english.tokens import Tokens
from vfr_fast.reading.ordering.words.vocabulary import FUNCTION_WORDS, LEXICON

_LONGEST_TITLE = 8
_GLUE = frozenset("./+#&@-")
_QUOTES = frozenset("\"'`")
_FINITE = LEXICON.words("BE", "AUXILIARY", "DENIABLE_AUXILIARY", "DENIAL") | {
    "may",
    "might",
    "would",
}
_CLAIMING = LEXICON.words("RELATION", "BE") - {"'s"} | {"than", "ahead"}
_CONTRACTIONS = ("n't", "'d", "'ll", "'ve", "'re")
NUMBERS = LEXICON.values("NUMBER")


class Piece(NamedTuple):
    """The tokens `first` to `stop - 1`. `word` is them in lower case, with spaces between."""

    first: int
    stop: int
    word: str
    capital: bool
    quoted: bool = False
    shouted: bool = False

    def is_mark(self) -> bool:
        return not self.quoted and not self.word[:1].isalnum() and " " not in self.word

    def is_closed(self) -> bool:
        """Whether it is a mark or a small word that no name in lower case has."""
        word = self.word
        if self.quoted or (" " in word and not self.is_mark()):
            return False
        if word.endswith(_CONTRACTIONS):
            return True
        return self.is_mark() or word in FUNCTION_WORDS or word in _FINITE or is_adverb(word)

    def is_finite(self) -> bool:
        """Whether it is almost surely a verb."""
        word = self.word
        return not self.capital and (
            word in _FINITE or word.endswith("n't") or is_past(word) or is_verb(word)
        )

    def is_adjective(self) -> bool:
        word = self.word
        graded = word in LEXICON.values("COMPARATIVE") or word in LEXICON.values("SUPERLATIVE")
        return graded or word in common("adjectives") or word in LEXICON.values("ORDINAL")


EDGE = Piece(0, 0, "", False)


def pieces_of(tokens: Tokens) -> list[Piece]:
    words = tokens.words
    gaps = [tokens.gap(at) for at in range(len(words) + 1)] if words else []
    pieces: list[Piece] = []
    first = 0
    while first < len(words):
        closing = _closing_quote(words, gaps, first)
        closing = 0 if _is_claim(tokens.written[first:closing]) else closing
        stop = closing or _glued_until(words, gaps, first)
        if first and gaps[first].startswith("' ") and words[first - 1].endswith("s"):
            pieces += [] if pieces[-1].quoted else [Piece(first, first, "'s", False)]
        written, word = tokens.written[first], " ".join(words[first:stop])
        capital, shouted = written != words[first], len(written) > 1 and written.isupper()
        pieces.append(Piece(first, stop, word, capital, bool(closing), shouted))
        first = stop
    return pieces


def _closing_quote(words: list[str], gaps: list[str], first: int) -> int:
    """Where a short quotation that opens at `first` stops, or else 0."""
    mark = gaps[first][-1:]
    if mark not in _QUOTES or not words[first][0].isalnum():
        return 0
    for stop in range(first + 1, min(first + _LONGEST_TITLE, len(words)) + 1):
        if mark in gaps[stop]:
            return stop - (words[stop - 1] == ",")
    return 0


def _is_claim(written: list[str]) -> bool:
    """A quoted "Kim beat Ned" is no title, for a title would give its verb a capital."""
    verbs = [word for word in written[1:] if word.islower() and (is_past(word) or is_verb(word))]
    is_related = len(written) > 3 and not _CLAIMING.isdisjoint(written[1:-1])
    return is_related or (bool(verbs) and written[0].istitle())


def _glued_until(words: list[str], gaps: list[str], first: int) -> int:
    stop = first + 1 + (words[first] == "#" and not gaps[first + 1])
    while stop < len(words) and words[stop - 1][0].isalnum():
        if gaps[stop] == "-" and words[stop][0].isalnum():
            stop += 1
        elif _glues(words, gaps, stop):
            stop += 2
        elif words[stop] in "+#" and not gaps[stop]:  # "C++".
            return stop + 1 + (words[stop + 1 : stop + 2] == ["+"])
        else:
            break
    return min(stop, len(words))


def _glues(words: list[str], gaps: list[str], at: int) -> bool:
    """Whether the mark there stands inside a word, as in "web.ui" and "9:15"."""
    if at + 1 == len(words) or gaps[at] or gaps[at + 1] or not words[at + 1].isalnum():
        return False
    return words[at] in _GLUE or (words[at] == ":" and words[at - 1].isdecimal())
