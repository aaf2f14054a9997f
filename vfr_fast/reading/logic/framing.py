"""Separates talk about the problem ("Is it true that", "Facts:") from what the problem says."""

import re
from collections.abc import Set
from itertools import pairwise
from typing import Literal, NamedTuple

from vfr_fast.program.question import Truth, World
from vfr_fast.reading.logic.forms import looks_plural, singulars
from vfr_fast.reading.logic.grammar import parses
from vfr_fast.reading.logic.syntax import Tree, Words
from vfr_fast.reading.logic.words import listed

_LONGEST_FRAME = 40
_LONGEST_TITLE = 7
_MARKS = frozenset(",:/()—-#[]?.!")
_ENDS_OF_LEAD = frozenset(
    {"that", "whether", ":", ",", "-", "—", "statement", "claim", "therefore", "thus", "hence",
     "so", "then", "prove", "conclude", "false", "unknown", "suppose", "assume", "?",
     "true", "say", "mean", "of", "know", "infer", "deduce", "imply", "sentence", "conclusion",
     "assertion", "proposition", "hypothesis"}
)  # fmt: skip
_BEFORE_IF = frozenset(
    {"determine", "decide", "me", "say", "check", "know", "tell", "out", "wonder"}
)
_BEFORE_LIST = _ENDS_OF_LEAD | {"if", "and", "the"}
_STARTS_OF_TAIL = frozenset(
    {",", ":", "-", "—", "(", "?", "true", "or", "based", "according", "given", "is", "follow",
     "follows", "hold", "correct", "valid", "yes", "false"}
)  # fmt: skip
_OPENERS = frozenset(
    {"is", "are", "was", "were", "does", "do", "did", "can", "must", "will", "would", "who", "whom",
     "what", "which", "may", "might", "could", "should", "shall"}
)  # fmt: skip
# Negations and contrasts that leave a request as it is.
_HARMLESS = re.compile(
    r"\b(?:or not|(?:or )?(?:(?:it )?can not be (?:determined|known|decided|proved)|neither"
    r"|(?:is there )?not enough information|impossible to (?:tell|say)|can (?:we|you) not tell)"
    r"|or disprove|or neither|let's|what's|i'd)(?= |$)"
)
_UNSTATED = re.compile(
    r"\b(?:not|unless|nothing|unstated)\b.*\b(false|unknown|uncertain)$"
    r"|\b(false|unknown) (?:unless|if .*not)\b|\b(closed|open)[ -]world\b"
)
_IN_A_WORLD = re.compile(
    r"(?:[,(] )?(?:(?:under|using|with|in|assuming|assume|if) )?(?:(?:the|an?) )?"
    r"\b(closed|open)[ -]world(?: assumption)?(?: [,):])?"
)
_INTRODUCTION = re.compile(
    r"(?:here|below|these|the following|consider|read|you are given)(?: is| are)?"
    r"(?: what we know| (?:the |some |a few |a set of |a |an )?(?:following |short |small |logic )*"
    r"(?:facts?|rules|statements|information|puzzle|story|description)(?: and rules)?)"
    r" (?:about|on|of|concerning) (?:(?:a|an|the|some|several|a few|a group of) )?"
    r"[\w'-]+(?: [\w'-]+)?"
)
_VERDICTS: dict[Truth, re.Pattern[str]] = {
    "yes": re.compile(r"(?:it is |the statement is )?(?:yes|true|correct|valid|entailed|proved)"),
    "no": re.compile(r"(?:it is |the statement is )?(?:no|false|incorrect|disproved)"),
    "unknown": re.compile(
        r"(?:it is |it |this |the statement is )?(?:unknown|uncertain|undetermined|indeterminate"
        r"|unclear|neither|maybe|(?:can not|impossible to) (?:be )?(?:determined?|known?|tell|say)"
        r"|(?:there is )?(?:not enough|insufficient) (?:information|info|data)(?: to \w+)?)"
    ),
}


