"""Finds hearsay that the text itself corrects, and clues that replace an earlier one."""

from collections.abc import Sequence
from typing import NamedTuple

from vfr_fast.program.terms import Constraint
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.draft import Line
from vfr_fast.reading.ordering.entities.mentions import Cast
from vfr_fast.reading.ordering.framing.parts import MARKS, Parse, trimmed
from vfr_fast.reading.ordering.grammar.matching import Matcher
from vfr_fast.reading.ordering.meanings import RuledOutError, negated
from vfr_fast.reading.ordering.words import patterns
from vfr_fast.reading.ordering.words.vocabulary import LEXICON, UNSAFE_WORDS

_LONGEST = 60
# These alone take nothing back.
_WEAK = frozenset({"oh", "no", "edit", "update", ",", "-", ":"})
_UNREAL = (("wishing", "did"), ("seeming", "is"), ("habit", ""))
_JOINING = MARKS | {"and", "but", "or", "if", "so", "because", "though", "while"}
_OBJECTS = frozenset({"him", "her", "it"})
_COMPARING = LEXICON.words("COMPARATIVE") | {"before", "after", "ahead", "behind", "above", "below"}


class Correction(NamedTuple):
    """`clues` are what holds in the end. If it `retracts`, they replace an earlier clue, or
    without any, that clue is turned round. `runs_on` if it takes in the next sentence."""

    clues: list[Parse]
    retracts: bool = False
    runs_on: bool = False


class Corrector:
    def __init__(self, matcher: Matcher, cast: Cast) -> None:
        self._matcher, self._cast = matcher, cast

    def read(self, passages: Sequence[Passage]) -> Correction | None:
        """Of a sentence, and the one after it if there is one."""
        words = passages[0].tokens.words
        if len(words) > _LONGEST:
            return None
        words = self._with_speaker(words)
        found = self._hearsay(words) or self._retraction(words) or self._slip(words)
        if found := found or self._belied(words) or self._denied(words) or self._amended(words):
            return found
        if len(passages) > 1 and not passages[1].label:
            words = [*words, ";", *passages[1].tokens.words[: 2 * _LONGEST]]
            if found := self._hearsay(words) or self._retraction(words) or self._belied(words):
                return found._replace(runs_on=True)
        is_reversal = _after_retraction(passages[0].tokens.words) == [] and "way" in words[:8]
        return Correction([], True) if is_reversal else None

    def _with_speaker(self, words: list[str]) -> list[str]:
        """In "Kim says she won", "she" is Kim."""
        start = patterns.prefix_length("hearsay", words)
        hits = self._cast.hits(words[:start])
        if len(hits) != 1 or hits[0][0] or words[start : start + 1] not in (["he"], ["she"]):
            return words
        return [*words[:start], *words[: hits[0][1]], *words[start + 1 :]]

    def _hearsay(self, words: list[str]) -> Correction | None:
        """As in "Sam said ..., but that was wrong: ..."."""
        start = patterns.prefix_length("hearsay", words)
        for at in range(start + 3, len(words)) if start else ():
            if words[at - 1] not in MARKS and words[at] not in ("but", "however"):
                continue
            length = patterns.prefix_length("refuting", words[at:])
            if not (length or patterns.prefix_length("truly", words[at:])):
                continue
            reported, rest = trimmed(words[start:at]), trimmed(words[at + length :])
            rest = trimmed(rest[patterns.prefix_length("truly", rest) :])
            if words[start - 1].startswith("expect") and "to" in reported:
                reported[reported.index("to")] = "did"
            if not (claim := self._clue(reported)):
                return None
            denial = [negated(meaning) for meaning in claim[0]], claim[1]
            if truth := self._clue(rest):
                return Correction([denial, truth])
            if patterns.find("exact", rest) or self._cast.named_in(rest) - {*claim[1]}:
                raise RuledOutError("the correction was not understood")
            return Correction([denial])
        return None

    def _belied(self, words: list[str]) -> Correction | None:
        """As in "Kim looks older than Lee, but is in fact younger"."""
        start = patterns.prefix_length("hearsay", words)
        for at in range(start + 3, len(words) - 1):
            if words[at] not in ("but", "however", "yet", "though", ";"):
                continue
            reported, rest = trimmed(words[start:at]), trimmed(words[at + 1 :])
            plain = _as_fact(reported)
            is_unreal = start or any(patterns.find(kind, reported) for kind, _ in _UNREAL)
            claim = self._clue(plain) if is_unreal else None
            if not claim:
                continue
            if not self._cast.named_in(rest) <= {*claim[1]}:
                return None
            truth = self._restated(plain, rest) if len(claim[1]) == 2 else None
            if truth:
                return Correction([truth])
            if patterns.find("denying", rest) and not patterns.find("wavering", rest):
                return Correction([([negated(meaning) for meaning in claim[0]], claim[1])])
            return None
        return None

    def _denied(self, words: list[str]) -> Correction | None:
        """As in "Sam wrongly said that Kim won" and "Kim nearly beat Lee"."""
        said = patterns.without("falling_short", words[patterns.prefix_length("falsely", words) :])
        is_simple = len(said) < len(words) and _JOINING.isdisjoint(said)
        is_once = not (
            patterns.prefix_length("falsely", words) and patterns.find("falling_short", words)
        )
        claim = self._clue(said) if is_simple and is_once else None
        return claim and Correction([([negated(meaning) for meaning in claim[0]], claim[1])])

    def _amended(self, words: list[str]) -> Correction | None:
        """As in "Kim is older than Lee - sorry, I mean younger"."""
        for at in range(3, len(words) - 2):
            rest = _after_retraction(words[at + 1 :]) if words[at] in MARKS else None
            if rest and len(self._cast.named_in(words[:at])) == 2:
                truth = self._restated(words[:at], rest)
                return truth and Correction([truth])
        return None

    def amends(self, earlier: Passage, passage: Passage) -> Correction | None:
        """As in "Kim is older than Lee. Sorry, I mean younger."."""
        said, rest = earlier.tokens.words, _after_retraction(passage.tokens.words)
        is_simple = len(self._cast.named_in(said)) == 2 and _JOINING.isdisjoint(said)
        truth = self._restated(said, rest) if rest and is_simple else None
        return truth and Correction([truth], True)

    def _restated(self, said: list[str], rest: list[str]) -> Parse | None:
        """The comparison that was `said`, with the one that `rest` ends in: "he is younger"."""
        rest = rest[:-1] if rest[-1:] and rest[-1] in _OBJECTS else rest
        rest = rest[:-1] if rest[-1:] in (["than"], ["of"]) else rest
        stop = next((at for at, word in enumerate(said) if word in _COMPARING), None)
        if stop is None or not rest or rest[-1] not in _COMPARING or rest[-1] == said[stop]:
            return None
        clause = rest[max((at for at, word in enumerate(rest) if word in MARKS), default=-1) + 1 :]
        is_qualified = patterns.find("exact", clause) or patterns.find("none", clause)
        if is_qualified or not UNSAFE_WORDS.isdisjoint({*clause} - {"actually", "really"}):
            return None
        if self._cast.named_in(clause) - self._cast.named_in(said[:stop]):
            return None
        link = {"ahead": ["of"]}.get(rest[-1], ["than"] if "than" in said else [])
        after = said[stop + 1 + (said[stop + 1 : stop + 2] in (["than"], ["of"])) :]
        return self._clue([*said[:stop], rest[-1], *link, *after])

    def _retraction(self, words: list[str]) -> Correction | None:
        truth = self._clue(_after_retraction(words) or [])
        return truth and Correction([truth], True)

    def _slip(self, words: list[str]) -> Correction | None:
        """As in "Lee beat Kim - no wait, Kim beat Lee"."""
        for at in range(3, len(words) - 3):
            if words[at] in MARKS and (
                truth := self._clue(_after_retraction(words[at + 1 :]) or [])
            ):
                slip = self._clue(words[:at])
                return Correction([truth]) if slip and {*slip[1]} == {*truth[1]} else None
        return None

    def _clue(self, words: list[str]) -> Parse | None:
        meanings, names = self._matcher.parse("sentence", words) if words else ([], [])
        return (meanings, names) if meanings and meanings[0][0] != "ask" else None


