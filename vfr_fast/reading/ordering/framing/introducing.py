"""Whether the words round a list of entities call it incomplete, or say that it is in order."""

from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.framing.numbering import is_about_numbers, take_direction
from vfr_fast.reading.ordering.meanings import RuledOutError
from vfr_fast.reading.ordering.words.vocabulary import LEXICON

_ORDER = LEXICON.words("ORDER", "OUTCOME")
_NUMBERS = LEXICON.values("NUMBER")
_INDEFINITE = frozenset({"a", "an", "some", "no", "unknown", "random", "any", "particular"})
_UNORDERED = _INDEFINITE | {"out", "jumbled", "scrambled", "shuffled", "mixed"}


def check_list(passage: Passage, before: list[str], after: list[str]) -> str:
    """Returns a doubt, or "". Raises RuledOutError unless the list only says who they are."""
    words = [*before, ",", *after]
    if ".." in passage.closing or "…" in words or _calls_it_part(after):
        raise RuledOutError("the list may be incomplete")
    if is_about_numbers(words) or not (take_direction(words)[0] or _calls_it_order(before, after)):
        return ""
    if not _sets_a_task(words):
        raise RuledOutError("the list may itself be in order")
    return "the list was not taken to be in order"


def _calls_it_part(after: list[str]) -> bool:
    """As in "... were among the runners" and "... are three of them"."""
    return "among" in after[:3] or (after[2:3] == ["of"] and after[1] in _NUMBERS)


def _sets_a_task(words: list[str]) -> bool:
    """The direction in "five jars stand left to right: ..." is that of the shelf, not the list."""
    if "order" in words and words[words.index("order") - 1] in ("in", "that", "this"):
        return words[0] in ("put", "list", "arrange", "sort", "rank")
    return not _NUMBERS.keys().isdisjoint(words[:3]) or words[0] in LEXICON.words("REQUEST") - {
        "in"
    }


def _calls_it_order(before: list[str], after: list[str]) -> bool:
    """As in "Results: ..." and "... finished in order", but not "in a fixed order: ..."."""
    if _ORDER.isdisjoint(before) and _ORDER.isdisjoint(after):
        return False
    heading = [word for word in before if word.isalnum() and word not in LEXICON.values("BE")]
    asks = heading and heading[0] in LEXICON.values("REQUEST") and heading[0] != "in"
    if heading and heading[-1] in _ORDER and (len(heading) == 1 or not asks):
        return _UNORDERED.isdisjoint(heading[-4:-1])
    return any(
        word in _ORDER and words[at - 1] == "in"
        for words in ([] if asks else before, after)
        for at, word in enumerate(words)
    )
