"""What the grammar builds: nested tuples, each headed by its kind.

Who:
    ("name", key, width)        a mention, `width` tokens long
    ("pronoun", gender)         "her"; the gender, "he" or "she", may be absent
    ("those",)  ("rest",)       "them"; "everyone else". ("rest", "any") is "anyone else"

What is said of a subject:
    ("at", pole, k)             it is k-th, counting from the pole
    ("toward", pole, gap, who)  it is nearer the pole than `who`: by exactly `gap`, unless None
    ("apart", gap, who)         it is `gap` places from `who`, on either side
    ("between", who, who)  ("middle",)  ("end",)
    ("day", name)  ("parity", 0 or 1)   it is on that weekday; its place is even or odd

Statements:
    ("is", who, predicate)  ("implies", statement, statement)

"and", "or", "xor" and "not" join any of the three. These wrap a predicate or a statement:
    ("event", name, x)          x is about the order of that event, such as arriving
    ("noun", word, x)           x holds if the word describes every entity
    ("count", n, x)             x holds if there are n entities
    ("setting", name, x)        x is about the order in that setting, such as a race
    ("stated", x)               x is only a part of what is said, so it cannot be denied
    ("gender", (who, gender), x)  the sentence shows which pronoun goes with a name
    ("listing", x)              "the fifth runner is Kim", which says nothing if there are five
    ("storey", x)               "the first floor", which may be the one above the ground floor
    ("margins", amounts, x)     the comparisons of x are by these amounts, in turn
    ("doubt", reason, x)        x is the likelier of two readings
"""

from typing import Any, TypeAlias

from vfr_fast.reading.ordering.words.vocabulary import FIRST, Pole

Meaning: TypeAlias = tuple[Any, ...]

_WRAPPERS = frozenset(
    {"event", "setting", "noun", "count", "stated", "doubt", "gender", "listing", "storey",
     "margins"}
)  # fmt: skip


class NotUnderstoodError(Exception):
    """The sentence stays unread; the message says why."""


class RuledOutError(NotUnderstoodError):
    """The rules saw what is wrong with the sentence, so no model may read it either."""


def joined(connective: str, left: Meaning, right: Meaning) -> Meaning:
    """One flat list, so that it makes no difference how the parts were grouped."""
    lefts = left[1:] if left[0] == connective else (left,)
    rights = right[1:] if right[0] == connective else (right,)
    return (connective, *lefts, *rights)


def both(left: Meaning, right: Meaning) -> Meaning:
    return joined("and", left, right)


def either(left: Meaning, right: Meaning) -> Meaning:
    return joined("or", left, right)


def either_place(left: Meaning, right: Meaning) -> Meaning | None:
    """In "second or third from the back" both may count from the back, so it is refused."""
    first, last = core(left), core(right[-1] if right[0] == "or" else right)
    if first[:2] == ("at", FIRST) and last[0] == "at" and last[1] != FIRST and last[2] > 1:
        return None
    return either(left, right)


def negated(meaning: Meaning) -> Meaning:
    return ("not", meaning)


def during(event: str | None, meaning: Meaning) -> Meaning:
    return meaning if event in (None, "any") else ("event", event, meaning)


def within(wrapper: Meaning | None, meaning: Meaning) -> Meaning:
    """Applies a wrapper that lacks its last part; an empty one does nothing."""
    return (*wrapper, meaning) if wrapper else meaning


def toward(pole: Pole, who: Meaning, gap: int | None = None) -> Meaning:
    return ("toward", pole, gap, who)


def mentions(meaning: Meaning, kind: str) -> bool:
    """Whether a part of that kind occurs anywhere in the meaning."""
    return meaning[:1] == (kind,) or any(type(m) is tuple and mentions(m, kind) for m in meaning)


def core(meaning: Meaning) -> Meaning:
    """The meaning without its wrappers."""
    while meaning[0] in _WRAPPERS:
        meaning = meaning[-1]
    return meaning
