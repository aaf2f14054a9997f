"""Matches the words of a sentence to declared values."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.puzzle import Category, UnreadError, Value, cue_of
from vfr_fast.reading.grid.scales import calendar_index
from vfr_fast.reading.grid.tokens import Token, family_of, is_verbal

# How far a word may be from a value's own: the same but for a plural; a derived form or a part of
# the value; and such a form that is also one of the clues' stock words.
EXACT, DERIVED, STOCK = range(3)

_COMMON = v.PLAIN | v.KEYWORDS | v.GRAVE
_GENRE = frozenset({"puzzle", "riddle", "style", "logic"})
_CUE_REACH = 5


class Match(NamedTuple):
    """The tokens before `stop` name one of `values`."""

    stop: int
    values: list[Value]
    sure: bool = True


def _piece(token: Token) -> str:
    return token.key if token.number is None else f"<{token.key}>"


class Mentions:
    def __init__(
        self, categories: list[Category], sentences: list[list[Token]], cased: bool
    ) -> None:
        self._cased = cased
        self._forms: dict[str, list[Value]] = defaultdict(list)
        self._families: dict[str, list[Value]] = defaultdict(list)
        for category in categories:
            for value in category.values:
                for form in set(_forms(value)):
                    self._forms[form].append(value)
                for family in set(_families(value)):
                    self._families[family].append(value)
        self._starts = {form[:n] for form in self._forms for n in range(1, len(form) + 1)}
        self._sentences = sentences

    @cached_property
    def habits(self) -> dict[Category, set[tuple[int, str]]]:
        """The words that stand round each category's values in this text, and where."""
        habits: dict[Category, set[tuple[int, str]]] = defaultdict(set)
        for tokens in self._sentences:
            for start in range(len(tokens)):
                match = self.at(tokens, start)
                if match and len(match.values) == 1:
                    habits[match.values[0].category].update(_context(tokens, start, match.stop))
        return habits

    def at(self, tokens: list[Token], start: int, looseness: int = EXACT) -> Match | None:
        """The longest mention that begins at a token."""
        if tokens[start].word == "zebra" and any(
            t.key in _GENRE for t in tokens[start + 1 : start + 2]
        ):
            return None
        form, best = "", None
        for stop in range(start + 1, len(tokens) + 1):
            form += _piece(tokens[stop - 1])
            if form not in self._starts:
                break
            values = self._forms.get(form, [])
            if stop == start + 1:
                values = [value for value in values if self._may_name(tokens, start, value)]
            if values:
                best = Match(stop, values)
        return best or (self._loosely(tokens[start], start, looseness) if looseness else None)

    def is_label(self, tokens: list[Token], at: int) -> bool:
        """Whether a word is the name of the category whose value follows it."""
        match = self.at(tokens, at + 1) if at + 1 < len(tokens) else None
        return bool(match and any(x.category.label == (tokens[at].word,) for x in match.values))

    def count(self, tokens: list[Token], looseness: int = EXACT) -> int:
        """How many words begin a mention, numbers aside."""
        words = (at for at, token in enumerate(tokens) if token.number is None)
        return sum(bool(self.at(tokens, at, looseness)) for at in words)

    def choose(self, tokens: list[Token], start: int, match: Match) -> tuple[Value, bool]:
        """Tells twins apart, as a red house from a red car, and says whether that is sure."""
        values = match.values
        if len(values) == 1:
            return values[0], match.sure
        nearby = list(self._nearby(tokens, start, match.stop))
        distances = []
        for value in values:
            others = [other.category.cues for other in values if other is not value]
            cues = value.category.cues - frozenset.intersection(*others)
            # Whatever has a value is "named" by it.
            cues -= {cue_of("name")}
            distances.append(min((far for far, cue in nearby if cue in cues), default=99))
        ranked = sorted(distances)
        if ranked[0] < ranked[1]:
            return values[distances.index(ranked[0])], ranked[0] == 0 or ranked[1] == 99
        written = [token.text for token in tokens[start : match.stop]]
        alike = [value for value in values if [token.text for token in value.tokens] == written]
        if len(alike) == 1 and start:
            return alike[0], False
        # Otherwise it is the category whose other values are written about in the same way.
        context = list(_context(tokens, start, match.stop))
        scores = [
            sum(word in self.habits[value.category] for word in context)
            - len(value.category.topic) / 10
            for value in values
        ]
        if scores.count(max(scores)) > 1:
            # A language or a cuisine needs a word that says so, and a nationality does not.
            origins = [value for value in values if "nationality" in value.category.topic]
            if len(origins) == 1:
                return origins[0], False
            names = " or ".join(value.category.name for value in values)
            raise UnreadError(f'"{" ".join(written)}" could be of {names}')
        return values[scores.index(max(scores))], False

    def _nearby(self, tokens: list[Token], start: int, stop: int) -> Iterator[tuple[int, str]]:
        """The words round a mention up to the next, by distance. What follows it binds closest."""
        for step, first, handicap in ((1, stop, 0), (-1, start - 1, 1)):
            for far in range(_CUE_REACH):
                at = first + step * far
                if not 0 <= at < len(tokens):
                    break
                word = tokens[at].word
                if word in v.KEYWORDS or word in (",", "left", "right") or self.at(tokens, at):
                    break
                if step == 1 and (word in v.AUXILIARIES or (word in v.VERBS and word[-1] == "s")):
                    break
                if step == -1 and word in ("does", "did") and tokens[0].word in ("which", "what"):
                    break
                yield 2 * far + handicap, cue_of(word)
                if step == 1 and word in ("person", "man", "woman"):
                    break

    def _may_name(self, tokens: list[Token], at: int, value: Value) -> bool:
        """Tells Will from "will", and the number one from "the one who"."""
        token = tokens[at]
        following = tokens[at + 1].word if at + 1 < len(tokens) else ""
        if token.word == "one":
            return cue_of(following) in value.category.cues and following not in v.VERBS
        if token.word not in _COMMON:
            return True
        if token.word == "a" and (at == 0 or not self._cased):
            return not following or is_verbal(following) or following in (*v.KEYWORDS, ",", "'s")
        is_name = any(own.word == token.word and own.text[0].isupper() for own in value.tokens)
        if is_name and self._cased and token.text.islower():
            return token.word in v.AGENTS | v.PEOPLE
        # "drinks" is not the value "drink", though "paintings" may be "painting".
        return token.word not in v.VERBS or any(own.word == token.word for own in value.tokens)

    def _loosely(self, token: Token, start: int, looseness: int) -> Match | None:
        is_stock = token.word in _COMMON
        if token.word in v.FUNCTION_WORDS | v.KEYWORDS or (is_stock and looseness < STOCK):
            return None
        values = self._families.get(family_of(token.key), [])
        if len(values) != 1 or cue_of(token.word) in values[0].category.cues:
            return None
        value = values[0]
        if value.category.described or token.word in v.COUNTRY_OF:
            sure = value.category.described or len(value.tokens) == 1
        else:
            sure = len(value.tokens) == 1 and token.text.islower() and token.number is None
        return Match(start + 1, values, sure and not is_stock)


