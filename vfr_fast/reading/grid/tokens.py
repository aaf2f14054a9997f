"""Words, numbers and clock times. Every spelling of a number or a time has the same `key`."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from vfr_fast.reading.english.kinds import is_past, is_verb, root, singular
from vfr_fast.reading.grid import vocabulary as v

_TOKEN = re.compile(
    r"""(?P<clock>\b(?:12[ ]|12:00[ ])?noon\b
      | (?<!\d)\d{1,2}(?:(?:[:.]\d\d)?[ ]?[ap]\.?m\b|:\d\d|[ ]o'clock))
    | (?P<digits>(?:(?<![\w-])-)?(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15})(?:\.\d{1,9})?)
      (?P<th>(?:st|nd|rd|th)\b)?
    | [^\W\d_][^\W\d_]*+[\u0300-\u036f]*(?:'(?!s\b)[^\W\d_]++)*+
    | (?<=\w)'s\b | (?<=\w)-(?![\w-]) | (?<=\d)-(?=\d) | (?<=[ ])-+(?=[ ])
    | != | [^\w\s"'`*.!?\[\]{}-]""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOCK = re.compile(r"(\d+)(?:[:.](\d\d))? ?([ap])?")
_MULTIPLES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_LARGEST = 10**15  # that a word multiplies; "billion billion ..." would grow without end
_DENIALS = {"won't": "will", "can't": "is", "cannot": "is", "couldn't": "is"} | {
    verb + ending: verb
    for verb in ("is", "are", "was", "were", "do", "does", "did", "has", "have", "had", "must")
    for ending in ("n't", "nt")
}


class Token(NamedTuple):
    """`form` is "digits", "spelled", "ordinal" or "clock" if it has a `number`."""

    text: str
    word: str
    key: str
    start: int
    end: int
    number: Fraction | None = None
    form: str = ""


def tokenize(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text, start, len(text) if end is None else end):
        written, (first, last) = match[0], match.span()
        word = written.lower()
        before, amount = (tokens[-1], tokens[-1].number) if tokens else (None, None)
        if match["clock"]:
            minutes = _minutes(word)
            tokens.append(Token(written, word, f"@{minutes}", first, last, minutes, "clock"))
        elif match["digits"]:
            number = Fraction(match["digits"].replace(",", ""))
            tokens.append(
                _number(text, first, last, number, "ordinal" if match["th"] else "digits")
            )
        elif word in _MULTIPLES and before and amount is not None and abs(amount) < _LARGEST:
            number = amount * _MULTIPLES[word]
            tokens[-1] = _number(text, before.start, last, number, before.form)
        elif word in v.NUMBERS or word in v.ORDINALS:
            form = "spelled" if word in v.NUMBERS else "ordinal"
            number = Fraction(v.NUMBERS[word] if word in v.NUMBERS else v.ORDINALS[word])
            if before and v.NUMBERS.get(before.word, 0) >= 20 and number < 10:
                first, number = tokens.pop().start, number + v.NUMBERS[before.word]
            tokens.append(_number(text, first, last, number, form))
        elif word in _DENIALS or word.endswith("'t"):
            verb = _DENIALS.get(word, word[:-3])
            tokens += [Token(verb, verb, verb, first, last), Token("not", "not", "not", last, last)]
        else:
            tokens.append(Token(written, word, key_of(word), first, last))
    return tokens


def _number(text: str, start: int, end: int, number: Fraction, form: str) -> Token:
    return Token(text[start:end], text[start:end].lower(), str(number), start, end, number, form)


def _minutes(time: str) -> Fraction:
    match = _CLOCK.match(time)
    if match is None:
        return Fraction(12 * 60)
    hour = int(match[1])
    if match[3]:
        hour = hour % 12 + (12 if match[3] == "p" else 0)
    return Fraction(hour * 60 + int(match[2] or 0))


@lru_cache(maxsize=4096)
def key_of(word: str) -> str:
    """What a word shares with its plural and its other spellings."""
    if word in v.SPELLINGS:
        return str(v.SPELLINGS[word])
    if word == "&":
        return "and"
    if word in v.AUXILIARIES:
        return word
    word = singular(word)
    # "cookies" and "shoes" lose too much as plurals, so their singulars lose the same.
    return re.sub(r"ie$", "y", word) if word.endswith("ie") else re.sub(r"(?<=o)e$", "", word)


_IRREGULAR = {
    "swam": "swim", "ran": "run", "sang": "sing", "rode": "ride", "drew": "draw", "wrote": "write",
    "flew": "fly", "taught": "teach", "mice": "mouse", "geese": "goose", "dove": "dive",
}  # fmt: skip
_LONGEST_WORD = 40
_SUFFIX = re.compile(r"(?:ists?|ian|ish|ese|er|or|ic|al|ry|y|an|n|o|a|e|i|ves|f|fe)$")


@lru_cache(maxsize=4096)
def family_of(word: str) -> str:
    """What a word shares with those derived from it: Swede and Swedish, piano and pianist."""
    if country := v.COUNTRY_OF.get(word) or v.COUNTRY_OF.get(singular(word)):
        return country
    word = _IRREGULAR.get(word, word)
    base = word[:-3] if word.endswith("ves") else root(word)
    while 4 <= len(shorter := _SUFFIX.sub("", base[:_LONGEST_WORD])) < len(base):
        base = shorter
    return base[:-1] if len(base) > 3 and base[-1] == base[-2] else base


def is_verbal(word: str) -> bool:
    """Whether it is likely to be a verb."""
    return word in v.AUXILIARIES or word in v.VERBS or is_verb(word) or is_past(word)
