"""How many entities a text seems to say there are. It only guides the search for them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from vfr_fast.reading.english.kinds import is_plural, singular
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.words.vocabulary import FUNCTION_WORDS, LEXICON

_NUMBERS = {
    **{word: n for word, n in LEXICON.values("NUMBER").items() if n > 1},
    **{str(n): n for n in range(2, 21)},
}
_AMOUNTS = frozenset(
    {"second", "minute", "hour", "day", "week", "month", "year", "decade", "time", "inch", "point"}
    | {"pound", "dollar", "euro", "kilo", "metre", "meter", "mile", "foot", "length", "end", "lap"}
)
_RELATIVE = frozenset(
    {"between", "ahead", "behind", "before", "after", "above", "below", "apart", "away", "than"}
    | {"front", "separate", "beat"}
)
_PLACES = LEXICON.words("SLOT", "FLOOR") | {"lane", "room", "platform", "day"}
_CLOCK = re.compile(r"\d : \d\d")
_VERBS = frozenset({"had", "have", "were", "are"})
_SMALL = FUNCTION_WORDS | {"only", "just"}
_OF_ALL = frozenset({"the", "these", "those", "all", "us", "your", "our", "my", "his", "her"})


def stated_count(passages: Sequence[Passage]) -> int:
    """0 if it says nothing of the kind."""
    votes: dict[int, float] = defaultdict(float)
    for index, passage in enumerate(passages):
        words, written = passage.tokens.words, passage.tokens.written
        if index < 2 and (total := _total(words)):
            votes[total] += 2.5
            continue
        for at, word in enumerate(() if passage.label else words):
            follows_name = at and written[at - 1].istitle() and words[at - 1] not in _SMALL
            if word in _NUMBERS and not (word.isdecimal() and follows_name):
                share = 0.3 if word == "two" else 1  # Two of them are often spoken of.
                if index and "?" not in passage.closing and _is_all_others(words, at):
                    share /= 4
                votes[_NUMBERS[word]] += _weight(words, at) * share * (1.5 if index == 0 else 1)
    count, weight = max(votes.items(), key=lambda vote: vote[::-1], default=(0, 0))
    return count if weight >= 0.9 else 0


def _is_all_others(words: list[str], at: int) -> bool:
    """As in "Kim kept all three waiting", which leaves Kim out."""
    is_object = at > 2 and words[at - 1] == "all"
    is_object = is_object and (words[at - 2] == "to" or words[at - 2] not in FUNCTION_WORDS)
    return is_object and words[at - 2].isalpha() and words[0] not in _SMALL | {"list", "put"}


def _total(words: list[str]) -> int:
    """The five of "three boys and two girls"; 0 if the sentence is not of that kind."""
    places = [at for at, word in enumerate(words) if word in _NUMBERS and _weight(words, at) > 1]
    if len(places) < 2 or words[places[-1] - 1] != "and":
        return 0
    first, *others = [_NUMBERS[words[at]] for at in places]
    return 0 if len(others) > 1 and first >= sum(others) else first + sum(others)


def states_count(words: list[str]) -> bool:
    return any(
        _NUMBERS.get(word, 0) > 2 and _weight(words, at) >= 0.9 for at, word in enumerate(words)
    )


def _weight(words: list[str], at: int) -> float:
    before, after = words[at - 1] if at else "", words[at + 1 : at + 4]
    following = after[0] if after else ""
    if words[at].isdecimal() and following.isalpha() and before == "the":
        return 2 if is_plural(following) or following in FUNCTION_WORDS else 0  # "The 2-man tent".
    if _CLOCK.search(" ".join(words[max(at - 2, 0) : at + 3])):
        return 0  # A time of day.
    if before in ("to", "-", "through") and words[at - 2 : at - 1] in (["1"], ["one"]):
        return 1
    if singular(following) in _AMOUNTS or before in ("other", "first", "last", "top", "remaining"):
        return 0
    if before == "all" and words[at - 2 : at - 1] in ([word] for word in _RELATIVE | {"and", "of"}):
        return 0.5  # Perhaps all but the one that they are compared with.
    if before in _OF_ALL:
        return 2
    if (before in _PLACES and not is_plural(before)) or not _RELATIVE.isdisjoint(after):
        return 0
    if before in (
        "exactly",
        "least",
        "most",
        "than",
        "by",
        "or",
        ".",
        "#",
        "before",
        "after",
        "at",
    ):
        return 0.3
    if (
        words[at].isdecimal()
        and (following in FUNCTION_WORDS - {"of", "in"})
        and before not in _SMALL
    ):
        return 0  # A label, as in "gate 4 has".
    is_beside = after[1:] in (["to", "the"], ["left", "of"], ["right", "of"])
    if (
        is_beside or (after[:2] == ["of", "the"] and before != "are") or following in _VERBS
    ):  # "Three had already gone".
        return 0.3
    if any(map(is_plural, after)) or following in ("of", "ppl") or before in ("a", "of", "this"):
        return 1.5
    return 0.9 if words[at].isalpha() or before in ("only", "just", "got", "and") else 0