def _as_fact(words: list[str]) -> list[str]:
    """What was wished for, or seems or tends to be so, as if it were so."""
    for name, plain in _UNREAL:
        if phrase := patterns.find(name, words):
            return f" {' '.join(words)} ".replace(f" {phrase} ", f" {plain} ", 1).split()
    if "would" in words:  # "They thought that Kim would win."
        return ["did" if word == "would" else word for word in words]
    if "to" in words[1:4]:  # "They expected Kim to win."
        return [*words[: words.index("to")], "did", *words[words.index("to") + 1 :]]
    return words


def _after_retraction(words: list[str]) -> list[str] | None:
    """What follows "sorry, scratch that:"; None if the words do not begin so."""
    start = 0
    while length := patterns.prefix_length("retracting", words[start : start + 10]):
        start += length
    return None if _WEAK.issuperset(words[:start]) else trimmed(words[start:])


def turn_round(earlier: Sequence[Line], line: Line) -> None:
    """Moves the previous sentence's one comparison to `line`, the other way round."""
    said = earlier[-1].constraints if earlier and earlier[-1].role == "clue" else ()
    if len(said) != 1 or said[0].op not in ("before", "next"):
        raise RuledOutError("it is not clear what is taken back")
    line.constraints = (Constraint(op=said[0].op, args=said[0].args[::-1], span=line.span),)
    line.role, line.topics = "clue", earlier[-1].topics
    earlier[-1].set_aside("a later sentence takes it back")


def withdraw(earlier: list[Line], replacements: tuple[Constraint, ...]) -> None:
    """Takes out the one earlier constraint that is about the same entities as its replacement."""
    about = {name for each in replacements for name in _entities(each)}
    found = [
        (x, c) for x in earlier if x.role == "clue" for c in x.constraints if _entities(c) == about
    ]
    if len(found) != 1:
        raise RuledOutError("it is not clear what is taken back")
    line, withdrawn = found[0]
    line.constraints = tuple(each for each in line.constraints if each is not withdrawn)
    if not line.constraints:
        line.set_aside("a later sentence takes it back")


def _entities(constraint: Constraint) -> set[str]:
    inner = [_entities(arg) for arg in constraint.args if isinstance(arg, Constraint)]
    return {arg for arg in constraint.args if isinstance(arg, str)}.union(*inner)
