"""Changes words, sentences and JSON values. Changed bytes would rarely get past a tokenizer."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

NUMBERS = [
    *"01239²½٣①Ⅳ９", "00", "-1", "0.0", ".5", "1.", "1/0", "0/0", "1e9", "1e999", "1,000", "65",
    "256", "65536", "0th", "1st", "99th", "zero", "zeroth", "one", "hundredth", "million", "half",
    "no", "nan", "inf",
    str(2**31), str(2**63), "9" * 18, "9" * 400, "9" * 4400, "0" * 4400 + "1", "0." + "3" * 4400,
]  # fmt: skip
MARKS = [
    *"()[]{}<>.,;:!?'\"`\\/|*_-+=^%$#&~ \t\n\r\0\x0b\x1b\x1c\x85",
    *"\u00a0\u0301\u200b\u2028\ufeff\ud800“”’–…×√→İıßſﬁ\u212aǅ😀",
    "", "\n\n", "\r\n", "'s", "\\ud800", "\\u0000", "(" * 70, "[" * 1200, "{0}",
]  # fmt: skip
VALUES: list[Any] = [
    None, True, 0, -1, 1, 2, 1.5, 1e308, float("nan"), 65536, 2**31, 10**17, 10**400, "", " ", "a",
    "7", "X", "\ud800", "\0", [], [[]], [0], [0, 0], [-5, 10**17], [""], {}, {"": None},
]  # fmt: skip
# Letters that change their length with their case, or that match ASCII ones when case is ignored.
_LOOKALIKES = str.maketrans("iIsSkK", "ıİſß\u212a\u212a")

_WORDS = re.compile(r"\w+|\s+|.", re.DOTALL)
_CLAUSES = re.compile(r"[^.?!,;:\n]*.?\s*", re.DOTALL)
_SENTENCES = re.compile(r"[^.?!\n]*.?\s*", re.DOTALL)
_NUMBER = re.compile(r"\d+|\b(?:one|two|three|four|five|six|first|second|third|last)\b")

Mutation = Callable[[str, str, Random], str]


def mutate(text: str, seeds: Sequence[str], rng: Random) -> str:
    """Makes a change or two, with parts of the text itself or of a seed."""
    if rng.random() < 0.1:
        text = rng.choice(seeds)
    for _ in range(rng.choice((1, 1, 2))):
        donor = rng.choice((text, rng.choice(seeds)))
        is_json = text.startswith(("{", "[")) and rng.random() < 0.7
        text = (_change_json if is_json else rng.choice(_MUTATIONS))(text, donor, rng)
    return text


def _splice(text: str, donor: str, rng: Random) -> str:
    """Inserts, replaces or drops a run of words, clauses or sentences."""
    split = rng.choice((_WORDS, _WORDS, _CLAUSES, _SENTENCES)).findall
    parts, others = split(text), split(donor)
    at, start = rng.randint(0, len(parts)), rng.randint(0, len(others))
    most = 6 if split == _WORDS.findall else 1
    parts[at : at + rng.randint(0, most)] = others[start : start + rng.randint(0, most)]
    return "".join(parts)


def _swap_or_repeat(text: str, donor: str, rng: Random) -> str:
    parts = rng.choice((_WORDS, _CLAUSES, _SENTENCES)).findall(text) or [""]
    one, other = rng.randrange(len(parts)), rng.randrange(len(parts))
    if rng.random() < 0.5:
        parts[one], parts[other] = parts[other], parts[one]
    else:
        parts[one:one] = parts[one : one + rng.randint(1, 4)] * rng.choice((1, 1, 1, 2, 9, 70))
    return "".join(parts)


def _change_word(text: str, donor: str, rng: Random) -> str:
    """In one place or in all, since a name matters only if it recurs."""
    word = rng.choice(re.findall(r"\w+", text) or ["a"])
    borrowed = re.findall(r"\w+", donor) or ["a"]
    cased = (word.upper(), word.lower(), word.title(), word.translate(_LOOKALIKES))
    marked = (word + rng.choice(MARKS), rng.choice(MARKS) + word, rng.choice(MARKS))
    new = rng.choice(rng.choice((borrowed, borrowed, borrowed, cased, marked, NUMBERS)))
    share = rng.choice((0.5, 1))
    pattern = rf"\b{re.escape(word)}\b"
    return re.sub(pattern, lambda found: new if rng.random() < share else found[0], text)


def _change_number(text: str, donor: str, rng: Random) -> str:
    if not (numbers := list(_NUMBER.finditer(text))):
        return _add_mark(text, donor, rng)
    start, end = rng.choice(numbers).span()
    return text[:start] + rng.choice(NUMBERS) + text[end:]


def _add_mark(text: str, donor: str, rng: Random) -> str:
    parts = _WORDS.findall(text)
    at = rng.randint(0, len(parts))
    parts[at : at + rng.randint(0, 1)] = [rng.choice(MARKS)]
    return "".join(parts)


def _cut(text: str, donor: str, rng: Random) -> str:
    at = rng.randint(0, len(text))
    return rng.choice((text[:at], text[at:], text[:at] + donor[rng.randint(0, len(donor)) :]))


def _change_json(text: str, donor: str, rng: Random) -> str:
    document, other = _document(text), _document(donor)
    if not (slots := list(_slots(document))):
        return _splice(text, donor, rng)
    parent, key = rng.choice(slots)
    borrowed = list(_slots(other)) or slots
    holder, name = rng.choice(borrowed)
    value, roll = json.loads(json.dumps(holder[name])), rng.random()
    if roll < 0.15:
        del parent[key]
    elif roll < 0.3 and isinstance(parent, list):
        parent.append(parent[key])
    elif roll < 0.4 and isinstance(parent, dict):
        parent[str(name)] = value
    elif roll < 0.6 and isinstance(parent[key], str):
        parent[key] = rng.choice(_MUTATIONS)(parent[key], str(value), rng)
    else:
        parent[key] = rng.choice((value, rng.choice(VALUES)))
    return json.dumps(document)


def _document(text: str) -> Any:
    """None unless it is JSON, and shallow enough to walk."""
    try:
        return None if "[" * 50 in text else json.loads(text)
    except (ValueError, RecursionError):
        return None


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


_MUTATIONS: tuple[Mutation, ...] = (
    *(_splice, _splice, _splice, _change_word, _change_word),
    *(_swap_or_repeat, _change_number, _add_mark, _cut),
)