class Framed(NamedTuple):
    """A `request` asks for a verdict on another sentence; a `marked` statement may be that one."""

    role: Literal["statement", "marked", "question", "request", "framing", "unread"]
    trees: list[Tree]
    denies: bool = False


def verdict_of(words: Words) -> Truth | None:
    line = " ".join(words).lower()
    return next((truth for truth, said in _VERDICTS.items() if said.fullmatch(line)), None)


def world_of(words: Words) -> World | None:
    """The world that a sentence such as "Anything not stated is false" sets."""
    known = listed("meta", "world")
    lowered = " ".join(words).lower().replace("-world", " world")
    if not all(word in known or word in _MARKS for word in lowered.split()):
        return None
    found = _UNSTATED.search(lowered.strip(" )"))
    if found is None or (found[3] and re.search(r"\bnot\b", lowered[: found.start()])):
        return None
    if found[1] and "true" in lowered and "or" in words:
        return None
    return "closed" if found[found.lastindex or 0] in ("false", "closed") else "open"


def without_world(words: Words) -> tuple[Words, World | None]:
    """Takes "under the closed-world assumption" out of a sentence."""
    line = " ".join(words)
    if found := _IN_A_WORLD.search(line) if "world" in line else None:
        return tuple(_IN_A_WORLD.sub(" ", line).split()), "closed" if found[
            1
        ] == "closed" else "open"
    return words, None


def is_title(words: Words) -> bool:
    """For a first line with no full stop."""
    lowered = [word.lower() for word in words]
    grammatical = listed("closed") - {"the", "a", "an", "and", "some", "one", "two", "three"}
    return len(words) <= _LONGEST_TITLE and grammatical.isdisjoint(lowered)


def frame(words: Words, asks: bool, quotes: bool) -> Framed:
    """`asks` if the sentence ends with a question mark, and `quotes` if it has quotation marks."""
    if not asks and _is_instruction(words):
        return Framed("request", [])
    words = tuple(_HARMLESS.sub("", " ".join(words)).split()) if _may_ask(words, asks) else words
    lowered = [word.lower() for word in words]
    if not asks and _INTRODUCTION.fullmatch(" ".join(lowered)):
        return Framed("framing", [])
    lead = _talk(lowered)
    if lead == len(words) and (whole := _all_talk(lowered, asks)):
        return whole
    tail = len(words) - _talk(lowered[::-1])
    starts = [at for at in range(min(lead, len(words) - 1), 0, -1) if _ends_lead(lowered, at)]
    stops = [at for at in range(max(tail, 1), len(words)) if _starts_tail(lowered, at)]
    # The statement of 'Is "Bob is red" true?' starts at the second word.
    second = [1] * (lowered[0] in ("is", "does") and bool(stops))
    if quotes and stops:
        second += (at + 1 for at in range(1, lead) if lowered[at - 1 : at + 1] == [",", "is"])
    order = (*starts, *second, 0) if quotes else (*starts, 0, *second)
    for start in sorted(order, key=lambda at: _parts_adjectives(lowered, at)):
        # In "The bald eagle is correct", the last words belong to the statement.
        for stop in sorted((*stops, len(words)), key=lambda at: lowered[at : at + 1] == ["is"]):
            before, after = lowered[:start], lowered[stop:]
            if start < stop and (found := _inside(words[start:stop], before, after, asks)):
                return found
    return Framed("unread", [])


def as_said_of(words: Words, asks: bool, used: Set[str]) -> Framed | None:
    """Rereads talk, such as "Every puzzle is simple", whose subject other sentences have `used`."""
    lowered = [word.lower() for word in words]
    for start in (*(at for at in range(len(words) - 1, 0, -1) if _ends_lead(lowered, at)), 0):
        subject = next((word for word in lowered[start:] if word not in listed("closed")), "")
        is_used = not used.isdisjoint((subject, *singulars(subject)))
        if is_used and (found := _inside(words[start:], lowered[:start], [], asks)):
            return found
    return None


