"""Numbers that say how far apart two things are, as against those that name a value."""

from fractions import Fraction

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.mentions import Mentions
from vfr_fast.reading.grid.sketch import Amount, Sketch, Symbol
from vfr_fast.reading.grid.tokens import is_verbal

_LONGEST_UNIT = 5
_FRACTIONS = {"tenth": Fraction(1, 10), "hundredth": Fraction(1, 100), "quarter": Fraction(1, 4)}
_PERIODS = frozenset({"hour", "day", "week", "month", "year"})
_CLAUSE_BREAKS = frozenset("it;&oIu")
_SPANNING = ("B", "Z", "p")


def amount_at(sketch: Sketch, at: int, mentions: Mentions) -> Symbol | None:
    """An amount, or a bound such as "at least" that leads to one."""
    for length in (3, 2):
        bound = v.BOUNDS.get(sketch.words(at, at + length)) if sketch.word(at) in v.BOUNDING else ""
        found = _number_at(sketch, at + length) if bound else None
        if found and units_at(sketch, found[1], mentions) is not None:
            return Symbol("q", bound, at, at + length)
    found = _number_at(sketch, at)
    units = units_at(sketch, found[1], mentions) if found else None
    if found is None or units is None:
        return None
    (number, start), word = found, sketch.word(at)
    stop = start + len(units)
    if not _is_amount(sketch, at, stop, units):
        return None
    if units and units[0] in _FRACTIONS:
        number, start = number * _FRACTIONS[units[0]], start + 1
    sketch.passed += range(start, stop)
    if word in v.CURRENCIES:
        units.insert(0, word)
    if sketch.word(stop) in ("more", "fewer", "less"):
        units += [token.key for token in sketch.tokens[stop + 1 : stop + 2]]
    return Symbol("#", Amount(number, tuple(units)), at, stop)


def _number_at(sketch: Sketch, at: int) -> tuple[Fraction, int] | None:
    """A number, and where its words stop."""
    word, following = sketch.word(at), sketch.word(at + 1)
    if word == "half" and following in ("a", "an"):
        return Fraction(1, 2), at + 2
    if word == "no":
        return Fraction(0), at + 1 + (following == "one")
    if word in v.ARTICLES and following in _PERIODS:
        return Fraction(1), at + 1
    at += word in v.CURRENCIES
    for token in sketch.tokens[at : at + 1]:
        if token.number is not None and token.form in ("digits", "spelled"):
            return token.number, at + 1
    return None


def _is_amount(sketch: Sketch, at: int, stop: int, units: list[str]) -> bool:
    """In "the one next to Ann" and "the 5 is before Ann", the number is a subject."""
    word, before, marks = sketch.word(at), sketch.word(at - 1), sketch.marks.rstrip("q!")
    if word == "one" and before == "the":
        return False
    if v.SYMBOLS.get(sketch.phrase(stop)) in _SPANNING or _awaits_amount(sketch):
        return True
    if word == "no" or (word == "one" and not (units or is_verbal(before) or before == "exactly")):
        return False
    has_subject = bool(marks) and marks[-1] not in _CLAUSE_BREAKS
    return has_subject or not v.PLACES.isdisjoint(units[:1])


def _awaits_amount(sketch: Sketch) -> bool:
    """As after "separated by", "differ by" and an opening "between A and B"."""
    marks = sketch.marks
    is_open = "Z" in marks or "p" in (marks[:1], marks[-1:]) or marks.rstrip(",q") == "BM&M"
    return is_open and "#" not in marks


def units_at(sketch: Sketch, start: int, mentions: Mentions) -> list[str] | None:
    """The words from here to a relation, if they could be the unit of an amount."""
    units: list[str] = []
    for at in range(start, start + _LONGEST_UNIT + 1):
        word, phrase = sketch.word(at), sketch.phrase(at)
        if not word:
            return units if _awaits_amount(sketch) else None
        counts_places = bool(units) and any(
            units[0] in nouns for nouns in (v.PLACES, v.PEOPLE, sketch.holders)
        )
        if phrase in v.SENSES or v.SYMBOLS.get(phrase) in _SPANNING or word in ("left", "right"):
            return units
        if word == "from" and counts_places:
            return units
        is_verb = word in v.AUXILIARIES or (units and is_verbal(word) and word not in v.PLACES)
        if is_verb and not (counts_places and "between" in sketch.words(at + 1, at + 3)):
            return None
        is_number = sketch.tokens[at].number is not None and word not in _FRACTIONS
        if phrase or is_number or word in (",", "who", "that", "which"):
            return None
        if units and mentions.at(sketch.tokens, at):
            return None
        units.append(sketch.tokens[at].key)
    return None
