"""Tells a stated number of entities from times, prices and labels, and holds the cast to it."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from vfr_fast.reading.english.lexicon import DIGITS, shape_of
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.interpreting import miscount
from vfr_fast.reading.ordering.meanings import RuledOutError
from vfr_fast.reading.ordering.words.patterns import word_set
from vfr_fast.reading.ordering.words.vocabulary import FUNCTION_WORDS, LEXICON

_NUMBERS = LEXICON.values("NUMBER")
_TEXT = LEXICON.words("TEXT", "CLAIM")
_UNITS, _PERIODS, _LABELS = word_set("unit"), word_set("period"), word_set("label")
_PLACES, _BEFORE_A_TIME = word_set("place"), word_set("before_a_time")
_ANYONE, _PLURALS, _SIZED_BY = word_set("anyone"), word_set("plural"), word_set("sized_by")
_COLLECTIVES = {"trio": 3, "threesome": 3, "quartet": 4, "foursome": 4, "quintet": 5, "sextet": 6}
_BEFORE_A_COUNT = FUNCTION_WORDS | LEXICON.words("VERB", "ROUGHLY") | {"total", "just", "only"}
_SINGULAR = frozenset({"a", "an", "this", "my", "our", "'s"})
_DEFINITE = frozenset({"the", "these", "those", "all"})
_ROUGHLY = frozenset({"over", "under", "about", "around", "roughly", "nearly", "least", "than"})
_BEFORE_AN_ESTIMATE = FUNCTION_WORDS | LEXICON.words("VERB") | {"", ",", "just", "only"}
_RANGES = frozenset({"to", "through", "thru", "-", "—"})
_NOT_ENTITIES = frozenset({"ends", "sides", "halves", "others", "groups", "kinds", "types"})

# A larger number is a year or the like, unless a plural follows it.
_LARGEST_COUNT = 999


class Count(NamedTuple):
    """`noun` is what is counted, if that is said. A `whole` count is marked as being of them all,
    a `loose` one may well be of something else, and a `rough` one is a bound or a part."""

    value: int
    noun: str
    whole: bool = False
    loose: bool = False
    rough: bool = False


def number_of(word: str) -> int | None:
    if word in _NUMBERS:
        return int(_NUMBERS[word])
    shape, value = shape_of(word) if word[:1].isdecimal() else ("", 0)
    return int(value) if shape == DIGITS else None


def counts_in(words: list[str]) -> Iterator[Count]:
    """Not "one at a time", "no two", "four clues", "at 9", "5 km" or "Year 4"."""
    for at, word in enumerate(words):
        if word in _NUMBERS or word[0].isdecimal():
            value = number_of(word)
            if value and value > 1 and (count := _count_at(value, words, at)):
                yield count
        elif word in _COLLECTIVES:
            yield Count(_COLLECTIVES[word], "", loose=True)


def _count_at(value: int, words: list[str], at: int) -> Count | None:
    earlier, previous = ["", "", *words[max(at - 2, 0) : at]][-2:]
    following, later = [*words[at + 1 : at + 3], "", ""][:2]
    if previous in _RANGES and number_of(earlier) is not None:
        is_amount = following in _UNITS - {"a"} or following == ":" and later.isdecimal()
        return Count(value, "", True) if number_of(earlier) == 1 and not is_amount else None
    if following in _RANGES and number_of(later) is not None:
        return None
    noun = _plural_among(words[at + 1 : at + 5])
    if following == ")" and previous in ("(", ";", ",", ":") and later not in ("", ":"):
        return None  # It numbers a clue.
    if following == "'s" or (earlier, previous) == ("no", "."):
        return None
    if previous in ("no", "never") or following in _TEXT or noun in _TEXT or noun in _NOT_ENTITIES:
        return None
    if (following in _UNITS and (len(following) > 1 or words[at].isdecimal())) or (
        following in (":", ".", "/", ",", *_RANGES) and later.isdecimal()
    ):
        return None
    if value > _LARGEST_COUNT and not noun:
        return None
    if not noun and previous in ("between", "and", ",") and _is_in_series(words, at):
        return None
    if previous in (":", ".", "/", ","):
        if earlier.isdecimal() and words[at].isdecimal():
            return None
    elif previous in _LABELS or previous in _TEXT or previous in _PLACES:
        if following != noun or not previous.isalpha() or previous in ("year", "grade", "class"):
            return None
    elif not noun and previous in _BEFORE_A_TIME:
        return None
    is_named = previous.isalpha() and previous not in _BEFORE_A_COUNT and previous[-1] != "s"
    if is_named and following in ("", ":", "-") and words[at].isdecimal():
        return None
    if following in _SIZED_BY and following != noun and previous in (*_SINGULAR, "the"):
        return Count(value, following, whole=True)
    is_topic = previous == "about" and earlier not in _BEFORE_AN_ESTIMATE
    is_topic = is_topic or (previous == "over" and noun in _PERIODS)
    is_part = following == "of" and later == "the"
    return Count(
        value,
        noun,
        whole=previous in _DEFINITE or earlier == "there" or previous == "theres",
        loose=noun in _PERIODS or (previous in _SINGULAR and not noun),
        rough=(previous in _ROUGHLY and not is_topic) or following == "or" or is_part,
    )


def _is_in_series(words: list[str], at: int) -> bool:
    """As in "at 9, 10 and 11"."""
    return any(word.isdecimal() for word in (*words[max(at - 2, 0) : at], *words[at + 1 : at + 3]))


def _plural_among(words: list[str]) -> str:
    if words[:1] == ["of"] and words[1:2] in (["us"], ["them"]):
        return words[1]
    for word in words:
        if word in FUNCTION_WORDS or not word.isalpha():
            break
        if word in _PLURALS or (word[-1] == "s" and word[-2:] not in ("ss", "us")):
            return word
    return ""


class Census:
    """Each check raises RuledOutError for a count of the entities that is not `size`."""

    def __init__(self, size: int, passages: Sequence[Passage], nouns: Set[str]) -> None:
        self._size, self._passages, self._nouns = size, passages, nouns
        self.is_counted = False

    @cached_property
    def agreeing(self) -> set[str]:
        """The nouns of the counts, anywhere in the text, that agree with the cast."""
        counts = (count for each in self._passages for count in counts_in(each.tokens.words))
        return {c.noun for c in counts if c.value == self._size and not (c.rough or c.loose)}

    def has_count(self, words: list[str]) -> bool:
        return any(counts_in(words))

    def check_framing(self, counts: Sequence[Count], is_listed: bool) -> str:
        """Returns a doubt, or "". `is_listed` if the counts follow a list of every entity."""
        doubt = ""
        values = [count.value for count in counts if not count.loose]
        in_groups = sum(values) in (self._size, 2 * self._size) and max(values) <= self._size
        for count in counts:
            if count.rough and count.value >= self._size - 1:
                raise RuledOutError("the number of entities may not be exact")
            if count.value == self._size:
                self.is_counted |= not count.loose
            elif count.loose or in_groups or self._is_of_something_else(count, is_listed):
                doubt = f"{count.value} was taken not to be the number of entities"
            else:
                raise RuledOutError(miscount(count.value, self._size))
        return doubt

    def check_unread(self, words: list[str], is_list: bool = False) -> None:
        """In a clue, a smaller number may be of some entities, and any number of other things."""
        for count in counts_in(words):
            if count.value == self._size or count.loose or self._is_of_something_else(count, False):
                continue
            is_of_entities = count.noun and (count.noun in _ANYONE or count.noun in self._nouns)
            opens = number_of(words[0]) == count.value
            too_many = count.value > self._size and (
                count.whole or is_of_entities or opens or is_list
            )
            if too_many or (count.whole and count.value > 2 and _is_of_all(words, count.value)):
                raise RuledOutError(miscount(count.value, self._size))

    def _is_of_something_else(self, count: Count, is_listed: bool) -> bool:
        """As the ovens are in "five cakes and two ovens"."""
        if not count.noun or count.noun in _ANYONE or count.noun in self.agreeing:
            return False
        if count.noun[:-1] in _PLACES:
            return False
        return bool(self.agreeing) or (is_listed and count.value < self._size)


def _is_of_all(words: list[str], value: int) -> bool:
    """So in "of the four" and "there are four", but not in "all three lost to Kim"."""
    for at, word in enumerate(words):
        if at > 1 and number_of(word) == value:
            if words[at - 2] == "there":
                return "between" not in words and LEXICON.words("RELATION").isdisjoint(words)
            return words[at - 2] in ("of", "among") and words[at - 1] != "all"
    return False