def with_plain_lead(words: Words, known: Set[str]) -> Words | None:
    """Leaves out unknown words of talk, up to the first name or word that is `known`."""
    meta = listed("meta")
    stop = next(
        (
            at
            for at, it in enumerate(words)
            if it.lower() not in meta and (it in known or it.istitle())
        ),
        len(words),
    )
    if stop < len(words):  # The statement may open with a new individual.
        ends = (
            at + 1 for at in range(stop) if words[at] in ("that", "whether", "if", ":", "statement")
        )
        stop = max(ends, default=stop)
    kept = [it for it in words[:stop] if it.lower() in meta or it in _MARKS]
    unsafe = listed("closed", "never_dropped", "doubting") - listed("harmless")
    if _ABOUT_THE_PROBLEM.isdisjoint(kept) or not unsafe.isdisjoint(set(words[:stop]) - {*kept}):
        return None
    return (*kept, *words[stop:]) if len(kept) < stop else None


def _is_instruction(words: Words) -> bool:
    """On the form of the answer, such as "Say unknown if there is not enough information"."""
    if not words or words[0] not in (
        "answer",
        "reply",
        "respond",
        "output",
        "say",
        "give",
        "write",
    ):
        return False
    known = listed("meta", "world", "format")
    is_talk = all(word.lower() in known or word in _MARKS for word in words)
    return is_talk and ("unknown" in words or "uncertain" in words or "if" not in words)


def _may_ask(words: Words, asks: bool) -> bool:
    return asks or not listed("asking").isdisjoint(words) or words[0:1] == ("let's",)


def _talk(words: list[str]) -> int:
    """How many words at the start are talk about the problem."""
    meta = listed("meta")
    for at, word in enumerate(words[:_LONGEST_FRAME]):
        if not (word in meta or word in _MARKS or _is_label(word)):
            return at
    return min(len(words), _LONGEST_FRAME)


def _is_label(word: str) -> bool:
    """Such as "3", "r1", "rule-2" or "step-by-step"."""
    parts = word.rstrip("0123456789").rstrip("-")
    is_numbered = parts != word and len(parts) < 2
    return is_numbered or (word != parts or "-" in word) and set(parts.split("-")) <= listed("meta")


def _all_talk(words: list[str], asks: bool) -> Framed | None:
    # "The set is small" and "Is the case simple?" are about a set and a case.
    has_topic = not _ABOUT_THE_PROBLEM.isdisjoint(word.split("-")[0] for word in words)
    if (
        len(words) > 2
        and not has_topic
        and parses("question" if asks else "statement", tuple(words))
    ):
        return None
    if _polarity(words) is not True or _is_partial(words):
        return Framed("unread", [])
    if asks or not listed("asking").isdisjoint(words) and not _affirms(words):
        return Framed("request", [])
    marks = listed("marking") & set(words[-2:]) and "answer" not in words
    return Framed("marked" if marks else "framing", [])


_ABOUT_THE_PROBLEM = frozenset(
    {"this", "that", "these", "it", "following", "above", "below", "facts", "rules", "statement",
     "statements", "conclusion", "argument", "claim", "answer", "true", "false", "here", "we",
     "you", "i", "me", "consider", "information", "premises", "step", "reasoning", "yes",
     "inference", "question", "options", "puzzle", "hypothesis"}
)  # fmt: skip


def _is_partial(words: list[str]) -> bool:
    """As in "some of these statements are true"."""
    pairs = set(pairwise(words))
    is_some = any((word, "of") in pairs for word in ("some", "one", "few"))
    is_some |= ("only", "one") in pairs or ("one", "statement") in pairs
    return is_some and "true" in words and not {"or", "which", "/"} & set(words)


def _affirms(words: list[str]) -> bool:
    """ "Assume that the following are true" asks nothing."""
    if {"or", "whether", "which", "if"} & set(words):
        return False
    return words[-1] in ("true", "hold", "holds", "correct", "follow") and words[0] not in _OPENERS


