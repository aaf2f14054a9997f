"""Options, and how a question wants one of them to hold."""

from vfr_fast.reading.ordering.guessing.claims import guess_statement
from vfr_fast.reading.ordering.guessing.keywords import KEYWORDS, longest, without
from vfr_fast.reading.ordering.guessing.places import find_place
from vfr_fast.reading.ordering.guessing.wording import MARKS, ONE, Parse, Wording
from vfr_fast.reading.ordering.meanings import Meaning
from vfr_fast.reading.ordering.words.vocabulary import LEXICON, NEGATIONS

_TRUTHS = LEXICON.values("TRUTH")
_ANSWERS = frozenset({"yes", "no", "true", "false"})
_OPPOSITE = {"could": "cannot", "cannot": "could", "must": "false", "false": "must"}
_IF_FALSE = {"must": "cannot", "could": "false", "cannot": "must"}
_LINKS = frozenset({"then", ">", "→", "and", "followed", "by"})


def guess_option(wording: Wording, kind: str) -> Parse | None:
    """`kind` is that of the question."""
    written = wording.words
    while written and written[-1] in (",", "or", ";"):
        written = written[:-1]
    words, names = wording.blank(written)
    if not words:
        return None
    if kind == "holds" and words[0] in _ANSWERS and MARKS.issuperset(words[1:2]):
        return Parse([("truth", _TRUTHS[words[0]])], [])
    if not names:
        meaning = _nameless(wording, words, kind)
        return Parse([meaning], []) if meaning else None
    keys = wording.keys([word for word in words if word not in _LINKS])
    is_bare = all(key.kind == "word" and key.word not in NEGATIONS | {"or", "<"} for key in keys)
    if is_bare and len(set(names)) == len(names) == wording.size:
        return Parse([("list", *[("name", key, 1) for key in range(wording.size)])], names)
    if is_bare and len(names) == 1 and kind != "which":
        return Parse([ONE], names)
    return guess_statement(wording, written)


def _nameless(wording: Wording, words: list[str], kind: str) -> Meaning | None:
    if len(words) == 1 and words[0] in _TRUTHS:
        return ("truth", _TRUTHS[words[0]])
    if KEYWORDS.find("UNKNOWN", words):
        return ("truth", "unknown")
    if KEYWORDS.find("NONE", words):
        rest = set(without("NONE", words))
        return ("none",) if rest <= {"is", "are", "must", "be", "true", "correct"} else None
    truths = {_TRUTHS[word] for word in words if word in _TRUTHS}
    if truths and kind == "holds":
        if len(truths) > 1 or not {"could", "may", "might", "possibly"}.isdisjoint(words):
            return ("truth", "unknown")
        return ("truth", truths.pop()) if NEGATIONS.isdisjoint(words) else None
    place = find_place(wording.keys(words), wording.size) if kind == "where" else None
    return place and ("place", place)


def take_mode(words: list[str], of_claims: bool) -> tuple[str | None, list[str]]:
    """Whether an option "must", "could" or "cannot" hold or could be "false", and the other words.

    The mode is "" if the words say nothing of it, and None if they are not clear.
    """
    modes, rest, at = [], [], 0
    classes = ("MODE", "MODE_OF_CLAIM") if of_claims else ("MODE",)
    words = without("NO_MODE", words)
    while at < len(words):
        entry = longest(KEYWORDS, classes, words, at)
        is_polite = words[at] in ("can", "could") and words[at + 1 : at + 2] in (["you"], ["i"])
        if entry and (entry.rest or not is_polite):
            modes.append(entry.value)
            at += len(entry.rest)
        else:
            rest.append(words[at])
        at += 1
    marks = [w for w in rest if w in NEGATIONS or w in LEXICON.values("FALSE") or w == "except"]
    denials = sum(word in NEGATIONS for word in marks)
    rest = [word for word in rest if word not in marks]
    if not modes and not marks:
        return "", rest
    negations = denials + modes.count("cannot")
    if negations == 2 and modes[-1:] == ["cannot"] and len(marks) == denials:
        return "could", rest  # "Does not contradict", "cannot be ruled out"
    if "exception" in rest or negations > 1 or ({"must", "could"} <= set(modes) and marks):
        return None, rest
    mode = "cannot" if "cannot" in modes else "must" if "must" in modes or not modes else "could"
    if not LEXICON.words("FALSE").isdisjoint(marks):
        mode = _IF_FALSE[mode]
    if denials and "except" not in marks:
        is_weak = not {"necessarily", "have", "always", "certain", "guaranteed"}.isdisjoint(words)
        return ("cannot" if mode == "must" and not is_weak else _OPPOSITE[mode]), rest
    return (_OPPOSITE[mode] if "except" in marks and not denials else mode), rest
