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

_LONGEST = 60
# These alone take nothing back.
_WEAK = frozenset({"oh", "no", "edit", "update", ",", "-", ":"})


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
        if found := self._hearsay(words) or self._retraction(words) or self._slip(words):
            return found
        if len(passages) > 1 and not passages[1].label:
            words = [*words, ";", *passages[1].tokens.words[: 2 * _LONGEST]]
            if found := self._hearsay(words) or self._retraction(words):
                return found._replace(runs_on=True)
        is_reversal = _after_retraction(passages[0].tokens.words) == [] and "way" in words[:8]
        return Correction([], True) if is_reversal else None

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
