"""Notices a second person in a clue whose words are all plain, as in "Ann likes the baker"."""

from vfr_fast.reading.grid import vocabulary as v
from vfr_fast.reading.grid.puzzle import Value, cue_of
from vfr_fast.reading.grid.sketch import Sketch

_HOLDERS = frozenset({"owner", "resident", "occupant", "tenant", "inhabitant"})
_PERSONAL = frozenset(map(cue_of, ("name", "job", "nationality")))
_JOINING = frozenset({"belong", "belongs", "belonged", "go", "goes", "went"})


def second_party(sketch: Sketch) -> str:
    """A doubt, or ""."""
    for at in sketch.passed:
        word, following = sketch.word(at), sketch.word(at + 1)
        is_owned = sketch.word(at - 1) == "'s" and word in v.PEOPLE and word not in _HOLDERS
        if is_owned or word == "friends" or (word == "friend" and following == "of"):
            return f'"{word}" was taken for the same person'
        if word in v.VERBS and word not in v.PLACES and _has_person_as_object(sketch, at):
            return f'"{word}" was taken to mean "is"'
    return ""


def _has_person_as_object(sketch: Sketch, verb: int) -> bool:
    word, at = sketch.word(verb), verb + 1
    if sketch.word(at) in ("with", "for", "to", "from"):
        if word in _JOINING or sketch.words(at, at + 2) == ("to", "be"):
            return False
        at += 1
    elif word in v.STAYING:
        return False
    has_article = sketch.word(at) == "the"
    at += has_article
    for symbol in sketch.symbols:
        if symbol.start == at and isinstance(symbol.value, Value):
            is_origin = sketch.word(at - 1) == "from" and sketch.word(at) in v.COUNTRY_OF
            if symbol.value.category.cues & _PERSONAL and not is_origin:
                return sketch.word(symbol.stop) != "'s"
            at = symbol.stop
            break
    return has_article and (sketch.word(at) in v.AGENTS or sketch.word(at) in v.PEOPLE - {"one"})