def _polarity(words: list[str]) -> bool | None:
    """False for "is it false that", and None for talk that bears on truth in some other way."""
    present = set(words)
    pairs = set(pairwise(words))
    if pairs & {("could", "be"), ("could", "it"), ("can", "be"), ("could", "hold")} and (
        present.isdisjoint(listed("asking") - {"true", "false", "case", "hold"})
        and present.isdisjoint({"shown", "said", "established"})
    ):
        return None  # What could be true is not what follows.
    if present & {"true", "yes", "correct", "valid", "right", "entailed", "proved", "provable"}:
        return True if present & {"or", "/", ","} or not present & _CONTRARY else None
    if not present & _CONTRARY:
        return True
    return False if present & _CONTRARY == {"false"} else None


_CONTRARY = frozenset(
    {"false", "no", "incorrect", "wrong", "invalid", "unknown", "uncertain", "undetermined",
     "contradicted", "refuted", "disproved"}
)  # fmt: skip


def _ends_lead(words: list[str], at: int) -> bool:
    last = words[at - 1]
    if last == "that" and at == 1:
        return False
    if last == "of":
        return words[at - 2] == "value"
    if last in ("mean", "say", "true"):
        return words[0] in _OPENERS and at > 2 or ":" in words[:at] or "or" in words[:at]
    if last == "if":
        return at > 1 and words[at - 2] in _BEFORE_IF

    return last in _ENDS_OF_LEAD or (last == "#" and at == 1)


def _parts_adjectives(words: list[str], at: int) -> bool:
    """Whether a lead that ends here may take the "small" of "All small, red things are round"."""
    if at < 2 or words[at - 1] != ",":
        return False
    if words[at - 2] in listed("closed") and words[at - 2] not in listed("also_adjectives"):
        return False
    if at == 2:
        return words[0] not in listed("interjections")
    is_quantified = words[at - 3] in ("all", "every", "each", "any", "a", "an", "only")
    return not looks_plural(words[at - 2]) and (is_quantified or words[at - 3] in _BEFORE_LIST)


def _starts_tail(words: list[str], at: int) -> bool:
    rest = set(words[at:])
    if words[at] in ("based", "according") or words[at : at + 2] in (
        [",", "based"],
        [",", "given"],
    ):
        return True
    if words[at] in ("correct", "valid", "follow", "follows", "hold"):
        return not {"statement", "claim"}.isdisjoint(words[:at]) or (
            words[0] in ("is", "does") and not {"is", "are"}.isdisjoint(words[1:at])
        )
    is_cue = rest & {"true", "false", "yes", "correct", "valid", "follow", "right", "according"}
    return words[at] in _STARTS_OF_TAIL and (bool(is_cue) or words[at] == "given")


def _is_hearsay(lead: list[str]) -> bool:
    """As "some say that" and "I would like that" are, which do not vouch for what follows."""
    words = set(lead)
    if "say" in words and words & {"some", "few", "one", "two", "three", "you", "could"}:
        return True
    return lead[-1:] == ["that"] and bool(words & {"like", "want", "wonder", "need"})


def _inside(words: Words, before: list[str], after: list[str], asks: bool) -> Framed | None:
    around = before + after
    polarity = _polarity(around)
    if polarity is None or _is_partial(around):
        return None
    if before[:1] == ["if"] or (not asks and {"think", "said"} & set(before)):
        return None
    may_invert = words[0] in _OPENERS or (asks and words[0] == "if")
    if may_invert and (trees := parses("question", words)):
        return Framed("question", trees) if polarity else None
    if (before in (["is"], ["does"]) and not after) or not (trees := parses("statement", words)):
        return None
    present = set(around)
    is_request = bool(present & {"whether", "if", "or", "prove", "?", "/"}) or before[:1] in (
        ["is"], ["does"], ["can"], ["determine"], ["decide"], ["evaluate"], ["check"], ["verify"],
        ["show"], ["judge"], ["assess"],
    )  # fmt: skip
    if asks or is_request:
        return Framed("question", trees, not polarity)
    if _is_hearsay(before):
        return None
    is_marked = not listed("marking").isdisjoint(present) or bool(present & {"conclude", "follows"})
    return Framed("marked" if is_marked else "statement", trees, not polarity)
