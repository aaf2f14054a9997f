"""Adds up the evidence that each spotted phrase names an entity."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import TypeAlias

from vfr_fast.limits import in_time
from vfr_fast.reading.english.kinds import common, is_plural, singular
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.entities.declaring import RELATING
from vfr_fast.reading.ordering.finding.cues import likelihood
from vfr_fast.reading.ordering.finding.headcount import states_count
from vfr_fast.reading.ordering.finding.pieces import NUMBERS
from vfr_fast.reading.ordering.finding.spotting import Spot, Style
from vfr_fast.reading.ordering.words.genders import usual_pronoun
from vfr_fast.reading.ordering.words.vocabulary import ORDER_WORDS

Key: TypeAlias = tuple[str, ...]

_BY_ROLE = {
    "parsed": 3.0, "subject": 2.0, "compared": 2.0, "placed": 1.7, "other": 1.0, "setting": 0.25,
}  # fmt: skip
# From the most telling to the least.
_BY_STYLE = {"proper": 1.2, "definite": 1.0, "bare": 0.7, "indefinite": 0.4, "opening": 1.0}
_WHOLE_OPTION, _BY_CUES, _GIVEN_NAME = 2.5, 1.5, 1.2
_UNLIKELY = 0.35
# The weights of sentences that are not clues.
_OPTION, _SMALL_TALK, _ASIDE, _HEADING = 0.8, 0.4, 0.3, 0.15

_RELATING = RELATING - {"back"} | {"above", "below", "follows", "next", "once", "till", "til", "b4"}
_TRAVELLING = frozenset(
    {"is", "in", "got", "get", "went", "came", "flew", "drove", "moved", "arrived", "hails", "trip"}
)
_GREETINGS = frozenset({"hi", "hello", "hey", "dear", "morning", "afternoon", "hiya", "thanks"})
_FAREWELLS = frozenset({"regards", "cheers", "sincerely", "love", "best", "yours"})
_ASKING = frozenset(
    {"who", "whos", "which", "what", "whats", "where", "how", "list", "rank", "name", "give"}
    | {"sort", "order", "please", "write", "arrange", "tell"}
)


@dataclass(slots=True)
class Candidate:
    """`is_compared` if it is the subject or the object of something like a clue, and `is_paired`
    if that clue has another candidate too. `is_option` if some option is just this name.
    `times_as_place` counts the mentions in which somebody is in it, or goes there."""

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
    is_quoted: bool = False
    is_option: bool = False
    in_options: bool = False
    in_clues: bool = False
    times_as_place: int = 0

    def is_proper(self) -> bool:
        return self.style in ("proper", "opening") and not self.name.split()[-1].islower()


def tally(passages: Sequence[Passage], spots: list[list[Spot]]) -> dict[Key, Candidate]:
    found: dict[Key, Candidate] = {}
    styles = [*_BY_STYLE]
    for index, of_sentence in enumerate(in_time(_sentence_weights(passages, spots))):
        passage, roles = passages[index], [spot.role for spot in spots[index]]
        words, is_asked = passage.tokens.words, "?" in passage.closing
        is_relation = "compared" in roles and len(roles) - roles.count("setting") > 1
        people = sum(spot.style in ("proper", "opening") for spot in spots[index])
        for spot in spots[index]:
            first, stop, style, role = spot
            key, name = tuple(words[first:stop]), passage.tokens.quote(first, stop)
            each = found.setdefault(key, Candidate(key, name, style, (index, first)))
            if styles.index(style) < styles.index(each.style):
                each.name, each.style = name if each.style == "opening" else each.name, style
            is_parsed = role == "parsed" and not is_asked
            is_option = bool(passage.label) and stop - first + 1 >= len(words)
            if is_parsed or is_option:
                weight = _BY_ROLE[role] if is_parsed else _WHOLE_OPTION
            else:
                weight = _weight(spot, spots[index], words, of_sentence)
                weight *= _prominence(spot, spots[index], passage, index == 0)
            each.weight += weight
            each.times += 1
            each.sentences.add(index)
            each.is_parsed |= is_parsed
            each.is_quoted |= style == "proper" and passage.tokens.gap(first).endswith('"')
            each.is_compared |= role not in ("other", "setting")
            each.is_paired |= is_relation and role in ("subject", "compared") and weight > 0.6
            each.times_as_place += (
                _is_place(words, first, stop) and role != "parsed" and people != 2
            )
            each.in_options |= bool(passage.label)
            each.in_clues |= not is_option and not is_asked
    return found


def _weight(spot: Spot, others: list[Spot], words: list[str], of_sentence: float) -> float:
    if spot.first and words[spot.first - 1] in _GREETINGS:
        return 0
    weight = _with_cues(spot, likelihood(spot, others, words)) * of_sentence
    if spot.style == "bare" and spot.stop == spot.first + 1 and usual_pronoun(words[spot.first]):
        weight = max(weight, _GIVEN_NAME * of_sentence)
    # A proper name is seldom there for nothing, wherever it stands.
    if spot.style == "proper" and spot.role != "setting" and len(words[spot.first]) > 1:
        weight *= (1.4 if spot.role == "other" else 1) * (2 if of_sentence == _ASIDE else 1)
    if words[spot.stop : spot.stop + 1] == ["'s"] and spot.role == "setting":
        return weight / 2  # "The vet's note says ...".
    owned = _owned(spot, others, words)
    return weight * (0.7 if owned and singular(owned) not in common("stock_nouns") else 1)


def _with_cues(spot: Spot, likely: float) -> float:
    """The cues may lift any phrase, but lower only one without a capital."""
    by_role = _BY_ROLE[spot.role] * _BY_STYLE[spot.style]
    if likely < _UNLIKELY and spot.style not in ("proper", "opening") and spot.role != "placed":
        return by_role * sqrt(likely / _UNLIKELY)
    return max(by_role, _BY_CUES * likely**2 * (0.75 if spot.role == "setting" else 1))


def _prominence(spot: Spot, others: list[Spot], passage: Passage, is_first: bool) -> float:
    """What heads a bullet point is likely an entity, and what heads the text is not."""
    words = passage.tokens.words
    if passage.bullet:
        return 1.3 if spot.first == 0 else 1
    if _is_agent(spot, others, words):
        return _ASIDE
    if is_first and _is_scenery(spot, others, words):
        return _HEADING
    if words[0] in ("about", "re", "regarding", "for") and _is_heading(words, spot.stop):
        return _HEADING
    return _SMALL_TALK if is_first and spot == others[0] and _is_doer(others, words) else 1


def _owned(spot: Spot, others: list[Spot], words: list[str]) -> str:
    """The last word of "car" in "Kim's car", if there is such a noun."""
    is_owner = words[spot.stop : spot.stop + 1] == ["'s"]
    return next((words[o.stop - 1] for o in others if is_owner and o.first == spot.stop + 1), "")


def _is_place(words: list[str], first: int, stop: int) -> bool:
    if words[stop : stop + 1] == ["'s"]:
        return False
    earlier, before = ["", "", *words[:first]][-2:]
    return before in ("in", "at") or (before in ("to", "from") and earlier in _TRAVELLING)


def _is_doer(spots: list[Spot], words: list[str]) -> bool:
    """Whether the first is like the tuner in "The tuner visits the chapel after the school"."""
    if len(spots) < 3 or any(spot.style != "definite" for spot in spots[:3]):
        return False
    doer, done, _ = spots[:3]
    verb = words[doer.stop]
    is_habit = done.first == doer.stop + 2 and is_plural(verb) and verb not in RELATING
    is_thing = singular(words[done.stop - 1]) not in common("stock_nouns")
    return is_habit and is_thing and (doer.role, done.role) == ("subject", "placed")


def _is_agent(spot: Spot, others: list[Spot], words: list[str]) -> bool:
    """As in "The postman reaches the mill after the inn", where he is not put in order."""
    if spot.role != "subject" or singular(words[spot.stop - 1]) not in common("agents"):
        return False
    done = next((other for other in others if other.first > spot.stop), None)
    if done is None or done.role in ("compared", "subject") or done.first > spot.stop + 2:
        return False
    return words[spot.stop] != "'s" and any(o.first > done.first for o in others)


def _is_scenery(spot: Spot, others: list[Spot], words: list[str]) -> bool:
    """A heading, or the one person in "Mrs Li's class lined up"."""
    verb, amount = [*words[spot.stop : spot.stop + 2], "", ""][:2]
    if spot == others[0] and verb == "has" and (amount in NUMBERS or amount.isdecimal()):
        return len(others) < 3 and "than" not in words and "ahead" not in words
    people = [other for other in others if other.style in ("proper", "opening")]
    owns = bool(_owned(spot, others, words))
    is_ranked = not ORDER_WORDS.isdisjoint(words) and len(others) == 2
    return (owns and people == [spot] and not is_ranked) or (
        len(people) < 2 and _is_heading(words, spot.stop)
    )


def _is_heading(words: list[str], stop: int) -> bool:
    """As "Bins" is in "Bins: glass goes before paper", but not in "Bins: before the mowing"."""
    for at in range(stop, min(stop + 4, len(words) - 3)):
        if words[at] in (":", "-", "—"):
            is_placed = words[at + 1] in ("right", "just") or words[at + 1].isdecimal()
            return ORDER_WORDS.isdisjoint(words[: at + 2]) and not is_placed
    return False


def _sentence_weights(passages: Sequence[Passage], spots: list[list[Spot]]) -> Iterator[float]:
    """How far each sentence looks like a clue, and not a greeting, a title or the question."""
    body = int(passages[0].closing[:1] == ",")
    early = passages[: min(4, len(passages) // 2 + 1)]
    counted_at = next((at for at, p in enumerate(early) if states_count(p.tokens.words)), -1)
    asked_at = max((at for at, p in enumerate(passages) if "?" in p.closing), default=-1)
    for index, passage in enumerate(passages):
        words, closing = passage.tokens.words or [""], passage.closing[:1]
        relates = not _RELATING.isdisjoint(words)
        is_short = len(words) <= 4 and not relates and not passage.bullet
        is_signed = index > 1 and passages[index - 1].closing[:1] == ","
        is_signed |= "," in words and not _FAREWELLS.isdisjoint(words[: words.index(",")])
        sets_scene = index == counted_at == 0 or (index < counted_at and len(spots[index]) <= 2)
        roles = {spot.role for spot in spots[index]}
        is_verbless = roles == {"other"} and len(words) < 7
        is_title = index == 0 and (not closing or is_verbless) and len(passages) > 2
        is_postscript = index > asked_at > len(passages) / 2 - 1
        is_question = "?" in passage.closing or (words[0] in _ASKING and index > 0)
        if passage.label:
            yield _OPTION
        elif is_short and (words[0] in _GREETINGS or closing == "," or is_signed):
            yield 0
        elif is_question:
            has_clues = words[0] not in _ASKING and (index == 0 or words.count("than") > 1)
            yield 1 if has_clues and relates else _ASIDE
        elif closing == ":" or ((is_title or is_postscript) and not relates):
            yield _HEADING
        elif (sets_scene and not relates) or ("thanks" in words and len(spots[index]) == 1):
            yield _ASIDE
        elif index <= body and index + 2 < len(passages):
            is_alone = sum(spot.role != "setting" for spot in spots[index]) == 1
            is_chat = is_alone and (not relates or words[0] == "hope")
            yield _SMALL_TALK if is_chat or "at a time" in " ".join(words) else 1
        else:
            yield 1