def _context(tokens: list[Token], start: int, stop: int) -> Iterator[tuple[int, str]]:
    for offset, at in ((-2, start - 2), (-1, start - 1), (1, stop)):
        if 0 <= at < len(tokens):
            yield offset, cue_of(tokens[at].word)


def _forms(value: Value) -> Iterator[str]:
    tokens, category = value.tokens, value.category
    if not tokens:
        return
    yield "".join(map(_piece, tokens))
    if len(tokens) > 1 and tokens[0].word in v.ARTICLES | v.TITLES:
        yield "".join(map(_piece, tokens[1:]))
    shared = set.intersection(*({t.key for t in other.tokens} for other in category.values))
    own = [token for token in tokens if token.key not in shared]
    if own and len(own) < len(tokens) and not (category.scale and category.scale.kind == "moment"):
        yield "".join(map(_piece, own))
    if category.scale and category.scale.kind == "moment":
        yield from _calendar_forms(tokens)


def _calendar_forms(tokens: list[Token]) -> Iterator[str]:
    days = [_piece(token) for token in tokens if token.number is not None]
    for names in (v.MONTHS, v.WEEKDAYS):
        for token in tokens:
            if (at := calendar_index(token.word, names)) is not None:
                if not days:
                    yield names[at]
                    continue
                for name in (names[at], names[at][:3], names[at][:4]):
                    yield from (name + days[0], days[0] + name, f"{days[0]}of{name}")


def _families(value: Value) -> Iterator[str]:
    """The looser keys of a value. One that fits two values names neither."""
    scale = value.category.scale
    for token in value.tokens:
        if token.form == "clock" and token.number is not None:
            yield f"@{(token.number + 720) % 1440}"
            if token.number % 60 == 0:
                yield str((token.number // 60 - 1) % 12 + 1)
        elif token.number is not None:
            if scale:
                yield token.key
        elif token.word not in v.FUNCTION_WORDS | v.KEYWORDS and len(token.word) > 2:
            yield family_of(token.key)
            if scale:
                yield token.word[:3]
